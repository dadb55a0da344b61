// Outputs one strobe when a button has been held for a second: 60 consecutive frames.
// Latency: one clock from the last of those frame_stb to long_stb.
`default_nettype none

module long_press (
    input  wire clk_sys,
    input  wire rst_sys,
    input  wire frame_stb,
    input  wire button,
    output reg  long_stb
);
    localparam [5:0] HOLD_FRAMES = 6'd60;
    reg [5:0] held_frames;  // saturates at HOLD_FRAMES

    always @(posedge clk_sys) begin
        long_stb <= !rst_sys && frame_stb && button && held_frames == HOLD_FRAMES - 6'd1;
        if (rst_sys || frame_stb && !button)              held_frames <= 6'd0;
        else if (frame_stb && held_frames != HOLD_FRAMES) held_frames <= held_frames + 6'd1;
    end
endmodule
