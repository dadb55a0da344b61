// The transmitter of the detached controller: an iCEBreaker with an accelerometer, two buttons and a
// serial radio on PMOD1A. docs/cabinet.md has the wiring.
`default_nettype none
`include "core/buses.vh"

module top (
    input  wire       clk_12mhz,
    input  wire       button_n,
    output wire       led_green_n,  // lit while the sensor responds
    inout  wire [3:0] pmod1a,       // pins 4 to 1: start, a, SDA, SCL
    output wire       radio_tx
);
    localparam CLK_HZ = 12_000_000;

    wire clk = clk_12mhz;
    wire rst, slow_stb, unused_sample_stb;
    timebase #(.CLK_HZ(CLK_HZ)) timebase (.clk_sys(clk), .sample_stb(unused_sample_stb), .slow_stb(slow_stb));
    reset_timer power_up (.clk(clk), .tick_stb(slow_stb), .ready(1'b1), .rst(rst));

    wire [3:0] pull_low, in;
    assign pull_low[3:2] = 2'b00;
    genvar i;
    generate
        for (i = 0; i < 4; i = i + 1) begin : pins
            pin #(.PULL_UP(1'b1)) pin (.pad(pmod1a[i]), .drive(pull_low[i]), .out(1'b0), .in(in[i]));
        end
    endgenerate

    wire main_button, start, a;
    debounce #(.WIDTH(3)) debounce (
        .clk(clk), .rst(rst), .tick_stb(slow_stb), .contacts(~{button_n, in[3:2]}), .levels({main_button, start, a})
    );

    wire present;
    /* verilator lint_off UNUSEDSIGNAL */  // only the tilt is sent
    wire [`CONTROLS_BITS-1:0] controls;
    /* verilator lint_on UNUSEDSIGNAL */
    tilt_sensor #(.CLK_HZ(CLK_HZ), .WHEEL(1'b0)) accelerometer (
        .clk_sys(clk), .rst_sys(rst), .scl(in[0]), .sda(in[1]), .scl_pull_low(pull_low[0]),
        .sda_pull_low(pull_low[1]), .present(present), .controls(controls)
    );
    assign led_green_n = !present;

    remote_sender #(.CLK_HZ(CLK_HZ)) sender (
        .clk(clk), .rst(rst), .a(a || main_button), .start(start), .tilt(controls[`CONTROLS_TILT]), .tx(radio_tx)
    );
endmodule
