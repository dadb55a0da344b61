// The console's options in the arcade: the union of those that any of its games may have.
`define GAME_NAME "arcade/shelf"
`define GAME_SHELF
`define GAME_STRETCH
`define GAME_POINTER
`define GAME_ANALOG
`define GAME_VOICES 32
`define GAME_TEXT_DIGITS 32
`define GAME_SPRITES

`include "arcade_instances.vh"  // from mk/arcade.mk
