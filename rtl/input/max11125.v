// Converts the inputs AIN0 to AIN2 of a MAX11125 ADC in round-robin order, over SPI at about 1 MHz.
// `result_stb` comes about every 20 us; `channel` and `value` then hold for a microsecond.
`default_nettype none

module max11125 #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire        clk_sys,
    input  wire        rst_sys,
    output reg         adc_cs_n,
    output reg         adc_sclk,
    output reg         adc_mosi,
    input  wire        adc_miso,  // stable for half a period before each rising edge of adc_sclk
    output reg         result_stb,
    output wire [3:0]  channel,   // the ADC's channel tag: a result comes one SPI frame after its request
    output wire [10:0] value      // 2,048 is the supply voltage; the twelfth bit's hold time is too short
);
    localparam [15:0] COMMAND_RESET = 16'h0040, COMMAND_CONVERT = 16'h0804;  // manual mode, with channel tags
    localparam [1:0]  LAST_CHANNEL = 2'd2;
    localparam [1:0]  STARTUP_FRAMES = 2'd2;  // the reset and the first request return no result

    wire half_period_stb;
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(2_000_000)) sclk_divider (.clk(clk_sys), .tick_stb(half_period_stb));

    // An SPI frame is 32 half periods of data, followed by idle time with the clock high.
    localparam [5:0] DESELECT_TIME = 6'd32, SELECT_TIME = 6'd39;
    reg [5:0]  half_period;
    reg [1:0]  frame_count;  // since reset; saturates at STARTUP_FRAMES
    reg [1:0]  requested_channel;
    reg [15:0] shift_register;  // the command shifts out at the top, and the response in at the bottom
    assign channel = shift_register[15:12];
    assign value   = shift_register[11:1];

    always @(posedge clk_sys) begin
        result_stb <= 1'b0;
        if (half_period_stb) begin
            half_period <= half_period + 6'd1;
            if (half_period < DESELECT_TIME) begin
                adc_sclk <= half_period[0];
                if (half_period[0]) shift_register <= {shift_register[14:0], adc_miso};
                else                adc_mosi       <= shift_register[15];
            end else if (half_period == DESELECT_TIME) begin
                adc_cs_n          <= 1'b1;
                result_stb        <= frame_count == STARTUP_FRAMES;
                frame_count       <= frame_count == 2'd0 ? 2'd1 : STARTUP_FRAMES;
                requested_channel <= requested_channel == LAST_CHANNEL ? 2'd0 : requested_channel + 2'd1;
            end else if (half_period == SELECT_TIME) begin
                adc_cs_n       <= 1'b0;
                half_period    <= 6'd0;
                shift_register <= frame_count == 2'd0 ? COMMAND_RESET
                                                      : COMMAND_CONVERT | {7'd0, requested_channel, 7'd0};
            end
        end
        if (rst_sys) begin
            adc_cs_n          <= 1'b1;
            adc_sclk          <= 1'b1;
            adc_mosi          <= 1'b0;
            result_stb        <= 1'b0;
            half_period       <= DESELECT_TIME + 6'd1;
            frame_count       <= 2'd0;
            requested_channel <= LAST_CHANNEL;
        end
    end
endmodule
