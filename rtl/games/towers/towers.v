// Towers, a tower defense game: the top level. README.md has the rules and the reading order.
//
// The FSMs run one after another, and share the ROM and the two tables in towers_battle. An idle
// FSM drives 0 on its ROM address and its table commands, so these are ORed with no arbiter.
`default_nettype none
`include "game.vh"
`include "towers.vh"

module towers (
`include "game_ports.vh"
);
    // ---- The lookup tables: see towers_rom.vh ----
`include "tables.vh"
    wire [13:0] shop_rom_address, battle_rom_address, tilemap_rom_address, scene_rom_address, writer_rom_address;
    wire [15:0] rom_data;
    rom #(.FILE("towers/tables.hex"), .WIDTH(TABLES_WIDTH), .DEPTH(TABLES_DEPTH)) tables (
        .clk(clk_sys), .read(!idle), .data(rom_data),
        .address(shop_rom_address | battle_rom_address | tilemap_rom_address | scene_rom_address |
                 writer_rom_address)
    );

    // ---- Coordinates ----
    // The 640x512 world is centered on the screen. The origin is its top left corner, in signed
    // screen pixels. The tile map starts at the origin and wraps, to fill the border in 800x600.
    localparam [10:0] ORIGIN_X_800 = 11'd80, ORIGIN_Y_800 = 11'd44;
    localparam [10:0] ORIGIN_X_640 = 11'd0,  ORIGIN_Y_640 = -11'd16;
    localparam [10:0] CELL_PX = 11'd32;
    localparam [10:0] TILEMAP_WIDTH_PX  = `GAME_MAP_COLUMNS * CELL_PX;
    localparam [10:0] TILEMAP_HEIGHT_PX = `GAME_MAP_ROWS * CELL_PX;

    wire [10:0] origin_x = wide ? ORIGIN_X_800 : ORIGIN_X_640;
    wire [10:0] origin_y = wide ? ORIGIN_Y_800 : ORIGIN_Y_640;
    assign scroll_x = wide ? TILEMAP_WIDTH_PX - ORIGIN_X_800 : -ORIGIN_X_640;
    assign scroll_y = wide ? TILEMAP_HEIGHT_PX - ORIGIN_Y_800 : -ORIGIN_Y_640;

    /* verilator lint_off UNUSEDSIGNAL */  // clicks are resolved to half a cell
    wire [9:0] pointer_world_x = pointer_x - origin_x[9:0];
    wire [9:0] pointer_world_y = pointer_y - origin_y[9:0];
    /* verilator lint_on UNUSEDSIGNAL */
    wire [4:0] pointer_column = pointer_world_x[9:5];
    wire [4:0] pointer_row    = pointer_world_y[9:5];
    wire       pointer_in_right_half = pointer_world_x[4];
    wire       pointer_in_lower_half = pointer_world_y[4];

    // ---- The game's state, and the order of a step ----
    wire       update_stb, difficulty_is_zero, selecting_map, clear_tables, double_speed, muted;
    wire       reached_cat_stb, win_stb, lose_stb, enter_ready_stb, enter_play_stb, button_stb;
    wire [1:0] map;
    towers_game_fsm game_fsm (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .update_stb(update_stb),
        .start_pressed(start_pressed), .restart(restart), .developer(developer), .difficulty(difficulty),
        .click(click_left), .pointer_column(pointer_column), .pointer_row(pointer_row),
        .reached_cat_stb(reached_cat_stb), .win_stb(win_stb),
        .phase(phase), .difficulty_is_zero(difficulty_is_zero), .selecting_map(selecting_map),
        .clear_tables(clear_tables), .map(map), .double_speed(double_speed), .muted(muted), .lives(lives),
        .enter_ready_stb(enter_ready_stb), .enter_play_stb(enter_play_stb), .lose_stb(lose_stb),
        .button_stb(button_stb)
    );
    wire playing   = phase == `PHASE_PLAY;
    wire lost      = phase == `PHASE_LOST;
    wire game_over = lost || phase == `PHASE_WON;
    assign level = {6'd0, map} + 8'd1;

    wire       shop_start_stb, shop_done, tick_start_stb, tick_done, draw_start_stb, draw_done;
    wire [3:0] tick_count;
    towers_sequencer sequencer (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .step(step), .update_stb(update_stb), .idle(idle),
        .playing(playing), .clear_tables(clear_tables), .double_speed(double_speed),
        .shop_start_stb(shop_start_stb), .tick_start_stb(tick_start_stb), .draw_start_stb(draw_start_stb),
        .shop_done(shop_done), .tick_done(tick_done), .draw_done(draw_done), .tick_count(tick_count)
    );

    // ---- Money and score. Every amount and price comes from the ROM. ----
    wire        spend_stb, deposit_stb, bounty_stb, money_busy, point_stb;
    wire [15:0] money;                           // BCD
    wire [9:0]  rom_amount = rom_data[9:0];      // binary: a price, refund, bounty or starting money
    wire        affordable = money >= rom_data;  // valid one clock after a `PRICE_BCD_ADDRESS
    towers_money_counter money_counter (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clear_stb(clear_tables && shop_start_stb),
        .amount(rom_amount), .spend_stb(spend_stb), .deposit_stb(deposit_stb), .bounty_stb(bounty_stb),
        .busy(money_busy), .point_stb(point_stb), .money(money)
    );
    scoreboard scoreboard (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .new_game(clear_tables), .point_stb(point_stb),
        .cheating(developer), .score(score), .high(high)
    );

    // ---- The current rows of the entity table and the monster table ----
    /* verilator lint_off UNUSEDSIGNAL */  // some bits are used only inside towers_battle
    wire [6:0]  entity_index;
    wire [3:0]  blast_timer;
    wire [15:0] monster_progress;
    /* verilator lint_on UNUSEDSIGNAL */
    wire        entity_is_last, entity_valid, shot_is_blast;
    wire [3:0]  entity_type;
    wire [4:0]  tower_heading;
    wire        monster_is_last, monster_glued, monster_faces_left;
    wire [5:0]  monster_index;
    wire [1:0]  monster_state, monster_kind;
    wire [2:0]  monster_explosion_timer;
    wire [15:0] monster_health;
    wire [9:0]  entity_x, monster_x;
    wire [8:0]  entity_y, monster_y;

    // ---- First in a step: the shop ----
    wire       shop_select_tower, shop_next_entity, build_tower, sell_tower;
    wire       on_buy_button, menu_open_stb, refuse_stb;
    wire [1:0] menu;
    wire [3:0] offered_type, selected_type, selected_row;
    wire [4:0] shop_tower_index, selected_column;
    towers_shop shop (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(shop_start_stb), .done(shop_done),
        .rom_address(shop_rom_address), .rom_data(rom_data),
        .clear_tables(clear_tables), .game_over(game_over), .map(map),
        .click(click_left), .cancel(click_right), .pointer_column(pointer_column), .pointer_row(pointer_row),
        .pointer_in_right_half(pointer_in_right_half), .pointer_in_lower_half(pointer_in_lower_half),
        .affordable(affordable), .spend_stb(spend_stb), .deposit_stb(deposit_stb),

        .select_tower(shop_select_tower), .next_entity(shop_next_entity), .tower_index(shop_tower_index),
        .current_tower_index(entity_index[4:0]), .entity_is_last(entity_is_last),
        .entity_valid(entity_valid), .entity_type(entity_type),
        .entity_column(entity_x[`X_COLUMN]), .entity_row(entity_y[`Y_ROW]),
        .build_tower(build_tower), .sell_tower(sell_tower),

        .menu(menu), .selected_column(selected_column), .selected_row(selected_row),
        .selected_type(selected_type), .on_buy_button(on_buy_button), .offered_type(offered_type),
        .menu_open_stb(menu_open_stb), .refuse_stb(refuse_stb)
    );

    // ---- Second: the ticks ----
    wire       wave_pending, next_wave_stb, fire_stb, splash_stb;
    wire [3:0] wave;
    wire       tilemap_select_first_tower, tilemap_next_entity;
    wire       scene_select_first_tower, scene_select_first_shot, scene_next_entity;
    wire       sort_select_monster, sort_next_monster;
    wire [5:0] sort_monster_index;
    towers_battle battle (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(tick_start_stb), .done(tick_done),
        .rom_address(battle_rom_address), .rom_data(rom_data),
        .clear_tables(clear_tables), .map(map), .difficulty(difficulty), .tick_count(tick_count),
        .money_busy(money_busy), .wave(wave), .wave_pending(wave_pending),
        .next_wave_stb(next_wave_stb), .win_stb(win_stb), .reached_cat_stb(reached_cat_stb),
        .splash_stb(splash_stb), .bounty_stb(bounty_stb), .fire_stb(fire_stb),

        .external_select_first_shot(scene_select_first_shot),
        .external_select_tower(shop_select_tower || tilemap_select_first_tower || scene_select_first_tower),
        .external_next_entity(shop_next_entity || tilemap_next_entity || scene_next_entity),
        .external_tower_index(shop_tower_index), .build_tower(build_tower), .sell_tower(sell_tower),
        .build_type(offered_type), .build_column(selected_column), .build_row(selected_row),
        .entity_index(entity_index), .entity_is_last(entity_is_last), .entity_valid(entity_valid),
        .entity_type(entity_type), .entity_x(entity_x), .entity_y(entity_y),
        .tower_heading(tower_heading), .shot_is_blast(shot_is_blast), .blast_timer(blast_timer),

        .external_select_monster(sort_select_monster), .external_next_monster(sort_next_monster),
        .external_monster_index(sort_monster_index),
        .monster_index(monster_index), .monster_is_last(monster_is_last), .monster_state(monster_state),
        .monster_kind(monster_kind), .monster_glued(monster_glued),
        .monster_explosion_timer(monster_explosion_timer), .monster_health(monster_health),
        .monster_progress(monster_progress), .monster_x(monster_x), .monster_y(monster_y),
        .monster_faces_left(monster_faces_left)
    );

    // ---- Third: the tile map, then the sprites ----
    wire tilemap_done;
    towers_tilemap_writer tilemap_writer (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(draw_start_stb), .done(tilemap_done),
        .rom_address(tilemap_rom_address), .dirty(clear_tables || click_left), .map(map),
        .select_first_tower(tilemap_select_first_tower), .next_entity(tilemap_next_entity),
        .entity_is_last(entity_is_last), .entity_valid(entity_valid), .entity_type(entity_type),
        .entity_column(entity_x[`X_COLUMN]), .entity_row(entity_y[`Y_ROW]),
        .tile_write(tile_write), .tile_column(tile_column), .tile_row(tile_row)
    );
    assign tile_cell = rom_data;
    assign tile_bank = 4'd0;     // each cell has its own bank
    assign layer_rgb = 12'h000;  // the tiles cover this layer

    wire       sort_start_stb, sort_output_valid, sort_output_ack, sort_done;
    wire       writer_ready, writer_request, writer_done, screen_relative;
    wire [9:0] metasprite_x, metasprite_y;
    wire [1:0] blast_frames_left = blast_timer[3:2];  // 4 ticks per frame
    towers_scene scene (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(tilemap_done), .done(draw_done),
        .rom_address(scene_rom_address), .rom_data(rom_data),
        .selecting_map(selecting_map), .playing(playing), .lost(lost), .game_over(game_over),
        .double_speed(double_speed), .muted(muted), .map(map), .wave(wave),
        .pointer_x(pointer_x), .pointer_y(pointer_y),
        .menu(menu), .selected_column(selected_column), .selected_row(selected_row),
        .selected_type(selected_type), .money_busy(money_busy), .affordable(affordable),

        .select_first_tower(scene_select_first_tower), .select_first_shot(scene_select_first_shot),
        .next_entity(scene_next_entity), .entity_is_last(entity_is_last), .entity_valid(entity_valid),
        .entity_type(entity_type), .entity_x(entity_x), .entity_y(entity_y),
        .tower_heading(tower_heading), .shot_is_blast(shot_is_blast), .blast_frames_left(blast_frames_left),

        .sort_start_stb(sort_start_stb), .sort_output_ack(sort_output_ack),
        .sort_output_valid(sort_output_valid), .sort_done(sort_done),
        .monster_state(monster_state), .monster_kind(monster_kind), .monster_glued(monster_glued),
        .monster_explosion_timer(monster_explosion_timer), .monster_health(monster_health),
        .monster_walk_frame(monster_progress[`PROGRESS_WALK_FRAME]),
        .monster_x(monster_x), .monster_y(monster_y), .monster_faces_left(monster_faces_left),

        .writer_ready(writer_ready), .writer_done(writer_done), .writer_request(writer_request),
        .x(metasprite_x), .y(metasprite_y), .screen_relative(screen_relative)
    );
    towers_depth_sort depth_sort (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clear_tables(clear_tables), .start_stb(sort_start_stb),
        .output_valid(sort_output_valid), .output_ack(sort_output_ack), .done(sort_done),
        .select_monster(sort_select_monster), .next_monster(sort_next_monster),
        .select_index(sort_monster_index), .monster_index(monster_index),
        .monster_is_last(monster_is_last), .monster_state(monster_state), .monster_y_div4(monster_y[8:2])
    );
    towers_sprite_writer sprite_writer (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .rom_address(writer_rom_address), .rom_data(rom_data),
        .ready(writer_ready), .request(writer_request), .done(writer_done),
        .x(metasprite_x), .y(metasprite_y),
        .origin_x(screen_relative ? 11'd0 : origin_x), .origin_y(screen_relative ? 11'd0 : origin_y),
        .sprite_add(sprite_add), .sprite_x(sprite_x), .sprite_y(sprite_y), .sprite_image(sprite_image),
        .sprite_width(sprite_width), .sprite_height(sprite_height), .sprite_bank(sprite_bank),
        .sprite_flip_x(sprite_flip_x), .sprite_flip_y(sprite_flip_y)
    );

    // ---- Text: the pages of assets/towers/text.txt. Pages 0 to 4 are the phases. ----
`include "text.vh"
    wire [3:0] phase_page = {1'b0, phase};
    wire [7:0] wave_bcd   = wave < 4'd10 ? {4'd0, wave} : {4'd1, wave - 4'd10};
    assign text_digits = {high, lives, wave_bcd, score, money};
    assign text_page   = selecting_map           ? TEXT_PAGE_FIRST_MAP + {2'd0, map} :
                         game_over               ? phase_page :
                         on_buy_button           ? TEXT_PAGE_FIRST_FAMILY + {2'd0, offered_type[`TYPE_FAMILY]} :
                         difficulty_is_zero      ? TEXT_PAGE_DIFFICULTY_ZERO :
                         playing && wave_pending ? TEXT_PAGE_WAVE_PENDING : phase_page;

    // ---- Sound: the cues of assets/towers/sounds.txt ----
`include "sounds.vh"
    assign sound_fast = double_speed;
    assign sound_mute = muted;
    assign cues[SOUNDS_CUE_CLICK]   = menu_open_stb || button_stb;
    assign cues[SOUNDS_CUE_REFUSE]  = refuse_stb;
    assign cues[SOUNDS_CUE_BUILD]   = build_tower;
    assign cues[SOUNDS_CUE_SELL]    = sell_tower;
    assign cues[SOUNDS_CUE_GUN]     = fire_stb && entity_type[`TYPE_FAMILY] == `FAMILY_GUN;
    assign cues[SOUNDS_CUE_BOW]     = fire_stb && entity_type[`TYPE_FAMILY] == `FAMILY_BOW;
    assign cues[SOUNDS_CUE_CANNON]  = fire_stb && entity_type[`TYPE_FAMILY] == `FAMILY_CANNON;
    assign cues[SOUNDS_CUE_GLUE]    = fire_stb && entity_type[`TYPE_FAMILY] == `FAMILY_GLUE;
    assign cues[SOUNDS_CUE_SPLASH]  = splash_stb;
    assign cues[SOUNDS_CUE_KILL]    = bounty_stb;
    assign cues[SOUNDS_CUE_MEOW]    = reached_cat_stb;
    assign cues[SOUNDS_CUE_WAVE]    = next_wave_stb || enter_play_stb;
    assign cues[SOUNDS_CUE_LULLABY] = enter_ready_stb;
    assign cues[SOUNDS_CUE_MARCH]   = enter_play_stb;
    assign cues[SOUNDS_CUE_LOST]    = lose_stb;
    assign cues[SOUNDS_CUE_WON]     = win_stb;

`ifdef VERILATOR
    towers_probes probes (
        .clk_sys(clk_sys), .step(step), .idle(idle), .money(money), .wave(wave), .menu(menu),
        .sprite_add(sprite_add), .sprite_overflow(sprite_overflow), .origin_x(origin_x), .origin_y(origin_y),
        .drawing_walking_monster(sort_output_valid && monster_state == `MONSTER_WALKING),
        .monster_progress(monster_progress), .monster_x(monster_x), .monster_y(monster_y)
    );
`endif
endmodule
