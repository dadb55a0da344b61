// A game on the ULX3S. README.md says what is on each pin.
`default_nettype none
`include "game.vh"

module top #(
    parameter [0:0] SEGMENT_LIT    = 1'b0,  // the level that lights a segment
    parameter [0:0] DIGIT_SELECTED = 1'b1,  // the level that selects a digit
    parameter [0:0] US2_KEYBOARD   = 1'b0,  // the keyboard is on US2 and the mouse on J2, not the reverse
    parameter [0:0] TILT           = 1'b0,  // an accelerometer instead of J2's PS/2 device
    parameter [0:0] SERIAL         = 1'b0,  // a radio and an MP3 module instead of the SNES pad
    parameter [0:0] PANEL          = 1'b0,  // instead of VGA and the wheels
    parameter [0:0] CARD           = 1'b0,
    parameter       BRIGHTNESS     = 25
) (
    input  wire       clk_25mhz,
    input  wire       button_power_n, button_fire1, button_fire2,
    input  wire       button_up, button_down, button_left, button_right,
    input  wire [3:0] switches,
    output wire [7:0] leds,
    output wire [3:0] gpdi,  // the + pins; the differential buffers drive the - pins
    output wire [3:0] vga_red, vga_green, vga_blue,
    output wire       vga_hsync, vga_vsync,
    output wire [3:0] audio_left, audio_right,
    output wire [6:0] segments,
    output wire [7:0] digit_select,
`ifdef GAME_SHELF
    output wire       flash_select_n, flash_mosi, flash_protect_n, flash_hold_n,
    input  wire       flash_miso,
`endif
    input  wire       serial_in,
    output wire       snes_clock, snes_latch,
    input  wire       snes_data,
    output wire       i2s_bck, i2s_lrck, i2s_data,
    inout  wire [1:0] ps2_clock, ps2_data,  // bit 0 is US2, bit 1 is on J2
    output wire [1:0] us2_pull_up,
    output wire       adc_select_n, adc_clock, adc_mosi,
    input  wire       adc_miso,
    input  wire [2:0] adc_inputs,      // shared with the ADC's inputs, so they must have no pull resistors
    input  wire [7:0] wheel_pins,      // bits 9 to 2 of the parallel input
    inout  wire [1:0] wheel_or_panel,  // its bits 1 and 0, or the panel's CLK and E
    inout  wire [2:0] sd_out,          // {select, clock, MOSI}
    input  wire       sd_miso,
    input  wire [1:0] sd_spare,        // D1 and D2, unused in SPI mode: pins.lpf sets their pull modes
    output wire       wifi_gpio0,
    input  wire       wifi_gpio0_v316
);
    localparam CLK_HZ = 25_000_000;

    // With its GPIO0 low, the ESP32 may load a bitstream of its own. pins.lpf pulls the second pin up.
    assign wifi_gpio0 = 1'b1;
    wire   unused     = &{wifi_gpio0_v316, adc_inputs, sd_spare};

    // ---- Clocks ----
    wire clk_sys = clk_25mhz;
    wire rst_sys, clk_pix, rst_pix, clk_serial, sample_stb, slow_stb, want_wide, wide;
    timebase #(.CLK_HZ(CLK_HZ)) timebase (.clk_sys(clk_sys), .sample_stb(sample_stb), .slow_stb(slow_stb));
    clocks clocks (
        .clk_sys(clk_sys), .slow_stb(slow_stb), .want_wide(want_wide), .rst_sys(rst_sys), .wide(wide),
        .clk_pix(clk_pix), .clk_serial(clk_serial), .rst_pix(rst_pix)
    );

    // ---- Buttons and switches ----
    wire       power;
    wire [5:0] keys;
    wire [3:0] debounced_switches;
    debounce #(.WIDTH(11)) debounce (
        .clk(clk_sys), .rst(rst_sys), .tick_stb(slow_stb),
        .contacts({!button_power_n, button_up, button_down, button_left, button_right,
                   button_fire1, button_fire2, switches}),
        .levels({power, keys, debounced_switches})
    );

    // Chords of the power button and an arrow provide the remaining buttons and switches.
    wire [3:0] arrows;
    wire [3:0] unused_chords;
    wire       start_stb, restart, developer_stb, view_stb, mute_stb;
    shift_key #(.KEYS(4)) shift_key (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .shift(power), .keys(keys[5:2]), .plain(arrows),
        .chord_stb({developer_stb, mute_stb, unused_chords[1], view_stb}), .tap_stb(start_stb),
        .chord({unused_chords[3:2], restart, unused_chords[0]})
    );
    reg [2:0] toggles;
    always @(posedge clk_sys) toggles <= rst_sys ? 3'b000 : toggles ^ {mute_stb, view_stb, developer_stb};

    // ---- PS/2 and I2C: open drain ----
    wire [1:0] ps2_clock_in, ps2_data_in, ps2_clock_pull_low, ps2_data_pull_low;
    wire [1:0] clock_in, data_in;  // by socket
    wire       scl_pull_low, sda_pull_low;
    assign us2_pull_up = 2'b11;
    genvar i;
    generate
        for (i = 0; i < 2; i = i + 1) begin : ps2
            localparam DEVICE = US2_KEYBOARD ? 1 - i : i;
            localparam IS_I2C = TILT && i == 1;
            wire clock_low = IS_I2C ? scl_pull_low : ps2_clock_pull_low[DEVICE];
            wire data_low  = IS_I2C ? sda_pull_low : ps2_data_pull_low[DEVICE];
            BB clock (.B(ps2_clock[i]), .I(1'b0), .T(!clock_low), .O(clock_in[i]));
            BB data (.B(ps2_data[i]), .I(1'b0), .T(!data_low), .O(data_in[i]));
            assign ps2_clock_in[DEVICE] = IS_I2C || clock_in[i];
            assign ps2_data_in[DEVICE]  = IS_I2C || data_in[i];
        end
    endgenerate

    // ---- SD card: shared with the ESP32, so driven only for a game that uses it ----
    wire [2:0] sd, unused_sd;
    generate
        for (i = 0; i < 3; i = i + 1) begin : card
            BB pin (.B(sd_out[i]), .I(sd[i]), .T(!CARD), .O(unused_sd[i]));
        end
    endgenerate

`ifdef GAME_SHELF
    // ---- The arcade's ROMs, from the flash. rom.v refers to this instance by name ----
    wire [3:0] slot, loaded_slot;
    rom_pool rom_pool (
        .clk_sys(clk_sys), .clk_pix(clk_pix), .slow_stb(slow_stb), .slot(slot), .loaded_slot(loaded_slot),
        .flash_select_n(flash_select_n), .flash_mosi(flash_mosi), .flash_miso(flash_miso),
        .flash_protect_n(flash_protect_n), .flash_hold_n(flash_hold_n)
    );
`endif

    // ---- The game ----
    wire               mute, view, developer, game_over, hsync, vsync, visible;
    wire        [2:0]  unused_difficulty;
    wire        [31:0] digits;
    wire signed [15:0] sample;
    wire        [11:0] rgb;
    wire        [13:0] panel;
    wire        [1:0]  low_wheel_pins;
    wire               pad_clock, mp3_tx;
    cabinet #(
        .CLK_HZ(CLK_HZ), .PAD_LINK(1'b1), .SNES(!SERIAL), .PS2(1'b1), .SERIAL(SERIAL), .TILT(TILT),
        .WHEELS(!PANEL), .CARD(CARD), .PANEL(PANEL), .BRIGHTNESS(BRIGHTNESS)
    ) cabinet (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix), .wide(wide),
        .sample_stb(sample_stb),
        .board_buttons({arrows, keys[1:0], start_stb, restart}), .board_switches({toggles, debounced_switches}),
        .mute(mute), .view(view), .developer(developer), .want_wide(want_wide), .difficulty(unused_difficulty),
        .serial_in(serial_in), .snes_data(snes_data), .snes_clock(pad_clock), .snes_latch(snes_latch),
        .ps2_clock(ps2_clock_in), .ps2_clock_pull_low(ps2_clock_pull_low),
        .ps2_data(ps2_data_in), .ps2_data_pull_low(ps2_data_pull_low),
        .scl(clock_in[1]), .sda(data_in[1]), .scl_pull_low(scl_pull_low), .sda_pull_low(sda_pull_low),
        .radio_rx(snes_data), .mp3_tx(mp3_tx), .panel_pins(panel), .wheel_pins({wheel_pins, low_wheel_pins}),
        .adc_select_n(adc_select_n), .adc_clock(adc_clock), .adc_mosi(adc_mosi), .adc_miso(adc_miso),
        .sd_select_n(sd[2]), .sd_clock(sd[1]), .sd_mosi(sd[0]), .sd_miso(sd_miso),
`ifdef GAME_SHELF
        .slot(slot), .loaded_slot(loaded_slot),
`endif
        .game_over(game_over), .digits(digits), .sample(sample),
        .rgb(rgb), .hsync(hsync), .vsync(vsync), .visible(visible)
    );
    assign snes_clock = SERIAL ? mp3_tx : pad_clock;
    assign leds = {!rst_sys, 2'b00, mute, view, wide, developer, game_over};

    // ---- Video ----
    wire [7:0] pairs;
    tmds_link dvi (
        .clk_pix(clk_pix), .rst_pix(rst_pix), .clk_serial(clk_serial),
        .rgb(rgb), .hsync(hsync), .vsync(vsync), .visible(visible), .pairs(pairs)
    );
    generate
        for (i = 0; i < 4; i = i + 1) begin : lanes
            ODDRX1F pin (.SCLK(clk_serial), .RST(1'b0), .D0(pairs[2*i]), .D1(pairs[2*i+1]), .Q(gpdi[i]));
        end
    endgenerate

    // The panel's Pmod uses the VGA Pmod's pins, and two more.
    reg  [11:0] vga_rgb;
    reg         hsync_delayed, vsync_delayed;
    wire [7:0]  socket_a, socket_b;
    always @(posedge clk_pix) begin
        vga_rgb       <= rgb;
        hsync_delayed <= hsync;
        vsync_delayed <= vsync;
    end
    panel_pmod sockets (.panel(panel), .socket_a(socket_a), .socket_b(socket_b));
    assign vga_red   = PANEL ? socket_a[3:0] : vga_rgb[11:8];
    assign vga_blue  = PANEL ? socket_a[7:4] : vga_rgb[3:0];
    assign vga_green = PANEL ? socket_b[3:0] : vga_rgb[7:4];
    assign vga_hsync = PANEL ? socket_b[4] : hsync_delayed;
    assign vga_vsync = PANEL ? socket_b[5] : vsync_delayed;
    generate
        for (i = 0; i < 2; i = i + 1) begin : shared_pins
            BB pin (.B(wheel_or_panel[i]), .I(socket_b[7-i]), .T(!PANEL), .O(low_wheel_pins[i]));
        end
    endgenerate

    // ---- Sound and digits ----
    sigma_delta #(.BITS(4)) dac (.clk_sys(clk_sys), .sample(sample), .level(audio_left));
    assign audio_right = audio_left;
    i2s_out #(.CLK_HZ(CLK_HZ)) i2s (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .sample(sample), .bck(i2s_bck), .lrck(i2s_lrck), .data(i2s_data)
    );

    wire [6:0] segments_on;
    wire [7:0] digit_on;
    seven_segment #(.DIGITS(8)) display (
        .clk(clk_sys), .tick_stb(sample_stb), .digits(digits), .segments(segments_on), .select(digit_on)
    );
    assign segments     = SEGMENT_LIT ? segments_on : ~segments_on;
    assign digit_select = DIGIT_SELECTED ? digit_on : ~digit_on;
endmodule
