// Connects a game's ports, which depend on its options.vh, to the console's fixed buses. It also
// holds the two parts that are sized for one game: the tile layer and the queue of sound cues.
// A field for which the game has no port is 0.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module game_adapter (
`include "core/adapter_ports.vh"
);
    assign uses_playfield = `CONSOLE_PLAYFIELD;
    assign uses_stretch   = `CONSOLE_STRETCH;

    // ---- Sound ----
    localparam [31:0] VOICES = `CONSOLE_VOICES;
    assign audio_command[`AUDIO_COMMAND_VOICE_LIMIT] = VOICES[5:0];

`ifdef GAME_VOICES
    `include "sounds.vh"
    localparam [15:0] MUSIC = SOUNDS_MUSIC[15:0];

    /* verilator lint_off UNUSEDSIGNAL */  // the bits above SOUNDS_CUES
    wire [15:0] cues;
    reg  [15:0] last_music_cue;  // repeated by restart_music
    /* verilator lint_on UNUSEDSIGNAL */
    always @(posedge clk_rules)
        if (rst_sys)              last_music_cue <= 16'd0;
        else if (|(cues & MUSIC)) last_music_cue <= cues & MUSIC;

    sound_cues #(
        .CUES(SOUNDS_CUES), .MUSIC(MUSIC), .PARTS_LOW(SOUNDS_PARTS_LOW), .PARTS_HIGH(SOUNDS_PARTS_HIGH)
    ) queue (
        .clk_sys(clk_sys), .rst_sys(rst_sys || switching), .advance(cue_advance),
        .cues(cues[SOUNDS_CUES-1:0] | last_music_cue[SOUNDS_CUES-1:0] & {SOUNDS_CUES{restart_music}}),
        .start_voice  (audio_command[`AUDIO_COMMAND_START_VOICE]),
        .entry_address(audio_command[`AUDIO_COMMAND_ENTRY_ADDRESS]),
        .stop_music   (audio_command[`AUDIO_COMMAND_STOP_MUSIC])
    );
`else
    assign audio_command[`AUDIO_COMMAND_START_VOICE]   = 1'b0;
    assign audio_command[`AUDIO_COMMAND_ENTRY_ADDRESS] = 7'd0;
    assign audio_command[`AUDIO_COMMAND_STOP_MUSIC]    = 1'b0;
`endif

    // ---- Tiles ----
`ifdef GAME_TILES
    `include "tiles.vh"
    wire        tile_write;
    wire [6:0]  tile_column, tile_row;
    wire [15:0] tile_cell;
    wire [3:0]  tile_bank;
    wire [10:0] scroll_x, scroll_y;
    tile_layer #(
`ifdef GAME_MAP_PICTURE
        .MAP_FILE({`GAME_NAME, "/map.hex"}),
`endif
        .GAME(`GAME_NAME), .TILE_WORDS(TILES_DEPTH), .TILE_SIZE(`GAME_TILES),
        .COLUMNS(`GAME_MAP_COLUMNS), .ROWS(`GAME_MAP_ROWS), .CELL_BITS(`GAME_MAP_BITS)
    ) tiles (
        .clk_sys(clk_rules), .map_write(tile_write), .map_column(tile_column), .map_row(tile_row),
        .map_cell(tile_cell), .scroll_x(scroll_x), .scroll_y(scroll_y), .layer_bank(tile_bank),
        .clk_pix(clk_pix), .tile_pass_active(tile_pass_active),
        .scene_stb  (raster[`RASTER_BUS_SCENE_STB]),
        .line_stb   (raster[`RASTER_BUS_LINE_STB]),
        .run_valid  (tile_command[`TILE_COMMAND_VALID]),
        .pixel_group(tile_command[`TILE_COMMAND_PIXEL_GROUP]),
        .run_x      (tile_command[`TILE_COMMAND_X]),
        .run_flip   (tile_command[`TILE_COMMAND_FLIP]),
        .run_bank   (tile_command[`TILE_COMMAND_BANK])
    );
`else
    // Transparent pixels, which clear the line buffer.
    assign tile_command[`TILE_COMMAND_VALID]       = tile_pass_active;
    assign tile_command[`TILE_COMMAND_PIXEL_GROUP] = 16'd0;
    assign tile_command[`TILE_COMMAND_X]           = 11'd0;
    assign tile_command[`TILE_COMMAND_FLIP]        = 1'b0;
    assign tile_command[`TILE_COMMAND_BANK]        = 4'd0;
`endif

    // ---- Text ----
`ifdef GAME_TEXT_DIGITS
    wire [4*`GAME_TEXT_DIGITS-1:0] text_digits;
    /* verilator lint_off WIDTH */  // zero extension
    assign text_command[`TEXT_COMMAND_DIGITS] = text_digits;
    /* verilator lint_on WIDTH */
`else
    assign text_command = {`TEXT_COMMAND_BITS{1'b0}};
`endif

    // ---- The game ----
    `GAME game (
        .clk_sys(clk_rules), .rst_sys(rst_sys), .step(step), .idle(idle), .wide(wide),

        .up     (controls[`CONTROLS_UP]),      .up_pressed     (presses[`CONTROLS_UP]),
        .down   (controls[`CONTROLS_DOWN]),    .down_pressed   (presses[`CONTROLS_DOWN]),
        .left   (controls[`CONTROLS_LEFT]),    .left_pressed   (presses[`CONTROLS_LEFT]),
        .right  (controls[`CONTROLS_RIGHT]),   .right_pressed  (presses[`CONTROLS_RIGHT]),
        .a      (controls[`CONTROLS_A]),       .a_pressed      (presses[`CONTROLS_A]),
        .b      (controls[`CONTROLS_B]),       .b_pressed      (presses[`CONTROLS_B]),
        .start  (controls[`CONTROLS_START]),   .start_pressed  (presses[`CONTROLS_START]),
        .restart(controls[`CONTROLS_RESTART]), .restart_pressed(presses[`CONTROLS_RESTART]),

        .difficulty    (controls[`CONTROLS_DIFFICULTY]),
        .developer     (controls[`CONTROLS_DEVELOPER]),
        .view          (controls[`CONTROLS_VIEW]),
        .phase         (status[`STATUS_PHASE]),
        .score         (status[`STATUS_SCORE]),
        .high          (status[`STATUS_HIGH_SCORE]),
        .lives         (status[`STATUS_LIVES]),
        .level         (status[`STATUS_LEVEL]),
`ifdef GAME_POINTER
        .pointer_x     (pointer[`POINTER_STATE_X]),
        .pointer_y     (pointer[`POINTER_STATE_Y]),
        .click_left    (pointer[`POINTER_STATE_CLICK_LEFT]),
        .click_right   (pointer[`POINTER_STATE_CLICK_RIGHT]),
        .click_middle  (pointer[`POINTER_STATE_CLICK_MIDDLE]),
`endif
`ifdef GAME_ANALOG
        .wheel         (controls[`CONTROLS_WHEEL]),
        .tilt          (controls[`CONTROLS_TILT]),
        .gas           (controls[`CONTROLS_GAS]),
        .brake         (controls[`CONTROLS_BRAKE]),
`endif
`ifdef GAME_VOICES
        .cues          (cues),
`endif
`ifdef GAME_SOUND_PITCH
        .pitch         (audio_command[`AUDIO_COMMAND_PITCH]),
`endif
`ifdef GAME_SOUND_CONTROL
        .sound_fast    (audio_command[`AUDIO_COMMAND_DOUBLE_SPEED]),
        .sound_mute    (audio_command[`AUDIO_COMMAND_MUTE]),
`endif
`ifdef GAME_MENU
        .highs         (high_scores),
        .mouse_held    (controls[`CONTROLS_MOUSE_LEFT]),
        .choice        (choice),
`endif
`ifdef GAME_CARD
        .card_fetch    (storage_request[`STORAGE_REQUEST_FETCH]),
        .card_level    (storage_request[`STORAGE_REQUEST_LEVEL]),
        .card_levels   (storage_response[`STORAGE_RESPONSE_LEVEL_COUNT]),
        .card_write    (storage_response[`STORAGE_RESPONSE_WRITE]),
        .card_address  (storage_response[`STORAGE_RESPONSE_ADDRESS]),
        .card_data     (storage_response[`STORAGE_RESPONSE_DATA]),
        .card_done     (storage_response[`STORAGE_RESPONSE_DONE]),
        .card_failed   (storage_response[`STORAGE_RESPONSE_FAILED]),
        .saved_high_stb(storage_response[`STORAGE_RESPONSE_HIGH_SCORE_STB]),
        .saved_high    (storage_response[`STORAGE_RESPONSE_HIGH_SCORE]),
`endif
`ifdef GAME_TEXT_DIGITS
        .text_page     (text_command[`TEXT_COMMAND_PAGE]),
        .text_digits   (text_digits),
`endif
`ifdef GAME_SPRITES
        .sprite_add    (sprite_command[`SPRITE_COMMAND_ADD]),
        .sprite_x      (sprite_command[`SPRITE_COMMAND_X]),
        .sprite_y      (sprite_command[`SPRITE_COMMAND_Y]),
        .sprite_image  (sprite_command[`SPRITE_COMMAND_IMAGE]),
        .sprite_width  (sprite_command[`SPRITE_COMMAND_WIDTH]),
        .sprite_height (sprite_command[`SPRITE_COMMAND_HEIGHT]),
        .sprite_bank   (sprite_command[`SPRITE_COMMAND_BANK]),
        .sprite_flip_x (sprite_command[`SPRITE_COMMAND_FLIP_X]),
        .sprite_flip_y (sprite_command[`SPRITE_COMMAND_FLIP_Y]),
        .sprite_overflow(sprite_overflow),
`endif
`ifdef GAME_TILES
        .tile_write(tile_write), .tile_column(tile_column), .tile_row(tile_row), .tile_cell(tile_cell),
        .tile_bank(tile_bank), .scroll_x(scroll_x), .scroll_y(scroll_y),
`endif
`ifdef GAME_PANEL
        .panel_read    (panel_read[`PANEL_READ_ENABLE]),
        .panel_x       (panel_read[`PANEL_READ_X]),
        .panel_y       (panel_read[`PANEL_READ_Y]),
        .panel_rgb     (panel_rgb),
`endif
        .clk_pix       (clk_pix),
        .scene_stb     (raster[`RASTER_BUS_SCENE_STB]),
        .line_stb      (raster[`RASTER_BUS_LINE_STB]),
        .beam_x        (raster[`RASTER_BUS_X]),
        .beam_y        (raster[`RASTER_BUS_Y]),
        .layer_rgb     (layer_rgb)
    );

    // ---- Outputs for which the game has no port ----
`ifndef GAME_SOUND_PITCH
    assign audio_command[`AUDIO_COMMAND_PITCH] = 8'd0;
`endif
`ifndef GAME_SOUND_CONTROL
    assign audio_command[`AUDIO_COMMAND_DOUBLE_SPEED] = 1'b0;
    assign audio_command[`AUDIO_COMMAND_MUTE]         = 1'b0;
`endif
`ifndef GAME_MENU
    assign choice = 4'd0;
`endif
`ifndef GAME_CARD
    assign storage_request = {`STORAGE_REQUEST_BITS{1'b0}};
`endif
`ifndef GAME_SPRITES
    assign sprite_command = {`SPRITE_COMMAND_BITS{1'b0}};
`endif
`ifndef GAME_PANEL
    assign panel_rgb = 12'h000;
`endif
endmodule
