localparam SPRITES_DEPTH = 32768;
