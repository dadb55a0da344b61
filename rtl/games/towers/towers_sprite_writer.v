// Appends the sprites of one metasprite to the console's sprite list; towers_rom.vh has the format.
//
// While `ready` is high, raise `request` and put a `*_METASPRITE address on the ROM. Then hold the
// position until `done`. Latency: three clocks, plus three per sprite.
`default_nettype none
`include "towers_rom.vh"

module towers_sprite_writer (
    input  wire        clk_sys,
    input  wire        rst_sys,
    output wire [13:0] rom_address,
    input  wire [15:0] rom_data,

    output wire        ready,
    input  wire        request,
    output wire        done,
    input  wire [9:0]  x, y,                // relative to the origin
    input  wire [10:0] origin_x, origin_y,  // signed screen pixels

    output wire        sprite_add,
    output reg  [10:0] sprite_x, sprite_y,
    output wire [10:0] sprite_image,
    output wire [3:0]  sprite_width,
    output reg  [3:0]  sprite_height, sprite_bank,
    output reg         sprite_flip_x, sprite_flip_y
);
    localparam [2:0] ST_IDLE           = 3'd0,
                     ST_READ_POINTER   = 3'd1,
                     ST_REQUEST_WORD_0 = 3'd2,
                     ST_READ_WORD_0    = 3'd3,  // these three loop over the sprites
                     ST_READ_WORD_1    = 3'd4,
                     ST_READ_WORD_2    = 3'd5;
    reg [2:0]  state;
    reg [13:0] list_address;  // one word ahead of rom_data

    assign ready        = state == ST_IDLE;
    assign rom_address  = ready ? 14'd0 : list_address;
    assign sprite_add   = state == ST_READ_WORD_2;
    assign sprite_width = rom_data[`SPRITE_WIDTH];
    assign sprite_image = rom_data[`SPRITE_IMAGE];
    assign done         = sprite_add && rom_data[`SPRITE_IS_LAST];

    always @(posedge clk_sys) begin
        if (state == ST_READ_POINTER) list_address <= rom_data[13:0];
        else if (!ready)              list_address <= list_address + 14'd1;

        case (state)
            ST_IDLE:           if (request) state <= ST_READ_POINTER;
            ST_READ_POINTER:   state <= ST_REQUEST_WORD_0;
            ST_REQUEST_WORD_0: state <= ST_READ_WORD_0;
            ST_READ_WORD_0: begin
                sprite_flip_x <= rom_data[`SPRITE_FLIP_X];
                sprite_bank   <= rom_data[`SPRITE_BANK];
                sprite_x      <= origin_x + {1'b0, x} + rom_data[`SPRITE_OFFSET_X];
                state         <= ST_READ_WORD_1;
            end
            ST_READ_WORD_1: begin
                sprite_flip_y <= rom_data[`SPRITE_FLIP_Y];
                sprite_height <= rom_data[`SPRITE_HEIGHT];
                sprite_y      <= origin_y + {1'b0, y} + rom_data[`SPRITE_OFFSET_Y];
                state         <= ST_READ_WORD_2;
            end
            ST_READ_WORD_2: state <= done ? ST_IDLE : ST_READ_WORD_0;
            default:        state <= ST_IDLE;
        endcase

        if (rst_sys) state <= ST_IDLE;
    end
endmodule
