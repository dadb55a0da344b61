// tilt_sensor on an open-drain I2C bus.
`default_nettype none
`include "core/buses.vh"
`define PUBLIC /* verilator public_flat_rw */  // for driver_harness.py

module tilt_sensor_tb #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire       clk,
    output wire [1:0] events
);
    reg        rst `PUBLIC, force_scl_low `PUBLIC, force_sda_low `PUBLIC;
    wire       scl `PUBLIC, sda `PUBLIC, present `PUBLIC;
    wire [7:0] tilt `PUBLIC, wheel `PUBLIC;

    wire scl_pull_low, sda_pull_low;
    assign scl    = !(scl_pull_low || force_scl_low);
    assign sda    = !(sda_pull_low || force_sda_low);
    assign events = {scl, sda};

    /* verilator lint_off UNUSEDSIGNAL */  // the other fields are constant
    wire [`CONTROLS_BITS-1:0] controls;
    /* verilator lint_on UNUSEDSIGNAL */
    assign tilt  = controls[`CONTROLS_TILT];
    assign wheel = controls[`CONTROLS_WHEEL];

    tilt_sensor #(.CLK_HZ(CLK_HZ)) dut (
        .clk_sys(clk), .rst_sys(rst), .scl(scl), .sda(sda), .scl_pull_low(scl_pull_low),
        .sda_pull_low(sda_pull_low), .present(present), .controls(controls)
    );
endmodule
