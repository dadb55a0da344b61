// The top module for the Basys 3. Untested on hardware. Its segments and digit selects are active low.
`default_nettype none

module basys3 (
    input  wire       clk,
    input  wire       up, down, left, right, center,
    input  wire [7:0] switches,
    output wire [3:0] vga_red, vga_green, vga_blue,
    output wire       vga_hsync, vga_vsync,
    output wire [6:0] segments_n,
    output wire [3:0] select_n,
    output wire       game_over, audio
);
    wire [6:0] segments;
    wire [3:0] select;
    top #(.BOARD_HZ(100_000_000), .DIGITS(4)) top (
        .clk(clk), .up(up), .down(down), .left(left), .right(right), .a(center), .switches(switches),
        .vga_red(vga_red), .vga_green(vga_green), .vga_blue(vga_blue),
        .vga_hsync(vga_hsync), .vga_vsync(vga_vsync), .game_over(game_over), .audio(audio),
        .segments(segments), .select(select)
    );
    assign segments_n = ~segments;
    assign select_n   = ~select;
endmodule
