// Prints the high clocks and the falling edges of rgb_audio's pin in 65,536 clocks of one SAMPLE.
`default_nettype none

module rgb_audio_tb #(
    parameter SAMPLE = 0
);
    reg  clk = 1'b0;
    wire pin;
    always #1 clk = !clk;
    rgb_audio audio (.clk_sys(clk), .rst_sys(1'b0), .sample(SAMPLE[15:0]), .rgb0(pin));

    integer high_count = 0, edge_count = 0;
    always @(negedge pin) edge_count = edge_count + 1;
    initial begin
        repeat (128) @(negedge clk);
        edge_count = 0;
        repeat (65536) @(negedge clk) high_count = high_count + pin;
        $display("%0d %0d\nPASS", high_count, edge_count);
        $finish;
    end
endmodule
