// The console features that the menu uses; docs/games.md lists the options.
`define GAME arcade
`define GAME_NAME "arcade"
`define GAME_MENU
`define GAME_POINTER
`define GAME_VOICES 6
`define GAME_TEXT_DIGITS 24
