// Driver for a Super Nintendo pad, polled at 81 Hz.
// B and A map to `a`, Y and X to `b`, Select to `restart`. Without a pad, `controls` is 0.
`default_nettype none
`include "core/buses.vh"

module snes_pad #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    output reg                       pad_latch,
    output reg                       pad_clk,
    input  wire                      pad_data,  // asynchronous; low is pressed
    output reg  [`CONTROLS_BITS-1:0] controls   // buttons
);
    wire tick_stb;  // every 6 us
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(166_666)) tick_divider (.clk(clk_sys), .tick_stb(tick_stb));

    wire released;
    cross_level synchronizer (.clk(clk_sys), .outside(pad_data), .level(released));

    // A poll is a latch pulse of two ticks, then 16 clock periods of two ticks. The rest of the count is idle.
    localparam [10:0] LATCH_TICK = 11'h7fe, DONE_TICK = 11'd32;
    reg  [10:0] tick_count;
    wire        falling_edge = tick_count[10:5] == 6'd0 && tick_count[0];

    // The pad's serial order.
    localparam B = 0, Y = 1, SELECT = 2, START = 3, UP = 4, DOWN = 5, LEFT = 6, RIGHT = 7, A = 8, X = 9;
    reg  [15:0] pressed;
    // A pad's last four bits are high. Otherwise the line is stuck low, or the device is of another type.
    wire        is_valid = pressed[15:12] == 4'd0;

    reg [RIGHT:B] buttons;  // with A merged into B, and X into Y
    always @(posedge clk_sys) begin
        if (tick_stb) begin
            tick_count <= tick_count + 11'd1;
            pad_latch  <= tick_count[10:1] == LATCH_TICK[10:1];
            pad_clk    <= !falling_edge;
            if (falling_edge)            pressed <= {!released, pressed[15:1]};
            if (tick_count == DONE_TICK) buttons <= is_valid ? pressed[RIGHT:B] | {6'd0, pressed[X:A]} : 8'd0;
        end
        if (rst_sys) begin
            tick_count <= LATCH_TICK;
            pad_latch  <= 1'b0;
            pad_clk    <= 1'b1;
            buttons    <= 8'd0;
        end
    end

    always @* begin
        controls                    = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_UP]      = buttons[UP];
        controls[`CONTROLS_DOWN]    = buttons[DOWN];
        controls[`CONTROLS_LEFT]    = buttons[LEFT];
        controls[`CONTROLS_RIGHT]   = buttons[RIGHT];
        controls[`CONTROLS_A]       = buttons[B];
        controls[`CONTROLS_B]       = buttons[Y];
        controls[`CONTROLS_START]   = buttons[START];
        controls[`CONTROLS_RESTART] = buttons[SELECT];
    end
endmodule
