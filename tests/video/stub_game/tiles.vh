localparam TILES_DEPTH = 1024;
