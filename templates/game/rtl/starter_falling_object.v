// A falling object. On the move after it reaches the basket or the ground, it respawns above the
// screen. `in_basket` and `landed` are levels, not strobes: they stay 1 until the next move.
`default_nettype none

module starter_falling_object (
    input  wire               clk_sys,
    input  wire               new_game,
    input  wire               move_stb,
    input  wire signed [10:0] spawn_x,   // sampled when it respawns
    input  wire        [3:0]  speed_px,  // per move
    input  wire signed [10:0] basket_x,
    output reg  signed [10:0] x, y,      // its center
    output wire               in_basket,
    output wire               landed
);
    localparam signed [10:0] FIRST_X = 11'sd320, SPAWN_Y = -11'sd16, GROUND_Y = 11'sd436;
    // The basket is deeper than the largest speed_px, so that no move skips over it.
    localparam signed [10:0] BASKET_Y = 11'sd380, BASKET_DEPTH_PX = 11'sd20, BASKET_HALF_WIDTH_PX = 11'sd36;

    wire signed [10:0] offset_x = x - basket_x;
    assign in_basket = y >= BASKET_Y && y < BASKET_Y + BASKET_DEPTH_PX &&
                       offset_x > -BASKET_HALF_WIDTH_PX && offset_x < BASKET_HALF_WIDTH_PX;
    assign landed    = y >= GROUND_Y;

    always @(posedge clk_sys)
        if (new_game) begin
            x <= FIRST_X;
            y <= SPAWN_Y;
        end else if (move_stb && (in_basket || landed)) begin
            x <= spawn_x;
            y <= SPAWN_Y;
        end else if (move_stb) begin
            y <= y + {7'd0, speed_px};
        end
endmodule
