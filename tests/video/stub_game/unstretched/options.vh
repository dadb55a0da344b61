// Every layer, with small tiles in a map whose dimensions are not powers of two.
`define GAME stub_game
`define GAME_NAME "stub_game"
`define GAME_TEXT_DIGITS 20
`define GAME_SPRITES
`define GAME_TILES 8
`define GAME_MAP_COLUMNS 50
`define GAME_MAP_ROWS 38
`define GAME_MAP_BITS 12
