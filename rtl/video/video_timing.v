// The video timing generator, for 640x480 and 800x600 at 60 Hz.
//
// A frame starts with its vertical blanking and a line with its horizontal blanking, where the raster
// position is negative. Reset takes two clocks, during which `wide` must have its final value.
//
// With STRETCH and while `stretched`, beam_x and beam_y cover 640x480 in both modes: at 800x600
// they are floor(position * 4 / 5), so every fourth pixel and line is drawn twice.
// The syncs and `visible` lag the raster position by LATENCY clocks, as the rendered pixel does.
`default_nettype none

module video_timing #(
    parameter        [0:0]  STRETCH = 1'b0,
    parameter signed [10:0] LATENCY = 11'sd4  // 1..15
) (
    input  wire               clk_pix,
    input  wire               rst_pix,
    input  wire               wide,       // the mode is 800x600
    input  wire               stretched,
    output wire signed [10:0] beam_x,     // the raster position
    output wire signed [10:0] beam_y,
    output reg                frame_stb,  // the first clock of a frame; reset starts a frame
    output reg                scene_stb,  // the first clock of line -2
    output reg                line_stb,   // the first clock of every line
    output reg                hsync,      // active low at 640x480, active high at 800x600
    output reg                vsync,
    output reg                visible     // data enable
);
    `include "video/video_modes.vh"
    localparam signed [10:0] SCENE_LINE = -11'sd2;  // the sprite engine works two lines ahead

    // The first positions of the front porch, the sync pulse and the back porch; the last active one.
    /* verilator lint_off WIDTH */  // the integer constants fit in 11 bits
    wire signed [10:0] x_first = wide ? -SVGA_H_BLANK                    : -VGA_H_BLANK;
    wire signed [10:0] x_sync  = wide ? -SVGA_H_BACK_PORCH - SVGA_H_SYNC : -VGA_H_BACK_PORCH - VGA_H_SYNC;
    wire signed [10:0] x_back  = wide ? -SVGA_H_BACK_PORCH               : -VGA_H_BACK_PORCH;
    wire signed [10:0] x_last  = wide ? SVGA_H_ACTIVE - 1                : VGA_H_ACTIVE - 1;
    wire signed [10:0] y_first = wide ? -SVGA_V_BLANK                    : -VGA_V_BLANK;
    wire signed [10:0] y_sync  = wide ? -SVGA_V_BACK_PORCH - SVGA_V_SYNC : -VGA_V_BACK_PORCH - VGA_V_SYNC;
    wire signed [10:0] y_back  = wide ? -SVGA_V_BACK_PORCH               : -VGA_V_BACK_PORCH;
    wire signed [10:0] y_last  = wide ? SVGA_V_ACTIVE - 1                : VGA_V_ACTIVE - 1;
    /* verilator lint_on WIDTH */

    reg signed [10:0] x, y;
    reg               at_line_end;   // x == x_last
    reg               on_last_line;  // y == y_last

    always @(posedge clk_pix) begin
        frame_stb   <= 1'b0;
        scene_stb   <= 1'b0;
        line_stb    <= 1'b0;
        x           <= x + 11'sd1;
        at_line_end <= x == x_last - 11'sd1;

        if (at_line_end) begin
            x            <= x_first;
            y            <= on_last_line ? y_first : y + 11'sd1;
            on_last_line <= y == y_last - 11'sd1;
            line_stb     <= 1'b1;
            frame_stb    <= on_last_line;
            scene_stb    <= y == SCENE_LINE - 11'sd1;
        end

        // `visible` falls and the syncs change only while x is negative. Testing the sign first saves
        // the simulator these comparisons on the active pixels.
        if (x[10]) begin
            if (x == x_first + LATENCY - 11'sd1) visible <= 1'b0;
            if (x == x_back + LATENCY - 11'sd1) hsync <= !wide;
            if (x == x_sync + LATENCY - 11'sd1) begin
                hsync <= wide;
                if (y == y_sync) vsync <= wide;
                if (y == y_back) vsync <= !wide;
            end
        end else if (x == LATENCY - 11'sd1) begin
            visible <= !y[10];
        end

        if (rst_pix) begin
            at_line_end  <= 1'b1;  // these two load x and y with the start of a frame
            on_last_line <= 1'b1;
            frame_stb    <= 1'b0;
            scene_stb    <= 1'b0;
            line_stb     <= 1'b0;
            visible      <= 1'b0;
            hsync        <= !wide;
            vsync        <= !wide;
        end
    end

    generate
        if (STRETCH) begin : with_stretch
            // 4/5 of SVGA's x_first and y_first, as an integer rounded down and a remainder in fifths.
            localparam [31:0] X_START = -((4 * SVGA_H_BLANK + 4) / 5), X_FIFTHS = SVGA_H_BLANK % 5;
            localparam [31:0] Y_START = -((4 * SVGA_V_BLANK + 4) / 5), Y_FIFTHS = SVGA_V_BLANK % 5;

            wire signed [10:0] stretched_x, stretched_y;
            assign beam_x = stretched ? stretched_x : x;
            assign beam_y = stretched ? stretched_y : y;

            video_stretch horizontal (
                .clk_pix(clk_pix), .wide(wide), .advance(stretched || at_line_end), .load(at_line_end),
                .start_position(wide ? X_START[10:0] : x_first), .start_fifths(X_FIFTHS[2:0]),
                .position(stretched_x)
            );
            video_stretch vertical (
                .clk_pix(clk_pix), .wide(wide), .advance(at_line_end), .load(on_last_line),
                .start_position(wide ? Y_START[10:0] : y_first), .start_fifths(Y_FIFTHS[2:0]),
                .position(stretched_y)
            );
        end else begin : without_stretch
            wire unused = stretched;
            assign beam_x = x;
            assign beam_y = y;
        end
    endgenerate

`ifdef FORMAL
    // An independent model with the standards' own numbers, counted from the first visible pixel.
    wire [10:0] f_width  = wide ? 800 : 640, f_h_total = wide ? 1056 : 800;
    wire [10:0] f_h_sync = wide ? 840 : 656, f_h_back  = wide ? 968 : 752;
    wire [10:0] f_height = wide ? 600 : 480, f_v_total = wide ? 628 : 525;
    wire [10:0] f_v_sync = wide ? 601 : 490, f_v_back  = wide ? 605 : 492;

    reg [10:0] f_h, f_v;  // the expected position of the outputs
    reg        f_previous_wide;
    reg  [1:0] f_reset_history = 2'b00;  // on the last two clocks
    always @(posedge clk_pix) begin
        f_previous_wide <= wide;
        f_reset_history <= {f_reset_history[0] && wide == f_previous_wide, rst_pix};
        f_h <= f_h == f_h_total - 1 ? 0 : f_h + 1;
        if (f_h == f_h_total - 1) f_v <= f_v == f_v_total - 1 ? 0 : f_v + 1;
        if (rst_pix) begin
            f_h <= f_width - 11'd1 - LATENCY;
            f_v <= f_height - 11'd1;
        end
    end

    // For vsync, a line starts with its hsync pulse. The raster position is LATENCY clocks ahead.
    wire [10:0] f_sync_line = f_h >= f_h_sync ? f_v + 1 : f_v;
    wire [10:0] f_beam_h    = f_h + LATENCY;
    wire [10:0] f_beam_line = f_beam_h >= f_width ? f_v + 1 : f_v;
    // Reset truncates the last line by a few pixels.
    reg f_truncated;
    always @(posedge clk_pix) f_truncated <= rst_pix || (f_truncated && f_h < f_width);

    initial assume (rst_pix);
    always @* if (!rst_pix) begin
        assume (wide == f_previous_wide && f_reset_history != 2'b01);
        assert (visible == (f_h < f_width && f_v < f_height && !f_truncated));
        assert ((hsync == wide) == (f_h >= f_h_sync && f_h < f_h_back));
        assert ((vsync == wide) == (f_sync_line >= f_v_sync && f_sync_line < f_v_back));
        assert (line_stb == (f_beam_h == f_width));
        assert (frame_stb == (line_stb && f_beam_line == f_height));
        assert (scene_stb == (line_stb && f_beam_line == f_v_total - 2));
        if (f_reset_history[0]) begin
            assert (x == x_first && y == y_first && at_line_end && on_last_line);
        end else begin
            assert ($unsigned(x) == (f_beam_h < f_width ? f_beam_h : f_beam_h - f_h_total));
            assert ($unsigned(y) == (f_beam_line < f_height ? f_beam_line : f_beam_line - f_v_total));
            assert (at_line_end == (x == x_last) && on_last_line == (y == y_last));
        end
        // Invariants for the induction step.
        assert (f_h < f_h_total && f_v < f_v_total);
        if (f_truncated) assert (f_v == f_height - 1 && f_h <= f_width && f_beam_h >= f_width - 1);
    end
`endif
endmodule
