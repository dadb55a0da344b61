// The console features that Swarm uses; docs/games.md lists the options.
`define GAME swarm
`define GAME_NAME "swarm"
`define GAME_STRETCH
`define GAME_VOICES 8
`define GAME_TEXT_DIGITS 6
`define GAME_SPRITES
`define GAME_TILES 16
`define GAME_MAP_PICTURE
`define GAME_MAP_COLUMNS 32
`define GAME_MAP_ROWS 15
`define GAME_MAP_BITS 8
