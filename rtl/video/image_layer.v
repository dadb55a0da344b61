// One image from a ROM, displayed at twice its size at any screen position.
//
// The ROM holds one color index per word, row by row, frame after frame. `index` is the one at the
// raster position, or 0 (transparent) outside the image. Latency: one clock.
`default_nettype none

module image_layer #(
    parameter       FILE   = "",
    parameter       BITS   = 4,     // of an index, 1..4
    parameter       WIDTH  = 16,    // art pixels: a power of two, 2..256
    parameter       HEIGHT = 16,    // art pixels, 2..256: a power of two if there are frames
    parameter       FRAMES = 1,     // 1..16
    parameter [0:0] TILED  = 1'b0   // repeat the image horizontally across the screen
) (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x,
    input  wire signed [10:0] beam_y,
    input  wire               show,
    input  wire signed [10:0] left,  // screen pixels
    input  wire signed [10:0] top,
    input  wire        [3:0]  frame,
    output wire        [3:0]  index
);
    localparam COLUMN_BITS = $clog2(WIDTH), ROW_BITS = $clog2(HEIGHT);
    localparam DEPTH = WIDTH * HEIGHT * FRAMES;

    // Left of the image or above it, the unsigned x and y wrap around to large values.
    wire [10:0] x = beam_x - left;
    wire        unused = x[0];

    reg                on_line;
    reg [ROW_BITS-1:0] row;
    always @(posedge clk_pix)
        if (line_stb) begin : new_line
            reg [10:0] y;  // block-local, so the simulator computes it once per line
            y = beam_y - top;
            on_line <= show && y < 2 * HEIGHT;
            row     <= y[ROW_BITS:1];
        end

    wire in_image = on_line && (TILED || x[10:COLUMN_BITS+1] == 0);
    reg  in_image_s1;
    always @(posedge clk_pix) in_image_s1 <= in_image;

    /* verilator lint_off UNUSEDSIGNAL */  // the ROM takes only as many frame bits as it needs
    wire [ROW_BITS+COLUMN_BITS+3:0] address = {frame, row, x[COLUMN_BITS:1]};
    wire [BITS-1:0] data_s1;
    wire [BITS+3:0] extended_s1 = {4'd0, data_s1};
    /* verilator lint_on UNUSEDSIGNAL */

    rom #(.FILE(FILE), .WIDTH(BITS), .DEPTH(DEPTH)) pixel_rom (
        .clk(clk_pix), .read(in_image), .address(address[$clog2(DEPTH)-1:0]), .data(data_s1)
    );
    assign index = in_image_s1 ? extended_s1[3:0] : 4'd0;
endmodule
