// The score and the high score, in BCD. `scoreboard` counts one point per clock, so points wait in a
// binary accumulator. The high score is the greater of this power-on's and the SD card's.
`default_nettype none

module bricks_score (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        new_game_stb,
    input  wire        disable_high_score,  // once high, this game sets no high score
    input  wire        brick_hit_stb,       // a breakable brick, whether or not it breaks
    input  wire        gnome_bounced_stb,
    input  wire [2:0]  gnome_bounce_count,  // that gnome's earlier bounces
    input  wire        saved_high_stb,
    input  wire [15:0] saved_high,
    output wire        busy,                // points are pending
    output wire [15:0] score, high_score
);
    localparam [7:0] BRICK_HIT_POINTS = 8'd1;

    reg [7:0] bounce_points;
    always @*
        case (gnome_bounce_count)
            3'd0:    bounce_points = 8'd10;
            3'd1:    bounce_points = 8'd20;
            3'd2:    bounce_points = 8'd30;
            3'd3:    bounce_points = 8'd40;
            default: bounce_points = 8'd50;
        endcase

    // The accumulator wraps: the points of one step must total at most 255.
    reg  [7:0] pending_points;
    wire       point_stb = busy && !brick_hit_stb && !gnome_bounced_stb;
    assign busy = pending_points != 8'd0;

    always @(posedge clk_sys)
        if (rst_sys)                pending_points <= 8'd0;
        else if (brick_hit_stb)     pending_points <= pending_points + BRICK_HIT_POINTS;
        else if (gnome_bounced_stb) pending_points <= pending_points + bounce_points;
        else if (point_stb)         pending_points <= pending_points - 8'd1;

    wire [15:0] local_high_score;
    scoreboard scoreboard (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .new_game(new_game_stb), .point_stb(point_stb),
        .cheating(disable_high_score), .score(score), .high(local_high_score)
    );

    reg [15:0] card_high_score;
    always @(posedge clk_sys)
        if (rst_sys)             card_high_score <= 16'd0;
        else if (saved_high_stb) card_high_score <= saved_high;

    assign high_score = card_high_score > local_high_score ? card_high_score : local_high_score;
endmodule
