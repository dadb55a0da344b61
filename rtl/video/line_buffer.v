// A double buffer of two lines of color indices: one is written while the other is displayed.
//
// Pixels arrive in runs of pixel groups, one group per clock, with an idle clock between runs. A
// group is four art pixels, the first in the lowest bits, and covers eight screen pixels. A run starts
// at any x, so each word of the buffer takes the end of one group and the start of the next, and the
// idle clock flushes the rest of the last group. Both lines share one memory, which halves the
// block RAMs.
//
// Latency: two clocks from beam_x to color_index.
`default_nettype none

module line_buffer (
    input  wire               clk_pix,
    input  wire               line_stb,           // aborts a run
    input  wire               display_line,       // which of the two is read; the other is written

    input  wire               run_valid,
    input  wire        [15:0] pixel_group,
    input  wire signed [10:0] run_x,              // sampled with the run's first group
    input  wire               run_flip,           // the group's first pixel is its rightmost
    input  wire        [3:0]  run_bank,
    input  wire               write_transparent,  // write index 0 too; sampled with the first group

    input  wire        [9:0]  beam_x,
    output reg         [7:0]  color_index         // {bank, index}
);
    (* no_rw_check *)  // a line is never written and read at once
    reg [63:0] words[0:255];

    // ---- Write stage 1: the two latest groups ----
    reg        in_run, valid_s1, write_transparent_s1;
    reg [10:0] x_s1;  // of current_group; negative beyond either end of the buffer
    reg [15:0] current_group, previous_group;
    reg [3:0]  current_bank, previous_bank;

    // ---- Write stage 2: one aligned word ----
    reg        valid_s2, write_transparent_s2;
    reg [7:0]  address_s2;
    reg [31:0] indices_s2;
    reg [2:0]  left_count_s2;  // pixels that come from the previous group
    reg [3:0]  left_bank_s2, right_bank_s2;

    function [15:0] flip_group(input [15:0] pixels, input flip);
        flip_group = flip ? {pixels[3:0], pixels[7:4], pixels[11:8], pixels[15:12]} : pixels;
    endfunction

    // The eight indices of a word whose first `shift` pixels come from the lower of two groups.
    function automatic [31:0] align_groups(input [31:0] groups, input [2:0] shift);
        reg [3:0] p0, p1, p2, p3, p4;  // the five art pixels that can overlap the word
        begin
            // One assignment: five separate ones simulate more slowly.
            {p4, p3, p2, p1, p0} = groups[{1'b0, ~shift[2:1], 2'b00}+:20];
            align_groups = shift[0] ? {p4, p3, p3, p2, p2, p1, p1, p0} : {p4, p4, p3, p3, p2, p2, p1, p1};
        end
    endfunction

    always @(posedge clk_pix) begin
        // With this enable, the simulator skips the pipeline while it is empty.
        if (run_valid || valid_s1 || valid_s2) begin
            valid_s2             <= valid_s1 && !x_s1[10];
            write_transparent_s2 <= write_transparent_s1;
            address_s2           <= {!display_line, x_s1[9:3]};
            indices_s2           <= align_groups({current_group, previous_group}, x_s1[2:0]);
            left_count_s2        <= x_s1[2:0];
            left_bank_s2         <= previous_bank;
            right_bank_s2        <= current_bank;

            previous_bank  <= current_bank;
            current_bank   <= run_bank;
            previous_group <= in_run ? current_group : 16'd0;
            current_group  <= run_valid ? flip_group(pixel_group, run_flip) : 16'd0;
            x_s1           <= in_run ? x_s1 + 11'd8 : run_x;
            if (!in_run) write_transparent_s1 <= write_transparent;
            valid_s1       <= run_valid || in_run;
            in_run         <= run_valid;
        end
        if (line_stb) begin
            in_run   <= 1'b0;
            valid_s1 <= 1'b0;
            valid_s2 <= 1'b0;
        end
    end

    // Nothing reads the line that is being written, so the writes can be blocking assignments, which
    // simulate much faster.
    /* verilator lint_off BLKSEQ */
    always @(posedge clk_pix)
        if (valid_s2) begin : write_word
            integer i;
            for (i = 0; i < 8; i = i + 1)
                if (write_transparent_s2 || indices_s2[4*i+:4] != 4'd0)
                    words[address_s2][8*i+:8] = {i < left_count_s2 ? left_bank_s2 : right_bank_s2,
                                                 indices_s2[4*i+:4]};
        end
    /* verilator lint_on BLKSEQ */

    // ---- The read port ----
    reg [63:0] read_word_s1;
    reg [2:0]  read_pixel_s1;
    always @(posedge clk_pix) begin
        read_word_s1  <= words[{display_line, beam_x[9:3]}];
        read_pixel_s1 <= beam_x[2:0];
        color_index   <= read_word_s1[8*read_pixel_s1+:8];
    end
endmodule
