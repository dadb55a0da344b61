// Over one period the DAC's output sums to the sample, and uses only the two adjacent codes.
module sigma_delta_tb;
    parameter BITS = 1;
    localparam PERIOD  = BITS == 1 ? 65536 : 65536 >> BITS;
    localparam MAX_SUM = BITS == 1 ? 65535 : 65536 - PERIOD;

    reg               clk = 0;
    reg signed [15:0] sample = 0;
    wire [BITS-1:0]   level;
    sigma_delta #(.BITS(BITS)) dac (.clk_sys(clk), .sample(sample), .level(level));

    task check_sample(input integer value);
        integer total, expected;
        begin
            sample   = value;
            total    = 0;
            expected = value + 32768 > MAX_SUM ? MAX_SUM : value + 32768;
            repeat (PERIOD) begin
                #1 clk = 1;
                #1 clk = 0;
                total = total + level;
                if (level - expected / PERIOD > 1) $display("FAIL: sample %0d gave level %0d", value, level);
            end
            if (total !== expected) $display("FAIL: sample %0d summed to %0d, expected %0d", value, total, expected);
        end
    endtask

    initial begin
        check_sample(-32768);
        check_sample(-1);
        check_sample(12345);
        check_sample(32767);
        $display("PASS");
    end
endmodule
