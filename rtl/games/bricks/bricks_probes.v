// Simulation only: derives the trace's object counts and screen positions from the draw commands.
// README.md lists the keys.
`default_nettype none
`include "game.vh"
`include "bricks.vh"

`ifdef VERILATOR
module bricks_probes (
    input wire       clk_sys,
    input wire       step,
    input wire       wide,
    input wire [8:0] paddle_x,
    input wire       draw_stb,
    input wire [3:0] draw_image,
    input wire [8:0] draw_x, draw_y
);
    localparam [2:0] BALL = 3'd0, GNOME = 3'd1, FALLING_GNOME = 3'd2, POT = 3'd3, GIFT = 3'd4,
                     BURST = 3'd5;
    localparam CATEGORY_COUNT = 6;

    function [2:0] get_category(input [3:0] image);
        case (image)
            `IMAGE_BALL, `IMAGE_FIREBALL: get_category = BALL;
            `IMAGE_BURST, `IMAGE_DUST:    get_category = BURST;
            `IMAGE_POT:                   get_category = POT;
            `IMAGE_GNOME_PEEKING, `IMAGE_GNOME_STANDING, `IMAGE_GNOME_AIMING:
                                          get_category = GNOME;
            `IMAGE_GNOME_FALLING, `IMAGE_GNOME_40_OR_10, `IMAGE_GNOME_20_OR_30:
                                          get_category = FALLING_GNOME;
            default:                      get_category = GIFT;
        endcase
    endfunction

    // For each category: the number drawn in this step, and the position of the lowest on the screen.
    reg [3:0]  count[0:CATEGORY_COUNT-1];
    reg [10:0] lowest_x[0:CATEGORY_COUNT-1], lowest_y[0:CATEGORY_COUNT-1];
    reg [3:0]  lowest_gift_image;

    wire [2:0]  category = get_category(draw_image);
    wire [10:0] screen_x = {2'd0, draw_x} + `FIELD_LEFT(wide);
    wire [10:0] screen_y = {2'd0, draw_y} + `FIELD_TOP(wide);

    integer i;
    always @(posedge clk_sys)
        if (step) begin
            for (i = 0; i < CATEGORY_COUNT; i = i + 1) count[i] <= 4'd0;
        end else if (draw_stb) begin
            count[category] <= count[category] + 4'd1;
            if (count[category] == 4'd0 || screen_y > lowest_y[category]) begin
                lowest_x[category] <= screen_x;
                lowest_y[category] <= screen_y;
                if (category == GIFT) lowest_gift_image <= draw_image;
            end
        end

    `PROBE(paddle_x, paddle_x + `FIELD_LEFT(wide))
    `PROBE(paddle_y, `PADDLE_TOP_Y + `FIELD_TOP(wide))
    `PROBE(balls, count[BALL])
    `PROBE(ball_x, lowest_x[BALL])
    `PROBE(ball_y, lowest_y[BALL] - (`BALL_SIZE_PX / 2 + 1))  // from draw_y to the center
    `PROBE(gnomes, count[GNOME])
    `PROBE(gnome_x, lowest_x[GNOME])
    `PROBE(gnome_y, lowest_y[GNOME])
    `PROBE(fallers, count[FALLING_GNOME])
    `PROBE(faller_x, lowest_x[FALLING_GNOME])
    `PROBE(faller_y, lowest_y[FALLING_GNOME])
    `PROBE(pots, count[POT])
    `PROBE(pot_x, lowest_x[POT])
    `PROBE(pot_y, lowest_y[POT])
    `PROBE(gift, count[GIFT] != 0 ? lowest_gift_image - `IMAGE_FIRST_GIFT + `GIFT_WIDE : `GIFT_NONE)
    `PROBE(gift_x, lowest_x[GIFT])
    `PROBE(gift_y, lowest_y[GIFT])
endmodule
`endif
