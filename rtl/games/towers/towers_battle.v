// Wiring: the monster table, the entity table, and the four FSMs that run in sequence for one tick.
// Between ticks, the shop and the drawing modules use the tables through the external_ ports.
//
// One FSM is active at a time, and the others drive 0 on their ROM addresses, commands and
// select indices, so these are ORed with no arbiter.
`default_nettype none
`include "game.vh"
`include "towers.vh"

module towers_battle (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        start_stb,
    output wire        done,
    output wire [13:0] rom_address,
    input  wire [15:0] rom_data,

    input  wire        clear_tables,
    input  wire [1:0]  map,
    input  wire [2:0]  difficulty,
    input  wire [3:0]  tick_count,
    input  wire        money_busy,

    output wire [3:0]  wave,
    output wire        wave_pending,
    output wire        next_wave_stb, win_stb, reached_cat_stb, splash_stb,
    output wire        bounty_stb,  // rom_data is the amount
    output wire        fire_stb,    // by a tower of entity_type

    // towers_entity_table
    input  wire        external_select_first_shot, external_select_tower, external_next_entity,
    input  wire [4:0]  external_tower_index,
    input  wire        build_tower, sell_tower,
    input  wire [3:0]  build_type,
    input  wire [4:0]  build_column,
    input  wire [3:0]  build_row,
    output wire [6:0]  entity_index,
    output wire        entity_is_last, entity_valid,
    output wire [3:0]  entity_type,
    output wire [9:0]  entity_x,
    output wire [8:0]  entity_y,
    output wire [4:0]  tower_heading,
    output wire        shot_is_blast,
    output wire [3:0]  blast_timer,

    // towers_monster_table
    input  wire        external_select_monster, external_next_monster,
    input  wire [5:0]  external_monster_index,
    output wire [5:0]  monster_index,
    output wire        monster_is_last,
    output wire [1:0]  monster_state,
    output wire [1:0]  monster_kind,
    output wire        monster_glued,
    output wire [2:0]  monster_explosion_timer,
    output wire [15:0] monster_health, monster_progress,
    output wire [9:0]  monster_x,
    output wire [8:0]  monster_y,
    output wire        monster_faces_left
);
    wire [13:0] spawner_rom_address, update_rom_address, targeting_rom_address;
    wire [13:0] projectiles_rom_address, bearing_rom_address;
    assign rom_address = spawner_rom_address | update_rom_address | targeting_rom_address |
                         projectiles_rom_address | bearing_rom_address;

    // ---- Stage 1: request a monster, if one is due ----
    wire       spawner_done, spawn_request, spawn_monster, any_monsters;
    wire [1:0] spawn_kind;
    towers_spawner spawner (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(start_stb), .done(spawner_done),
        .rom_address(spawner_rom_address), .rom_data(rom_data),
        .clear_tables(clear_tables), .map(map), .any_monsters(any_monsters),
        .spawn_request(spawn_request), .spawn_kind(spawn_kind), .spawn_ack(spawn_monster),
        .wave(wave), .wave_pending(wave_pending), .next_wave_stb(next_wave_stb), .win_stb(win_stb)
    );

    // ---- Stage 2: spawn, move and remove monsters ----
    wire       update_done, update_select_first_monster, update_next_monster;
    wire       move_monster, set_segment, decrement_glue_timer;
    wire       start_explosion, decrement_explosion_timer, remove_monster;
    wire [6:0] new_segment_index;
    towers_monster_update monster_update (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(spawner_done), .done(update_done),
        .rom_address(update_rom_address), .rom_data(rom_data),
        .map(map), .wave(wave), .difficulty(difficulty), .tick_count(tick_count),
        .spawn_request(spawn_request), .spawn_kind(spawn_kind), .money_busy(money_busy),
        .bounty_stb(bounty_stb), .reached_cat_stb(reached_cat_stb), .any_monsters(any_monsters),

        .select_first_monster(update_select_first_monster), .next_monster(update_next_monster),
        .monster_is_last(monster_is_last), .monster_state(monster_state), .monster_kind(monster_kind),
        .monster_glued(monster_glued), .monster_explosion_timer(monster_explosion_timer),
        .new_segment_index(new_segment_index), .spawn_monster(spawn_monster),
        .move_monster(move_monster), .set_segment(set_segment),
        .decrement_glue_timer(decrement_glue_timer), .start_explosion(start_explosion),
        .decrement_explosion_timer(decrement_explosion_timer), .remove_monster(remove_monster)
    );

    // ---- Stage 3: aim and fire four towers ----
    wire       targeting_done, targeting_select_first_shot, targeting_select_tower, targeting_next_entity;
    wire       targeting_select_first_monster, targeting_next_monster, targeting_bearing_request;
    wire       update_tower, spawn_shot, in_bearing_window;
    wire [3:0] tower_reload_timer, new_reload_timer;
    wire [4:0] targeting_tower_index, new_heading, heading;
    wire [5:0] free_shot_index, target_index, distance_div4;
    towers_targeting targeting (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(update_done), .done(targeting_done),
        .rom_address(targeting_rom_address), .rom_data(rom_data), .tick_mod8(tick_count[2:0]),

        .select_first_shot(targeting_select_first_shot), .select_tower(targeting_select_tower),
        .next_entity(targeting_next_entity), .tower_index(targeting_tower_index),
        .shot_index(entity_index[5:0]), .entity_is_last(entity_is_last), .entity_valid(entity_valid),
        .entity_type(entity_type), .tower_heading(tower_heading), .tower_reload_timer(tower_reload_timer),
        .update_tower(update_tower), .new_heading(new_heading), .new_reload_timer(new_reload_timer),
        .spawn_shot(spawn_shot), .free_shot_index(free_shot_index), .target_index(target_index),

        .select_first_monster(targeting_select_first_monster), .next_monster(targeting_next_monster),
        .monster_index(monster_index), .monster_is_last(monster_is_last), .monster_state(monster_state),
        .monster_progress_px(monster_progress[`PROGRESS_PX]),

        .bearing_request(targeting_bearing_request), .in_bearing_window(in_bearing_window),
        .distance_div4(distance_div4), .heading(heading)
    );
    assign fire_stb = spawn_shot;

    // ---- Stage 4: move the shots, and apply their hits ----
    wire       projectiles_select_first_shot, projectiles_next_entity;
    wire       projectiles_select_monster, projectiles_next_monster, projectiles_bearing_request;
    wire       move_shot, start_blast, decrement_blast_timer, remove_shot, hit_monster;
    wire [5:0] projectiles_monster_index, shot_target_index;
    towers_projectiles projectiles (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .start_stb(targeting_done), .done(done),
        .rom_address(projectiles_rom_address), .rom_data(rom_data),
        .difficulty(difficulty), .splash_stb(splash_stb),

        .select_first_shot(projectiles_select_first_shot), .next_entity(projectiles_next_entity),
        .entity_is_last(entity_is_last), .entity_valid(entity_valid), .entity_type(entity_type),
        .shot_is_blast(shot_is_blast), .shot_target_index(shot_target_index), .blast_timer(blast_timer),
        .move_shot(move_shot), .start_blast(start_blast),
        .decrement_blast_timer(decrement_blast_timer), .remove_shot(remove_shot),

        .select_monster(projectiles_select_monster), .next_monster(projectiles_next_monster),
        .select_index(projectiles_monster_index), .monster_is_last(monster_is_last),
        .monster_state(monster_state), .monster_kind(monster_kind), .hit_monster(hit_monster),

        .bearing_request(projectiles_bearing_request), .in_bearing_window(in_bearing_window),
        .distance_div4(distance_div4), .heading(heading)
    );

    // ---- Shared by the stages ----
    towers_bearing bearing (
        .entity_x(entity_x[9:3]), .monster_x(monster_x[9:3]),
        .entity_y(entity_y[8:3]), .monster_y(monster_y[8:3]),
        .in_window(in_bearing_window), .request(targeting_bearing_request || projectiles_bearing_request),
        .rom_address(bearing_rom_address), .rom_data(rom_data),
        .distance_div4(distance_div4), .heading(heading)
    );

    /* verilator lint_off UNUSEDSIGNAL */  // only the probes read it
    wire killed_stb;
    /* verilator lint_on UNUSEDSIGNAL */
    towers_monster_table monster_table (
        .clk_sys(clk_sys), .clear_tables(clear_tables), .rom_data(rom_data),

        .select(external_select_monster || update_select_first_monster ||
                targeting_select_first_monster || projectiles_select_monster),
        .select_index(external_monster_index | projectiles_monster_index),
        .next(external_next_monster || update_next_monster || targeting_next_monster ||
              projectiles_next_monster),

        .spawn(spawn_monster), .spawn_kind(spawn_kind), .move(move_monster),
        .new_segment_index(new_segment_index), .set_segment(set_segment),
        .hit(hit_monster), .killed_stb(killed_stb), .decrement_glue_timer(decrement_glue_timer),
        .start_explosion(start_explosion), .decrement_explosion_timer(decrement_explosion_timer),
        .remove(remove_monster),

        .index(monster_index), .is_last(monster_is_last), .state(monster_state), .kind(monster_kind),
        .glued(monster_glued), .explosion_timer(monster_explosion_timer), .health(monster_health),
        .progress(monster_progress), .x(monster_x), .y(monster_y), .faces_left(monster_faces_left)
    );

    towers_entity_table entity_table (
        .clk_sys(clk_sys), .clear_tables(clear_tables), .rom_data(rom_data),

        .select_first_shot(external_select_first_shot || targeting_select_first_shot ||
                           projectiles_select_first_shot),
        .select_tower(external_select_tower || targeting_select_tower),
        .tower_index(external_tower_index | targeting_tower_index),
        .next(external_next_entity || targeting_next_entity || projectiles_next_entity),

        .build_tower(build_tower), .build_type(build_type), .build_column(build_column), .build_row(build_row),
        .update_tower(update_tower), .new_heading(new_heading), .new_reload_timer(new_reload_timer),
        .spawn_shot(spawn_shot), .spawn_index(free_shot_index), .spawn_target_index(target_index),
        .move_shot(move_shot), .start_blast(start_blast), .decrement_blast_timer(decrement_blast_timer),
        .remove(sell_tower || remove_shot),

        .index(entity_index), .is_last(entity_is_last), .valid(entity_valid), .tower_type(entity_type),
        .x(entity_x), .y(entity_y), .tower_heading(tower_heading), .tower_reload_timer(tower_reload_timer),
        .shot_is_blast(shot_is_blast), .shot_target_index(shot_target_index), .blast_timer(blast_timer)
    );

    // ---- Simulation only: this game's event counts, for the trace ----
`ifdef VERILATOR
    integer spawn_count, reached_cat_count, fire_count, removed_shot_count, tower_count;
    integer kill_count[0:3];  // by kind
    always @(posedge clk_sys) begin
        if (spawn_monster)                spawn_count              <= spawn_count + 1;
        if (reached_cat_stb)              reached_cat_count        <= reached_cat_count + 1;
        if (killed_stb)                   kill_count[monster_kind] <= kill_count[monster_kind] + 1;
        if (spawn_shot)                   fire_count               <= fire_count + 1;
        if (remove_shot)                  removed_shot_count       <= removed_shot_count + 1;
        if (build_tower && !entity_valid) tower_count              <= tower_count + 1;
        if (sell_tower)                   tower_count              <= tower_count - 1;
        if (clear_tables) begin
            spawn_count        <= 0;
            reached_cat_count  <= 0;
            fire_count         <= 0;
            removed_shot_count <= 0;
            tower_count        <= 0;
            kill_count[0]      <= 0;
            kill_count[1]      <= 0;
            kill_count[2]      <= 0;
            kill_count[3]      <= 0;
        end
    end

    `PROBE(monsters, spawn_count - reached_cat_count - kill_count[0] - kill_count[1] - kill_count[2] - kill_count[3])
    `PROBE(towers, tower_count)
    `PROBE(shots, fire_count - removed_shot_count)
    `PROBE(hatched, spawn_count)
    `PROBE(fired, fire_count)
    `PROBE(slain_0, kill_count[0])
    `PROBE(slain_1, kill_count[1])
    `PROBE(slain_2, kill_count[2])
    `PROBE(slain_3, kill_count[3])
`endif
endmodule
