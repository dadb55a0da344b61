// A game without rules: each step executes the next scene of scenes.hex, one command per clock.
// A command is nine 16-bit fields, of which the first is the opcode.
`default_nettype none
`include "game.vh"

module stub_game (
    `include "game_ports.vh"
);
    localparam END = 0, SPRITE = 1, TILE = 2, SCROLL = 3, PAGE = 4, DIGIT = 5;

    reg [143:0] commands[0:16383];
    reg [13:0]  command_index = 14'd0;
    initial $readmemh("scenes.hex", commands);

    reg busy;
    /* verilator lint_off UNUSEDSIGNAL */  // the high bits of most fields
    wire [143:0] command = commands[command_index];
    wire [15:0]  opcode = command[128+:16], x      = command[112+:16], y      = command[96+:16],
                 value  = command[80+:16],  width  = command[64+:16],  height = command[48+:16],
                 flip_x = command[32+:16],  flip_y = command[16+:16],  bank   = command[0+:16];
    reg  [10:0]  map_left, map_top;
    reg  [3:0]   layer_bank, page;
    /* verilator lint_on UNUSEDSIGNAL */
    reg  [4*`GAME_TEXT_DIGITS-1:0] digits;

    always @(posedge clk_sys)
        if (rst_sys)   busy <= 1'b0;
        else if (step) busy <= 1'b1;
        else if (busy) begin
            command_index <= command_index + 14'd1;
            if (opcode == SCROLL) begin
                map_left   <= x[10:0];
                map_top    <= y[10:0];
                layer_bank <= value[3:0];
            end
            if (opcode == PAGE)  page <= x[3:0];
            if (opcode == DIGIT) digits[4*x[4:0]+:4] <= y[3:0];
            if (opcode == END)   busy <= 1'b0;
        end

    assign idle          = !busy;
    assign phase         = `PHASE_READY;
    assign score         = 16'd0;
    assign high          = 16'd0;
    assign lives         = 4'd0;
    assign level         = 8'd0;
    assign text_page     = page;
    assign text_digits   = digits;
    assign sprite_add    = busy && opcode == SPRITE;
    assign sprite_x      = x[10:0];
    assign sprite_y      = y[10:0];
    assign sprite_image  = value[10:0];
    assign sprite_width  = width[3:0];
    assign sprite_height = height[3:0];
    assign sprite_flip_x = flip_x[0];
    assign sprite_flip_y = flip_y[0];
    assign sprite_bank   = bank[3:0];
`ifdef GAME_TILES
    assign tile_write    = busy && opcode == TILE;
    assign tile_column   = x[6:0];
    assign tile_row      = y[6:0];
    assign tile_cell     = value;
    assign tile_bank     = layer_bank;
    assign scroll_x      = map_left;
    assign scroll_y      = map_top;
`endif

    // The game's own layer encodes the raster position in the color.
    reg [12*`LAYER_LATENCY-1:0] rgb_delay;
    always @(posedge clk_pix) rgb_delay <= {beam_y[5:0], beam_x[5:0], rgb_delay[12*`LAYER_LATENCY-1:12]};
    assign layer_rgb = rgb_delay[11:0];
endmodule
