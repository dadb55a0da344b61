// The top module for the EGO1. Untested on hardware. Each group of four digits has its own segment pins.
`default_nettype none

module ego1 (
    input  wire       clk,
    input  wire       up, down, left, right, center,
    input  wire [7:0] switches,
    output wire [3:0] vga_red, vga_green, vga_blue,
    output wire       vga_hsync, vga_vsync,
    output wire [6:0] left_segments, right_segments,
    output wire [7:0] select,
    output wire       game_over, audio, audio_on
);
    top #(.BOARD_HZ(100_000_000), .DIGITS(8)) top (
        .clk(clk), .up(up), .down(down), .left(left), .right(right), .a(center), .switches(switches),
        .vga_red(vga_red), .vga_green(vga_green), .vga_blue(vga_blue),
        .vga_hsync(vga_hsync), .vga_vsync(vga_vsync), .game_over(game_over), .audio(audio),
        .segments(right_segments), .select(select)
    );
    assign left_segments = right_segments;
    assign audio_on      = 1'b1;
endmodule
