// The LFSR's period, and the scoreboard up to its saturation at 9999.
`default_nettype none

module counters_tb;
    reg clk = 1'b0, rst = 1'b1, new_game = 1'b0, point = 1'b0, cheating = 1'b0, advance = 1'b0;
    always #1 clk = !clk;

    wire [15:0] random, score, high;
    lfsr prng (.clk(clk), .rst(rst), .advance(advance), .value(random));
    scoreboard board (
        .clk_sys(clk), .rst_sys(rst), .new_game(new_game), .point_stb(point), .cheating(cheating),
        .score(score), .high(high)
    );

    task check_game(input integer points, input [15:0] expected_score, input [15:0] expected_high);
        begin
            new_game = 1'b1;
            @(negedge clk);
            new_game = 1'b0;
            point    = 1'b1;
            repeat (points) @(negedge clk) cheating = 1'b0;
            point = 1'b0;
            if ({score, high} !== {expected_score, expected_high})
                $display("FAIL: %0d points gave score %h and high %h, expected %h and %h",
                         points, score, high, expected_score, expected_high);
        end
    endtask

    reg [15:0] seed;
    integer    period;
    initial begin
        @(negedge clk) rst = 1'b0;
        check_game(109, 16'h0109, 16'h0109);
        check_game(20, 16'h0020, 16'h0109);
        check_game(110, 16'h0110, 16'h0110);
        cheating = 1'b1;
        check_game(500, 16'h0500, 16'h0110);
        check_game(10005, 16'h9999, 16'h9999);

        seed    = random;
        advance = 1'b1;
        @(negedge clk);
        for (period = 1; random !== seed && period < 70000; period = period + 1) @(negedge clk);
        if (period != 65535 || ^seed === 1'bx) $display("FAIL: the LFSR's period is %0d, expected 65535", period);
        $display("PASS");
        $finish;
    end
endmodule
