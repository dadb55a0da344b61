// A clock-enable generator: a one-clock strobe at RATE_HZ, with the period rounded to whole clocks.
// It has no reset, so that it can time the reset.
`default_nettype none

module strobe_divider #(
    parameter CLK_HZ  = 12_000_000,
    parameter RATE_HZ = 24_000
) (
    input  wire clk,
    output wire tick_stb
);
    localparam PERIOD_CLOCKS = (CLK_HZ + RATE_HZ / 2) / RATE_HZ;
    localparam COUNT_BITS    = $clog2(PERIOD_CLOCKS);
    localparam [31:0] RELOAD_VALUE = (1 << COUNT_BITS) - (PERIOD_CLOCKS - 1);

    // The counter's carry out is the strobe, which saves a comparator.
    reg [COUNT_BITS:0] count = {COUNT_BITS + 1{1'b0}};
    always @(posedge clk) count <= tick_stb ? RELOAD_VALUE[COUNT_BITS:0] : count + 1'b1;
    assign tick_stb = count[COUNT_BITS];
endmodule
