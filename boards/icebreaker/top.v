// A game on the iCEBreaker, in one video mode. README.md says what is on each pin.
`default_nettype none
`include "game.vh"
`include "spram_plan.vh"

module top #(
    parameter [0:0] WIDE       = 1'b0,  // this image is the one for 800x600
    /* verilator lint_off UNUSEDPARAM */  // the menu needs neither
    parameter [0:0] TWO_IMAGES = 1'b0,  // the flash holds an image for each mode
    parameter [0:0] IN_ARCADE  = 1'b0,  // the flash holds the menu and its games
    /* verilator lint_on UNUSEDPARAM */
    parameter       DATA_KIB   = 256,   // the flash offset of this image's SPRAM data
    parameter [0:0] VGA        = 1'b0,
    parameter [0:0] PAD_LINK   = 1'b0,
    // The peripherals on PMOD2; with none of these, the snap-off section.
    parameter [0:0] DIGITS = 1'b0, SWITCHES = 1'b0, PS2 = 1'b0, SNES = 1'b0, CABINET = 1'b0,
    parameter [0:0] PANEL      = 1'b0,  // an LED panel instead of the monitor
    parameter       BRIGHTNESS = 25
) (
    input  wire       clk_12mhz,
    input  wire       button_n,
    output wire       led_red_n, led_green_n,
    output wire [7:0] pmod1a, pmod1b,
    inout  wire [7:0] pmod2,
    output wire       sound,
    input  wire       serial_in,
    inout  wire       flash_select_n, flash_clock, flash_mosi,  // shared with the programmer
    output wire       flash_protect_n, flash_hold_n,
    input  wire       flash_miso
);
    localparam CLK_HZ = 12_000_000;

    // ---- Clocks ----
    wire clk_sys, rst_sys, clk_pix, rst_pix, sample_stb, slow_stb, roms_loaded;
    timebase #(.CLK_HZ(CLK_HZ)) timebase (.clk_sys(clk_sys), .sample_stb(sample_stb), .slow_stb(slow_stb));
    clocks #(.WIDE(WIDE)) clocks (
        .clk_12mhz(clk_12mhz), .slow_stb(slow_stb), .roms_loaded(roms_loaded),
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix)
    );

    // ---- The ROMs that are too large for block RAM: see rom.v ----
    /* verilator lint_off UNUSEDSIGNAL */  // a game may have no such ROM
    wire [32:0] rom_bus;
    /* verilator lint_on UNUSEDSIGNAL */
    wire       load_error_led, spi_enable, spi_select_n, spi_clock, spi_mosi, spi_clock_in;
    wire [1:0] unused_spi;
    pin #(.PULL_UP(1'b1)) select_pin (.pad(flash_select_n), .drive(spi_enable), .out(spi_select_n), .in(unused_spi[0]));
    pin #(.PULL_UP(1'b1)) clock_pin (.pad(flash_clock), .drive(spi_enable), .out(spi_clock), .in(spi_clock_in));
    pin #(.PULL_UP(1'b1)) mosi_pin (.pad(flash_mosi), .drive(spi_enable), .out(spi_mosi), .in(unused_spi[1]));
    assign flash_protect_n = 1'b1;
    assign flash_hold_n    = 1'b1;
    generate
        if (`SPRAM_WORDS != 0) begin : rom_loading
            wire [32:0] bus;
            assign rom_bus = bus;
            flash_loader #(.FIRST_BYTE({DATA_KIB[13:0], 10'd0}), .WORDS(`SPRAM_WORDS)) loader (
                .clk(clk_sys), .tick_stb(slow_stb), .bus_enable(spi_enable), .flash_select_n(spi_select_n),
                .flash_clock(spi_clock), .flash_mosi(spi_mosi), .flash_miso(flash_miso), .flash_clock_in(spi_clock_in),
                .write(bus[32]), .address(bus[31:16]), .word(bus[15:0]), .done(roms_loaded), .error_led(load_error_led)
            );
        end else begin : no_loading
            wire unused = &{flash_miso, spi_clock_in};
            assign spi_enable     = 1'b0;
            assign spi_select_n   = 1'b1;
            assign spi_clock      = 1'b0;
            assign spi_mosi       = 1'b0;
            assign roms_loaded    = 1'b1;
            assign load_error_led = 1'b0;
            assign rom_bus        = 33'd0;
        end
    endgenerate

    // ---- The game ----
    wire [7:0]  buttons;
    wire [6:0]  switches;
    wire        game_over, snes_data;
`ifdef GAME_MENU
    wire [3:0]  choice;
`endif
    wire [1:0]  ps2_clock, ps2_data;
    wire signed [15:0] sample;
    /* verilator lint_off UNUSEDSIGNAL */  // each peripheral set uses only some
    wire [11:0] rgb;
    wire [13:0] panel;
    wire [5:0]  adc_and_card;
    wire        hsync, vsync, visible, mp3_tx, scl_pull_low, sda_pull_low;
    wire [31:0] digits;
    wire [2:0]  difficulty;
    wire        mute, view, developer, want_wide, snes_clock, snes_latch, frame_stb, restart_down;
    wire [1:0]  ps2_clock_pull_low, ps2_data_pull_low;
    wire [7:0]  pmod2_in;
    /* verilator lint_on UNUSEDSIGNAL */

    cabinet #(
        .CLK_HZ(CLK_HZ), .PAD_LINK(PAD_LINK), .SNES(SNES), .PS2(PS2), .SERIAL(CABINET), .TILT(CABINET),
        .MONITOR(!PANEL), .PANEL(PANEL), .BRIGHTNESS(BRIGHTNESS)
    ) cabinet (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix), .wide(WIDE),
        .sample_stb(sample_stb), .board_buttons(buttons), .board_switches(switches),
        .mute(mute), .view(view), .developer(developer), .want_wide(want_wide), .difficulty(difficulty),
        .serial_in(serial_in), .snes_data(snes_data), .snes_clock(snes_clock), .snes_latch(snes_latch),
        .ps2_clock(ps2_clock), .ps2_clock_pull_low(ps2_clock_pull_low),
        .ps2_data(ps2_data), .ps2_data_pull_low(ps2_data_pull_low),
        .scl(pmod2_in[0]), .sda(pmod2_in[1]), .scl_pull_low(scl_pull_low), .sda_pull_low(sda_pull_low),
        .radio_rx(pmod2_in[2]), .mp3_tx(mp3_tx), .panel_pins(panel), .wheel_pins(10'd0),
        .adc_select_n(adc_and_card[0]), .adc_clock(adc_and_card[1]), .adc_mosi(adc_and_card[2]), .adc_miso(1'b0),
        .sd_select_n(adc_and_card[3]), .sd_clock(adc_and_card[4]), .sd_mosi(adc_and_card[5]), .sd_miso(1'b1),
`ifdef GAME_MENU
        .choice(choice),
`endif
        .frame_stb(frame_stb), .restart_down(restart_down),
        .game_over(game_over), .digits(digits), .sample(sample),
        .rgb(rgb), .hsync(hsync), .vsync(vsync), .visible(visible)
    );
    // On v1.1 led_green_n also selects the optional PSRAM, on the flash's bus: keep it high while loading.
    assign led_green_n = rst_sys;
    assign led_red_n   = !(game_over || load_error_led);

    generate
        if (PANEL) begin : led_panel
            panel_pmod sockets (.panel(panel), .socket_a(pmod1a), .socket_b(pmod1b));
        end else begin : monitor
            video_pmod #(.VGA(VGA)) video (
                .clk_pix(clk_pix), .r(rgb[11:8]), .g(rgb[7:4]), .b(rgb[3:0]),
                .hsync(hsync), .vsync(vsync), .visible(visible), .pmod1a(pmod1a), .pmod1b(pmod1b)
            );
        end
    endgenerate

    // ---- Sound: on the RGB header, and in some peripheral sets on PMOD2 ----
    rgb_audio rgb_audio (.clk_sys(clk_sys), .rst_sys(rst_sys), .sample(sample), .rgb0(sound));
    /* verilator lint_off UNUSEDSIGNAL */
    wire sound_level;
    /* verilator lint_on UNUSEDSIGNAL */
    sigma_delta dac (.clk_sys(clk_sys), .sample(sample), .level(sound_level));

    // ---- The other images in the flash: the menu's games, the menu, or the other video mode ----
    wire       boot_request;
    wire [1:0] next_image;
    warm_boot warm_boot (.clk_sys(clk_sys), .rst_sys(rst_sys), .request(boot_request), .image(next_image));
`ifdef GAME_MENU
    assign boot_request = choice != 4'd0;
    assign next_image   = choice[1:0];
`else
    generate
        if (IN_ARCADE) begin : to_menu
            long_press restart_held (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .frame_stb(frame_stb), .button(restart_down),
                .long_stb(boot_request)
            );
            assign next_image = 2'd0;
        end else begin : to_other_mode
            // A physical switch has priority over the PC's: otherwise each image would boot the other.
            assign boot_request = TWO_IMAGES && (SWITCHES ? switches[3] : want_wide) != WIDE;
            assign next_image   = {1'b0, !WIDE};
        end
    endgenerate
`endif

    // ---- The main button, and PMOD2 ----
    wire main_button;
    debounce debounce (
        .clk(clk_sys), .rst(rst_sys), .tick_stb(slow_stb), .contacts(!button_n), .levels(main_button)
    );

    wire [7:0] pmod2_drive, pmod2_out;  // pins 10, 9, 8, 7, 4, 3, 2, 1
    assign snes_data = pmod2_in[2];
    assign ps2_clock = {pmod2_in[6], pmod2_in[2]};
    assign ps2_data  = {pmod2_in[4], pmod2_in[0]};

    localparam [6:0] NO_SWITCHES      = {3'b000, WIDE, 3'd2};
    wire       [7:0] main_button_as_a = {4'b0000, main_button, 3'b000};

    genvar i;
    generate
        for (i = 0; i < 8; i = i + 1) begin : pmod2_pins
            pin #(.PULL_UP(PS2 || SNES || CABINET)) pin (
                .pad(pmod2[i]), .drive(pmod2_drive[i]), .out(pmod2_out[i]), .in(pmod2_in[i])
            );
        end

        if (DIGITS) begin : digits_pmod
            wire [6:0] segments;
            wire       right_digit, unused_left_digit;
            seven_segment #(.DIGITS(2)) display (
                .clk(clk_sys), .tick_stb(sample_stb), .digits(digits[7:0]),
                .segments(segments), .select({unused_left_digit, right_digit})
            );
            assign pmod2_drive = 8'hff;
            assign pmod2_out   = {right_digit, ~segments};
            assign buttons     = main_button_as_a;
            assign switches    = NO_SWITCHES;
        end else if (SWITCHES) begin : switches_pmod
            wire restart;
            debounce #(.WIDTH(8)) debounce (
                .clk(clk_sys), .rst(rst_sys), .tick_stb(slow_stb),
                .contacts(pmod2_in), .levels({restart, switches})
            );
            assign pmod2_drive = 8'd0;
            assign pmod2_out   = 8'd0;
            assign buttons     = main_button_as_a | {7'd0, restart};
        end else if (PS2) begin : ps2_pmods
            assign pmod2_drive = {1'b0, ps2_clock_pull_low[1], 1'b0, ps2_data_pull_low[1],
                                  1'b1, ps2_clock_pull_low[0], 1'b0, ps2_data_pull_low[0]};
            assign pmod2_out   = {4'b0000, sound_level, 3'b000};
            assign buttons     = main_button_as_a;
            assign switches    = NO_SWITCHES;
        end else if (SNES) begin : snes_and_i2s
            wire bck, lrck, data;
            i2s_out #(.CLK_HZ(CLK_HZ)) i2s (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .sample(sample), .bck(bck), .lrck(lrck), .data(data)
            );
            assign pmod2_drive = 8'b0111_1011;
            assign pmod2_out   = {1'b0, lrck, data, bck, sound_level, 1'b0, snes_latch, snes_clock};
            assign buttons     = main_button_as_a;
            assign switches    = NO_SWITCHES;
        end else if (CABINET) begin : cabinet_devices
            wire a, start, restart;
            debounce #(.WIDTH(3)) debounce (
                .clk(clk_sys), .rst(rst_sys), .tick_stb(slow_stb),
                .contacts(~pmod2_in[7:5]), .levels({restart, start, a})
            );
            assign pmod2_drive = {6'b0001_10, sda_pull_low, scl_pull_low};
            assign pmod2_out   = {3'b000, mp3_tx, sound_level, 3'b000};
            assign buttons     = main_button_as_a | {4'b0000, a, 1'b0, start, restart};
            assign switches    = NO_SWITCHES;
        end else begin : snap_off_section
            wire [5:1] leds;
            wire       unused = |main_button_as_a;
            snap_off #(.WIDE(WIDE)) snap_off (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .slow_stb(slow_stb), .main_button(main_button),
                .contacts({pmod2_in[7], pmod2_in[3], pmod2_in[6]}), .buttons(buttons), .switches(switches),
                .led_difficulty(difficulty), .led_developer(developer), .leds(leds)
            );
            assign pmod2_drive = 8'b0011_0111;
            assign pmod2_out   = {2'b00, leds[4], leds[1], 1'b0, leds[5], leds[3], leds[2]};
        end
    endgenerate
endmodule
