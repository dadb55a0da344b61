// Models a microcontroller that writes its ten pins one at a time, at random intervals of up to 0.9 ms.
// `controls` must not change during a write. Prints each value with its wheel, gas and brake.
`timescale 1ns / 1ps
`include "core/buses.vh"

module parallel_wheel_tb;
    parameter CLK_HZ = 50_000;

    reg clk = 0, rst = 1;
    always #(5e8 / CLK_HZ) clk = !clk;

    reg  [9:0]                pins = 0, value;
    wire [`CONTROLS_BITS-1:0] controls;
    parallel_wheel #(.CLK_HZ(CLK_HZ)) dut (.clk_sys(clk), .rst_sys(rst), .pins(pins), .controls(controls));

    reg writing = 0;
    always @(controls) if (writing) $display("FAIL: accepted pins=%b during the write of %b", pins, value);

    integer seed = 1, i, pin;
    initial begin
        #100_000 rst = 0;
        for (i = 0; i < 128; i = i + 1) begin
            value   = i == 0 ? 0 : $random(seed);
            writing = 1;
            for (pin = 0; pin < 10; pin = pin + 1)
                if (pins[pin] != value[pin]) #({$random(seed)} % 900_000) pins[pin] = value[pin];
            writing = 0;
            #1_200_000;
            $display("%0d %0d %0d %0d", value, $signed(controls[`CONTROLS_WHEEL]), controls[`CONTROLS_GAS],
                     controls[`CONTROLS_BRAKE]);
        end
        $display("PASS");
        $finish;
    end
endmodule
