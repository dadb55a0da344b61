// Holds one broken brick until bricks_entities spawns its burst in the next step, and chooses the gift
// in it. If several bricks break in one step, the first crate is kept, or else the last brick.
`default_nettype none
`include "bricks.vh"

module bricks_burst_request (
    input  wire       clk_sys,
    input  wire       clear,

    input  wire       burst_stb,     // a brick has broken
    input  wire [7:0] burst_cell,
    input  wire       burst_is_crate,
    input  wire [2:0] random_gift,
    input  wire [3:0] random_drop,

    output reg        pending,
    output reg  [7:0] pending_cell,
    output wire [2:0] pending_gift   // a GIFT_ value, or GIFT_NONE
);
    localparam [4:0] GIFT_DROPS_PER_16_BRICKS = 5'd1;  // for bricks other than crates

    // Each row has a probability of 1/8.
    reg [2:0] chosen_gift;
    always @*
        case (random_gift)
            3'd0: chosen_gift = `GIFT_WIDE;
            3'd1: chosen_gift = `GIFT_WIDE;
            3'd2: chosen_gift = `GIFT_MULTIBALL;
            3'd3: chosen_gift = `GIFT_MULTIBALL;
            3'd4: chosen_gift = `GIFT_SLOW;
            3'd5: chosen_gift = `GIFT_FIRE;
            3'd6: chosen_gift = `GIFT_FIRE;
            3'd7: chosen_gift = `GIFT_LIFE;
        endcase

    reg  pending_is_crate;
    wire drops_gift = pending_is_crate || {1'b0, random_drop} < GIFT_DROPS_PER_16_BRICKS;
    assign pending_gift = drops_gift ? chosen_gift : `GIFT_NONE;

    always @(posedge clk_sys)
        if (burst_stb && !pending_is_crate) begin
            pending          <= 1'b1;
            pending_cell     <= burst_cell;
            pending_is_crate <= burst_is_crate;
        end else if (clear) begin
            pending          <= 1'b0;
            pending_is_crate <= 1'b0;
        end
endmodule
