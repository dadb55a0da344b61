// The wall under construction: two halves that grow in opposite directions, 4 pixels per frame, from
// the cell edge nearest to the click. Half 0 grows up or left, and half 1 down or right.
//
//     low_tip_px        origin           high_tip_px
//         |<--- half 0 ---|---- half 1 ---->|            along the lane: one row or one column
//
// A half whose tip is at a solid cell is written to the cell RAM. A half that a ball touches is
// removed. A click on a solid cell, or while a half is growing, is ignored.
`default_nettype none
`include "jezzball.vh"

module jezzball_wall (
    input  wire        clk_sys,
    input  wire        cancel,        // remove both halves
    input  wire        run,
    input  wire        playing,       // otherwise `run` changes nothing
    output wire        done,

    input  wire        click_vertical,
    input  wire        click_horizontal,
    /* verilator lint_off UNUSEDSIGNAL */  // the resolution is half a cell
    input  wire [9:0]  pointer_x,     // field position; left of or above the field it wraps, and is large
    input  wire [9:0]  pointer_y,
    /* verilator lint_on UNUSEDSIGNAL */

    output wire [10:0] cell_address,  // for both reads and writes
    input  wire        cell_solid,    // for the previous clock's address
    output wire        write,         // set the cell to CELL_WALL

    input  wire        ball_valid,    // each position must be valid for at least two clocks
    input  wire [9:0]  ball_x,
    input  wire [9:0]  ball_y,
    input  wire [4:0]  ball_size_px,

    output reg  [1:0]  growing,       // one bit per half
    output reg         vertical,
    output reg  [5:0]  lane,          // the wall's column if vertical, else its row
    output reg  [5:0]  origin,        // along the lane, the first cell of half 1
    output wire [9:0]  low_tip_px,    // along the lane, the outermost pixel of half 0
    output wire [9:0]  high_tip_px,   // along the lane, one pixel past half 1
    output wire        started_stb,
    output wire        broken_stb     // once for each half that a ball breaks
);
    // Lengths are in quarter cells of 4 pixels. GROWTH_PER_FRAME must divide CELL_LENGTH.
    localparam [7:0] CELL_LENGTH = 8'd4, GROWTH_PER_FRAME = 8'd1;

    localparam [2:0] ST_READ_POINTER_CELL = 3'd0,
                     ST_CHECK_CLICK       = 3'd1,
                     ST_READ_NEXT_CELL    = 3'd2,  // these three run for each half
                     ST_GROW              = 3'd3,
                     ST_WRITE_CELLS       = 3'd4,  // one per clock, from the tip back to the origin
                     ST_DONE              = 3'd5;
    reg [2:0] state;
    reg       half;  // the one being processed
    reg [7:0] length_0, length_1;

    wire [9:0] origin_px = {origin, 4'd0};
    assign low_tip_px  = origin_px - {length_0, 2'd0};
    assign high_tip_px = origin_px + {length_1, 2'd0};

    // ---- Starting a wall ----
    wire [5:0] pointer_column      = pointer_x[9:4];
    wire [5:0] pointer_row         = pointer_y[9:4];
    wire [5:0] nearest_column_edge = pointer_column + {5'd0, pointer_x[3]};  // rounds to the nearest
    wire [5:0] nearest_row_edge    = pointer_row + {5'd0, pointer_y[3]};
    // Row 0 and column 0 pass this test, but are solid.
    wire       pointer_in_range    = pointer_column <= `JEZZBALL_COLUMNS && pointer_row <= {1'b0, `JEZZBALL_ROWS};

    assign started_stb = state == ST_CHECK_CLICK && (click_vertical || click_horizontal) &&
                         pointer_in_range && !cell_solid && growing == 2'b00;

    // ---- Growing and completing the current half ----
    wire       writing      = state == ST_WRITE_CELLS;
    wire [7:0] length       = half ? length_1 : length_0;
    wire [7:0] next_length  = writing ? length - CELL_LENGTH : length + GROWTH_PER_FRAME;
    wire       at_cell_edge = length[1:0] == 2'd0;
    wire       complete     = state == ST_GROW && growing[half] && at_cell_edge && cell_solid;

    // A read addresses the cell beyond the tip, and a write the last cell within it.
    wire [5:0] cells_from_origin = writing ? next_length[7:2] : length[7:2];
    wire [5:0] cell_along        = half ? origin + cells_from_origin : origin - 6'd1 - cells_from_origin;

    assign cell_address = state == ST_READ_POINTER_CELL ? {pointer_row[4:0], pointer_column} :
                          vertical                      ? {cell_along[4:0], lane} : {lane[4:0], cell_along};
    assign write = writing && length != 8'd0;
    assign done  = state == ST_DONE;

    // ---- Collision with a ball's bounding box. This runs while jezzball_balls does ----
    wire [9:0] ball_along_start  = vertical ? ball_y : ball_x;
    wire [9:0] ball_across_start = vertical ? ball_x : ball_y;
    wire [9:0] ball_along_end    = ball_along_start + {5'd0, ball_size_px};
    wire [9:0] ball_across_end   = ball_across_start + {5'd0, ball_size_px};
    wire [5:0] ball_along_cell   = ball_along_start[9:4];
    wire [5:0] ball_across_cell  = ball_across_start[9:4];
    wire [9:0] lane_px           = {lane, 4'd0};

    wire ball_in_lane = ball_valid && ball_across_cell <= lane && ball_across_end > lane_px;
    wire half_0_hit   = ball_in_lane && growing[0] && ball_along_cell < origin && ball_along_end > low_tip_px;
    wire half_1_hit   = ball_in_lane && growing[1] && ball_along_start < high_tip_px && ball_along_end > origin_px;
    assign broken_stb = half_0_hit || half_1_hit;

    // ---- The FSM ----
    always @(posedge clk_sys) begin
        if (!run) begin
            half  <= 1'b0;
            state <= ST_READ_POINTER_CELL;
        end else case (state)
            ST_READ_POINTER_CELL: state <= playing ? ST_CHECK_CLICK : ST_DONE;
            ST_CHECK_CLICK: begin
                if (started_stb) begin
                    growing  <= 2'b11;
                    vertical <= click_vertical;
                    lane     <= click_vertical ? pointer_column : pointer_row;
                    origin   <= click_vertical ? nearest_row_edge : nearest_column_edge;
                    length_0 <= 8'd0;
                    length_1 <= 8'd0;
                end
                state <= ST_READ_NEXT_CELL;
            end
            ST_READ_NEXT_CELL: state <= ST_GROW;
            ST_GROW, ST_WRITE_CELLS:
                if (complete) begin
                    growing[half] <= 1'b0;
                    state         <= ST_WRITE_CELLS;
                end else begin
                    // Outside ST_WRITE_CELLS, the length of a half that is not growing has no effect.
                    if (half) length_1 <= next_length;
                    else      length_0 <= next_length;
                    if (!write) begin
                        half  <= 1'b1;
                        state <= half ? ST_DONE : ST_READ_NEXT_CELL;
                    end
                end
            default: ;
        endcase

        // One half per clock, so that each gives its own broken_stb and costs a life.
        if (half_0_hit)      growing[0] <= 1'b0;
        else if (half_1_hit) growing[1] <= 1'b0;
        if (cancel) growing <= 2'b00;
    end
endmodule
