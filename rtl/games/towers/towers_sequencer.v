// Orders the work of a step: the shop; then, in play, one tick (two at double speed); then drawing.
// Each stage starts on its `_start_stb`, and ends with its `_done`.
`default_nettype none

module towers_sequencer (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       step,
    input  wire       update_stb,  // one clock after `step`
    output wire       idle,
    input  wire       playing, clear_tables, double_speed,

    output reg        shop_start_stb, tick_start_stb, draw_start_stb,
    input  wire       shop_done, tick_done, draw_done,
    output reg  [3:0] tick_count   // since the game began; wraps
);
    reg busy;
    reg first_tick_done;  // in this step

    wire stage_done  = shop_done || tick_done;
    wire second_tick = double_speed && !first_tick_done;
    wire tick_due    = playing && !clear_tables && (shop_done || second_tick);

    assign idle = !busy;

    always @(posedge clk_sys) begin
        shop_start_stb <= update_stb;
        tick_start_stb <= stage_done && tick_due;
        draw_start_stb <= stage_done && !tick_due;

        if (step)           busy <= 1'b1;
        else if (draw_done) busy <= 1'b0;

        if (step)           first_tick_done <= 1'b0;
        else if (tick_done) first_tick_done <= 1'b1;

        if (clear_tables)   tick_count <= 4'd0;
        else if (tick_done) tick_count <= tick_count + 4'd1;

        if (rst_sys) begin
            busy           <= 1'b0;
            shop_start_stb <= 1'b0;
            tick_start_stb <= 1'b0;
            draw_start_stb <= 1'b0;
        end
    end
endmodule
