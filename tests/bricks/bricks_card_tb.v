// Runs bricks_rules through the ROM's levels, and then through two levels from a model of the SD card.
// Both are block.hex, which has BRICK_COUNT breakable bricks. With READ_FAILS, the second transfer
// stops early and reports a failure.
`default_nettype none
`include "game.vh"

module bricks_card_tb #(
    parameter ROM_LEVEL_COUNT = 12,
    parameter BRICK_COUNT     = 1,
    parameter READ_FAILS      = 0
);
    localparam TIMEOUT_CLOCKS = 100_000, BLOCK_BYTES = 512, BYTES_BEFORE_FAILURE = 100;
    localparam MAX_BRICK_VALUE = 11;  // a greater byte must load as an empty cell

    reg clk = 1'b0;
    always #1 clk = !clk;

    reg         rst = 1'b1, step = 1'b0, serve_pressed = 1'b0, skip_pressed = 1'b0;
    reg         card_write = 1'b0, card_done = 1'b0, card_failed = 1'b0, saved_high_stb = 1'b0;
    reg  [8:0]  card_address;
    reg  [7:0]  block[0:BLOCK_BYTES-1];
    wire        idle, card_fetch, bricks_visible, grid_write_stb;
    wire [2:0]  phase;
    wire [3:0]  grid_write_brick;
    wire [7:0]  level, card_level, grid_write_cell;
    wire [15:0] high_score;

    bricks_rules rules (
        .clk_sys(clk), .rst_sys(rst), .step(step), .idle(idle), .wide(1'b0),
        .left(1'b0), .right(1'b0), .tilt(8'd0), .pointer_x(10'd320),
        .serve_button(1'b0), .serve_pressed(serve_pressed), .start_pressed(1'b0), .restart(1'b0),
        .skip_pressed(skip_pressed), .difficulty(3'd2), .developer(1'b1),
        .card_levels(8'd2), .card_fetch(card_fetch), .card_level(card_level), .card_write(card_write),
        .card_address(card_address), .card_data(block[card_address]),
        .card_done(card_done), .card_failed(card_failed),
        .saved_high_stb(saved_high_stb), .saved_high(16'h1234),
        .phase(phase), .high_score(high_score), .level(level), .bricks_visible(bricks_visible),
        .grid_write_stb(grid_write_stb), .grid_write_cell(grid_write_cell),
        .grid_write_brick(grid_write_brick)
    );

    task assert_true(input condition, input [8*56-1:0] description);
        if (condition !== 1'b1) $display("FAIL at level %0d: expected %0s", level, description);
    endtask

    task run_frame;
        begin
            @(negedge clk) step = 1'b1;
            @(negedge clk) step = 1'b0;
            @(negedge clk) while (!idle) @(negedge clk);
            repeat (20) @(negedge clk);
        end
    endtask

    task skip_level;
        begin
            skip_pressed = 1'b1;
            run_frame;
            skip_pressed = 1'b0;
            // Shortens the delay before the next level, to save simulation time.
            rules.game_fsm.level_clear_timer = rules.game_fsm.LEVEL_CLEAR_FRAMES - 7'd1;
            repeat (2) run_frame;
        end
    endtask

    // ---- The card model, which is not synchronized to steps ----
    integer fetch_count = 0, byte_count, i;
    reg     transfer_active = 1'b0;
    always @(posedge clk)
        if (card_fetch && !rst) begin
            assert_true(card_level == fetch_count, "card levels to be requested in order");
            fetch_count = fetch_count + 1;
            byte_count  = READ_FAILS && fetch_count == 2 ? BYTES_BEFORE_FAILURE : BLOCK_BYTES;
            repeat (200) @(negedge clk);
            transfer_active = 1'b1;
            for (i = 0; i < byte_count; i = i + 1) begin
                @(negedge clk) card_write = 1'b1;
                card_address = i[8:0];
                @(negedge clk) card_write = 1'b0;
            end
            @(negedge clk) card_done = byte_count == BLOCK_BYTES;
            card_failed = !card_done;
            @(negedge clk) card_done = 1'b0;
            card_failed     = 1'b0;
            transfer_active = 1'b0;
        end

    reg [3:0] grid_copy[0:255];  // as a renderer would keep it
    always @(posedge clk) begin
        if (grid_write_stb) grid_copy[grid_write_cell] <= grid_write_brick;
        if (card_write) assert_true(!bricks_visible, "hidden bricks during a transfer");
    end

    task wait_for_transfer;
        begin
            while (!transfer_active) run_frame;
            while (transfer_active) run_frame;
            run_frame;
        end
    endtask

    integer   cell_index;
    reg [7:0] expected_brick;
    initial begin
        $readmemh("block.hex", block);
        repeat (4) @(negedge clk);
        rst            = 1'b0;
        saved_high_stb = 1'b1;
        @(negedge clk) saved_high_stb = 1'b0;
        serve_pressed = 1'b1;
        run_frame;
        assert_true(high_score == 16'h1234, "high_score to equal saved_high");

        repeat (ROM_LEVEL_COUNT) skip_level;
        wait_for_transfer;
        assert_true(phase == `PHASE_PLAY && level == ROM_LEVEL_COUNT + 1 && bricks_visible,
                    "the first card level to be in play");
        assert_true(rules.bricks_left == BRICK_COUNT, "bricks_left to equal BRICK_COUNT");
        for (cell_index = 0; cell_index < 256; cell_index = cell_index + 1) begin
            expected_brick = block[cell_index] > MAX_BRICK_VALUE ? 8'd0 : block[cell_index];
            assert_true(grid_copy[cell_index] == expected_brick, "the grid to equal block.hex");
        end

        skip_level;
        wait_for_transfer;
        assert_true(phase == (READ_FAILS ? `PHASE_WON : `PHASE_PLAY) && bricks_visible == !READ_FAILS,
                    "play after a complete transfer, else a win");
        if (!READ_FAILS) skip_level;
        assert_true(phase == `PHASE_WON && fetch_count == 2, "a win after the last level");
        $display("PASS");
        $finish;
    end

    initial begin
        repeat (TIMEOUT_CLOCKS) @(posedge clk);
        $display("FAIL: timeout after %0d clocks, at level %0d", TIMEOUT_CLOCKS, level);
        $finish;
    end
endmodule
