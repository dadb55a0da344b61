// The top of the core, which a board or the simulator instantiates: video timing, control sampling,
// the sound and video engines, and one game or the arcade's multiplexer of games. See
// docs/architecture.md.
//
// The ports are the same for every game; an output that the game does not use is 0. The parameters
// default to the game's options.vh, so an instance sets none.
//
// Every input but clk_pix and rst_pix is synchronous to clk_sys and already debounced.
// To change the video mode, change `wide` while rst_pix is high; the game keeps its state.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module console #(
    /* verilator lint_off UNUSEDPARAM */  // if no engine has a ROM
    parameter       ROM_DIRECTORY = `CONSOLE_NAME,
    /* verilator lint_on UNUSEDPARAM */
    parameter       SLOTS         = `CONSOLE_SLOTS,        // 1, or the arcade's menu and games: 2..13
    parameter       VOICES        = `CONSOLE_VOICES,       // 0 omits the sound engine
    parameter       TEXT_DIGITS   = `CONSOLE_TEXT_DIGITS,  // 0 omits the text layer
    parameter [0:0] PLAYFIELD     = `CONSOLE_PLAYFIELD,    // tiles or sprites
    parameter [0:0] STRETCH       = `CONSOLE_STRETCH,
    parameter [0:0] POINTER       = `CONSOLE_POINTER,
    parameter [0:0] PANEL         = `CONSOLE_PANEL
) (
    // ---- On clk_sys ----
    input  wire                              clk_sys,      // 12 MHz or more
    input  wire                              rst_sys,
    input  wire                              wide,         // the video mode is 800x600, not 640x480
    output wire                              frame_stb,    // vertical blanking has begun
    input  wire                              step_stb,     // run the rules once: a board connects frame_stb
    output wire                              idle,         // no register changes until an input does
    input  wire [`CONTROLS_BITS-1:0]         controls,
    output wire [`STATUS_BITS-1:0]           status,
    output wire [`STORAGE_REQUEST_BITS-1:0]  storage_request,
    input  wire [`STORAGE_RESPONSE_BITS-1:0] storage_response,
    output wire [3:0]                        choice,       // of the menu, when it is built without its games
    output wire [3:0]                        slot,         // the arcade's selected game; the menu is 0
    /* verilator lint_off UNUSEDSIGNAL */  // without the arcade, or without sound
    input  wire [3:0]                        loaded_slot,  // whose ROMs are loaded: a game starts once this is `slot`
    input  wire                              sample_stb,   // 24 kHz
    /* verilator lint_on UNUSEDSIGNAL */
    output wire signed [15:0]                sample,

    // ---- On clk_pix ----
    input  wire                              clk_pix,
    input  wire                              rst_pix,      // hold it for four clocks or more
    output wire [`PANEL_WRITE_BITS-1:0]      panel_write,  // every pixel of the LED panel, once a frame
    output reg  [11:0]                       rgb,          // black in blanking
    output reg                               hsync,        // with the video mode's polarity
    output reg                               vsync,
    output reg                               visible       // data enable
);
    `include "core/rom_sizes.vh"
    localparam IS_ARCADE = SLOTS > 1;

    // ---- Video timing ----
    // The arcade has a register between the timing generator and each of its readers.
    localparam [10:0] RASTER_LATENCY = `LAYER_LATENCY + (IS_ARCADE ? 1 : 0);

    wire [`RASTER_BUS_BITS-1:0] timing_raster;
    wire wide_pix, stretched, frame_pix_stb, timing_hsync, timing_vsync, timing_visible;

    cross_scene mode_crossing (.clk_pix(clk_pix), .scene_stb(rst_pix), .from_rules(wide), .to_picture(wide_pix));
    video_timing #(.STRETCH(STRETCH), .LATENCY(RASTER_LATENCY)) timing (
        .clk_pix(clk_pix), .rst_pix(rst_pix), .wide(wide_pix), .stretched(stretched),
        .scene_stb(timing_raster[`RASTER_BUS_SCENE_STB]), .line_stb(timing_raster[`RASTER_BUS_LINE_STB]),
        .beam_x(timing_raster[`RASTER_BUS_X]), .beam_y(timing_raster[`RASTER_BUS_Y]),
        .frame_stb(frame_pix_stb), .hsync(timing_hsync), .vsync(timing_vsync), .visible(timing_visible)
    );
    cdc_pulse_synchronizer frame_crossing (
        .clk_from(clk_pix), .from_stb(frame_pix_stb && !rst_pix), .clk_to(clk_sys), .to_stb(frame_stb)
    );

    /* verilator lint_off UNUSEDSIGNAL */  // each has a reader that a parameter may omit
    wire [`RASTER_BUS_BITS-1:0]     raster;         // for the engines
    wire                            raster_800x600 = wide_pix && !stretched;
    wire [`AUDIO_COMMAND_BITS-1:0]  audio_command;
    wire [`TEXT_COMMAND_BITS-1:0]   text_command;
    wire [`SPRITE_COMMAND_BITS-1:0] sprite_command;
    wire [`TILE_COMMAND_BITS-1:0]   tile_command;
    wire [11:0]                     panel_rgb;
    wire                            uses_playfield;
    /* verilator lint_on UNUSEDSIGNAL */

    // ---- Controls ----
    wire                              clk_rules, step, step_start, game_idle, rules_idle, switching;
    wire                              rst_engines = rst_sys || switching;
    wire [`CONTROLS_SAMPLED_BITS-1:0] step_controls;
    wire [`CONTROLS_BUTTON_COUNT-1:0] step_presses;
    wire [`POINTER_STATE_BITS-1:0]    step_pointer;

    clock_gate #(.BETWEEN_STEPS(1'b1)) rules_gate (.clk(clk_sys), .needed(!rules_idle), .gated(clk_rules));

    // A change of video mode cuts a frame short, so step_stb may come before the last step has ended.
    assign step_start = step_stb && rules_idle && !step;

    control_sampler #(.POINTER(POINTER)) sampler (
        .clk_sys(clk_rules), .rst_sys(rst_sys), .rst_pointer(rst_engines), .wide(wide),
        .sample_stb(step_start), .controls(controls),
        .step(step), .step_controls(step_controls), .step_presses(step_presses), .step_pointer(step_pointer)
    );

    // ---- Game selection ----
    wire [15:0] started_slots;
    wire [3:0]  slot_pix;
    wire        uses_stretch, has_scene_pix;
    /* verilator lint_off UNUSEDSIGNAL */  // sim_top.v reads it
    wire        has_scene;
    /* verilator lint_on UNUSEDSIGNAL */

    generate
        if (IS_ARCADE) begin : arcade
            game_select_fsm selector (
                .clk_sys(clk_rules), .rst_sys(rst_sys), .step(step), .restart(step_controls[`CONTROLS_RESTART]),
                .choice(choice), .game_idle(game_idle), .loaded_slot(loaded_slot), .slot(slot),
                .started_slots(started_slots), .switching(switching), .has_scene(has_scene), .idle(rules_idle)
            );
            cross_scene #(.WIDTH(6)) selection_crossing (
                .clk_pix(clk_pix), .scene_stb(raster[`RASTER_BUS_SCENE_STB]),
                .from_rules({slot, has_scene, uses_stretch}), .to_picture({slot_pix, has_scene_pix, stretched})
            );

            reg [`RASTER_BUS_BITS-1:0] raster_s1;
            always @(posedge clk_pix) raster_s1 <= timing_raster;
            assign raster = raster_s1;
        end else begin : single_game
            assign slot          = 4'd0;
            assign slot_pix      = 4'd0;
            assign started_slots = 16'd1;
            assign switching     = 1'b0;
            assign has_scene     = 1'b1;
            assign has_scene_pix = 1'b1;
            assign rules_idle    = game_idle;
            assign stretched     = uses_stretch;
            assign raster        = timing_raster;
        end
    endgenerate

    // ---- The game: game_adapter, or in the arcade game_mux, which has the same ports ----
    wire                        cue_advance, tile_pass_active, sprite_overflow;
    wire [`PANEL_READ_BITS-1:0] panel_read;
    wire [11:0]                 layer_rgb;

    `CONSOLE_GAME_MODULE cartridge (
        .clk_sys(clk_sys), .clk_rules(clk_rules), .rst_sys(rst_sys), .step(step), .idle(game_idle), .wide(wide),
        .controls(step_controls), .presses(step_presses), .pointer(step_pointer), .status(status),
        .audio_command(audio_command), .cue_advance(cue_advance),
        .text_command(text_command), .sprite_command(sprite_command),
        .storage_request(storage_request), .storage_response(storage_response),
        .uses_playfield(uses_playfield), .uses_stretch(uses_stretch),
        .slot(slot), .started_slots(started_slots), .switching(switching), .choice(choice),
        .restart_music(1'b0), .high_scores(192'd0),
        .clk_pix(clk_pix), .slot_pix(slot_pix), .raster(timing_raster), .sprite_overflow(sprite_overflow),
        .tile_pass_active(tile_pass_active), .tile_command(tile_command), .layer_rgb(layer_rgb),
        .panel_read(panel_read), .panel_rgb(panel_rgb)
    );

    // ---- Sound ----
    wire sound_idle;
    assign idle = rules_idle && !step && sound_idle;

    generate
        if (VOICES != 0) begin : audio
            sound #(
                .GAME(ROM_DIRECTORY), .SLOTS(SLOTS), .VOICES(VOICES),
                .TUNE_DEPTH(SOUNDS_DEPTH), .WAVE_DEPTH(SOUNDS_WAVE_DEPTH), .SAMPLE_DEPTH(SOUNDS_SAMPLE_DEPTH)
            ) engine (
                .clk_sys(clk_sys), .rst_sys(rst_engines), .sample_stb(sample_stb), .slot(slot),
                .cue_advance(cue_advance), .volume(3'd7), .sample(sample), .idle(sound_idle),
                .voice_limit  (audio_command[`AUDIO_COMMAND_VOICE_LIMIT]),
                .start_voice  (audio_command[`AUDIO_COMMAND_START_VOICE]),
                .entry_address(audio_command[`AUDIO_COMMAND_ENTRY_ADDRESS]),
                .stop_music   (audio_command[`AUDIO_COMMAND_STOP_MUSIC]),
                .double_speed (audio_command[`AUDIO_COMMAND_DOUBLE_SPEED]),
                .pitch        (audio_command[`AUDIO_COMMAND_PITCH]),
                .mute         (audio_command[`AUDIO_COMMAND_MUTE] || controls[`CONTROLS_MUTE])
            );
        end else begin : no_audio
            assign sample      = 16'sd0;
            assign cue_advance = 1'b0;
            assign sound_idle  = 1'b1;
        end
    endgenerate

    // ---- Tiles and sprites ----
    wire        playfield_enabled, playfield_opaque;
    wire [11:0] playfield_rgb;

    generate
        if (PLAYFIELD) begin : playfield
            // Under an arcade game without tiles or sprites, the simulator stops this clock.
            wire clk_playfield;
            clock_gate playfield_gate (.clk(clk_pix), .needed(uses_playfield), .gated(clk_playfield));
            cross_scene enable_crossing (
                .clk_pix(clk_pix), .scene_stb(raster[`RASTER_BUS_SCENE_STB]),
                .from_rules(uses_playfield), .to_picture(playfield_enabled)
            );
            playfield #(.GAME(ROM_DIRECTORY), .SLOTS(SLOTS), .SHEET_WORDS(SPRITES_DEPTH)) engine (
                .clk_sys(clk_rules), .sprite_clear(step_start || rst_engines),
                .sprite_add      (sprite_command[`SPRITE_COMMAND_ADD]),
                .sprite_x        (sprite_command[`SPRITE_COMMAND_X]),
                .sprite_y        (sprite_command[`SPRITE_COMMAND_Y]),
                .sprite_image    (sprite_command[`SPRITE_COMMAND_IMAGE]),
                .sprite_width    (sprite_command[`SPRITE_COMMAND_WIDTH]),
                .sprite_height   (sprite_command[`SPRITE_COMMAND_HEIGHT]),
                .sprite_bank     (sprite_command[`SPRITE_COMMAND_BANK]),
                .sprite_flip_x   (sprite_command[`SPRITE_COMMAND_FLIP_X]),
                .sprite_flip_y   (sprite_command[`SPRITE_COMMAND_FLIP_Y]),
                .clk_pix(clk_playfield), .slot(slot_pix), .raster_800x600(raster_800x600),
                .scene_stb       (raster[`RASTER_BUS_SCENE_STB]),
                .line_stb        (raster[`RASTER_BUS_LINE_STB]),
                .beam_x          (raster[`RASTER_BUS_X]),
                .beam_y          (raster[`RASTER_BUS_Y]),
                .tile_run_valid  (tile_command[`TILE_COMMAND_VALID]),
                .tile_pixel_group(tile_command[`TILE_COMMAND_PIXEL_GROUP]),
                .tile_run_x      (tile_command[`TILE_COMMAND_X]),
                .tile_run_flip   (tile_command[`TILE_COMMAND_FLIP]),
                .tile_run_bank   (tile_command[`TILE_COMMAND_BANK]),
                .tile_pass_active(tile_pass_active), .sprite_overflow(sprite_overflow),
                .opaque(playfield_opaque), .rgb(playfield_rgb)
            );
        end else begin : no_playfield
            assign tile_pass_active  = 1'b0;
            assign sprite_overflow   = 1'b0;
            assign playfield_enabled = 1'b0;
            assign playfield_opaque  = 1'b0;
            assign playfield_rgb     = 12'h000;
        end
    endgenerate

    // ---- Text ----
    wire        text_opaque;
    wire [11:0] text_rgb;

    generate
        if (TEXT_DIGITS != 0) begin : text
            /* verilator lint_off UNUSEDSIGNAL */  // the digits beyond TEXT_DIGITS
            wire [127:0] digits = text_command[`TEXT_COMMAND_DIGITS];
            /* verilator lint_on UNUSEDSIGNAL */
            text_layer #(
                .GAME(ROM_DIRECTORY), .SLOTS(SLOTS), .PAGES(TEXT_PAGES), .CODES(TEXT_DEPTH), .DIGITS(TEXT_DIGITS)
            ) engine (
                .text_page  (text_command[`TEXT_COMMAND_PAGE]),
                .text_digits(digits[4*TEXT_DIGITS-1:0]),
                .clk_pix(clk_pix), .slot(slot_pix), .raster_800x600(raster_800x600),
                .scene_stb  (raster[`RASTER_BUS_SCENE_STB]),
                .line_stb   (raster[`RASTER_BUS_LINE_STB]),
                .beam_x     (raster[`RASTER_BUS_X]),
                .beam_y     (raster[`RASTER_BUS_Y]),
                .opaque(text_opaque), .rgb(text_rgb)
            );
        end else begin : no_text
            assign text_opaque = 1'b0;
            assign text_rgb    = 12'h000;
        end
    endgenerate

    // ---- The LED panel ----
    generate
        if (PANEL) begin : panel
            hub75_reader #(.LATENCY(`LAYER_LATENCY)) reader (
                .clk_pix(clk_pix), .rst_pix(rst_pix), .scene_stb(raster[`RASTER_BUS_SCENE_STB]),
                .read(panel_read[`PANEL_READ_ENABLE]), .x(panel_read[`PANEL_READ_X]), .y(panel_read[`PANEL_READ_Y]),
                .write(panel_write[`PANEL_WRITE_ENABLE]), .address(panel_write[`PANEL_WRITE_ADDRESS])
            );
            assign panel_write[`PANEL_WRITE_RGB] = panel_rgb;
        end else begin : no_panel
            assign panel_read  = {`PANEL_READ_BITS{1'b0}};
            assign panel_write = {`PANEL_WRITE_BITS{1'b0}};
        end
    endgenerate

    // ---- Layer priority, front to back ----
    always @(posedge clk_pix) begin
        hsync   <= timing_hsync;
        vsync   <= timing_vsync;
        visible <= timing_visible;
        if (!timing_visible || !has_scene_pix)          rgb <= 12'h000;
        else if (text_opaque)                           rgb <= text_rgb;
        else if (playfield_enabled && playfield_opaque) rgb <= playfield_rgb;
        else                                            rgb <= layer_rgb;
    end
endmodule
