// The ports of game_adapter, and of game_mux, which takes its place in the arcade. Unlike a game's
// ports they are the same for every game. core/buses.vh names the fields of the buses.
/* verilator lint_off UNUSEDSIGNAL */  // no game reads every input

// ---- On clk_sys ----
input  wire                              clk_sys,
input  wire                              clk_rules,         // clk_sys, which the simulator stops between steps
input  wire                              rst_sys,
input  wire                              step,              // this and the next two as in game_ports.vh
output wire                              idle,
input  wire                              wide,

input  wire [`CONTROLS_SAMPLED_BITS-1:0] controls,          // this and the next two from control_sampler
input  wire [`CONTROLS_BUTTON_COUNT-1:0] presses,
input  wire [`POINTER_STATE_BITS-1:0]    pointer,
output wire [`STATUS_BITS-1:0]           status,
output wire [`AUDIO_COMMAND_BITS-1:0]    audio_command,
input  wire                              cue_advance,       // the sound engine accepts audio_command
output wire [`TEXT_COMMAND_BITS-1:0]     text_command,
output wire [`SPRITE_COMMAND_BITS-1:0]   sprite_command,
output wire [`STORAGE_REQUEST_BITS-1:0]  storage_request,
input  wire [`STORAGE_RESPONSE_BITS-1:0] storage_response,
output wire                              uses_playfield,    // the game has tiles or sprites
output wire                              uses_stretch,      // its raster covers 640x480 in both video modes

input  wire [3:0]                        slot,              // this and the next two from game_select_fsm
input  wire [15:0]                       started_slots,
input  wire                              switching,         // drops the pending cues
input  wire                              restart_music,     // this and the next from game_mux to its adapters
input  wire [16*12-1:0]                  high_scores,       // for the menu; game 1 is lowest
output wire [3:0]                        choice,            // from the menu

// ---- On clk_pix ----
input  wire                              clk_pix,
input  wire [3:0]                        slot_pix,          // `slot` at the start of this frame
input  wire [`RASTER_BUS_BITS-1:0]       raster,
input  wire                              sprite_overflow,
input  wire                              tile_pass_active,  // the playfield requests tile_command
output wire [`TILE_COMMAND_BITS-1:0]     tile_command,
output wire [11:0]                       layer_rgb,
input  wire [`PANEL_READ_BITS-1:0]       panel_read,
output wire [11:0]                       panel_rgb
/* verilator lint_on UNUSEDSIGNAL */
