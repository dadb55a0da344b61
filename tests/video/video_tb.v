// Runs the console with stub_game until it has output +lines=N lines, at 800x600 with +wide=1.
// Writes their pixels to pixels.txt, in hex, and the overflow flag at the end of each line to
// overflows.txt. One clock drives both domains.
`default_nettype none
`include "core/buses.vh"

module video_tb #(
    parameter LINES = 480
) (
`ifdef VERILATOR
    input wire clk
`endif
);
`ifndef VERILATOR
    reg clk = 1'b0;
    always #1 clk <= !clk;
`endif

    integer lines_left, pixel_file, overflow_file;
    reg     wide;
    initial begin
        if (!$value$plusargs("lines=%d", lines_left)) lines_left = LINES;
        if (!$value$plusargs("wide=%d", wide)) wide = 1'b0;
        pixel_file    = $fopen("pixels.txt", "w");
        overflow_file = $fopen("overflows.txt", "w");
    end

    reg  [7:0]  reset_shift = 8'hff;
    wire        frame_stb, visible;
    wire [11:0] rgb;
    /* verilator lint_off PINMISSING */  // only the video outputs are checked
    console console (
        .clk_sys(clk), .rst_sys(reset_shift[0]), .clk_pix(clk), .rst_pix(reset_shift[0]), .wide(wide),
        .frame_stb(frame_stb), .step_stb(frame_stb), .sample_stb(1'b0),
        .controls({`CONTROLS_BITS{1'b0}}),
        .rgb(rgb), .visible(visible)
    );
    /* verilator lint_on PINMISSING */

    localparam TIMEOUT_CLOCKS = 100_000;  // between two lines: vertical blanking is 36,000 at most

    integer clocks_since_line = 0;
    reg     was_visible = 1'b0;
    always @(posedge clk) begin
        reset_shift <= reset_shift >> 1;
        if (!reset_shift[0]) begin
            was_visible <= visible;
            if (visible) $fwrite(pixel_file, "%h", {4'd0, rgb});
            else if (rgb !== 12'd0) $display("FAIL: color %h in blanking", rgb);

            clocks_since_line <= clocks_since_line + 1;
            if (clocks_since_line == TIMEOUT_CLOCKS) begin
                $display("FAIL: no line in %0d clocks, with %0d lines left", TIMEOUT_CLOCKS, lines_left);
                $finish;
            end

            if (was_visible && !visible) begin
                $fwrite(overflow_file, "%b", console.sprite_overflow);
                lines_left        <= lines_left - 1;
                clocks_since_line <= 0;
            end
            if (lines_left == 0) begin
                $fclose(pixel_file);
                $fclose(overflow_file);
                $display("PASS");
                $finish;
            end
        end
    end
endmodule
