// Driver for an MMA845x accelerometer whose X axis points right. Without a sensor, `controls` is 0.
//
//   tilt   for a sensor held flat: X averaged over 16 samples, saturating at 0.7 g; right side down is positive
//   wheel  for a sensor on a wheel's hub, facing the player: see tilt_wheel
`default_nettype none
`include "core/buses.vh"

module tilt_sensor #(
    parameter       CLK_HZ = 12_000_000,
    parameter [0:0] WHEEL  = 1'b1  // 0 leaves the wheel field at 0, and needs no arctangent ROM
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    input  wire                      scl, sda,
    output wire                      scl_pull_low, sda_pull_low,
    output wire                      present,
    output reg  [`CONTROLS_BITS-1:0] controls  // tilt and wheel, -127..127
);
    wire               sample_stb;
    wire signed [11:0] x, y, mean_x;
    mma845x #(.CLK_HZ(CLK_HZ)) sensor (
        .clk(clk_sys), .rst(rst_sys), .scl(scl), .sda(sda), .scl_pull_low(scl_pull_low),
        .sda_pull_low(sda_pull_low), .present(present), .sample_stb(sample_stb), .x(x), .y(y)
    );
    tilt_average average_x (.clk(clk_sys), .clear(!present), .sample_stb(sample_stb), .sample(x), .mean(mean_x));

    // tilt = round(-45 * mean_x / 256), since an axis that points down reads negative. 0.7 g gives 126.
    localparam signed [11:0] FULL_SCALE = 12'sd717;  // 0.7 g
    wire [15:0] x_times_5 = {{2{mean_x[11]}}, mean_x, 2'd0} + {{4{mean_x[11]}}, mean_x};
    wire [15:0] scaled    = 16'd128 - x_times_5 - {x_times_5[12:0], 3'd0};
    wire        unused    = &scaled[7:0];

    reg [7:0] tilt;
    always @(posedge clk_sys) tilt <= mean_x >= FULL_SCALE ? -8'sd127 : mean_x <= -FULL_SCALE ? 8'sd127 : scaled[15:8];

    wire [7:0] wheel;
    generate
        if (WHEEL) begin : with_wheel
            wire signed [11:0] mean_y;
            tilt_average average_y (
                .clk(clk_sys), .clear(!present), .sample_stb(sample_stb), .sample(y), .mean(mean_y)
            );
            reg [1:0] strobe_delay;  // matches the latency of tilt_average
            always @(posedge clk_sys) strobe_delay <= {strobe_delay[0], sample_stb};
            tilt_wheel angle_tracker (
                .clk(clk_sys), .clear(!present), .start_stb(strobe_delay[1]), .x(mean_x), .y(mean_y), .wheel(wheel)
            );
        end else begin : no_wheel
            wire unused_y = &y;
            assign wheel = 8'd0;
        end
    endgenerate

    always @* begin
        controls                  = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_TILT]  = tilt;
        controls[`CONTROLS_WHEEL] = wheel;
    end
endmodule
