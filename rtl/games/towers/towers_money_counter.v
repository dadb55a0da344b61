// The player's money: a four-digit BCD up/down counter. It adds or subtracts a binary amount by
// counting one coin per clock, so that a bounty can increment the score at the same time.
//
// Start a transfer only while `busy` is low, and never spend more than `money`. The counter cannot
// overflow, because towerrom rejects a map on which the player could have more than 9999 coins.
`default_nettype none

module towers_money_counter (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        clear_stb,
    input  wire [9:0]  amount,       // binary; read with one of the next three
    input  wire        spend_stb,    // subtracts it
    input  wire        deposit_stb,  // adds it
    input  wire        bounty_stb,   // adds it, with a point_stb for each coin
    output wire        busy,
    output wire        point_stb,
    output reg  [15:0] money         // BCD
);
    reg [9:0] coins_left;
    reg       count_down, is_bounty;

    assign busy      = coins_left != 10'd0;
    assign point_stb = busy && is_bounty;

    // A digit counts when all lower digits wrap.
    wire [3:0] wrap_from = count_down ? 4'd0 : 4'd9;
    wire [3:0] wrap_to   = count_down ? 4'd9 : 4'd0;
    wire [3:0] increment = count_down ? -4'd1 : 4'd1;
    wire [3:0] digit_wraps  = {money[15:12] == wrap_from, money[11:8] == wrap_from,
                               money[7:4] == wrap_from, money[3:0] == wrap_from};
    wire [3:0] digit_counts = {&digit_wraps[2:0], &digit_wraps[1:0], digit_wraps[0], 1'b1};

    integer digit;
    always @(posedge clk_sys) begin
        if (spend_stb || deposit_stb || bounty_stb) begin
            coins_left <= amount;
            count_down <= spend_stb;
            is_bounty  <= bounty_stb;
        end else if (busy) begin
            coins_left <= coins_left - 10'd1;
            for (digit = 0; digit < 4; digit = digit + 1)
                if (digit_counts[digit])
                    money[4*digit+:4] <= digit_wraps[digit] ? wrap_to : money[4*digit+:4] + increment;
        end

        if (rst_sys || clear_stb) begin
            money      <= 16'd0;
            coins_left <= 10'd0;
        end
    end
endmodule
