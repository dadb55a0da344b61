// Chooses every metasprite of a frame and its position, from back to front, for towers_sprite_writer.
// With all tables full and a tower's menu open, they total 255 sprites.
//
// Its loops over the two tables also clear them while `clear_tables` is high.
`default_nettype none
`include "towers.vh"
`include "towers_rom.vh"

module towers_scene (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output wire        done,
    output wire [13:0] rom_address,
    input  wire [15:0] rom_data,

    input  wire        selecting_map, playing, lost, game_over, double_speed, muted,
    input  wire [1:0]  map,
    input  wire [3:0]  wave,
    input  wire [9:0]  pointer_x, pointer_y,

    input  wire [1:0]  menu,
    input  wire [4:0]  selected_column,
    input  wire [3:0]  selected_row,
    input  wire [3:0]  selected_type,
    input  wire        money_busy,
    input  wire        affordable,  // the BCD price in rom_data

    // towers_entity_table
    output wire        select_first_tower, select_first_shot, next_entity,
    input  wire        entity_is_last, entity_valid,
    input  wire [3:0]  entity_type,
    input  wire [9:0]  entity_x,
    input  wire [8:0]  entity_y,
    input  wire [4:0]  tower_heading,
    input  wire        shot_is_blast,
    input  wire [1:0]  blast_frames_left,

    // towers_depth_sort, and the row of towers_monster_table that it selects
    output wire        sort_start_stb, sort_output_ack,
    input  wire        sort_output_valid, sort_done,
    input  wire [1:0]  monster_state,
    input  wire [1:0]  monster_kind,
    input  wire        monster_glued,
    input  wire [2:0]  monster_explosion_timer,
    input  wire [15:0] monster_health,
    input  wire [1:0]  monster_walk_frame,
    input  wire [9:0]  monster_x,
    input  wire [8:0]  monster_y,
    input  wire        monster_faces_left,

    // towers_sprite_writer
    input  wire        writer_ready, writer_done,
    output reg         writer_request,
    output wire [9:0]  x, y,
    output wire        screen_relative  // x and y are screen pixels, not world pixels
);
`include "tables.vh"
    localparam [1:0] LAST_FAMILY = 2'd3;

    localparam [3:0] ST_IDLE              = 4'd0,
                     ST_DRAW_SCENERY      = 4'd1,
                     ST_DRAW_TURRET       = 4'd2,   // loops over the towers
                     ST_DRAW_MONSTER      = 4'd3,   // these three loop over the monsters
                     ST_REQUEST_BAR_SCALE = 4'd4,
                     ST_DRAW_HEALTH_BAR   = 4'd5,
                     ST_DRAW_SHOT         = 4'd6,   // loops over the shots
                     ST_DRAW_TOOLBAR      = 4'd7,   // or the map selection screen
                     ST_DRAW_SELECTION    = 4'd8,
                     ST_REQUEST_PRICE     = 4'd9,   // these two loop over the menu's buy buttons
                     ST_DRAW_OFFER        = 4'd10,
                     ST_DRAW_POINTER      = 4'd11;
    reg [3:0] state;
    reg [1:0] menu_family;  // the build menu's button that is being drawn
    reg [6:0] step_count;   // wraps

    wire [1:0] scenery_frame = step_count[6:5];            // advances every 32 steps
    wire       shot_frame    = entity_x[4] ^ entity_y[4];  // toggles every 16 pixels
    wire       has_bar       = monster_state == `MONSTER_WALKING;
    wire       exploding     = monster_state == `MONSTER_EXPLODING;

    // health / initial health, with 20 fraction bits: rom_data is the bar scale.
    /* verilator lint_off UNUSEDSIGNAL */  // a bar has only 16 lengths
    wire [31:0] health_fraction = monster_health * rom_data;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [3:0]  bar_length = health_fraction[19:16];

    wire       menu_has_offers = menu == `MENU_BUILD || menu == `MENU_TOWER;
    wire [1:0] offered_family  = menu == `MENU_BUILD ? menu_family : selected_type[`TYPE_FAMILY];
    wire [1:0] offered_level   = selected_type[`TYPE_LEVEL] + 2'd1;  // 3 wraps to 0: no upgrade
    wire [3:0] offered_type    = {offered_family, offered_level};

    // ---- Whether the state draws ----
    always @*
        case (state)
            ST_DRAW_SCENERY, ST_DRAW_HEALTH_BAR, ST_DRAW_TOOLBAR, ST_DRAW_OFFER, ST_DRAW_POINTER:
                                          writer_request = 1'b1;
            ST_DRAW_TURRET, ST_DRAW_SHOT: writer_request = entity_valid;
            ST_DRAW_MONSTER:              writer_request = sort_output_valid;
            ST_DRAW_SELECTION:            writer_request = menu != `MENU_NONE;
            default:                      writer_request = 1'b0;
        endcase

    // ---- The metasprite or, in the two request states, the operand of the next state ----
    reg [13:0] address;
    always @*
        case (state)
            ST_DRAW_SCENERY: address = `SCENERY_METASPRITE(map, lost, scenery_frame);
            ST_DRAW_TURRET:  address = `TURRET_METASPRITE(entity_type, tower_heading);
            ST_DRAW_MONSTER:
                if (exploding) address = `EXPLOSION_METASPRITE(monster_explosion_timer);
                else address = `MONSTER_METASPRITE(monster_kind, monster_glued, monster_faces_left, monster_walk_frame);
            ST_REQUEST_BAR_SCALE: address = `BAR_SCALE_ADDRESS(map, wave, monster_kind);
            ST_DRAW_HEALTH_BAR:   address = `HEALTH_BAR_METASPRITE(monster_kind, bar_length);
            ST_DRAW_SHOT:
                if (shot_is_blast) address = `BLAST_METASPRITE(entity_type, blast_frames_left);
                else               address = `SHOT_METASPRITE(entity_type, shot_frame);
            ST_DRAW_TOOLBAR:
                if (selecting_map) address = `TITLE_METASPRITE(map);
                else               address = `TOOLBAR_METASPRITE(game_over, muted, double_speed, playing);
            ST_DRAW_SELECTION:
                if (menu_has_offers) address = `SELECTION_METASPRITE(selected_type);
                else                 address = `FORBIDDEN_METASPRITE;
            ST_REQUEST_PRICE: address = `PRICE_BCD_ADDRESS(offered_type);
            ST_DRAW_OFFER:    address = `OFFER_METASPRITE(affordable, offered_type);
            ST_DRAW_POINTER:  address = `POINTER_METASPRITE;
            default:          address = 14'd0;
        endcase
    assign rom_address = writer_ready ? address : 14'd0;  // a busy writer owns the ROM

    // ---- The position. In the other states it is 0, 0, and the sprites' offsets are world positions. ----
    wire at_entity    = state == ST_DRAW_TURRET || state == ST_DRAW_SHOT;
    wire at_monster   = state == ST_DRAW_MONSTER || state == ST_DRAW_HEALTH_BAR;
    wire at_selection = state == ST_DRAW_SELECTION || state == ST_DRAW_OFFER;
    wire at_pointer   = state == ST_DRAW_POINTER;

    assign x = at_entity    ? entity_x :
               at_monster   ? monster_x :
               at_selection ? {selected_column, 5'd0} :
               at_pointer   ? pointer_x : 10'd0;
    assign y = at_entity    ? {1'b0, entity_y} :
               at_monster   ? {1'b0, monster_y} :
               at_selection ? {1'b0, selected_row, 5'd0} :
               at_pointer   ? pointer_y : 10'd0;
    assign screen_relative = at_pointer;

    // ---- The order ----
    wire advance = writer_done || !writer_request;

    assign select_first_tower = state == ST_DRAW_SCENERY;
    assign select_first_shot  = sort_done;
    assign next_entity        = advance && (state == ST_DRAW_TURRET || state == ST_DRAW_SHOT);
    assign sort_start_stb     = advance && state == ST_DRAW_TURRET && entity_is_last;
    assign sort_output_ack    = writer_done && (state == ST_DRAW_HEALTH_BAR || (state == ST_DRAW_MONSTER && !has_bar));
    assign done               = writer_done && state == ST_DRAW_POINTER;

    always @(posedge clk_sys) begin
        if (advance)
            case (state)
                ST_IDLE: if (start_stb) begin
                    menu_family <= 2'd0;
                    step_count  <= step_count + 7'd1;
                    state       <= ST_DRAW_SCENERY;
                end
                ST_DRAW_SCENERY: state <= ST_DRAW_TURRET;
                ST_DRAW_TURRET:  if (entity_is_last) state <= ST_DRAW_MONSTER;
                ST_DRAW_MONSTER:
                    if (sort_done)                         state <= ST_DRAW_SHOT;
                    else if (sort_output_valid && has_bar) state <= ST_REQUEST_BAR_SCALE;
                ST_REQUEST_BAR_SCALE: state <= ST_DRAW_HEALTH_BAR;
                ST_DRAW_HEALTH_BAR:   state <= ST_DRAW_MONSTER;
                ST_DRAW_SHOT:         if (entity_is_last) state <= ST_DRAW_TOOLBAR;
                ST_DRAW_TOOLBAR:      state <= ST_DRAW_SELECTION;
                ST_DRAW_SELECTION:    state <= ST_REQUEST_PRICE;
                // Every step waits here, so the money is final for `affordable` and before `idle`.
                ST_REQUEST_PRICE: if (!money_busy) state <= menu_has_offers ? ST_DRAW_OFFER : ST_DRAW_POINTER;
                ST_DRAW_OFFER: begin
                    menu_family <= menu_family + 2'd1;
                    state       <= menu == `MENU_BUILD && menu_family != LAST_FAMILY ? ST_REQUEST_PRICE
                                                                                     : ST_DRAW_POINTER;
                end
                ST_DRAW_POINTER: state <= ST_IDLE;
                default:         state <= ST_IDLE;
            endcase

        if (rst_sys) begin
            state      <= ST_IDLE;
            step_count <= 7'd0;
        end
    end
endmodule
