// Random presses, some much shorter than a frame, checked against a count of rising edges.
`default_nettype none

module button_sampler_tb;
    reg clk = 1'b0, rst = 1'b1, sample = 1'b0, button = 1'b0;
    always #1 clk = !clk;

    wire held, pressed;
    button_sampler sampler (
        .clk_sys(clk), .rst_sys(rst), .sample_stb(sample), .buttons(button),
        .held(held), .pressed(pressed)
    );

    integer seed = 1, presses, clock, short_press_count = 0;
    initial begin
        @(negedge clk) rst = 1'b0;
        repeat (500) begin
            presses = 0;
            for (clock = 0; clock < 8; clock = clock + 1) begin
                if ($random(seed) % 6 == 0) begin
                    button = !button;
                    if (button) presses = presses + 1;
                end
                sample = clock == 7;
                @(negedge clk);
            end
            if (pressed !== (presses > 0) || held !== (presses > 0 || button))
                $display("FAIL: %0d presses, button %b: pressed %b held %b", presses, button, pressed, held);
            if (presses > 0 && !button) short_press_count = short_press_count + 1;
        end
        if (short_press_count > 20) $display("PASS");
        $finish;
    end
endmodule
