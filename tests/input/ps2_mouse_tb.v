// Acts as a mouse, from power-up, and checks ps2_mouse's commands and outputs. SCENARIO selects the faults.
`timescale 1us / 1ns
`include "core/buses.vh"

module ps2_mouse_tb;
    parameter CLK_HZ = 500_000, HALF_PERIOD_US = 40, SETUP_US = 15, START_DELAY_US = 100;
    parameter RESPONSE_DELAY_US = 100;  // from a command to its response: up to 20 ms
    parameter BYTE_GAP_US = 0;          // within a packet
    parameter SELF_TEST_US = 30_000;
    parameter SCENARIO = 0;
    localparam MOVES = 0, FAULTS = 1, HOT_PLUG = 2, TIMEOUT = 3, ONE_PACKET = 4;
    localparam [7:0] RESET = 8'hff, RESEND = 8'hfe, ENABLE = 8'hf4, ACKNOWLEDGE = 8'hfa;
    localparam NO_BYTE = 3;

    reg clk = 0, rst = 1, wide = 0;
    always #(500_000.0 / CLK_HZ) clk = !clk;

    tri1                      clock, data;
    wire                      clock_low, data_low;
    wire [`CONTROLS_BITS-1:0] controls;
    wire [9:0] x       = controls[`CONTROLS_MOUSE_X];
    wire [9:0] y       = controls[`CONTROLS_MOUSE_Y];
    wire [2:0] buttons = {controls[`CONTROLS_MOUSE_MIDDLE], controls[`CONTROLS_MOUSE_RIGHT],
                          controls[`CONTROLS_MOUSE_LEFT]};
    assign clock = clock_low && !rst ? 1'b0 : 1'bz;
    assign data  = data_low && !rst ? 1'b0 : 1'bz;
    ps2_mouse #(.CLK_HZ(CLK_HZ)) dut (
        .clk_sys(clk), .rst_sys(rst), .ps2_clk(clock), .ps2_data(data), .ps2_clk_pull_low(clock_low),
        .ps2_data_pull_low(data_low), .wide(wide), .controls(controls)
    );
    ps2_device_model #(.HALF_PERIOD_US(HALF_PERIOD_US), .SETUP_US(SETUP_US), .START_DELAY_US(START_DELAY_US)) mouse (
        .clock(clock), .data(data)
    );

    // Until a packet's last byte has begun, the outputs must not change.
    integer   expected_x = 320, expected_y = 240;
    reg [2:0] expected_buttons = 0;
    reg       may_change = 1;
    always @(x or y or buttons)
        if (!may_change) $display("FAIL: changed early, to x=%0d y=%0d buttons=%b", x, y, buttons);
    task check_outputs;
        if (x !== expected_x || y !== expected_y || buttons !== expected_buttons)
            $display("FAIL at %0d us: x=%0d y=%0d buttons=%b, expected %0d %0d %b", $time, x, y, buttons,
                     expected_x, expected_y, expected_buttons);
    endtask

    task expect_command(input [7:0] expected, input integer timeout_us);
        reg [7:0] command;
        integer   us;
        begin
            for (us = 0; !mouse.host_request && us < timeout_us; us = us + 20) #20;
            if (mouse.host_request) mouse.receive_byte(command);
            else command = 8'hxx;
            if (command !== expected) $display("FAIL at %0d us: command %h, expected %h", $time, command, expected);
            #RESPONSE_DELAY_US;
        end
    endtask

    task expect_no_command(input integer us);
        #us if (mouse.host_request) $display("FAIL at %0d us: unexpected command", $time);
    endtask

    task send_self_test_result(input [2:0] fault);
        begin
            mouse.send_byte(8'haa, fault);
            #BYTE_GAP_US mouse.send_byte(8'h00, mouse.NO_FAULT);
        end
    endtask

    task expect_enable;
        begin
            expect_command(ENABLE, 5000);
            mouse.send_byte(ACKNOWLEDGE, mouse.NO_FAULT);
        end
    endtask

    task expect_reset(input integer timeout_us);
        begin
            expect_command(RESET, timeout_us);
            mouse.send_byte(ACKNOWLEDGE, mouse.NO_FAULT);
            expect_no_command(SELF_TEST_US);
            send_self_test_result(mouse.NO_FAULT);
            expect_enable;
        end
    endtask

    function integer clamp(input integer value, low, high);
        clamp = value < low ? low : value > high ? high : value;
    endfunction

    // Injects `fault` into byte fault_index (0..2, or NO_BYTE). With NO_FAULT, that byte is omitted.
    task send_packet(input integer dx, dy, input [2:0] pressed, input integer fault_index, input [2:0] fault);
        reg [23:0] bytes;
        integer    n, start_time;
        reg        is_valid;
        begin
            start_time = $time;
            is_valid   = fault_index == NO_BYTE || fault == mouse.GLITCHES;
            bytes      = {dy[7:0], dx[7:0], dy != clamp(dy, -256, 255), dx != clamp(dx, -256, 255),
                          dy < 0, dx < 0, 1'b1, pressed};
            for (n = 0; n < 3; n = n + 1) begin
                may_change = is_valid && n == 2;
                if (n != fault_index || fault != mouse.NO_FAULT)
                    mouse.send_byte(bytes[8*n+:8], n == fault_index ? fault : mouse.NO_FAULT);
                if (n < 2) #BYTE_GAP_US;
            end
            may_change = 0;
            if (is_valid) begin
                expected_x       = clamp(expected_x + clamp(dx, -256, 255), 0, wide ? 799 : 639);
                expected_y       = clamp(expected_y - clamp(dy, -256, 255), 0, wide ? 599 : 479);
                expected_buttons = pressed;
                expect_no_command(10_000 - ($time - start_time));
            end
            check_outputs;
        end
    endtask

    task send_move(input integer dx, dy, input [2:0] pressed);
        send_packet(dx, dy, pressed, NO_BYTE, mouse.NO_FAULT);
    endtask

    // Expects RESEND and sends the packet. A noncompliant mouse acknowledges the command first.
    task resend_move(input integer dx, dy, input [2:0] pressed, input acknowledges);
        begin
            expect_command(RESEND, 5000);
            if (acknowledges) mouse.send_byte(ACKNOWLEDGE, mouse.NO_FAULT);
            send_move(dx, dy, pressed);
        end
    endtask

    task resend_self_test_result(input [2:0] fault);
        begin
            send_self_test_result(fault);
            expect_command(RESEND, 5000);
            send_self_test_result(mouse.NO_FAULT);
        end
    endtask

    integer n, fault, seed = 5;
    initial begin
        mouse.connected = SCENARIO != HOT_PLUG;
        repeat (2) @(negedge clk);
        rst        = 0;
        may_change = 0;
        if (SCENARIO == HOT_PLUG) begin
            #40_000 if ({clock, data} !== 2'b11) $display("FAIL: the host still drives a line low");
            mouse.connected = 1;
            send_self_test_result(mouse.NO_FAULT);
            expect_enable;
        end else expect_reset(1000);
        send_move(5, -3, 3'b001);

        case (SCENARIO)
            MOVES: begin
                send_move(0, -300, 3'b010);  // it begins AA 00, like the self-test result
                send_move(300, 1000, 3'b100);
                send_move(255, 255, 3'b111);
                send_move(-256, -256, 3'b000);
                send_move(-999, 0, 3'b000);
                send_move(-200, 0, 3'b000);
                may_change = 1;
                wide       = 1;
                expected_x = 400;
                expected_y = 300;
                #20 repeat (2) send_move(250, -250, 3'b000);
                repeat (4) send_move($random(seed) % 280, $random(seed) % 280, $random(seed));
            end
            FAULTS: begin
                for (fault = 0; fault <= mouse.GLITCHES; fault = fault + 1)
                    for (n = fault < 2 ? 0 : fault % 3; n < 3; n = n + (fault < 2 ? 1 : 3)) begin
                        send_packet(15, 9, 3'b110, n, fault);  // dx and dy are valid status bytes
                        if (fault != mouse.GLITCHES) resend_move(15, 9, 3'b110, n == 1);
                        send_move(-2, 1, 3'b001);
                    end
                send_packet(15, 9, 3'b110, 1, mouse.BAD_PARITY);  // after two faults in a row it is dropped
                expect_command(RESEND, 5000);
                send_packet(15, 9, 3'b110, 2, mouse.NO_STOP_BIT);
                expect_enable;
                send_move(-2, 1, 3'b000);
            end
            HOT_PLUG: begin
                expect_no_command(20_000);  // then another mouse, with a corrupt self-test result
                resend_self_test_result(mouse.BAD_PARITY);
                expect_command(ENABLE, 5000);
                mouse.send_byte(RESEND, mouse.NO_FAULT);
                expect_enable;
                send_move(7, 7, 3'b000);
            end
            TIMEOUT: begin
                send_self_test_result(mouse.NO_FAULT);
                expect_command(RESEND, 5000);
                expect_no_command(2_500_000);
                expect_reset(500_000);
                send_move(7, 7, 3'b000);
                expect_no_command(3_000_000);  // an idle mouse is not timed out
            end
            ONE_PACKET: ;
        endcase
        $display("PASS");
        $finish;
    end
endmodule
