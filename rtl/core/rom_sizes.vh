// The sizes of the engines' ROMs, for console.v: from the headers that the converters write for one
// game, or the arcade's page sizes. They are 0 for an engine that the console omits.
/* verilator lint_off UNUSED */  // the sizes of such an engine
`ifdef ARCADE_SLOT_COUNT
`include "core/arcade/page_sizes.vh"
`else

`ifdef CONSOLE_USES_SPRITE_ROM
`include "sprites.vh"
`else
localparam SPRITES_DEPTH = 0;
`endif

`ifdef CONSOLE_USES_TEXT_ROM
`include "text.vh"
`else
localparam TEXT_DEPTH = 0, TEXT_PAGES = 0;
`endif

`ifdef CONSOLE_USES_SOUND_ROM
`include "sounds.vh"
`else
localparam SOUNDS_DEPTH = 0, SOUNDS_WAVE_DEPTH = 0, SOUNDS_SAMPLE_DEPTH = 0;
`endif

`endif
/* verilator lint_on UNUSED */
