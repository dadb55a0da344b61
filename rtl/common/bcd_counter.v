// A four-digit BCD counter that saturates at 9999. `clear` has priority over count_stb.
`default_nettype none

module bcd_counter (
    input  wire        clk,
    input  wire        clear,
    input  wire        count_stb,
    output reg  [15:0] digits
);
    // Of the ten digits, only 9 has both its top and bottom bits set.
    wire [3:0] is_nine = {digits[15], digits[11], digits[7], digits[3]} &
                         {digits[12], digits[8], digits[4], digits[0]};
    wire [3:0] carry_in = {&is_nine[2:0], &is_nine[1:0], is_nine[0], 1'b1};

    integer digit_index;
    always @(posedge clk)
        if (clear) digits <= 16'h0000;
        else if (count_stb && !(&is_nine))
            for (digit_index = 0; digit_index < 4; digit_index = digit_index + 1)
                if (carry_in[digit_index])
                    digits[4*digit_index+:4] <= is_nine[digit_index] ? 4'd0 : digits[4*digit_index+:4] + 4'd1;

`ifdef FORMAL
    reg [13:0] f_count;  // the same count in binary
    always @(posedge clk)
        if (clear)                                f_count <= 14'd0;
        else if (count_stb && f_count < 14'd9999) f_count <= f_count + 14'd1;

    initial assume (clear);
    always @* if (!clear) begin
        assert (digits[15:12] <= 9 && digits[11:8] <= 9 && digits[7:4] <= 9 && digits[3:0] <= 9);
        assert (f_count == digits[15:12] * 14'd1000 + digits[11:8] * 14'd100 +
                           digits[7:4] * 14'd10 + digits[3:0]);
    end
`endif
endmodule
