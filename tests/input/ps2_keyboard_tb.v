// Sends scan codes to ps2_keyboard, with and without transmission faults.
`timescale 1us / 1ns
`include "core/buses.vh"

module ps2_keyboard_tb;
    parameter CLK_HZ = 250_000, HALF_PERIOD_US = 40, SETUP_US = 15, BYTE_GAP_US = 0;
    localparam UP = 1 << `CONTROLS_UP, DOWN = 1 << `CONTROLS_DOWN, LEFT = 1 << `CONTROLS_LEFT,
               RIGHT = 1 << `CONTROLS_RIGHT, A = 1 << `CONTROLS_A, B = 1 << `CONTROLS_B,
               START = 1 << `CONTROLS_START, RESTART = 1 << `CONTROLS_RESTART;
    localparam [7:0] BREAK_PREFIX = 8'hf0;

    reg clk = 0, rst = 1;
    always #(500_000.0 / CLK_HZ) clk = !clk;

    tri1                      clock, data;
    wire [`CONTROLS_BITS-1:0] controls;
    ps2_keyboard #(.CLK_HZ(CLK_HZ)) dut (
        .clk_sys(clk), .rst_sys(rst), .ps2_clk(clock), .ps2_data(data), .controls(controls)
    );
    ps2_device_model #(.HALF_PERIOD_US(HALF_PERIOD_US), .SETUP_US(SETUP_US)) keyboard (.clock(clock), .data(data));

    // Sends the nonzero bytes of `codes`, highest first, with `fault` injected into each break prefix.
    task check_codes_with_fault(input [63:0] codes, input [2:0] fault, input [`CONTROLS_BITS-1:0] expected);
        integer i;
        begin
            for (i = 7; i >= 0; i = i - 1)
                if (codes[8*i+:8] != 0)
                    #BYTE_GAP_US keyboard.send_byte(codes[8*i+:8], codes[8*i+:8] == BREAK_PREFIX ? fault : 0);
            #4000;
            if (controls !== expected) $display("FAIL: %h gave controls=%h, expected %h", codes, controls, expected);
        end
    endtask

    task check_codes(input [63:0] codes, input [`CONTROLS_BITS-1:0] expected);
        check_codes_with_fault(codes, keyboard.NO_FAULT, expected);
    endtask

    task check_key(input [15:0] make_code, input [`CONTROLS_BITS-1:0] expected);
        begin
            check_codes(make_code, expected);
            check_codes({make_code[15:8], BREAK_PREFIX, make_code[7:0]}, 0);
        end
    endtask

    integer fault;
    initial begin
        repeat (2) @(negedge clk);
        rst = 0;
        check_key('he075, UP);
        check_key('he072, DOWN);
        check_key('he06b, LEFT);
        check_key('he074, RIGHT);
        check_key('h29, A);
        check_key('h1a, A);
        check_key('h1c, A);
        check_key('h22, B);
        check_key('h32, B);
        check_key('h5a, START);
        check_key('h4d, START);
        check_key('h2d, RESTART);
        check_key('he032, 0);                  // Volume Up is B's code with the extended prefix
        check_codes(64'he11477e1f014f077, 0);  // Pause

        check_codes(40'he075_1c_29_29, UP | A);
        check_codes('hf01c, UP | A);  // Space is still held
        check_codes('haa, 0);         // the self-test result after a hot plug

        for (fault = keyboard.BAD_PARITY; fault <= keyboard.MISSING_CLOCK; fault = fault + 1) begin
            check_codes('h29_6b, A | LEFT);
            check_codes_with_fault('hf029, fault, 0);
        end
        check_codes('h29_6b, A | LEFT);
        check_codes_with_fault('hf029, keyboard.GLITCHES, LEFT);
        $display("PASS");
        $finish;
    end
endmodule
