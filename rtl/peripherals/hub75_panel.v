// A HUB75 LED panel that displays the game's frame buffer or, while slide_shown, a stored image.
// All panels of a chain display the same image.
`default_nettype none
`include "core/buses.vh"

module hub75_panel #(
    parameter CLK_HZ     = 12_000_000,
    parameter PANELS     = 1,
    parameter BRIGHTNESS = 25
) (
    input  wire                         clk_pix,
    input  wire [`PANEL_WRITE_BITS-1:0] game_write,

    input  wire                         clk_sys,
    input  wire                         rst_sys,
    input  wire [`PANEL_WRITE_BITS-1:0] slide_write,
    input  wire                         slide_shown,

    output wire [13:0]                  pins  // {BLANK, LAT, CLK, E, D, C, B, A, B2, G2, R2, B1, G1, R1}
);
    /* verilator lint_off UNUSEDSIGNAL */  // the high bits, which select a panel of the chain
    wire [$clog2(64*PANELS)-1:0] x;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [5:0] y;

    wire [11:0] game_pixel;
    hub75_framebuffer framebuffer (
        .clk_pix(clk_pix), .write(game_write[`PANEL_WRITE_ENABLE]),
        .write_address(game_write[`PANEL_WRITE_ADDRESS]), .write_rgb(game_write[`PANEL_WRITE_RGB]),
        .clk_sys(clk_sys), .read_address({y, x[5:0]}), .rgb(game_pixel)
    );

    reg [11:0] slide_ram[0:4095];
    reg [11:0] slide_pixel;
    always @(posedge clk_sys)
        if (slide_write[`PANEL_WRITE_ENABLE])
            slide_ram[slide_write[`PANEL_WRITE_ADDRESS]] <= slide_write[`PANEL_WRITE_RGB];
        else
            slide_pixel <= slide_ram[{y, x[5:0]}];

    hub75_driver #(.CLK_HZ(CLK_HZ), .PANELS(PANELS), .BRIGHTNESS(BRIGHTNESS)) driver (
        .clk(clk_sys), .rst(rst_sys), .x(x), .y(y), .rgb(slide_shown ? slide_pixel : game_pixel),
        .upper(pins[2:0]), .lower(pins[5:3]), .address(pins[10:6]),
        .shift_clock(pins[11]), .latch(pins[12]), .blank(pins[13])
    );
endmodule
