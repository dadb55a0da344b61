// The ports of every game: `module name ( `include "game_ports.vh" );`.
// The game's options.vh decides which of the optional groups exist.
/* verilator lint_off UNUSEDSIGNAL */  // no game reads every input

// ---- Rules, on clk_sys ----
input  wire        clk_sys,
input  wire        rst_sys,
input  wire        step,        // one clock a frame; be `idle` again within 8,000 clocks
output wire        idle,        // nothing will change before the next step
input  wire        wide,        // the video mode is 800x600, not 640x480

// Controls are constant from one step to the next. A button is 1 if it is down or was tapped since
// the step before; its `_pressed` port only if it went down in that time.
input  wire        up, down, left, right, a, b, start, restart,
input  wire        up_pressed, down_pressed, left_pressed, right_pressed,
input  wire        a_pressed, b_pressed, start_pressed, restart_pressed,
input  wire [2:0]  difficulty,  // 0 pauses
input  wire        developer,
input  wire        view,

`ifdef GAME_POINTER
// The mouse, or the direction buttons with `a` and `b` as its left and right buttons.
input  wire [9:0]  pointer_x, pointer_y,                   // screen pixels
input  wire        click_left, click_right, click_middle,  // went down since the step before
`endif

`ifdef GAME_ANALOG
input  wire signed [7:0] wheel, tilt,  // -127..127, right is positive
input  wire        [7:0] gas, brake,
`endif

output wire [2:0]  phase,       // a `PHASE_ value from game.vh
output wire [15:0] score,       // four BCD digits
output wire [15:0] high,        // the high score: four BCD digits
output wire [3:0]  lives,
output wire [7:0]  level,

`ifdef GAME_VOICES
output wire [15:0] cues,        // a clock of 1 on bit n starts cue n of the game's sounds.txt
`endif

`ifdef GAME_SOUND_PITCH
output wire [7:0]  pitch,       // raises the parts of sounds.txt that `follow` it
`endif
`ifdef GAME_SOUND_CONTROL
output wire        sound_fast,  // double speed
output wire        sound_mute,
`endif

`ifdef GAME_MENU
// The arcade's menu. Its games are numbered from 1.
input  wire [16*12-1:0] highs,       // BCD, with game 1 lowest
input  wire             mouse_held,  // its left button is down
output wire [3:0]       choice,      // 0, or for one clock of a step the game to start
`endif

`ifdef GAME_CARD
// An SD card's extra levels and saved high score. Without a card these inputs stay 0.
input  wire [7:0]  card_levels,            // the number of levels on the card
output wire        card_fetch,             // one clock: requests level card_level
output wire [7:0]  card_level,
input  wire        card_write,             // the level's 512 bytes arrive in order, at any time,
input  wire [8:0]  card_address,
input  wire [7:0]  card_data,
input  wire        card_done, card_failed, // followed by one clock of one of these
input  wire        saved_high_stb,
input  wire [15:0] saved_high,             // BCD
`endif

`ifdef GAME_TEXT_DIGITS
output wire [3:0]  text_page,   // which page of the game's text.txt is shown
output wire [4*`GAME_TEXT_DIGITS-1:0] text_digits,  // BCD, for that page's numbers
`endif

`ifdef GAME_SPRITES
// Each step starts with no sprites. A clock of `sprite_add` puts one in front of the others.
output wire               sprite_add,
output wire signed [10:0] sprite_x, sprite_y,           // screen pixels of its top left corner
output wire        [10:0] sprite_image,                 // its top left 8x8 cell in sprites.png
output wire        [3:0]  sprite_width, sprite_height,  // 1..8 cells, each 16 screen pixels
output wire               sprite_flip_x, sprite_flip_y,
output wire        [3:0]  sprite_bank,                  // of the palette
input  wire               sprite_overflow,              // on clk_pix: this frame has dropped a sprite
`endif

`ifdef GAME_TILES
// The map keeps its cells from step to step. A clock of `tile_write` changes one.
output wire        tile_write,
output wire [6:0]  tile_column, tile_row,
output wire [15:0] tile_cell,           // the tile's number; higher bits may hold flips and a bank
output wire [3:0]  tile_bank,           // of the palette, for the whole layer
output wire [10:0] scroll_x, scroll_y,  // the map's screen pixel at the top left: inside the map
`endif

`ifdef GAME_PANEL
// A second image, of 64x64, for an LED panel. It is read on clk_pix, once after each scene_stb.
input  wire        panel_read,
input  wire [5:0]  panel_x, panel_y,
output wire [11:0] panel_rgb,  // `LAYER_LATENCY clocks later
`endif

// ---- The game's own layer, on clk_pix: behind tiles, sprites and text ----
input  wire               clk_pix,
input  wire               scene_stb,  // the rules have finished: sample the scene (see cross_scene)
input  wire               line_stb,   // beam_y has its new value; the line shows in 150 clocks or more
input  wire signed [10:0] beam_x,     // the raster position; negative in blanking
input  wire signed [10:0] beam_y,
output wire        [11:0] layer_rgb   // for the raster position of `LAYER_LATENCY clocks ago
/* verilator lint_on UNUSEDSIGNAL */
