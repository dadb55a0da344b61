// The horizontal distance of pixel column `x` from the paddle's center. Combinational.
// The center is the boundary between columns paddle_x - 1 and paddle_x, so both have distance 0.
`default_nettype none

module bricks_paddle_distance (
    input  wire [8:0] x,
    input  wire [8:0] paddle_x,
    output wire       is_left,  // x < paddle_x
    output wire [8:0] distance_px
);
    wire [9:0] offset_px = {1'b0, x} - {1'b0, paddle_x};  // two's complement

    assign is_left     = offset_px[9];
    assign distance_px = is_left ? ~offset_px[8:0] : offset_px[8:0];  // ~n is -n - 1
endmodule
