// An I2S transmitter for a DAC that needs no master clock, such as a PCM5102 or MAX98357: 16 bits,
// 32 bit clocks per frame, the same sample left and right. The frame rate is the integer division of
// CLK_HZ nearest to 48 kHz: 46.9 kHz from 12 MHz, 48.8 kHz from 25 MHz. `sample` is latched once per channel.
`default_nettype none

module i2s_out #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire signed [15:0] sample,
    output wire               bck,   // bit clock: lrck and data change on its falling edge
    output wire               lrck,  // word select: low is left
    output wire               data   // MSB first, one bck period after lrck changes
);
    localparam EDGE_HZ      = 48_000 * 64;  // both edges of bck
    localparam EDGE_CLOCKS  = (CLK_HZ + EDGE_HZ / 2) / EDGE_HZ;
    localparam DIVIDER_BITS = $clog2(EDGE_CLOCKS + 1);
    localparam [31:0] DIVIDER_LAST = EDGE_CLOCKS - 1;

    reg [DIVIDER_BITS-1:0] divider;
    reg [5:0]              edge_count;  // in the frame: {lrck, bit index (4), bck}
    reg [15:0]             shift_register;
    wire [3:0]             bit_index = edge_count[4:1];
    assign lrck = edge_count[5];
    assign bck  = edge_count[0];
    assign data = shift_register[15];

    always @(posedge clk_sys)
        if (rst_sys) begin
            divider        <= {DIVIDER_BITS{1'b0}};
            edge_count     <= 6'd0;
            shift_register <= 16'd0;
        end else if (divider != DIVIDER_LAST[DIVIDER_BITS-1:0]) begin
            divider <= divider + 1'b1;
        end else begin
            divider    <= {DIVIDER_BITS{1'b0}};
            edge_count <= edge_count + 6'd1;
            if (bck) shift_register <= bit_index == 4'd0 ? sample : shift_register << 1;
        end
endmodule
