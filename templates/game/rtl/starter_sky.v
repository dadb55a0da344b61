// The game's own layer: a night sky that glows towards the horizon.
//
// There is no frame buffer. The raster position (beam_x, beam_y) advances by one pixel per clk_pix,
// and a layer outputs the color there: four bits each of red, green and blue.
`default_nettype none

module starter_sky (
    input  wire               clk_pix,
    input  wire signed [10:0] beam_x, beam_y,
    output reg         [11:0] rgb
);
    // A band is 32 lines. An offset of 0, 8, 4 or 12 lines dithers the edges between bands.
    wire [10:0] dither_lines = {7'd0, beam_y[1], beam_y[2], 2'd0};
    wire [10:0] band         = (beam_y + dither_lines) >> 5;

    always @(posedge clk_pix)
        if (beam_x == -11'sd1)  // just before the line begins
            case (band)
                0, 1:    rgb <= 12'h113;
                2, 3:    rgb <= 12'h114;
                4:       rgb <= 12'h225;
                5:       rgb <= 12'h326;
                6:       rgb <= 12'h437;
                7:       rgb <= 12'h638;
                8:       rgb <= 12'h848;
                9:       rgb <= 12'hb58;
                default: rgb <= 12'hd78;
            endcase
endmodule
