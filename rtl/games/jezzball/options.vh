// The console features that Jezzball uses; docs/games.md lists the options.
`define GAME jezzball
`define GAME_NAME "jezzball"
`define GAME_POINTER
`define GAME_VOICES 8
`define GAME_TEXT_DIGITS 15
`define GAME_SPRITES
`define GAME_TILES 8
`define GAME_MAP_PICTURE
`define GAME_MAP_COLUMNS 50
`define GAME_MAP_ROWS 39
`define GAME_MAP_BITS 8
