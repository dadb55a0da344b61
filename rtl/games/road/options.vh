// The console features that Road uses.
`define GAME road
`define GAME_NAME "road"
`define GAME_ANALOG
`define GAME_VOICES 4
`define GAME_SOUND_PITCH
`define GAME_TEXT_DIGITS 17
