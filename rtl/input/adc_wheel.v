// Driver for a wheel and two pedals, as potentiometers on a MAX11125 ADC: the wheel on AIN0, with a
// higher voltage to the right; gas on AIN1 and brake on AIN2, with a higher voltage when pressed.
//
// The dead zone is 3% of the wheel's travel, around its center, and the first 5% of a pedal's. Each axis
// saturates 3% to 6% before the end. Open inputs float, so `controls` stays 0 until the latest readings
// of all three channels are in their dead zones.
`default_nettype none
`include "core/buses.vh"

module adc_wheel #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    output wire                      adc_cs_n, adc_sclk, adc_mosi,
    input  wire                      adc_miso,  // synchronous to clk_sys
    output reg  [`CONTROLS_BITS-1:0] controls   // wheel (-127..127), gas, brake
);
    localparam [3:0]  CHANNEL_WHEEL = 4'd0, CHANNEL_GAS = 4'd1, CHANNEL_BRAKE = 4'd2;
    localparam [10:0] WHEEL_DEAD_ZONE = 11'd32, PEDAL_DEAD_ZONE = 11'd104;  // ADC counts, of 2,048

    wire        result_stb;
    wire [3:0]  channel;
    wire [10:0] value;
    max11125 #(.CLK_HZ(CLK_HZ)) adc (
        .clk_sys(clk_sys), .rst_sys(rst_sys),
        .adc_cs_n(adc_cs_n), .adc_sclk(adc_sclk), .adc_mosi(adc_mosi), .adc_miso(adc_miso),
        .result_stb(result_stb), .channel(channel), .value(value)
    );

    // ---- Stage 1: the distance from the neutral position, less the dead zone ----
    wire        is_left   = !value[10];
    wire [10:0] travel    = channel == CHANNEL_WHEEL ? {1'b0, value[9:0] ^ {10{is_left}}} : value;
    wire [10:0] dead_zone = channel == CHANNEL_WHEEL ? WHEEL_DEAD_ZONE : PEDAL_DEAD_ZONE;

    reg        valid_s1;
    reg [10:0] travel_s1;
    always @(posedge clk_sys) begin
        valid_s1 <= result_stb;
        if (result_stb) travel_s1 <= travel > dead_zone ? travel - dead_zone : 11'd0;
    end

    // ---- Stage 2: multiply by 9/8 to compensate for the dead zone, and saturate ----
    /* verilator lint_off UNUSEDSIGNAL */  // the lowest bits are noise
    wire [11:0] scaled = {1'b0, travel_s1} + {4'd0, travel_s1[10:3]};
    /* verilator lint_on UNUSEDSIGNAL */
    wire [7:0] wheel_magnitude = scaled[10] ? 8'd127 : {1'b0, scaled[9:3]};
    wire [7:0] pedal           = scaled[11] ? 8'd255 : scaled[10:3];

    reg  [2:0] is_neutral;  // by channel; frozen once all are set
    wire       connected = &is_neutral;

    reg [7:0] wheel, gas, brake;
    always @(posedge clk_sys)
        if (rst_sys) begin
            is_neutral <= 3'd0;
            wheel      <= 8'd0;
            gas        <= 8'd0;
            brake      <= 8'd0;
        end else if (valid_s1 && channel <= CHANNEL_BRAKE) begin
            if (!connected)                    is_neutral[channel[1:0]] <= travel_s1 == 11'd0;
            else if (channel == CHANNEL_WHEEL) wheel <= is_left ? -wheel_magnitude : wheel_magnitude;
            else if (channel == CHANNEL_GAS)   gas   <= pedal;
            else                               brake <= pedal;
        end

    always @* begin
        controls                  = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_WHEEL] = wheel;
        controls[`CONTROLS_GAS]   = gas;
        controls[`CONTROLS_BRAKE] = brake;
    end
endmodule
