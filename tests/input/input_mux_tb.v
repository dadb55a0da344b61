// Checks each merging rule of input_mux, with a PC and two local devices.
`include "core/buses.vh"

module input_mux_tb;
    parameter [0:0] LOCAL_MOUSE = 0;

    reg                       pc_connected;
    reg  [`CONTROLS_BITS-1:0] pc, first, second, expected;
    wire [`CONTROLS_BITS-1:0] controls;
    input_mux #(.DEVICE_COUNT(2), .LOCAL_MOUSE(LOCAL_MOUSE)) dut (
        .pc_connected(pc_connected), .pc_controls(pc), .device_controls({first, second}), .controls(controls)
    );

    // Then clears every input.
    task check_controls(input [8*16:1] rule);
        begin
            #1 if (controls !== expected) $display("FAIL: %0s: controls=%h, expected %h", rule, controls, expected);
            {pc_connected, pc, first, second, expected} = 0;
        end
    endtask

    integer shift, connected;
    initial begin
        #1 {pc_connected, pc, first, second, expected} = 0;
        check_controls("no input");

        pc[`CONTROLS_UP]         = 1;
        first[`CONTROLS_A]       = 1;
        second[`CONTROLS_A]      = 1;
        second[`CONTROLS_START]  = 1;
        pc_connected             = 1;
        expected                 = 1 << `CONTROLS_UP | 1 << `CONTROLS_A | 1 << `CONTROLS_START;
        check_controls("buttons");

        // The shift rotates the four combinations of sources through the four axes.
        for (shift = 0; shift < 32; shift = shift + 8) begin
            pc[`CONTROLS_ANALOG]       = {2{32'h01_00_00_00}} >> shift;
            first[`CONTROLS_ANALOG]    = {2{32'h02_82_00_00}} >> shift;
            second[`CONTROLS_ANALOG]   = {2{32'h04_04_04_00}} >> shift;
            expected[`CONTROLS_ANALOG] = {2{32'h01_82_04_00}} >> shift;
            check_controls("analog");
        end

        for (connected = 0; connected < 2; connected = connected + 1) begin
            pc_connected                 = connected;
            pc[`CONTROLS_SWITCHES]       = 7'h55;
            second[`CONTROLS_SWITCHES]   = 7'h2a;
            expected[`CONTROLS_SWITCHES] = connected ? 7'h55 : 7'h2a;
            check_controls("switches");

            pc_connected              = connected;
            pc[`CONTROLS_MOUSE]       = 23'h555555;
            first[`CONTROLS_MOUSE]    = LOCAL_MOUSE ? 23'h2aaaaa : 0;
            expected[`CONTROLS_MOUSE] = connected || !LOCAL_MOUSE ? 23'h555555 : 23'h2aaaaa;
            check_controls("mouse");
        end
        $display("PASS");
    end
endmodule
