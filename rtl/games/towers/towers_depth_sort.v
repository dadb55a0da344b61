// Selects the monsters one by one in order of y, so that lower ones are drawn in front.
//
// It is a bucket sort, with a linked list for every four lines. One pass over the monster table
// pushes each monster onto its bucket's list; a pass over the buckets then outputs and empties them.
`default_nettype none
`include "towers.vh"

module towers_depth_sort (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       clear_tables,  // discards the lists, which are undefined after a reset
    input  wire       start_stb,
    output wire       output_valid,  // the table's current row is the next in order, until output_ack
    input  wire       output_ack,
    output wire       done,

    // towers_monster_table
    output wire       select_monster, next_monster,
    output wire [5:0] select_index,
    input  wire [5:0] monster_index,
    input  wire       monster_is_last,
    input  wire [1:0] monster_state,
    input  wire [6:0] monster_y_div4  // its bucket
);
    localparam [6:0] LAST_BUCKET = 7'd127;

    localparam [2:0] ST_IDLE            = 3'd0,
                     ST_PUSH_READ_HEAD  = 3'd1,  // link = head[monster_y_div4]
                     ST_PUSH_WRITE_NEXT = 3'd2,  // next[monster_index] = link
                     ST_PUSH_WRITE_HEAD = 3'd3,  // head[monster_y_div4] = monster_index
                     ST_READ_HEAD       = 3'd4,  // link = head[bucket]
                     ST_FOLLOW_LINK     = 3'd5,  // head[bucket] = null; select the monster at link
                     ST_OUTPUT          = 3'd6;  // link = next[monster_index]
    reg [2:0] state;
    reg [6:0] bucket;

    // One RAM holds both arrays. A link is {valid, monster index}.
    localparam [7:0] HEAD_BASE = 8'd0, NEXT_BASE = 8'd128;
    localparam [6:0] NULL_LINK = 7'd0;
    (* no_rw_check *)  // it never reads and writes in the same clock
    reg [6:0] links[0:255];
    reg [6:0] link;

    wire       link_valid = link[6] && !clear_tables;
    wire [5:0] link_index = link[5:0];

    reg [7:0] link_address;
    always @*
        case (state)
            ST_PUSH_READ_HEAD, ST_PUSH_WRITE_HEAD: link_address = HEAD_BASE | {1'b0, monster_y_div4};
            ST_PUSH_WRITE_NEXT, ST_OUTPUT:         link_address = NEXT_BASE | {2'd0, monster_index};
            default:                               link_address = HEAD_BASE | {1'b0, bucket};
        endcase

    wire write_enable = state == ST_PUSH_WRITE_NEXT || state == ST_PUSH_WRITE_HEAD || state == ST_FOLLOW_LINK;
    wire [6:0] write_data = state == ST_PUSH_WRITE_NEXT ? link :
                            state == ST_PUSH_WRITE_HEAD ? {1'b1, monster_index} : NULL_LINK;

    always @(posedge clk_sys)
        if (write_enable)          links[link_address] <= write_data;
        else if (state != ST_IDLE) link <= links[link_address];

    assign select_monster = start_stb || (state == ST_FOLLOW_LINK && link_valid);
    assign select_index   = state == ST_FOLLOW_LINK ? link_index : 6'd0;
    assign next_monster   = state == ST_PUSH_WRITE_HEAD ||
                            (state == ST_PUSH_READ_HEAD && monster_state == `MONSTER_FREE);
    assign output_valid   = state == ST_OUTPUT;
    assign done           = state == ST_FOLLOW_LINK && !link_valid && bucket == LAST_BUCKET;

    always @(posedge clk_sys) begin
        if (next_monster) state <= monster_is_last ? ST_READ_HEAD : ST_PUSH_READ_HEAD;
        else case (state)
            ST_IDLE: if (start_stb) begin
                bucket <= 7'd0;
                state  <= ST_PUSH_READ_HEAD;
            end
            ST_PUSH_READ_HEAD:  state <= ST_PUSH_WRITE_NEXT;
            ST_PUSH_WRITE_NEXT: state <= ST_PUSH_WRITE_HEAD;
            ST_READ_HEAD:       state <= ST_FOLLOW_LINK;
            ST_FOLLOW_LINK:
                if (link_valid) state <= ST_OUTPUT;
                else begin
                    bucket <= bucket + 7'd1;
                    state  <= done ? ST_IDLE : ST_READ_HEAD;
                end
            ST_OUTPUT: if (output_ack) state <= ST_FOLLOW_LINK;
            default: ;  // ST_PUSH_WRITE_HEAD always raises next_monster
        endcase

        if (rst_sys) state <= ST_IDLE;
    end
endmodule
