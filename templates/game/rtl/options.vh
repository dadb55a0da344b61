// The console features that this game uses; docs/games.md lists the options.
`define GAME starter
`define GAME_NAME "starter"
`define GAME_STRETCH        // the field is 640x480 in both video modes
`define GAME_VOICES 6       // sounds.txt
`define GAME_TEXT_DIGITS 8  // text.txt
`define GAME_SPRITES        // sprites.png
`define GAME_TILES 16       // map.png, cut into 20 by 15 tiles of 16x16
`define GAME_MAP_PICTURE
`define GAME_MAP_COLUMNS 20
`define GAME_MAP_ROWS 15
`define GAME_MAP_BITS 8
