// The time of the current race and the best time of each track, in BCD tenths of a second,
// saturating at 999.9. A best time of 0 means that none is set. Only rst_sys clears the best times.
`default_nettype none
`include "road.vh"

module road_race_timer (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        clear,              // prepares a new race
    input  wire        frame_stb,          // once in each frame of the race
    input  wire        disable_best_time,  // 1 in any frame disqualifies the race
    input  wire        finish_stb,
    input  wire [1:0]  track,              // 0..2
    output wire [15:0] time_bcd,
    output wire [15:0] best_time_bcd,      // of `track`
    output reg         new_best_time       // this race has set best_time_bcd
);
    localparam [2:0] FRAMES_PER_TENTH = 3'd6;

    reg  [2:0] frame_count;
    wire       tenth_stb = frame_stb && frame_count == FRAMES_PER_TENTH - 3'd1;
    bcd_counter time_counter (.clk(clk_sys), .clear(clear), .count_stb(tenth_stb), .digits(time_bcd));

    reg [16*`ROAD_TRACK_COUNT-1:0] best_times;  // 16 bits for each track
    assign best_time_bcd = track[1] ? best_times[16*2+:16] : track[0] ? best_times[16*1+:16] : best_times[0+:16];

    reg  disqualified;
    wire is_best_time = best_time_bcd == 16'd0 || time_bcd < best_time_bcd;

    integer i;
    always @(posedge clk_sys) begin
        if (frame_stb) begin
            frame_count <= tenth_stb ? 3'd0 : frame_count + 3'd1;
            if (disable_best_time) disqualified <= 1'b1;
        end

        if (finish_stb && !disqualified && is_best_time) begin
            new_best_time <= 1'b1;
            for (i = 0; i < `ROAD_TRACK_COUNT; i = i + 1)
                if (track == i[1:0]) best_times[16*i+:16] <= time_bcd;
        end

        if (clear) begin
            frame_count   <= 3'd0;
            disqualified  <= 1'b0;
            new_best_time <= 1'b0;
        end
        if (rst_sys) best_times <= 0;
    end
endmodule
