// The course: three tubes that scroll left. Tube n is at tube_x + n * 256, and its opening is gap_n.
// The gaps form a shift register: when tube 0 leaves the field, tubes 1 and 2 become tubes 0 and 1,
// and a new tube 2 starts beyond the right edge. Each strobe advances one frame. Latency: one clock.
//
//   difficulty              1    2    3    4    5    6    7
//   pixels per frame        2  2.5    3  3.5    4  4.5    5
//   gap height, pixels    176  168  160  152  144  136  128
//
// A tube keeps the gap that it was created with, so a change of difficulty never closes one.
`default_nettype none
`include "flappy.vh"

module flappy_course (
    input  wire               clk_sys,
    input  wire               rst_sys,
    input  wire               step,
    input  wire               hover_stb,    // before the game: scroll the landscape, reset the tubes
    input  wire               fly_stb,      // in the game: scroll both
    input  wire               first_frame,  // with fly_stb: the game has just begun
    input  wire        [2:0]  difficulty,
    output reg  signed [8:0]  tube_x,       // the left edge of tube 0, -64..191
    output reg         [13:0] gap_0, gap_1, gap_2,  // flappy.vh has the fields
    output reg         [10:0] distance_px,  // scrolled so far; wraps
    output wire               passed_stb    // the bird has just passed tube 0
);
    // Each step of `difficulty` adds half a pixel per frame. At most 7, or scroll_half_px overflows.
    localparam [3:0] BASE_SPEED_HALF_PX = 4'd3;

    // Gaps are in units of 4 pixels. Each step of `difficulty` takes one unit off both sides.
    localparam [6:0] BASE_HALF_GAP = 7'd23;
    localparam [6:0] MIN_CENTER = 7'd30, FIRST_CENTER = 7'd54, MAX_CENTER = 7'd78;
    // The limit of the offset between consecutive centers, 1..31. The bird has at least 32 frames
    // between tubes, enough to climb 176 pixels or drop 180; 96 leave a margin for a hop in progress.
    localparam signed [5:0] MAX_OFFSET = 6'sd24;

    // Values of tube_x.
    localparam signed [10:0] START_X  = 11'sd640 - 11'sd2 * `FLAPPY_TUBE_SPACING_PX;  // tube 2 is about to enter
    localparam signed [10:0] PASSED_X = `FLAPPY_BIRD_X - `FLAPPY_TUBE_WIDTH_PX;
    localparam signed [10:0] MIN_X    = -`FLAPPY_TUBE_WIDTH_PX;
    localparam signed [10:0] SPACING_PX = `FLAPPY_TUBE_SPACING_PX;

    // ---- Scrolling: the speed is in half pixels, so an odd half carries into the next frame ----
    reg        half_px_carry;
    wire [3:0] scroll_half_px = BASE_SPEED_HALF_PX + {1'b0, difficulty} + {3'd0, half_px_carry};
    wire [2:0] scroll_px      = scroll_half_px[3:1];

    always @(posedge clk_sys)
        if (rst_sys) begin
            distance_px   <= 11'd0;
            half_px_carry <= 1'b0;
        end else if (hover_stb || fly_stb) begin
            distance_px   <= distance_px + {8'd0, scroll_px};
            half_px_carry <= scroll_half_px[0];
        end

    wire signed [8:0] scrolled_x    = tube_x - {6'd0, scroll_px};
    wire              tube_0_leaves = scrolled_x < $signed(MIN_X[8:0]);

    // ---- The next gap, by rejection sampling ----
    // Each frame adds a pseudorandom offset to last_center. next_center keeps the latest such
    // candidate that is within MAX_OFFSET and MIN_CENTER..MAX_CENTER.
    /* verilator lint_off UNUSEDSIGNAL */  // an offset takes six of the bits
    wire [15:0] random;
    /* verilator lint_on UNUSEDSIGNAL */
    lfsr prng (.clk(clk_sys), .rst(rst_sys), .advance(step), .value(random));

    reg         [6:0] last_center, next_center;
    wire signed [5:0] offset           = random[5:0];
    wire        [6:0] candidate_center = last_center + {offset[5], offset};
    wire              candidate_valid  = offset >= -MAX_OFFSET && offset < MAX_OFFSET &&
                                         candidate_center >= MIN_CENTER && candidate_center <= MAX_CENTER;

    wire [6:0]  half_gap = BASE_HALF_GAP - {4'd0, difficulty};
    wire [13:0] new_gap;
    assign new_gap[`FLAPPY_GAP_TOP]    = next_center - half_gap;
    assign new_gap[`FLAPPY_GAP_BOTTOM] = next_center + half_gap;

    // ---- The tubes ----
    reg point_pending;  // tube 0 exists, and has not been scored
    assign passed_stb = point_pending && tube_x <= $signed(PASSED_X[8:0]);

    always @(posedge clk_sys) begin
        if (passed_stb) point_pending <= 1'b0;

        if (rst_sys || hover_stb) begin
            tube_x        <= START_X[8:0];
            gap_0         <= `FLAPPY_NO_TUBE;
            gap_1         <= `FLAPPY_NO_TUBE;
            gap_2         <= new_gap;
            last_center   <= FIRST_CENTER;
            next_center   <= FIRST_CENTER;
            point_pending <= 1'b0;
        end else if (fly_stb && tube_0_leaves) begin
            tube_x        <= scrolled_x + SPACING_PX[8:0];
            gap_0         <= gap_1;
            gap_1         <= gap_2;
            gap_2         <= new_gap;
            last_center   <= next_center;
            point_pending <= gap_1 != `FLAPPY_NO_TUBE;
        end else if (fly_stb) begin
            tube_x <= scrolled_x;
            // A change of `difficulty` can begin the game, and the first tube must follow it.
            if (first_frame)     gap_2       <= new_gap;
            if (candidate_valid) next_center <= candidate_center;
        end
    end
endmodule
