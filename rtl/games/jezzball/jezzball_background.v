// The layer behind the field's transparent floor: a planet's lit rim, and stars. It needs no ROM.
//
// A pixel's color follows from its circle error, dx^2 + dy^2 - RADIUS^2, in art pixels from the
// planet's center. (n + 1)^2 = n^2 + 2n + 1, so two accumulators replace the multipliers.
// The pipeline is longer than `LAYER_LATENCY, which shifts the image a few pixels to the right;
// the tile map covers the stale pixels at the start of each line.
`default_nettype none

module jezzball_background (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,
    output reg         [11:0] rgb
);
    localparam signed [18:0] CENTER_X = 19'sd256, CENTER_Y = 19'sd416, RADIUS = 19'sd250;
    localparam signed [18:0] TOP_LEFT_ERROR = CENTER_X * CENTER_X + CENTER_Y * CENTER_Y - RADIUS * RADIUS;
    localparam [15:0] NOISE_SEED = 16'h5eed, NOISE_TAPS = 16'hb400;  // a Galois LFSR
    localparam [3:0]  COLOR_DIM_STAR = 4'd13, COLOR_BLUE_STAR = 4'd14, COLOR_WARM_STAR = 4'd15;

    // Each line_* register is the value at the start of both lines of a row of art pixels.
    reg [18:0] line_error, error;  // two's complement
    reg [15:0] line_noise, noise;
    reg [9:0]  altitude;           // signed; error / 512, about the distance from the rim in art pixels
    reg [4:0]  gradient;           // a color index in Q4.1; a half is dithered
    reg [3:0]  color_index;

    always @(posedge clk_pix)
        if (line_stb) begin
            if (beam_y == 11'sd0) begin
                line_error <= TOP_LEFT_ERROR;
                line_noise <= NOISE_SEED;
            end else if (!beam_y[0]) begin  // the next row of art pixels
                line_error <= line_error + ({8'd0, beam_y} - (19'd2 * CENTER_Y + 19'd1));
                line_noise <= noise;
            end
        end else if (beam_x[10]) begin  // negative: horizontal blanking
            error <= line_error;
            noise <= line_noise;
        end else if (beam_x[0]) begin  // an art pixel lasts two clocks: one advances the accumulators
            error <= error + ({8'd0, beam_x} - 19'd2 * CENTER_X);
            noise <= noise >> 1 ^ (noise[0] ? NOISE_TAPS : 16'h0000);
        end else begin  // and the other selects the color
            altitude <= error[18:9];
            if (noise[7:0] == 8'd1 && gradient[4])  // a star: 1 pixel in 256, from color 8 outwards
                color_index <= noise[9:8] != 2'd0 ? COLOR_DIM_STAR :  // 3 stars in 4
                               noise[10]          ? COLOR_BLUE_STAR : COLOR_WARM_STAR;
            else  // a half rounds up on alternate squares of a checkerboard
                color_index <= gradient[4:1] + {3'd0, gradient[0] && beam_x[1] != beam_y[1]};
        end

    // Each table has its own always block, so that Verilator compiles it to an array lookup.
    always @(posedge clk_pix)
        casez (altitude)  // the bands widen away from the rim
            10'b11_1101_????: gradient <= 5'd1;
            10'b11_1110_????: gradient <= 5'd2;
            10'b11_1111_00??: gradient <= 5'd4;
            10'b11_1111_01??: gradient <= 5'd5;
            10'b11_1111_10??: gradient <= 5'd6;
            10'b11_1111_110?: gradient <= 5'd7;
            10'b11_1111_111?: gradient <= 5'd8;
            10'b00_0000_0000: gradient <= 5'd10;
            10'b00_0000_0001: gradient <= 5'd12;
            10'b00_0000_001?: gradient <= 5'd13;
            10'b00_0000_01??: gradient <= 5'd14;
            10'b00_0000_10??: gradient <= 5'd15;
            10'b00_0000_11??: gradient <= 5'd16;
            10'b00_0001_0???: gradient <= 5'd17;
            10'b00_0001_1???: gradient <= 5'd18;
            10'b00_0010_????: gradient <= 5'd19;
            10'b00_0011_????: gradient <= 5'd20;
            10'b00_010?_????: gradient <= 5'd21;
            10'b00_011?_????: gradient <= 5'd22;
            10'b00_100?_????: gradient <= 5'd23;
            default:          gradient <= altitude[9] ? 5'd0 : 5'd24;  // negative: the planet
        endcase

    always @(posedge clk_pix)
        case (color_index)
            4'd0:  rgb <= 12'h013;  // the planet
            4'd1:  rgb <= 12'h024;
            4'd2:  rgb <= 12'h135;
            4'd3:  rgb <= 12'h157;
            4'd4:  rgb <= 12'h28a;
            4'd5:  rgb <= 12'hfb9;  // its rim
            4'd6:  rgb <= 12'hb58;
            4'd7:  rgb <= 12'h837;
            4'd8:  rgb <= 12'h526;
            4'd9:  rgb <= 12'h325;
            4'd10: rgb <= 12'h214;
            4'd11: rgb <= 12'h113;
            4'd12: rgb <= 12'h102;  // deep space
            4'd13: rgb <= 12'h669;  // stars
            4'd14: rgb <= 12'h9be;
            4'd15: rgb <= 12'hfdb;
        endcase
endmodule
