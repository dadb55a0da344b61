// Every layer on a stretched raster, with large tiles in a small map with initial contents.
`define GAME stub_game
`define GAME_NAME "stub_game"
`define GAME_STRETCH
`define GAME_TEXT_DIGITS 20
`define GAME_SPRITES
`define GAME_TILES 16
`define GAME_MAP_COLUMNS 16
`define GAME_MAP_ROWS 11
`define GAME_MAP_BITS 5
`define GAME_MAP_PICTURE
