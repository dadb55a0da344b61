// The stretched raster position is floor(4/5) of the unstretched one at 800x600, and equals it at 640x480.
`default_nettype none

module stretch_tb #(
    parameter [0:0] WIDE = 1'b0
);
    reg clk = 1'b0, rst = 1'b1;
    always #1 clk = !clk;

    wire signed [10:0] x, y, stretched_x, stretched_y;
    video_timing unstretched (.clk_pix(clk), .rst_pix(rst), .wide(WIDE), .beam_x(x), .beam_y(y));
    video_timing #(.STRETCH(1'b1)) stretched (
        .stretched(1'b1),
        .clk_pix(clk), .rst_pix(rst), .wide(WIDE), .beam_x(stretched_x), .beam_y(stretched_y)
    );

    function integer scale_position(input integer position);
        scale_position = WIDE ? (position + 500) * 4 / 5 - 400 : position;
    endfunction

    initial begin
        repeat (4) @(negedge clk);
        rst = 1'b0;
        repeat (50 * 1056) begin
            @(negedge clk);
            if (stretched_x !== scale_position(x) || stretched_y !== scale_position(y) || ^{x, y} === 1'bx) begin
                $display("FAIL: (%0d, %0d) was stretched to (%0d, %0d)", x, y, stretched_x, stretched_y);
                $finish;
            end
        end
        if (y > 10) $display("PASS");
        $finish;
    end
endmodule
