// Computes the ground position that each pixel shows.
//
// The camera does not roll, so a screen line maps to a straight line on the ground, with equal
// steps from pixel to pixel. camera.hex has four words for each line of 640x480, then of 800x600:
//
//   WORD_RIGHT, WORD_AHEAD  the line's first pixel, from the car in the camera's axes: Q6.10 cells
//   WORD_STEP               the rightward distance from one pixel to the next: 2^-18 cell
//   WORD_HORIZON            lines_below_horizon
//
// The top view computes the four words instead. In horizontal blanking one multiplier rotates them by
// the camera's heading. After that, each pixel costs two additions (a DDA):
//
//   x = car_x + right * cos + ahead * sin        dx =  step * cos
//   y = car_y - right * sin + ahead * cos        dy = -step * sin
`default_nettype none
`include "road.vh"

module road_scanline (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,
    input  wire               wide,                 // 800x600
    input  wire               top_view,
    input  wire        [17:0] car_x, car_y,         // Q8.10 cells
    input  wire signed [15:0] view_sin, view_cos,   // Q1.15, of the camera's heading

    // From the far edge of the ground, in lines of 640x480; negative in the sky. Valid 10 clocks
    // after line_stb.
    output reg  signed [9:0]  lines_below_horizon,
    output reg                ground_valid,         // 0 on lines of the sky
    output wire        [16:0] ground_x, ground_y    // Q8.9 cells, of the pixel at beam_x + LOOKAHEAD_PX
);
    localparam signed [10:0] LOOKAHEAD_PX = 11'sd17;  // road_ground's 19 clocks then end in stage 2
    localparam [1:0] WORD_RIGHT = 2'd0, WORD_AHEAD = 2'd1, WORD_STEP = 2'd2, WORD_HORIZON = 2'd3;
    localparam       AXIS_X = 1'b0;
    localparam [10:0] FIRST_ROM_LINE_800X600 = 11'd480;

    // The setup of a line takes nine clocks. Each word is read twice, for its x term and its y term:
    //
    //   setup_clock   0      1      2      3      4      5      6        7       8
    //   ROM address   right  right  ahead  ahead  step   step   horizon
    //   word_s2                     right  right  ahead  ahead  step     step    horizon
    //   product_s3                         x term y term x term y term   dx      dy
    localparam [3:0] AT_LOAD_CAR = 4'd1,
                     AT_RIGHT_X  = 4'd3, AT_RIGHT_Y = 4'd4,  // named for the term in product_s3
                     AT_AHEAD_X  = 4'd5, AT_AHEAD_Y = 4'd6,
                     AT_STEP_X   = 4'd7, AT_STEP_Y  = 4'd8;
    reg       setup_active;
    reg [3:0] setup_clock;  // bits 2:1 are the word index of stage 0, and bit 0 is its axis

    // ---- Stage 0: read the ROM ----
    reg  [10:0] rom_line;
    wire [15:0] rom_word_s1;
    rom #(.FILE("road/camera.hex"), .WIDTH(16), .DEPTH(4 * (480 + 600))) camera_rom (
        .clk(clk_pix), .read(setup_active), .address({rom_line, setup_clock[2:1]}), .data(rom_word_s1)
    );

    // A pixel of the top view is 1/64 cell, which is 16 in Q6.10. It is sampled at its center.
    localparam [3:0]  HALF_PIXEL    = 4'd8;
    localparam [15:0] TOP_VIEW_STEP = 16'd4096;                // 1/64 cell
    localparam [15:0] TOP_VIEW_LINES_BELOW_HORIZON = 16'd256;  // no sky and no haze
    reg [10:0] lines_above_car;                                // signed

    function [15:0] get_top_view_word(input [1:0] word_index);
        case (word_index)
            WORD_RIGHT:   get_top_view_word = {12'd0, HALF_PIXEL} - {2'd0, `ROAD_TOP_VIEW_X(wide), 4'd0};
            WORD_AHEAD:   get_top_view_word = {lines_above_car[10], lines_above_car, HALF_PIXEL};
            WORD_STEP:    get_top_view_word = TOP_VIEW_STEP;
            WORD_HORIZON: get_top_view_word = TOP_VIEW_LINES_BELOW_HORIZON;
        endcase
    endfunction

    // ---- Stages 1 to 3: select the operands, and multiply ----
    reg        [1:0]  word_index_s1;
    reg               axis_s1;
    reg signed [15:0] word_s2, sin_or_cos_s2;
    /* verilator lint_off UNUSEDSIGNAL */  // the lowest fraction bits
    reg signed [31:0] product_s3;
    /* verilator lint_on UNUSEDSIGNAL */

    always @(posedge clk_pix) begin
        if (setup_active) begin
            setup_clock  <= setup_clock + 4'd1;
            setup_active <= setup_clock != AT_STEP_Y;

            word_index_s1 <= setup_clock[2:1];
            axis_s1       <= setup_clock[0];

            // ~ negates, with an error of 2^-15.
            word_s2 <= top_view ? get_top_view_word(word_index_s1) : rom_word_s1;
            if (word_index_s1 == WORD_AHEAD) sin_or_cos_s2 <= axis_s1 == AXIS_X ? view_sin : view_cos;
            else                             sin_or_cos_s2 <= axis_s1 == AXIS_X ? view_cos : ~view_sin;

            product_s3 <= word_s2 * sin_or_cos_s2;
            if (setup_clock == AT_STEP_Y) lines_below_horizon <= word_s2[9:0];
        end
        if (line_stb) begin
            setup_active    <= !beam_y[10];  // not in vertical blanking
            setup_clock     <= 4'd0;
            rom_line        <= beam_y + (wide ? FIRST_ROM_LINE_800X600 : 11'd0);
            lines_above_car <= {1'b0, `ROAD_TOP_VIEW_Y(wide)} + ~beam_y;  // Y - beam_y - 1
        end
    end

    // ---- The accumulators. The setup uses their adders too, for the right and ahead terms. ----
    localparam [7:0] ROUNDING_BIAS = 8'h80;   // half of the last bit of car_x and car_y
    reg [25:0] accumulator_x, accumulator_y;  // Q8.18 cells
    reg [25:0] addend_x, addend_y;
    reg        accumulate;
    assign ground_x = accumulator_x[25:9];
    assign ground_y = accumulator_y[25:9];

    // product_s3 as Q8.18. It has 33 fraction bits for WORD_STEP, and 25 for the other words.
    function [25:0] align_product(input is_step);
        align_product = is_step ? {{9{product_s3[31]}}, product_s3[31:15]} : {product_s3[31], product_s3[31:7]};
    endfunction

    always @(posedge clk_pix) begin
        if (accumulate) begin
            accumulator_x <= accumulator_x + addend_x;
            accumulator_y <= accumulator_y + addend_y;
        end

        if (setup_active) begin
            case (setup_clock)
                AT_LOAD_CAR: begin
                    accumulator_x <= {car_x, ROUNDING_BIAS};
                    accumulator_y <= {car_y, ROUNDING_BIAS};
                end
                AT_RIGHT_X, AT_AHEAD_X, AT_STEP_X: addend_x <= align_product(setup_clock >= AT_STEP_X);
                AT_RIGHT_Y, AT_AHEAD_Y, AT_STEP_Y: addend_y <= align_product(setup_clock >= AT_STEP_X);
                default: ;
            endcase
            accumulate <= setup_clock == AT_RIGHT_Y || setup_clock == AT_AHEAD_Y;

            // By now the previous line's last pixel has left road_ground.
            if (setup_clock == AT_STEP_Y) ground_valid <= 1'b0;
        end

        // A visible line that is not above the horizon starts LOOKAHEAD_PX early.
        if (beam_x == -LOOKAHEAD_PX - 11'sd1) begin
            accumulate   <= !beam_y[10] && !lines_below_horizon[9];
            ground_valid <= !beam_y[10] && !lines_below_horizon[9];
        end
    end
endmodule
