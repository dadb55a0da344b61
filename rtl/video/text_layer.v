// Text and numbers in a 640x480 area, from the ROMs that textrom compiles from a game's text.txt.
//
// Each row of 16 lines has a string of codes, which an FSM decodes in step with the raster. Widths are
// counted in half cells of 8 pixels, and a string starts half a cell left of the text area.
//
//   00gggggg  GLYPH  glyph g, which is ASCII 32 + g
//   01bonccc  STYLE  a blank half cell, then the colors c (an `ink` of text.txt).
//                    b: double size, two rows high, starting on an odd row if o.
//                    n: suppressed zeros are half as wide, which keeps a number centered
//   10nnnnnn  GAP    n + 1 blank half cells; all ones ends the row
//   11zddddd  DIGIT  digit d of text_digits. z: suppress it if it is a leading zero
//
// Latency: four clocks from the raster position to `opaque` and `rgb`. beam_x may repeat a value.
`default_nettype none

module text_layer #(
    parameter GAME   = "",  // the directory of the ROMs
    parameter SLOTS  = 1,   // games that share the ROMs: see paged_rom
    parameter PAGES  = 1,
    parameter CODES  = 2,   // the depth of text_codes.hex
    parameter DIGITS = 1    // 1..32
) (
    input  wire        [3:0]   text_page,       // on clk_sys; a page that does not exist is blank
    input  wire [4*DIGITS-1:0] text_digits,     // on clk_sys; BCD

    input  wire                clk_pix,
    input  wire        [3:0]   slot,
    input  wire                raster_800x600,  // beam_x and beam_y cover 800x600: center the text area
    input  wire                scene_stb,
    input  wire                line_stb,
    /* verilator lint_off UNUSEDSIGNAL */  // bit 0: a font pixel is two screen pixels wide
    input  wire signed [10:0]  beam_x,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire signed [10:0]  beam_y,
    output reg                 opaque,
    output wire        [11:0]  rgb
);
    `include "video/video_modes.vh"
    localparam [31:0] SVGA_TOP_LINE = (SVGA_V_ACTIVE - VGA_V_ACTIVE) / 2;
    // The half cell in which decoding starts: one cell left of the text area.
    localparam [31:0] VGA_START = -2, SVGA_START = VGA_START + (SVGA_H_ACTIVE - VGA_H_ACTIVE) / 2 / 8;

    localparam ROW_BITS = $clog2(32 * PAGES), CODE_BITS = $clog2(CODES);
    localparam DIGIT_BITS = DIGITS > 1 ? $clog2(DIGITS) : 1;
    localparam [1:0] GLYPH = 2'd0, STYLE = 2'd1, GAP = 2'd2, DIGIT = 2'd3;
    localparam       BIG_BIT = 5, ODD_ROW_BIT = 4, NARROW_BIT = 3;  // of a STYLE
    localparam       SUPPRESS_ZERO_BIT = 5;                         // of a DIGIT
    localparam [5:0] END_OF_ROW = 6'b111111;
    localparam [5:0] GLYPH_ZERO = 6'd16;                            // "0"
    localparam [1:0] ST_IDLE = 2'd0, ST_READ_ROW = 2'd1, ST_WAIT_FOR_START = 2'd2, ST_DECODE = 2'd3;

    reg [1:0] state;
    reg [2:0] line_stb_delay;  // until the previous line has left the pipeline

    wire [3:0]          page;
    wire [4*DIGITS-1:0] digits;
    cross_scene #(.WIDTH(4 + 4 * DIGITS)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb),
        .from_rules({text_page, text_digits}), .to_picture({page, digits})
    );

    // ---- Once per line: the address of the row's string, or 0 for an empty row ----
    /* verilator lint_off UNUSEDSIGNAL */  // the high bits, with few pages
    reg  [8:0] row_address;  // {page, row}
    /* verilator lint_on UNUSEDSIGNAL */
    reg  [3:1] line_in_row;
    wire [CODE_BITS-1:0] string_address;
    paged_rom #(
        .FILE({GAME, "/text_rows.hex"}), .WIDTH(CODE_BITS), .DEPTH(32 * PAGES), .SLOTS(SLOTS)
    ) row_rom (
        .clk(clk_pix), .slot(slot), .read(state == ST_READ_ROW), .address(row_address[ROW_BITS-1:0]),
        .data(string_address)
    );

    // ---- Prefetch of the next code, which has eight clocks to complete ----
    reg  [CODE_BITS-1:0] code_address;
    wire [7:0]           code;
    wire [1:0]           opcode  = code[7:6];
    wire [5:0]           operand = code[5:0];
    reg  [3:0]           digit;           // the value that a DIGIT code selects
    reg                  suppress_digit;  // it is a leading zero, and is left blank
    paged_rom #(.FILE({GAME, "/text_codes.hex"}), .WIDTH(8), .DEPTH(CODES), .SLOTS(SLOTS)) code_rom (
        .clk(clk_pix), .slot(slot), .read(state == ST_DECODE), .address(code_address), .data(code)
    );

    // ---- Stage 2: the code at the raster position ----
    reg [3:1] x_s1, x_s2;
    reg [5:0] half_cells_left;   // after the current one
    reg [5:0] glyph;
    reg [2:0] colors_s2;
    reg       is_big, starts_on_odd_row, has_narrow_zeros;
    reg       in_leading_zeros;  // no digit of this number has been drawn
    reg       draw_s2;

    // ---- Stages 3 and 4: the font pixel's shade, then its color ----
    reg  [2:0] colors_s3;
    reg        draw_s3;
    wire [1:0] shade_s3;
    wire [2:0] glyph_x = is_big ? {~half_cells_left[1:0], x_s2[2]} : {!half_cells_left[0], x_s2[2:1]};
    wire [2:0] glyph_y = is_big ? {row_address[0] ^ starts_on_odd_row, line_in_row[3:2]} : line_in_row;
    paged_rom #(.FILE({GAME, "/text_font.hex"}), .WIDTH(2), .DEPTH(64 * 8 * 8), .SLOTS(SLOTS)) font_rom (
        .clk(clk_pix), .slot(slot), .read(draw_s2), .address({glyph, glyph_y, glyph_x}), .data(shade_s3)
    );
    paged_rom #(.FILE({GAME, "/text_inks.hex"}), .WIDTH(12), .DEPTH(8 * 4), .SLOTS(SLOTS)) color_rom (
        .clk(clk_pix), .slot(slot), .read(draw_s3), .address({colors_s3, shade_s3}), .data(rgb)
    );

    // The pipeline runs only in ST_DECODE, so the simulator skips it wherever there is no text.
    always @(posedge clk_pix) begin
        if (state == ST_DECODE) begin
            opaque    <= draw_s3 && shade_s3 != 2'd0;
            draw_s3   <= draw_s2;
            colors_s3 <= colors_s2;

            if (x_s1[3] != x_s2[3]) begin  // a new half cell
                if (half_cells_left == END_OF_ROW) state <= ST_IDLE;
                if (half_cells_left != 6'd0) begin
                    half_cells_left <= half_cells_left - 6'd1;
                end else begin
                    code_address     <= code_address + 1'b1;
                    half_cells_left  <= {4'd0, is_big, 1'b1};  // a glyph is 2 or 4 half cells wide
                    glyph            <= opcode == DIGIT ? GLYPH_ZERO | {2'd0, digit} : operand;
                    draw_s2          <= 1'b0;
                    in_leading_zeros <= 1'b1;
                    case (opcode)
                        GLYPH: draw_s2 <= 1'b1;
                        STYLE: begin
                            half_cells_left   <= 6'd0;
                            is_big            <= operand[BIG_BIT];
                            starts_on_odd_row <= operand[ODD_ROW_BIT];
                            has_narrow_zeros  <= operand[NARROW_BIT];
                            colors_s2         <= operand[2:0];
                        end
                        GAP: half_cells_left <= operand;
                        DIGIT:
                            if (!suppress_digit) begin
                                draw_s2          <= 1'b1;
                                // Only a number's last digit lacks the bit: a new number can follow it.
                                in_leading_zeros <= !operand[SUPPRESS_ZERO_BIT];
                            end else if (has_narrow_zeros) begin
                                half_cells_left <= {5'd0, is_big};
                            end
                    endcase
                end
            end
            digit          <= digits[4*operand[DIGIT_BITS-1:0]+:4];
            suppress_digit <= operand[SUPPRESS_ZERO_BIT] && in_leading_zeros && digit == 4'd0;
            x_s2           <= x_s1;
            x_s1           <= beam_x[3:1];
        end else if (state != ST_IDLE) begin
            x_s2            <= 3'd0;
            x_s1            <= 3'd0;
            half_cells_left <= 6'd0;
            code_address    <= string_address;
            if (state == ST_READ_ROW)     state <= ST_WAIT_FOR_START;
            else if (string_address == 0) state <= ST_IDLE;
            else if (beam_x[10:3] == (raster_800x600 ? SVGA_START[7:0] : VGA_START[7:0])) state <= ST_DECODE;
        end

        if (line_stb_delay[2]) begin : new_line
            /* verilator lint_off UNUSEDSIGNAL */  // bit 0: a font pixel is two lines high
            reg [10:0] text_y;  // block-local, so the simulator computes it once per line
            /* verilator lint_on UNUSEDSIGNAL */
            text_y = beam_y - (raster_800x600 ? SVGA_TOP_LINE[10:0] : 11'd0);
            row_address <= {page, text_y[8:4]};
            line_in_row <= text_y[3:1];
            state       <= text_y[10:9] == 2'd0 && {1'b0, page} < PAGES[4:0] ? ST_READ_ROW : ST_IDLE;
            draw_s2     <= 1'b0;
            draw_s3     <= 1'b0;
            opaque      <= 1'b0;
        end
        line_stb_delay <= {line_stb_delay[1:0], line_stb};
    end
endmodule
