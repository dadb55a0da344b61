// A double buffer for one line of color indices, with one entry for each pixel pair.
//
// The write port goes to the back bank. The front bank is displayed: an entry is read on its even
// pixel, and cleared to 0 on its odd pixel. Latency: two clocks from beam_x to read_data.
`default_nettype none

module road_line_buffer (
    input  wire               clk_pix,
    input  wire               front_bank,     // toggles on every line
    input  wire               write_enable,
    input  wire        [8:0]  write_address,  // pixel pairs
    input  wire        [3:0]  write_data,
    input  wire signed [10:0] beam_x,         // negative in blanking
    output reg         [3:0]  read_data
);
    wire       on_even_pixel = !beam_x[10] && !beam_x[0];
    wire       on_odd_pixel  = !beam_x[10] && beam_x[0];
    wire [7:0] bank_data_s1;  // 4 bits for each bank

    genvar bank;
    generate
        for (bank = 0; bank < 2; bank = bank + 1) begin : banks
            (* frame_local, no_rw_check *) reg [3:0] entries[0:511];
            reg  [3:0] data_s1;
            wire       is_front = front_bank == bank[0];
            assign bank_data_s1[4*bank+:4] = data_s1;

            always @(posedge clk_pix) if (is_front && on_even_pixel) data_s1 <= entries[beam_x[9:1]];

            // A blocking write simulates faster, and is safe: no clock both reads and writes a bank.
            /* verilator lint_off BLKSEQ */
            always @(posedge clk_pix)
                if (is_front ? on_odd_pixel : write_enable)
                    entries[is_front ? beam_x[9:1] : write_address] = is_front ? 4'd0 : write_data;
            /* verilator lint_on BLKSEQ */
        end
    endgenerate

    always @(posedge clk_pix) if (on_odd_pixel) read_data <= bank_data_s1[4*front_bank+:4];
endmodule
