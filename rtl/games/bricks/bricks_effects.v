// The timers of the effects that gifts and pots have. A new gift or pot restarts its timer.
// The extra life is counted in bricks_game_fsm.
`default_nettype none
`include "bricks.vh"

module bricks_effects (
    input  wire       clk_sys,
    input  wire       clear,        // ends every effect
    input  wire       frame_stb,    // once in each frame of play
    input  wire       gift_caught_stb,
    input  wire [2:0] caught_gift,  // a GIFT_ value
    input  wire       pot_hit_stb,

    output wire       paddle_widened,
    output wire       paddle_stunned,
    output wire       ball_slowed,
    output wire       fireball,
    output reg        multiball     // a request, high until the next frame_stb
);
    // The gifts' timers share one prescaler, whose period of 64 frames is about a second. It runs
    // freely, so a gift of N periods lasts between N - 1 and N of them. N is at most 15.
    localparam [3:0] WIDE_PERIODS = 4'd15, SLOW_PERIODS = 4'd9, FIRE_PERIODS = 4'd7;
    localparam [5:0] STUN_FRAMES = 6'd40;

    localparam [5:0] PRESCALER_MAX = 6'd63;  // it wraps by overflow
    reg  [5:0] prescaler;
    wire       period_stb = frame_stb && prescaler == PRESCALER_MAX;

    reg [3:0] wide_timer, slow_timer, fire_timer;  // periods left
    reg [5:0] stun_timer;                          // frames left
    assign paddle_widened = wide_timer != 4'd0;
    assign ball_slowed    = slow_timer != 4'd0;
    assign fireball       = fire_timer != 4'd0;
    assign paddle_stunned = stun_timer != 6'd0;

    always @(posedge clk_sys) begin
        if (frame_stb)                    prescaler  <= prescaler + 6'd1;
        if (frame_stb)                    multiball  <= 1'b0;
        if (frame_stb && paddle_stunned)  stun_timer <= stun_timer - 6'd1;
        if (period_stb && paddle_widened) wide_timer <= wide_timer - 4'd1;
        if (period_stb && ball_slowed)    slow_timer <= slow_timer - 4'd1;
        if (period_stb && fireball)       fire_timer <= fire_timer - 4'd1;

        if (pot_hit_stb) stun_timer <= STUN_FRAMES;
        if (gift_caught_stb)
            case (caught_gift)
                `GIFT_WIDE:      wide_timer <= WIDE_PERIODS;
                `GIFT_SLOW:      slow_timer <= SLOW_PERIODS;
                `GIFT_FIRE:      fire_timer <= FIRE_PERIODS;
                `GIFT_MULTIBALL: multiball  <= 1'b1;
                default: ;
            endcase

        if (clear) begin
            prescaler  <= 6'd0;
            wide_timer <= 4'd0;
            slow_timer <= 4'd0;
            fire_timer <= 4'd0;
            stun_timer <= 6'd0;
            multiball  <= 1'b0;
        end
    end
endmodule
