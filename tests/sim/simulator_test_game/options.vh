`define GAME simulator_test_game
`define GAME_NAME "simulator_test_game"
