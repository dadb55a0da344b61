// Reads or writes one record of a card image: whole blocks whose last four bytes are the CRC-32 of the rest.
// The inputs must hold from `start_stb` to `done_stb`. Only a single-block record can be written.
`default_nettype none

module card_record_io #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire        clk,
    input  wire        rst,
    output wire        ready,         // a card is initialized, and no transfer is in progress
    output wire        failed_stb,    // the card is absent or has failed; this also ends a transfer
    input  wire        start_stb,     // only while `ready`
    input  wire        is_write,
    input  wire [13:0] first_block,
    input  wire [4:0]  extra_blocks,  // the record's block count minus 1
    output wire        byte_stb,      // these four as in sd_card
    output wire [13:0] offset,
    output wire [7:0]  read_data,
    input  wire [7:0]  write_data,
    output reg         done_stb,
    output wire        crc_valid,     // valid with done_stb

    output wire        sd_select_n, sd_clock, sd_mosi,
    input  wire        sd_miso
);
    localparam [31:0] CRC_POLYNOMIAL = 32'hedb88320, CRC_SEED = 32'hffffffff, CRC_RESIDUE = 32'hdebb20e3;

    function [31:0] update_crc(input [31:0] previous, input [7:0] data);
        integer i;
        begin
            update_crc = previous ^ {24'd0, data};
            for (i = 0; i < 8; i = i + 1) update_crc = (update_crc >> 1) ^ (update_crc[0] ? CRC_POLYNOMIAL : 32'd0);
        end
    endfunction

    reg  [31:0] crc;
    reg  [4:0]  block_index;
    reg         busy;
    wire        card_ready, block_done_stb;
    wire [8:0]  block_offset;
    wire        writing_crc = is_write && &block_offset[8:2];

    sd_card #(.CLK_HZ(CLK_HZ)) card (
        .clk(clk), .rst(rst), .ready(card_ready), .request(busy && !block_done_stb), .is_write(is_write),
        .block({9'd0, first_block + {9'd0, block_index}}), .byte_stb(byte_stb), .offset(block_offset),
        .read_data(read_data), .write_data(writing_crc ? ~crc[7:0] : write_data),
        .done_stb(block_done_stb), .failed_stb(failed_stb),
        .select_n(sd_select_n), .sclk(sd_clock), .mosi(sd_mosi), .miso(sd_miso)
    );
    assign offset    = {block_index, block_offset};
    assign ready     = card_ready && !busy;
    assign crc_valid = crc == CRC_RESIDUE;

    always @(posedge clk) begin
        done_stb <= 1'b0;
        if (start_stb) begin
            busy        <= 1'b1;
            block_index <= 5'd0;
            crc         <= CRC_SEED;
        end
        if (byte_stb) crc <= writing_crc ? crc >> 8 : update_crc(crc, is_write ? write_data : read_data);
        if (block_done_stb) begin
            if (block_index == extra_blocks) begin
                busy     <= 1'b0;
                done_stb <= 1'b1;
            end else begin
                block_index <= block_index + 5'd1;
            end
        end
        if (rst || failed_stb) begin
            busy     <= 1'b0;
            done_stb <= 1'b0;
        end
    end
endmodule
