// Scans a multiplexed seven-segment display. Each digit is selected for 16 ticks, and blanked for the
// first and the last, so that slow drivers cause no ghosting. The outputs are active high.
`default_nettype none

module seven_segment #(
    parameter DIGITS = 8  // 2, 4 or 8
) (
    input  wire                clk,
    input  wire                tick_stb,
    input  wire [4*DIGITS-1:0] digits,           // BCD; digit 0 is the rightmost
    output reg  [6:0]          segments = 7'd0,  // bit 0 is a, bit 6 is g
    output reg  [DIGITS-1:0]   select = 0        // one-hot
);
    reg [$clog2(DIGITS)-1:0] digit_index = 0;
    reg [3:0]                tick_count = 4'd0;

    function [6:0] decode_digit(input [3:0] digit);
        case (digit)  //             gfedcba
            4'd0:    decode_digit = 7'b0111111;
            4'd1:    decode_digit = 7'b0000110;
            4'd2:    decode_digit = 7'b1011011;
            4'd3:    decode_digit = 7'b1001111;
            4'd4:    decode_digit = 7'b1100110;
            4'd5:    decode_digit = 7'b1101101;
            4'd6:    decode_digit = 7'b1111101;
            4'd7:    decode_digit = 7'b0000111;
            4'd8:    decode_digit = 7'b1111111;
            4'd9:    decode_digit = 7'b1101111;
            default: decode_digit = 7'b1000000;
        endcase
    endfunction

    always @(posedge clk)
        if (tick_stb) begin
            {digit_index, tick_count} <= {digit_index, tick_count} + 1'b1;  // one carry chain
            select <= {{DIGITS - 1{1'b0}}, 1'b1} << digit_index;
            if (tick_count == 4'd1)  segments <= decode_digit(digits[4*digit_index+:4]);
            if (tick_count == 4'd15) segments <= 7'd0;
        end
endmodule
