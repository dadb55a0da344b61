// The constants that games and the console share. Include it at the top of a file.
`ifndef GAME_VH
`define GAME_VH

`include "options.vh"  // from the game's own directory

`define PHASE_READY  3'd0
`define PHASE_PLAY   3'd1
`define PHASE_PAUSED 3'd2
`define PHASE_LOST   3'd3
`define PHASE_WON    3'd4

// Pixel clocks from a raster position to a layer's color for it.
`define LAYER_LATENCY 4

// Puts `value` in the simulator's trace as `name`. A signed value keeps its sign. No logic is built.
`ifdef VERILATOR
`define PROBE(name, value) \
    /* verilator lint_off WIDTH */ \
    wire signed [31:0] probe_``name /* verilator public_flat_rd */ = value; \
    /* verilator lint_on WIDTH */
`else
`define PROBE(name, value)
`endif

// ---- For the console and the boards: each option as a constant, the default of a parameter ----
// CONSOLE_USES_*_ROM tells core/rom_sizes.vh which generated headers exist.
`define CONSOLE_NAME `GAME_NAME

`ifdef GAME_SHELF  // the arcade's game multiplexer
`define CONSOLE_GAME_MODULE game_mux
`define CONSOLE_SLOTS `ARCADE_SLOT_COUNT
`else
`define CONSOLE_GAME_MODULE game_adapter
`define CONSOLE_SLOTS 1
`endif

`ifdef GAME_VOICES
`define CONSOLE_VOICES `GAME_VOICES
`define CONSOLE_USES_SOUND_ROM
`else
`define CONSOLE_VOICES 0
`endif

`ifdef GAME_TEXT_DIGITS
`define CONSOLE_TEXT_DIGITS `GAME_TEXT_DIGITS
`define CONSOLE_USES_TEXT_ROM
`else
`define CONSOLE_TEXT_DIGITS 0
`endif

`ifdef GAME_SPRITES
`define CONSOLE_PLAYFIELD 1'b1
`define CONSOLE_USES_SPRITE_ROM
`elsif GAME_TILES
`define CONSOLE_PLAYFIELD 1'b1
`else
`define CONSOLE_PLAYFIELD 1'b0
`endif

`ifdef GAME_STRETCH
`define CONSOLE_STRETCH 1'b1
`else
`define CONSOLE_STRETCH 1'b0
`endif

`ifdef GAME_POINTER
`define CONSOLE_POINTER 1'b1
`else
`define CONSOLE_POINTER 1'b0
`endif

`ifdef GAME_ANALOG
`define CONSOLE_ANALOG 1'b1
`else
`define CONSOLE_ANALOG 1'b0
`endif

`ifdef GAME_PANEL
`define CONSOLE_PANEL 1'b1
`else
`define CONSOLE_PANEL 1'b0
`endif

`endif
