// The entities: gnomes, pots, bursts and gifts. Their records are in a RAM of twelve slots. In each
// step this FSM passes every record through the one bricks_entity_update, in four clocks per slot.
//
//   slots 0, 2   the two gnomes
//   slots 1, 3   the pot of the gnome in the slot before
//   slots 4-11   bursts of broken bricks, and the gifts that they turn into
//
// The inputs must be stable from `start_stb` to `done_stb`.
`default_nettype none

module bricks_entities (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       start_stb,
    output wire       done_stb,
    input  wire       paused,      // entities are drawn, but not updated
    input  wire       remove_all,
    input  wire       first_gnome_enabled, second_gnome_enabled,

    // See bricks_burst_request.
    input  wire       burst_stb,
    input  wire [7:0] burst_cell,
    input  wire       burst_is_crate,
    input  wire [2:0] random_gift,
    input  wire [3:0] random_drop,

    // See bricks_entity_update.
    input  wire       playing,
    input  wire       throw_enabled,
    input  wire [7:0] random_gnome_cell,
    input  wire [8:0] paddle_x,
    input  wire [5:0] paddle_half_width_px,
    output wire [7:0] read_cell,
    input  wire [3:0] brick,
    output wire       gnome_appeared_stb, gnome_fell_stb, gnome_bounced_stb,
    output wire [2:0] gnome_bounce_count,
    output wire       pot_thrown_stb, pot_hit_stb, gift_caught_stb,
    output wire [2:0] caught_gift,

    // Draw commands: see bricks_rules.
    output wire       draw_stb,
    output wire [3:0] draw_image,
    output wire       draw_pose,
    output wire [8:0] draw_x, draw_y
);
    // The LED panel draws at most 15 sprites: these twelve slots and three balls.
    localparam [3:0] FIRST_GNOME_SLOT = 4'd0, SECOND_GNOME_SLOT = 4'd2;
    localparam [3:0] FIRST_BURST_SLOT = 4'd4, LAST_SLOT = 4'd11;

    // ---- The FSM ----
    localparam [2:0] ST_IDLE      = 3'd0,
                     ST_LOAD      = 3'd1,  // the slot's record enters bricks_entity_update
                     ST_READ_GRID = 3'd2,  // waits for the cell below the entity
                     ST_UPDATE    = 3'd3,
                     ST_STORE     = 3'd4;  // writes the record back, and draws the entity
    reg [2:0] state;
    reg [3:0] slot;
    reg       pot_pending;  // the gnome in the previous slot has thrown a pot

    wire [3:0] next_slot  = start_stb ? 4'd0 : slot + 4'd1;
    wire       update_stb = state == ST_UPDATE && !paused && !remove_all;
    assign done_stb = state == ST_STORE && slot == LAST_SLOT;

    always @(posedge clk_sys) begin
        case (state)
            ST_IDLE:
                if (start_stb) begin
                    slot        <= next_slot;
                    pot_pending <= 1'b0;
                    state       <= ST_LOAD;
                end
            ST_LOAD:      state <= ST_READ_GRID;
            ST_READ_GRID: state <= ST_UPDATE;
            ST_UPDATE: begin
                pot_pending <= pot_thrown_stb;
                state       <= ST_STORE;
            end
            default: begin  // ST_STORE
                slot  <= next_slot;
                state <= done_stb ? ST_IDLE : ST_LOAD;
            end
        endcase
        if (rst_sys) state <= ST_IDLE;
    end

    // ---- The RAM ----
    (* no_rw_check *)  // a slot is read while the previous one is written
    reg  [31:0] records[0:15];
    reg  [31:0] stored_record;
    wire [31:0] updated_record;
    always @(posedge clk_sys) begin
        if (state == ST_STORE)              records[slot] <= updated_record;
        if (state == ST_STORE || start_stb) stored_record <= records[next_slot];
    end

    // ---- What a free slot becomes ----
    wire       slot_is_free, burst_pending;
    wire [7:0] pending_cell;
    wire [2:0] pending_gift;

    wire spawn_gnome = (slot == FIRST_GNOME_SLOT && first_gnome_enabled) ||
                       (slot == SECOND_GNOME_SLOT && second_gnome_enabled);
    wire spawn_burst = slot >= FIRST_BURST_SLOT && burst_pending;

    // The request ends in the first free slot. If there is none, it is dropped.
    wire burst_spawned_stb = update_stb && slot_is_free && spawn_burst;
    bricks_burst_request burst_request (
        .clk_sys(clk_sys), .clear(burst_spawned_stb || (done_stb && !paused) || rst_sys),
        .burst_stb(burst_stb), .burst_cell(burst_cell), .burst_is_crate(burst_is_crate),
        .random_gift(random_gift), .random_drop(random_drop),
        .pending(burst_pending), .pending_cell(pending_cell), .pending_gift(pending_gift)
    );

    // ---- The current entity ----
    wire visible;
    assign draw_stb = state == ST_STORE && visible;

    bricks_entity_update entity (
        .clk_sys(clk_sys), .stored_record(stored_record), .record(updated_record),
        .load_stb(state == ST_LOAD && !pot_pending), .spawn_pot_stb(state == ST_LOAD && pot_pending),
        .update_stb(update_stb), .remove_stb(state == ST_UPDATE && remove_all),
        .is_free(slot_is_free), .spawn_gnome(spawn_gnome),
        .spawn_burst(spawn_burst), .burst_cell(pending_cell), .burst_gift(pending_gift),
        .playing(playing), .throw_enabled(throw_enabled), .random_gnome_cell(random_gnome_cell),
        .paddle_x(paddle_x), .paddle_half_width_px(paddle_half_width_px),
        .read_cell(read_cell), .brick(brick),
        .gnome_appeared_stb(gnome_appeared_stb), .gnome_fell_stb(gnome_fell_stb),
        .gnome_bounced_stb(gnome_bounced_stb), .bounce_count(gnome_bounce_count),
        .pot_thrown_stb(pot_thrown_stb), .pot_hit_stb(pot_hit_stb),
        .gift_caught_stb(gift_caught_stb), .gift(caught_gift),
        .visible(visible), .image(draw_image), .pose(draw_pose), .x(draw_x), .y(draw_y)
    );
endmodule
