// Converts the dashboard's three values to BCD by counting. A binary counter and a BCD counter run
// in step from 0 to 127, and each output latches the BCD count when the binary count reaches its
// input. Hold the inputs for the latency: 129 clocks from start_stb.
`default_nettype none

module road_binary_to_bcd (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    input  wire [6:0]  speed_kmh, progress_percent,
    input  wire [10:0] steering_angle,  // 1/8,192 turn
    output reg  [11:0] speed_bcd, progress_bcd,
    output reg  [7:0]  steering_bcd     // degrees, rounded
);
    localparam [7:0]  COUNT_DONE = 8'd128;
    localparam [13:0] ONE_DEGREE = 14'd182;  // 1/65,536 turn

    reg  [7:0]  count;
    wire        counting = !count[7];  // count < COUNT_DONE
    /* verilator lint_off UNUSEDSIGNAL */  // 127 needs 9 bits
    wire [15:0] counter_digits;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [11:0] count_bcd = {3'd0, counter_digits[8:0]};
    bcd_counter decimal_counter (.clk(clk_sys), .clear(start_stb), .count_stb(counting), .digits(counter_digits));

    // The angle in degrees is the first count for which count + 1/2 degrees reaches steering_angle.
    reg [13:0] threshold;  // count + 1/2 degrees, in 1/65,536 turn: 3 bits finer than steering_angle
    reg        degrees_found;

    always @(posedge clk_sys)
        if (rst_sys) begin
            count <= COUNT_DONE;
        end else if (start_stb) begin
            count         <= 8'd0;
            threshold     <= ONE_DEGREE / 14'd2;
            degrees_found <= 1'b0;
        end else if (counting) begin
            count     <= count + 8'd1;
            threshold <= threshold + ONE_DEGREE;
            if (threshold[13:3] >= steering_angle) degrees_found <= 1'b1;

            if (count[6:0] == speed_kmh)        speed_bcd    <= count_bcd;
            if (count[6:0] == progress_percent) progress_bcd <= count_bcd;
            if (!degrees_found)                 steering_bcd <= count_bcd[7:0];
        end
endmodule
