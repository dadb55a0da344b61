// The drivers' testbenches at several clock rates, each on its own clock. A testbench changes its bits
// of `events` when its device model in Python has to run.
`default_nettype none

module driver_harness (
    input  wire [3:0] clocks,
    output wire [7:0] events
);
    tilt_sensor_tb  #(.CLK_HZ(12_000_000)) tilt_12 (.clk(clocks[0]), .events(events[1:0]));
    tilt_sensor_tb  #(.CLK_HZ(25_000_000)) tilt_25 (.clk(clocks[1]), .events(events[3:2]));
    card_storage_tb #(.CLK_HZ(1_000_000))  card_1  (.clk(clocks[2]), .events(events[5:4]));
    card_storage_tb #(.CLK_HZ(25_000_000)) card_25 (.clk(clocks[3]), .events(events[7:6]));
endmodule
