// Packs a board's own buttons and switches, already debounced, into a controls bus. Combinational.
`default_nettype none
`include "core/buses.vh"

module board_controls (
    input  wire [7:0]                buttons,   // {up, down, left, right, a, b, start, restart}
    input  wire [6:0]                switches,  // {mute, view, developer, resolution, difficulty}
    output wire [`CONTROLS_BITS-1:0] controls
);
    // A function, since `always @*` never runs in an event-driven simulator if its inputs are constant.
    function [`CONTROLS_BITS-1:0] pack_controls(input [7:0] button_values, input [6:0] switch_values);
        begin
            pack_controls                          = {`CONTROLS_BITS{1'b0}};
            pack_controls[`CONTROLS_BOARD_BUTTONS] = button_values;
            pack_controls[`CONTROLS_SWITCHES]      = switch_values;
        end
    endfunction

    assign controls = pack_controls(buttons, switches);
endmodule
