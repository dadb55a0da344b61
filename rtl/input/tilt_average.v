// A moving average of 16 samples, which are 0 after `clear`. `mean` has a hysteresis of two counts, so a
// stationary sensor gives a constant output. Samples must be three or more clocks apart. Latency: two clocks.
`default_nettype none

module tilt_average (
    input  wire               clk,
    input  wire               clear,
    input  wire               sample_stb,
    input  wire signed [11:0] sample,
    output reg  signed [11:0] mean
);
    localparam signed [12:0] HYSTERESIS = 13'sd2;

    reg [11:0] history[0:15];  // a ring buffer
    reg [11:0] oldest;
    reg [3:0]  index;
    reg        is_full;
    reg [15:0] sum;

    always @(posedge clk)
        if (sample_stb) history[index] <= sample;
        else            oldest <= history[index];

    wire        [11:0] evicted = is_full ? oldest : 12'd0;
    wire signed [12:0] error   = {sum[15], sum[15:4]} - {mean[11], mean};

    always @(posedge clk)
        if (clear) begin
            index   <= 4'd0;
            is_full <= 1'b0;
            sum     <= 16'd0;
            mean    <= 12'sd0;
        end else if (sample_stb) begin
            sum   <= sum + {{4{sample[11]}}, sample} - {{4{evicted[11]}}, evicted};
            index <= index + 4'd1;
            if (&index) is_full <= 1'b1;
        end else if (error > HYSTERESIS || error < -HYSTERESIS) begin
            mean <= sum[15:4];
        end
endmodule
