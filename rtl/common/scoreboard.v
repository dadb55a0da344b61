// The score, which counts point_stb, and the high score, which counts with it once they are equal.
// Both are BCD and saturate at 9999. Only reset clears the high score.
`default_nettype none

module scoreboard (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        new_game,
    input  wire        point_stb,
    input  wire        cheating,  // disables the high score until new_game
    output wire [15:0] score,
    output wire [15:0] high       // high score
);
    reg high_score_disabled;
    always @(posedge clk_sys)
        high_score_disabled <= !rst_sys && !new_game && (high_score_disabled || cheating);

    wire high_score_stb = point_stb && score == high && !high_score_disabled && !cheating;

    bcd_counter score_counter (
        .clk(clk_sys), .clear(rst_sys || new_game), .count_stb(point_stb), .digits(score)
    );
    bcd_counter high_counter (
        .clk(clk_sys), .clear(rst_sys), .count_stb(high_score_stb), .digits(high)
    );
endmodule
