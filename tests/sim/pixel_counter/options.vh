`define GAME pixel_counter
`define GAME_NAME "pixel_counter"
