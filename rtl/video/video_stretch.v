// One axis of the stretched raster: a counter that gains 4/5 per `advance` when `wide`, and otherwise 1.
`default_nettype none

module video_stretch (
    input  wire               clk_pix,
    input  wire               wide,
    input  wire               advance,
    input  wire               load,  // with `advance`: start at start_position + start_fifths / 5
    input  wire signed [10:0] start_position,
    input  wire        [2:0]  start_fifths,
    output reg  signed [10:0] position
);
    reg [2:0] fifths;  // the fractional part, 0..4

    always @(posedge clk_pix)
        if (advance) begin
            if (load) begin
                position <= start_position;
                fifths   <= start_fifths;
            end else if (wide && fifths == 3'd0) begin
                fifths <= 3'd4;
            end else begin  // 4/5 = 1 - 1/5
                position <= position + 11'sd1;
                fifths   <= fifths - 3'd1;
            end
        end
endmodule
