// The drivers of the input devices that the parameters enable, merged into one controls bus by input_mux.
// A disabled device's inputs are ignored, and its outputs stay at their idle levels.
`default_nettype none
`include "core/buses.vh"

module input_devices #(
    parameter       CLK_HZ   = 12_000_000,
    parameter [0:0] PAD_LINK = 1'b0,  // a PC that runs `make pad`
    parameter [0:0] SNES     = 1'b0,
    parameter [0:0] PS2      = 1'b0,  // a mouse and a keyboard
    parameter [0:0] REMOTE   = 1'b0,  // the detached controller
    parameter [0:0] TILT     = 1'b0,  // an accelerometer
    parameter [0:0] WHEELS   = 1'b0   // the ADC and the parallel input
) (
    input  wire [7:0] board_buttons,  // these two as in board_controls
    input  wire [6:0] board_switches,

    /* verilator lint_off UNUSEDSIGNAL */  // the inputs of disabled devices
    input  wire       clk_sys, rst_sys,
    input  wire       wide,                 // 800x600, not 640x480
    input  wire       serial_in, snes_data, radio_rx, scl, sda, adc_miso,
    input  wire [1:0] ps2_clock, ps2_data,  // {keyboard, mouse}
    input  wire [9:0] wheel_pins,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire       snes_clock, snes_latch,
    output wire [1:0] ps2_clock_pull_low, ps2_data_pull_low,
    output wire       scl_pull_low, sda_pull_low,
    output wire       adc_select_n, adc_clock, adc_mosi,

    output wire [`CONTROLS_BITS-1:0] controls
);
    localparam [`CONTROLS_BITS-1:0] NO_INPUT = 0;
    localparam MOUSE = 0, KEYBOARD = 1;  // PS/2 port indices

    wire                      pc_connected;
    wire [`CONTROLS_BITS-1:0] pc, board, snes, mouse, keyboard, remote, accelerometer, adc, parallel;

    input_mux #(.DEVICE_COUNT(8), .LOCAL_MOUSE(PS2)) mux (
        .pc_connected(pc_connected), .pc_controls(pc),
        .device_controls({remote, parallel, adc, accelerometer, snes, keyboard, mouse, board}), .controls(controls)
    );

    board_controls board_driver (.buttons(board_buttons), .switches(board_switches), .controls(board));

    assign ps2_clock_pull_low[KEYBOARD] = 1'b0;  // its driver only receives
    assign ps2_data_pull_low[KEYBOARD]  = 1'b0;

    generate
        if (PAD_LINK) begin : with_pad_link
            pad_link #(.CLK_HZ(CLK_HZ)) driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .rx(serial_in), .connected(pc_connected), .controls(pc)
            );
        end else begin : no_pad_link
            assign pc           = NO_INPUT;
            assign pc_connected = 1'b0;
        end

        if (SNES) begin : with_snes
            snes_pad #(.CLK_HZ(CLK_HZ)) driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys),
                .pad_latch(snes_latch), .pad_clk(snes_clock), .pad_data(snes_data), .controls(snes)
            );
        end else begin : no_snes
            assign snes       = NO_INPUT;
            assign snes_latch = 1'b0;
            assign snes_clock = 1'b0;
        end

        if (PS2) begin : with_ps2
            ps2_mouse #(.CLK_HZ(CLK_HZ)) mouse_driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .ps2_clk(ps2_clock[MOUSE]), .ps2_data(ps2_data[MOUSE]),
                .ps2_clk_pull_low(ps2_clock_pull_low[MOUSE]), .ps2_data_pull_low(ps2_data_pull_low[MOUSE]),
                .wide(wide), .controls(mouse)
            );
            ps2_keyboard #(.CLK_HZ(CLK_HZ)) keyboard_driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .ps2_clk(ps2_clock[KEYBOARD]), .ps2_data(ps2_data[KEYBOARD]),
                .controls(keyboard)
            );
        end else begin : no_ps2
            assign mouse                     = NO_INPUT;
            assign keyboard                  = NO_INPUT;
            assign ps2_clock_pull_low[MOUSE] = 1'b0;
            assign ps2_data_pull_low[MOUSE]  = 1'b0;
        end

        if (REMOTE) begin : with_remote
            remote_receiver #(.CLK_HZ(CLK_HZ)) driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .rx(radio_rx), .controls(remote)
            );
        end else begin : no_remote
            assign remote = NO_INPUT;
        end

        if (TILT) begin : with_tilt
            wire unused_present;
            tilt_sensor #(.CLK_HZ(CLK_HZ)) driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .scl(scl), .sda(sda),
                .scl_pull_low(scl_pull_low), .sda_pull_low(sda_pull_low),
                .present(unused_present), .controls(accelerometer)
            );
        end else begin : no_tilt
            assign accelerometer = NO_INPUT;
            assign scl_pull_low  = 1'b0;
            assign sda_pull_low  = 1'b0;
        end

        if (WHEELS) begin : with_wheels
            wire miso;
            cross_level miso_synchronizer (.clk(clk_sys), .outside(adc_miso), .level(miso));
            adc_wheel #(.CLK_HZ(CLK_HZ)) adc_driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys),
                .adc_cs_n(adc_select_n), .adc_sclk(adc_clock), .adc_mosi(adc_mosi), .adc_miso(miso), .controls(adc)
            );
            parallel_wheel #(.CLK_HZ(CLK_HZ)) parallel_driver (
                .clk_sys(clk_sys), .rst_sys(rst_sys), .pins(wheel_pins), .controls(parallel)
            );
        end else begin : no_wheels
            assign adc          = NO_INPUT;
            assign parallel     = NO_INPUT;
            assign adc_select_n = 1'b1;
            assign adc_clock    = 1'b1;
            assign adc_mosi     = 1'b0;
        end
    endgenerate
endmodule
