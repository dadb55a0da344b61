// Models a pad's shift register, with an output delay of DELAY_US, and checks snes_pad's timing and outputs.
`timescale 1us / 1ns
`include "core/buses.vh"

module snes_pad_tb;
    parameter CLK_HZ = 1_000_000, DELAY_US = 0, POLL_COUNT = 16;

    reg clk = 0, rst = 1;
    always #(500_000.0 / CLK_HZ) clk = !clk;

    wire                      latch, clock;
    wire [`CONTROLS_BITS-1:0] controls;
    reg                       data;
    snes_pad #(.CLK_HZ(CLK_HZ)) dut (
        .clk_sys(clk), .rst_sys(rst), .pad_latch(latch), .pad_clk(clock), .pad_data(data), .controls(controls)
    );

    reg        r, l, x, a, right, left, down, up, start, select, y, b;
    reg        stuck_low = 0;
    reg [15:0] register;
    integer    bit_count = 0;
    realtime   edge_time = 0;

    // Checks the time since the previous edge, and outputs the next bit.
    task end_pulse(input integer us);
        begin
            if (!rst && $realtime - edge_time < us - 0.05) $display("FAIL: a pulse shorter than %0d us", us);
            edge_time = $realtime;
            data = 1'bx;
            data <= #DELAY_US register[0] && !stuck_low;
        end
    endtask
    always @(posedge latch) begin
        register  = ~{4'd0, r, l, x, a, right, left, down, up, start, select, y, b};
        bit_count = 0;
        edge_time = $realtime;
    end
    always @(negedge latch) if (!rst) end_pulse(12);
    always @(negedge clock) begin
        if (latch || $realtime - edge_time < 5.95)
            $display("FAIL: pad_clk fell during pad_latch, or within 6 us of an edge");
        edge_time = $realtime;
    end
    always @(posedge clock) if (!rst) begin
        register  = register >> 1;
        bit_count = bit_count + 1;
        end_pulse(6);
    end

    // Each button alone, then all of them, the line stuck low, and none (the same as no pad).
    integer n;
    reg [`CONTROLS_BITS-1:0] expected = 0;
    initial begin
        repeat (2) @(negedge clk);
        rst = 0;
        for (n = 0; n < POLL_COUNT; n = n + 1) begin
            {r, l, x, a, right, left, down, up, start, select, y, b} = n == 12 ? 12'hfff : 1 << n;
            stuck_low = n == 13;
            expected[`CONTROLS_BOARD_BUTTONS] = {up, down, left, right, a || b, x || y, start, select};
            @(posedge latch) #250;
            if (bit_count != 16 || clock !== 1'b1) $display("FAIL: %0d clocks, expected 16", bit_count);
            if (controls !== expected) $display("FAIL: poll %0d gave %h, expected %h", n, controls, expected);
        end
        $display("PASS");
        $finish;
    end
    initial #(POLL_COUNT * 16_667) $finish;  // timeout: at least one poll per frame
endmodule
