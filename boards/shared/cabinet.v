// The system top that every board instantiates: the console, its input devices and its peripherals.
//
// The parameters enable the devices that the board has pins for. A disabled device's inputs are ignored,
// and its outputs stay at their idle levels. input_mux.v has the rules for merging the input devices.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module cabinet #(
    parameter       CLK_HZ     = 12_000_000,
    parameter [0:0] PAD_LINK   = 1'b0,  // a PC that runs `make pad`
    parameter [0:0] SNES       = 1'b0,
    parameter [0:0] PS2        = 1'b0,  // a mouse and a keyboard
    parameter [0:0] SERIAL     = 1'b0,  // the detached controller and an MP3 module
    parameter [0:0] MONITOR    = 1'b1,  // 0 ties `rgb` to black, so that synthesis removes the renderer
    parameter [0:0] TILT       = 1'b0,  // an accelerometer; only for a game with analog controls
    parameter [0:0] WHEELS     = 1'b0,  // the ADC and the parallel input; likewise
    parameter [0:0] CARD       = 1'b0,  // an SD card
    parameter [0:0] PANEL      = 1'b0,  // an LED panel
    /* verilator lint_off UNUSEDPARAM */  // without PANEL
    parameter       BRIGHTNESS = 25     // the panel's maximum duty cycle, in percent
    /* verilator lint_on UNUSEDPARAM */
) (
    input  wire               clk_sys, rst_sys, clk_pix, rst_pix,
    input  wire               wide,            // the video mode is 800x600, not 640x480
    input  wire               sample_stb,

    // The board's own controls, debounced, and the switches after merging
    input  wire        [7:0]  board_buttons,   // {up, down, left, right, a, b, start, restart}
    input  wire        [6:0]  board_switches,  // {mute, view, developer, want_wide, difficulty}
    output wire               mute, view, developer,
    output wire               want_wide,       // the requested video mode
    output wire        [2:0]  difficulty,

    // The devices' pins. In each PS/2 pair, bit 0 is the mouse and bit 1 the keyboard.
    input  wire               serial_in, snes_data, radio_rx, scl, sda, adc_miso,
    input  wire        [1:0]  ps2_clock, ps2_data,
    input  wire        [9:0]  wheel_pins,
    /* verilator lint_off UNUSEDSIGNAL */  // without CARD
    input  wire               sd_miso,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire               snes_clock, snes_latch,
    output wire        [1:0]  ps2_clock_pull_low, ps2_data_pull_low,
    output wire               mp3_tx, scl_pull_low, sda_pull_low,
    output wire               adc_select_n, adc_clock, adc_mosi,
    output wire               sd_select_n, sd_clock, sd_mosi,
    output wire        [13:0] panel_pins,      // hub75_panel's `pins`

    // For the arcade. Another build may leave these unconnected.
    output wire        [3:0]  slot, choice,    // these four as in console.v
    input  wire        [3:0]  loaded_slot,
    output wire               frame_stb,
    output wire               restart_down,    // `restart` after merging, for a board's own long_press

    output wire               game_over,
    output wire        [31:0] digits,          // BCD: {high score, score}
    output wire signed [15:0] sample,
    output wire        [11:0] rgb,
    output wire               hsync, vsync, visible
);
    wire [`CONTROLS_BITS-1:0]         controls;
    wire [`STORAGE_RESPONSE_BITS-1:0] storage_response;
    wire [11:0]                       console_rgb, monitor_rgb;
    /* verilator lint_off UNUSEDSIGNAL */  // their readers may be disabled
    wire [`STATUS_BITS-1:0]           status;
    wire [`STORAGE_REQUEST_BITS-1:0]  storage_request;
    wire [`PANEL_WRITE_BITS-1:0]      panel_write, slide_write;
    wire                              slide_shown;
    /* verilator lint_on UNUSEDSIGNAL */

    input_devices #(
        .CLK_HZ(CLK_HZ), .PAD_LINK(PAD_LINK), .SNES(SNES), .PS2(PS2), .REMOTE(SERIAL),
        .TILT(TILT && `CONSOLE_ANALOG), .WHEELS(WHEELS && `CONSOLE_ANALOG)
    ) input_devices (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .wide(wide), .controls(controls),
        .board_buttons(board_buttons), .board_switches(board_switches),
        .serial_in(serial_in), .radio_rx(radio_rx), .wheel_pins(wheel_pins),
        .snes_clock(snes_clock), .snes_latch(snes_latch), .snes_data(snes_data),
        .ps2_clock(ps2_clock), .ps2_clock_pull_low(ps2_clock_pull_low),
        .ps2_data(ps2_data), .ps2_data_pull_low(ps2_data_pull_low),
        .scl(scl), .scl_pull_low(scl_pull_low), .sda(sda), .sda_pull_low(sda_pull_low),
        .adc_select_n(adc_select_n), .adc_clock(adc_clock), .adc_mosi(adc_mosi), .adc_miso(adc_miso)
    );

    wire unused_idle;
    console console (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix), .wide(wide),
        .frame_stb(frame_stb), .step_stb(frame_stb), .sample_stb(sample_stb), .idle(unused_idle),
        .controls(controls), .status(status), .sample(sample),
        .storage_request(storage_request), .storage_response(storage_response), .panel_write(panel_write),
        .slot(slot), .loaded_slot(loaded_slot), .choice(choice),
        .rgb(console_rgb), .hsync(hsync), .vsync(vsync), .visible(visible)
    );

    assign mute         = controls[`CONTROLS_MUTE];
    assign view         = controls[`CONTROLS_VIEW];
    assign developer    = controls[`CONTROLS_DEVELOPER];
    assign want_wide    = controls[`CONTROLS_RESOLUTION];
    assign difficulty   = controls[`CONTROLS_DIFFICULTY];
    assign restart_down = controls[`CONTROLS_RESTART];
    assign game_over    = status[`STATUS_PHASE] == `PHASE_LOST;
    assign digits       = {status[`STATUS_HIGH_SCORE], status[`STATUS_SCORE]};
    assign rgb          = MONITOR ? monitor_rgb : 12'h000;

    generate
        if (`CONSOLE_SLOTS > 1) begin : with_arcade
            load_error_overlay overlay (
                .clk_sys(clk_sys), .loaded_slot(loaded_slot),
                .clk_pix(clk_pix), .visible(visible), .console_rgb(console_rgb), .rgb(monitor_rgb)
            );
        end else begin : no_arcade
            assign monitor_rgb = console_rgb;
        end

        if (SERIAL) begin : with_mp3
            mp3_music #(.CLK_HZ(CLK_HZ)) music (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .frame_stb(frame_stb), .status(status), .mute(mute), .tx(mp3_tx)
            );
        end else begin : no_mp3
            assign mp3_tx = 1'b1;
        end

        if (CARD) begin : with_card
            /* verilator lint_off WIDTH */  // the name is zero-extended
            localparam [127:0] GAME = `CONSOLE_NAME;
            /* verilator lint_on WIDTH */
            card_storage #(.CLK_HZ(CLK_HZ), .GAME(GAME), .SLIDESHOW(PANEL)) storage (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .frame_stb(frame_stb), .status(status),
                .request(storage_request), .response(storage_response),
                .slide_write(slide_write), .slide_shown(slide_shown),
                .sd_select_n(sd_select_n), .sd_clock(sd_clock), .sd_mosi(sd_mosi), .sd_miso(sd_miso)
            );
        end else begin : no_card
            assign storage_response = {`STORAGE_RESPONSE_BITS{1'b0}};
            assign slide_write      = {`PANEL_WRITE_BITS{1'b0}};
            assign slide_shown      = 1'b0;
            assign sd_select_n      = 1'b1;
            assign sd_clock         = 1'b0;
            assign sd_mosi          = 1'b1;
        end

        if (PANEL) begin : with_panel
            hub75_panel #(.CLK_HZ(CLK_HZ), .BRIGHTNESS(BRIGHTNESS)) panel (
                .clk_pix(clk_pix), .game_write(panel_write), .clk_sys(clk_sys), .rst_sys(rst_sys),
                .slide_write(slide_write), .slide_shown(slide_shown), .pins(panel_pins)
            );
        end else begin : no_panel
            assign panel_pins = {1'b1, 13'd0};  // BLANK is high
        end
    endgenerate
endmodule
