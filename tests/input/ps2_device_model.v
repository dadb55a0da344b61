// The device side of a PS/2 link, which checks the host against the protocol. Times are in us.
// A testbench calls send_byte, and receive_byte once `host_request` is high.
`timescale 1us / 1ns

module ps2_device_model #(
    parameter HALF_PERIOD_US = 40,  // of the clock: 30..50
    parameter SETUP_US       = 15,  // from a data change to the clock's falling edge: 5..25
    parameter START_DELAY_US = 100  // from the host's request to the first clock: up to 15 ms with the request
) (
    inout wire clock,
    inout wire data
);
    localparam [2:0] NO_FAULT = 0, BAD_PARITY = 1, NO_STOP_BIT = 2, TRUNCATED = 3, MISSING_CLOCK = 4, GLITCHES = 5;

    reg clock_low = 0, data_low = 0, glitch = 0;
    assign clock = clock_low ^ glitch ? 1'b0 : 1'bz;
    assign data  = data_low ? 1'b0 : 1'bz;

    reg  host_request = 0, receiving = 0, acknowledged = 0, connected = 1;
    time clock_fall_time = 0;
    always @(negedge clock) clock_fall_time = $time;
    wire host_inhibits = clock === 1'b0 && !(clock_low ^ glitch);
    always @(negedge data)
        if (!data_low && !receiving && $time > 0 && (!host_inhibits || $time - clock_fall_time < 100))
            $display("FAIL: the host pulled data low without first holding the clock low for 100 us");
    always @(posedge clock) if (data === 1'b0 && !data_low && !receiving) host_request = connected;
    always @(posedge data) if (!receiving) host_request = 0;  // the host timed out
    always @(data)
        if (receiving && clock && !data_low && !acknowledged)
            $display("FAIL: the host changed data while the clock was high");

    task wait_half_period(input with_glitch);
        if (with_glitch) begin
            #(HALF_PERIOD_US / 2) glitch = 1;
            #2 glitch = 0;
            #(HALF_PERIOD_US - HALF_PERIOD_US / 2 - 2);
        end else #HALF_PERIOD_US;
    endtask

    task send_byte(input [7:0] value, input [2:0] fault);
        reg [10:0] frame;
        integer    i;
        begin
            frame = {fault != NO_STOP_BIT, ~^value ^ (fault == BAD_PARITY), value, 1'b0};
            #50;
            // A device aborts its frame when the host inhibits the clock.
            for (i = 0; i < (fault == TRUNCATED ? 6 : 11) && clock && !host_request; i = i + 1) begin
                data_low = !frame[i];
                #SETUP_US clock_low = !(fault == MISSING_CLOCK && i == 4);
                wait_half_period(fault == GLITCHES);
                clock_low = 0;
                #(HALF_PERIOD_US - SETUP_US);
            end
            data_low = 0;
        end
    endtask

    task receive_byte(output [7:0] value);
        reg [9:0] frame;
        integer   i;
        begin
            receiving    = 1;
            acknowledged = 0;
            #START_DELAY_US;
            for (i = 0; i < 10; i = i + 1) begin
                if (clock !== 1'b1) $display("FAIL: the host holds the clock low at bit %0d", i);
                clock_low = 1;
                #HALF_PERIOD_US clock_low = 0;
                frame[i] = data;
                #HALF_PERIOD_US;
            end
            if (frame[9] !== 1'b1 || ^frame[8:0] !== 1'b1) $display("FAIL: bad stop bit or parity in %b", frame);
            acknowledged = 1;
            data_low     = 1;
            #SETUP_US clock_low = 1;
            #HALF_PERIOD_US clock_low = 0;
            #5 data_low = 0;
            #1 receiving = 0;
            host_request = 0;
            value        = frame[7:0];
        end
    endtask
endmodule
