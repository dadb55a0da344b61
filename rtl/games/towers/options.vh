// The console features that Towers enables; see docs/games.md.
`define GAME towers
`define GAME_NAME "towers"
`define GAME_POINTER
`define GAME_VOICES 32
`define GAME_SOUND_CONTROL
`define GAME_TEXT_DIGITS 15
`define GAME_SPRITES
`define GAME_TILES 16
`define GAME_MAP_COLUMNS 26
`define GAME_MAP_ROWS 19
`define GAME_MAP_BITS 14
