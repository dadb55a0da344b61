// The console features that Flappy uses; docs/games.md lists the options.
`define GAME flappy
`define GAME_NAME "flappy"
`define GAME_STRETCH
`define GAME_VOICES 8
`define GAME_TEXT_DIGITS 8
