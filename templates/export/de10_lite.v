// The top module for the DE10-Lite. Untested on hardware. Its keys and segments are active low.
// Its two keys are left and right with switch 9 on, up and down with only switch 8 on, and otherwise `a`.
`default_nettype none

module de10_lite (
    input  wire       clk,
    input  wire [1:0] keys_n,
    input  wire [9:0] switches,
    output wire [3:0] vga_red, vga_green, vga_blue,
    output wire       vga_hsync, vga_vsync,
    output wire [6:0] hex0_n, hex1_n, hex2_n, hex3_n,
    output wire       game_over, audio
);
    wire [1:0] keys = ~keys_n;
    wire       horizontal = switches[9], vertical = switches[9:8] == 2'b01;

    wire [6:0] segments;
    wire [3:0] select;
    top #(.BOARD_HZ(50_000_000), .DIGITS(4)) top (
        .clk(clk), .up(vertical && keys[0]), .down(vertical && keys[1]),
        .left(horizontal && keys[1]), .right(horizontal && keys[0]), .a(!horizontal && !vertical && |keys),
        .switches(switches[7:0]),
        .vga_red(vga_red), .vga_green(vga_green), .vga_blue(vga_blue),
        .vga_hsync(vga_hsync), .vga_vsync(vga_vsync), .game_over(game_over), .audio(audio),
        .segments(segments), .select(select)
    );
    assign hex0_n = select[0] ? ~segments : 7'h7f;
    assign hex1_n = select[1] ? ~segments : 7'h7f;
    assign hex2_n = select[2] ? ~segments : 7'h7f;
    assign hex3_n = select[3] ? ~segments : 7'h7f;
endmodule
