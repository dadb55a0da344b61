// A DVI transmitter: the console's video as four TMDS lanes, two bits per serial clock for DDR pins.
// Lanes 0 to 3 are blue, green, red and the clock; the lower bit of each pair is sent first.
`default_nettype none

module tmds_link (
    input  wire        clk_pix,
    input  wire        rst_pix,     // also aligns the serializer's phase
    input  wire        clk_serial,  // five times clk_pix
    input  wire [11:0] rgb,
    input  wire        hsync, vsync, visible,
    output wire [7:0]  pairs
);
    localparam [9:0] CLOCK_SYMBOL = 10'b0000011111;
    wire [29:0] symbols;

    genvar lane;
    generate
        for (lane = 0; lane < 3; lane = lane + 1) begin : channels
            tmds_encoder encoder (
                .clk_pix(clk_pix), .visible(visible), .data({2{rgb[4*lane+:4]}}),
                .control(lane == 0 ? {vsync, hsync} : 2'b00), .symbol(symbols[10*lane+:10])
            );
        end
    endgenerate

    tmds_serializer #(.LANES(4)) serializer (
        .rst_pix(rst_pix), .words({CLOCK_SYMBOL, symbols}), .clk_serial(clk_serial), .pairs(pairs)
    );
endmodule
