// The two clock enables for a board's slow logic. They run from power-up, also during reset.
`default_nettype none

module timebase #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire clk_sys,
    output wire sample_stb,  // 24 kHz
    output wire slow_stb     // sample_stb divided by 64: a period of 2.7 ms
);
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(24_000)) divider (.clk(clk_sys), .tick_stb(sample_stb));

    reg [6:0] sample_count = 7'd0;  // bit 6 is the carry out
    always @(posedge clk_sys) sample_count <= {1'b0, sample_count[5:0]} + {6'd0, sample_stb};
    assign slow_stb = sample_count[6];
endmodule
