// One coordinate of a pointer: position + delta, clamped to the screen. Combinational; units are pixels.
`default_nettype none

module pointer_axis #(
    parameter [0:0] VERTICAL = 1'b0
) (
    input  wire              wide,  // 800x600, not 640x480
    input  wire        [9:0] position,
    input  wire signed [9:0] delta,
    output wire        [9:0] next_position,
    output wire        [9:0] center
);
    localparam [9:0] SVGA_SIZE_PX = VERTICAL ? 10'd600 : 10'd800;
    localparam [9:0] VGA_SIZE_PX  = VERTICAL ? 10'd480 : 10'd640;

    wire [9:0]  maximum     = wide ? SVGA_SIZE_PX - 10'd1 : VGA_SIZE_PX - 10'd1;
    wire [11:0] sum         = {2'd0, position} + {{2{delta[9]}}, delta};
    wire        is_negative = sum[11];

    assign next_position = is_negative ? 10'd0 : sum[10:0] > {1'b0, maximum} ? maximum : sum[9:0];
    assign center        = wide ? SVGA_SIZE_PX / 10'd2 : VGA_SIZE_PX / 10'd2;
endmodule
