// Prints the wheel, gas and brake for each line of voltages.hex, which holds {AIN2, AIN1, AIN0}.
`timescale 1ns / 1ps
`include "core/buses.vh"

module adc_wheel_tb;
    parameter CLK_HZ = 12_000_000, LATENCY_FRAMES = 1, VECTOR_COUNT = 1;

    reg clk = 0, rst = 1;
    always #(5e8 / CLK_HZ) clk = !clk;

    reg  [35:0]               vectors[0:VECTOR_COUNT-1];
    reg  [35:0]               voltages;
    wire                      cs_n, sclk, mosi, miso;
    wire [`CONTROLS_BITS-1:0] controls;

    adc_wheel #(.CLK_HZ(CLK_HZ)) dut (
        .clk_sys(clk), .rst_sys(rst), .adc_cs_n(cs_n), .adc_sclk(sclk), .adc_mosi(mosi), .adc_miso(miso),
        .controls(controls)
    );
    max11125_model #(.LATENCY_FRAMES(LATENCY_FRAMES)) adc (
        .cs_n(cs_n), .sclk(sclk), .din(mosi), .dout(miso), .voltages(voltages)
    );

    always @(posedge clk) if (!rst && ^{cs_n, sclk, mosi, controls} === 1'bx) $display("FAIL: an output is X");

    integer i;
    initial begin
        $readmemh("voltages.hex", vectors);
        voltages = vectors[0];
        #2000 rst = 0;
        #60_000;
        for (i = 0; i < VECTOR_COUNT; i = i + 1) begin
            voltages = vectors[i];
            #90_000;
            $display("%0d %0d %0d", $signed(controls[`CONTROLS_WHEEL]), controls[`CONTROLS_GAS],
                     controls[`CONTROLS_BRAKE]);
        end
        $display("PASS");
        $finish;
    end
endmodule
