// Samples the controls once per step, so that they are constant while the rules run.
// Latency: `step` and the new values follow `sample_stb` by one clock.
`default_nettype none
`include "core/buses.vh"

module control_sampler #(
    parameter [0:0] POINTER = 1'b0  // 0 omits the pointer, and step_pointer is 0
) (
    input  wire                              clk_sys,
    input  wire                              rst_sys,
    /* verilator lint_off UNUSEDSIGNAL */  // without POINTER
    input  wire                              rst_pointer,    // returns the pointer to the screen's center
    input  wire                              wide,
    input  wire [`CONTROLS_BITS-1:0]         controls,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire                              sample_stb,
    output reg                               step,
    output wire [`CONTROLS_SAMPLED_BITS-1:0] step_controls,  // a button is also 1 if it was tapped between samples
    output wire [`CONTROLS_BUTTON_COUNT-1:0] step_presses,   // the buttons that went down between samples
    output wire [`POINTER_STATE_BITS-1:0]    step_pointer
);
    localparam BUTTON_COUNT = `CONTROLS_BUTTON_COUNT;

    always @(posedge clk_sys) step <= sample_stb && !rst_sys;

    button_sampler #(.COUNT(BUTTON_COUNT)) button_sampler (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .sample_stb(sample_stb), .buttons(controls[`CONTROLS_BUTTONS]),
        .held(step_controls[`CONTROLS_BUTTONS]), .pressed(step_presses)
    );

    reg [`CONTROLS_SAMPLED_BITS-1:BUTTON_COUNT] other_fields;
    always @(posedge clk_sys) if (sample_stb) other_fields <= controls[`CONTROLS_SAMPLED_BITS-1:BUTTON_COUNT];
    assign step_controls[`CONTROLS_SAMPLED_BITS-1:BUTTON_COUNT] = other_fields;

    generate
        if (POINTER) begin : with_pointer
            pointer pointer (
                .clk_sys(clk_sys), .rst_sys(rst_pointer), .sample_stb(sample_stb), .wide(wide),
                .mouse_x     (controls[`CONTROLS_MOUSE_X]),
                .mouse_y     (controls[`CONTROLS_MOUSE_Y]),
                .mouse_left  (controls[`CONTROLS_MOUSE_LEFT]),
                .mouse_right (controls[`CONTROLS_MOUSE_RIGHT]),
                .mouse_middle(controls[`CONTROLS_MOUSE_MIDDLE]),
                .up          (controls[`CONTROLS_UP]),
                .down        (controls[`CONTROLS_DOWN]),
                .left        (controls[`CONTROLS_LEFT]),
                .right       (controls[`CONTROLS_RIGHT]),
                .a           (controls[`CONTROLS_A]),
                .b           (controls[`CONTROLS_B]),
                .x           (step_pointer[`POINTER_STATE_X]),
                .y           (step_pointer[`POINTER_STATE_Y]),
                .click_left  (step_pointer[`POINTER_STATE_CLICK_LEFT]),
                .click_right (step_pointer[`POINTER_STATE_CLICK_RIGHT]),
                .click_middle(step_pointer[`POINTER_STATE_CLICK_MIDDLE])
            );
        end else begin : no_pointer
            assign step_pointer = {`POINTER_STATE_BITS{1'b0}};
        end
    endgenerate
endmodule
