// The console features that the test card uses; docs/games.md lists the options.
`define GAME testcard
`define GAME_NAME "testcard"
`define GAME_POINTER
`define GAME_VOICES 2
`define GAME_TEXT_DIGITS 8
