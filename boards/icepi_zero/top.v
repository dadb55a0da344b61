// A game on the Icepi Zero. README.md says what is on each pin.
`default_nettype none
`include "game.vh"

module top #(
    parameter [0:0] WIDE = 1'b0  // 800x600
) (
    input  wire       clk_50mhz,
    input  wire [1:0] buttons_n,
    output wire [4:0] leds,
    output wire [3:0] gpdi,  // the + pins; the differential buffers drive the - pins
    output wire       audio,
`ifdef GAME_SHELF
    output wire       flash_select_n, flash_mosi, flash_protect_n, flash_hold_n,
    input  wire       flash_miso,
`endif
    input  wire       serial_in,
    output wire       snes_clock, snes_latch,
    input  wire       snes_data
);
    localparam CLK_HZ = 25_000_000;

    // ---- Clocks ----
    wire clk_sys, rst_sys, clk_pix, rst_pix, clk_serial, sample_stb, slow_stb;
    timebase #(.CLK_HZ(CLK_HZ)) timebase (.clk_sys(clk_sys), .sample_stb(sample_stb), .slow_stb(slow_stb));
    clocks #(.WIDE(WIDE)) clocks (
        .clk_50mhz(clk_50mhz), .clk_sys(clk_sys), .slow_stb(slow_stb), .rst_sys(rst_sys),
        .clk_pix(clk_pix), .clk_serial(clk_serial), .rst_pix(rst_pix)
    );

    // ---- Two buttons: one is `a`, a tap on the other is `start`, and both are `restart` ----
    wire [1:0] buttons;
    debounce #(.WIDTH(2)) debounce (
        .clk(clk_sys), .rst(rst_sys), .tick_stb(slow_stb), .contacts(~buttons_n), .levels(buttons)
    );
    wire a, start_stb, restart, unused_restart_stb;
    shift_key shift_key (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .shift(buttons[1]), .keys(buttons[0]),
        .plain(a), .chord(restart), .chord_stb(unused_restart_stb), .tap_stb(start_stb)
    );

`ifdef GAME_SHELF
    // ---- The arcade's ROMs, from the flash. rom.v refers to this instance by name ----
    wire [3:0] slot, loaded_slot;
    rom_pool rom_pool (
        .clk_sys(clk_sys), .clk_pix(clk_pix), .slow_stb(slow_stb), .slot(slot), .loaded_slot(loaded_slot),
        .flash_select_n(flash_select_n), .flash_mosi(flash_mosi), .flash_miso(flash_miso),
        .flash_protect_n(flash_protect_n), .flash_hold_n(flash_hold_n)
    );
`endif

    // ---- The game. With no switches, the difficulty is 2 ----
    wire               mute, view, developer, game_over, hsync, vsync, visible;
    wire signed [15:0] sample;
    wire        [11:0] rgb;
    /* verilator lint_off PINCONNECTEMPTY */  // for the peripherals that this board lacks
    cabinet #(.CLK_HZ(CLK_HZ), .PAD_LINK(1'b1), .SNES(1'b1)) cabinet (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix), .wide(WIDE),
        .sample_stb(sample_stb),
        .board_buttons({4'b0000, a, 1'b0, start_stb, restart}), .board_switches({4'b0000, 3'd2}),
        .mute(mute), .view(view), .developer(developer), .want_wide(), .difficulty(),
        .serial_in(serial_in), .snes_data(snes_data), .snes_clock(snes_clock), .snes_latch(snes_latch),
        .ps2_clock(2'b11), .ps2_clock_pull_low(), .ps2_data(2'b11), .ps2_data_pull_low(),
        .scl(1'b1), .sda(1'b1), .scl_pull_low(), .sda_pull_low(), .radio_rx(1'b1), .mp3_tx(), .panel_pins(),
        .adc_select_n(), .adc_clock(), .adc_mosi(), .adc_miso(1'b0), .wheel_pins(10'd0),
        .sd_select_n(), .sd_clock(), .sd_mosi(), .sd_miso(1'b1),
`ifdef GAME_SHELF
        .slot(slot), .loaded_slot(loaded_slot),
`endif
        .game_over(game_over), .digits(), .sample(sample),
        .rgb(rgb), .hsync(hsync), .vsync(vsync), .visible(visible)
    );
    /* verilator lint_on PINCONNECTEMPTY */
    assign leds = {!rst_sys, mute, view, developer, game_over};

    // ---- Video and audio ----
    wire [7:0] pairs;
    tmds_link dvi (
        .clk_pix(clk_pix), .rst_pix(rst_pix), .clk_serial(clk_serial),
        .rgb(rgb), .hsync(hsync), .vsync(vsync), .visible(visible), .pairs(pairs)
    );
    genvar i;
    generate
        for (i = 0; i < 4; i = i + 1) begin : lanes
            ODDRX1F pin (.SCLK(clk_serial), .RST(1'b0), .D0(pairs[2*i]), .D1(pairs[2*i+1]), .Q(gpdi[i]));
        end
    endgenerate

    sigma_delta dac (.clk_sys(clk_sys), .sample(sample), .level(audio));
endmodule
