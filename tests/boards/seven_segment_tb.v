// Prints each change of the display's pins, for a tick of 40 time units.
`default_nettype none

module seven_segment_tb #(
    parameter [31:0] DIGITS = 32'h0
);
    reg        clk = 1'b0;
    wire [6:0] segments;
    wire [7:0] select;
    seven_segment display (.clk(clk), .tick_stb(1'b1), .digits(DIGITS), .segments(segments), .select(select));

    always @(segments, select) $strobe("%0d %0d %0d", $time, segments, select);
    initial begin
        repeat (800) #20 clk = !clk;
        $display("PASS");
    end
endmodule
