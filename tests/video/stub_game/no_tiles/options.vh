// Sprites and text, without tiles.
`define GAME stub_game
`define GAME_NAME "stub_game"
`define GAME_TEXT_DIGITS 20
`define GAME_SPRITES
