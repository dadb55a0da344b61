// Video output on both PMOD1 sockets: 1BitSquared's 12-bit DVI Pmod, or Digilent's VGA Pmod.
// Every signal is driven by its I/O cell's output register, to minimize skew.
`default_nettype none

module video_pmod #(
    parameter [0:0] VGA = 1'b0
) (
    input  wire       clk_pix,
    input  wire [3:0] r, g, b,
    input  wire       hsync, vsync, visible,
    output wire [7:0] pmod1a, pmod1b
);
    localparam DVI_CLOCK_PIN = 9;
    localparam [5:0] REGISTERED = 6'b010101, BOTH_EDGES = 6'b010001;

    //                            pin 10  9        8      7      4      3     2     1
    wire [7:0] socket_a = VGA ? {b[3],  b[2],    b[1],  b[0],  r[3],  r[2], r[1], r[0]}
                              : {g[0],  g[2],    r[0],  r[2],  g[1],  g[3], r[1], r[3]};
    wire [7:0] socket_b = VGA ? {1'b0,  1'b0,    vsync, hsync, g[3],  g[2], g[1], g[0]}
                              : {vsync, visible, b[1],  b[2],  hsync, b[0], 1'b0, b[3]};
    wire [15:0] signals = {socket_b, socket_a};
    wire [15:0] pins;
    assign pmod1a = pins[7:0];
    assign pmod1b = pins[15:8];

    // The DVI clock is low and then high: it rises in the middle of each pixel.
    genvar i;
    generate
        for (i = 0; i < 16; i = i + 1) begin : outputs
            localparam IS_CLOCK = !VGA && i == DVI_CLOCK_PIN;
            /* verilator lint_off PINMISSING */  // outputs only
            SB_IO #(.PIN_TYPE(IS_CLOCK ? BOTH_EDGES : REGISTERED)) pin (
                .PACKAGE_PIN(pins[i]), .OUTPUT_CLK(clk_pix), .D_OUT_0(signals[i]), .D_OUT_1(IS_CLOCK)
            );
            /* verilator lint_on PINMISSING */
        end
    endgenerate
endmodule
