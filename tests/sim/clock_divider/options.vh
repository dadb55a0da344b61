`define GAME clock_divider
`define GAME_NAME "clock_divider"
