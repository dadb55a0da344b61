// The SD card peripheral: a game's extra levels and saved high score, and a slide show for the LED panel.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module card_storage #(
    parameter         CLK_HZ       = 12_000_000,
    parameter [127:0] GAME         = "game",  // the name that the card's header must hold
    parameter [0:0]   SLIDESHOW    = 1'b1,
    parameter [7:0]   SLIDE_FRAMES = 8'd240
) (
    input  wire                              clk_sys,
    input  wire                              rst_sys,
    input  wire                              frame_stb,
    /* verilator lint_off UNUSEDSIGNAL */  // only the phase and the high score are read
    input  wire [`STATUS_BITS-1:0]           status,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [`STORAGE_REQUEST_BITS-1:0]  request,
    output wire [`STORAGE_RESPONSE_BITS-1:0] response,

    output wire [`PANEL_WRITE_BITS-1:0]      slide_write,  // these two go to hub75_panel, on clk_sys
    output wire                              slide_shown,

    output wire                              sd_select_n, sd_clock, sd_mosi,
    input  wire                              sd_miso
);
    wire [2:0] phase = status[`STATUS_PHASE];
    wire [7:0] image_count, image_index;
    wire       image_request, image_done, image_valid;

    card_store #(.CLK_HZ(CLK_HZ), .GAME(GAME)) store (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .request(request), .response(response),
        .high_score(status[`STATUS_HIGH_SCORE]), .playing(phase == `PHASE_PLAY),
        .image_count(image_count), .image_request(image_request), .image_index(image_index),
        .image_write(slide_write), .image_done(image_done), .image_valid(image_valid),
        .sd_select_n(sd_select_n), .sd_clock(sd_clock), .sd_mosi(sd_mosi), .sd_miso(sd_miso)
    );
    card_slideshow #(.SLIDE_FRAMES(SLIDE_FRAMES)) slideshow (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .frame_stb(frame_stb), .enable(SLIDESHOW && phase == `PHASE_READY),
        .image_count(image_count), .image_request(image_request), .image_index(image_index),
        .image_done(image_done), .image_valid(image_valid), .slide_shown(slide_shown)
    );
endmodule
