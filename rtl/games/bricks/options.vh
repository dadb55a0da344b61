// The console features that Bricks uses.
`define GAME bricks
`define GAME_NAME "bricks"
`define GAME_POINTER
`define GAME_ANALOG
`define GAME_SPRITES
`define GAME_TEXT_DIGITS 11
`define GAME_VOICES 8
`define GAME_PANEL
`define GAME_CARD
