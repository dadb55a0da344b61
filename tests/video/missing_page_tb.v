// Renders the top line of each of the 16 pages, and prints how many of its pixels are opaque.
`default_nettype none

module missing_page_tb;
    reg               clk_pix = 1'b0, scene_stb = 1'b0, line_stb = 1'b0;
    reg        [3:0]  page;
    reg signed [10:0] beam_x;
    wire              opaque;

    text_layer #(.GAME("."), .PAGES(2), .CODES(256)) text (
        .text_page(page), .text_digits(4'd0), .clk_pix(clk_pix), .slot(4'd0), .raster_800x600(1'b0),
        .scene_stb(scene_stb), .line_stb(line_stb), .beam_x(beam_x), .beam_y(11'sd0),
        .opaque(opaque), .rgb()
    );

    integer page_index, x, pixel_count;
    initial begin
        for (page_index = 0; page_index < 16; page_index = page_index + 1) begin
            page        = page_index[3:0];
            pixel_count = 0;
            for (x = -160; x < 640; x = x + 1) begin
                beam_x    = x[10:0];
                scene_stb = x == -160;
                line_stb  = x == -160;
                #1 clk_pix = 1'b1;
                #1 clk_pix = 1'b0;
                if (x >= 0) pixel_count = pixel_count + opaque;
            end
            $display("%0d", pixel_count);
        end
        $display("PASS");
    end
endmodule
