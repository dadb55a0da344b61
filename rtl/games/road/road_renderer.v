// Road's renderer. From front to back, the layers are: gauges, sprites, and then the ground below
// the horizon, or the landscape and the sky above it.
//
// The front layer that is not transparent supplies an index into the track's palette of 256 colors,
// which is eight rows of 32 in colours.png:
//
//   0..159    ground: {haze level 0..4, surface 0..7, texture shade 0..3}
//   160..175  gauges                192..223  sky, from the top down
//   224..239  landscape             240..255  sprites
//
// The suffix _sN marks pipeline stage N, N clocks after beam_x. Latency: four clocks.
`default_nettype none
`include "road.vh"

module road_renderer (
    input  wire               clk_pix,
    input  wire               line_stb,
    input  wire signed [10:0] beam_x, beam_y,      // the raster position; negative in blanking

    input  wire               wide,                // 800x600
    input  wire               top_view,
    input  wire        [1:0]  track,
    input  wire        [17:0] car_x, car_y,        // Q8.10 cells
    input  wire        [10:0] car_heading,         // 1/2,048 turn
    input  wire signed [15:0] view_sin, view_cos,  // Q1.15, of the camera's heading
    input  wire               show_gauges,
    input  wire        [5:0]  wheel_gauge, gas_gauge, brake_gauge,

    // The read port of the sprite RAM
    output wire               sprite_read,
    output wire        [5:0]  sprite_slot,
    input  wire [`ROAD_SPRITE_BITS-1:0] sprite_entry,

    output wire        [11:0] rgb
);
    localparam [7:0] GAUGES_BASE = 8'd160, SKY_BASE = 8'd192, LANDSCAPE_BASE = 8'd224, SPRITES_BASE = 8'd240;
    localparam [3:0] TRANSPARENT = 4'd0;

    // Enables the registers that are constant through a line. It is 1 in every second run of 16 clocks
    // of horizontal blanking: first after road_scanline's setup, and last at beam_x = -1.
    wire load_line = beam_x[10] && beam_x[4];

    // ---- The layers ----
    wire signed [9:0] lines_below_horizon;
    wire              above_horizon = lines_below_horizon[9];
    wire              ground_valid;
    wire       [16:0] ground_x, ground_y;
    road_scanline scanline (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y),
        .wide(wide), .top_view(top_view), .car_x(car_x), .car_y(car_y), .view_sin(view_sin), .view_cos(view_cos),
        .lines_below_horizon(lines_below_horizon),
        .ground_valid(ground_valid), .ground_x(ground_x), .ground_y(ground_y)
    );

    // sample_phase is 0 on the first clock of ground_valid, at beam_x = -17.
    wire [2:0] surface_s2;
    wire [1:0] shade_s2;
    road_ground ground (
        .clk_pix(clk_pix), .enable(ground_valid), .sample_phase(beam_x[2:0] + 3'd1), .track(track),
        .x(ground_x), .y(ground_y), .surface(surface_s2), .shade(shade_s2)
    );

    wire [3:0] landscape_s2, sprite_s2, gauge_s2;
    road_landscape landscape (
        .clk_pix(clk_pix), .load_line(load_line), .wide(wide), .lines_below_horizon(lines_below_horizon),
        .car_heading(car_heading), .color_index(landscape_s2)
    );
    road_sprite_renderer sprites (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .wide(wide),
        .sprite_read(sprite_read), .sprite_slot(sprite_slot), .sprite_entry(sprite_entry), .color_index(sprite_s2)
    );
    road_gauges gauges (
        .clk_pix(clk_pix), .line_stb(line_stb), .beam_x(beam_x), .beam_y(beam_y), .wide(wide),
        .enable(show_gauges), .wheel_level(wheel_gauge), .gas_level(gas_gauge), .brake_level(brake_gauge),
        .color_index(gauge_s2)
    );

    // ---- The sky's gradient and the ground's haze, from lines_below_horizon ----
    // The 256 lines above the horizon are 32 bands of 8 lines. In the lower half of a band, odd screen
    // lines are dithered to the next band.
    localparam [4:0] TOP_BAND = 5'd0, BOTTOM_BAND = 5'd31;
    function [4:0] get_sky_band(input [8:2] line);  // of a negative line number
        reg above_gradient, dither;
        begin
            above_gradient = !line[8];
            dither         = line[2] && beam_y[0] && line[7:3] != BOTTOM_BAND;
            get_sky_band   = above_gradient ? TOP_BAND : line[7:3] + {4'd0, dither};
        end
    endfunction

    function [2:0] get_haze_level(input [8:4] line);
        if (line[8:7] != 2'd0) get_haze_level = 3'd0;  // 128 lines or more: no haze
        else if (line[6])      get_haze_level = 3'd1;  // 64..127
        else if (line[5])      get_haze_level = 3'd2;  // 32..63
        else if (line[4])      get_haze_level = 3'd3;  // 16..31
        else                   get_haze_level = 3'd4;
    endfunction

    // ---- The priority multiplexer and the palette ----
    reg [4:0] sky_band;
    reg [2:0] haze_level;
    reg [7:0] palette_index_s3;
    always @(posedge clk_pix) begin
        if (load_line) begin
            sky_band   <= get_sky_band(lines_below_horizon[8:2]);
            haze_level <= get_haze_level(lines_below_horizon[8:4]);
        end

        if (gauge_s2 != TRANSPARENT)          palette_index_s3 <= GAUGES_BASE | {4'd0, gauge_s2};
        else if (sprite_s2 != TRANSPARENT)    palette_index_s3 <= SPRITES_BASE | {4'd0, sprite_s2};
        else if (!above_horizon)              palette_index_s3 <= {haze_level, surface_s2, shade_s2};
        else if (landscape_s2 != TRANSPARENT) palette_index_s3 <= LANDSCAPE_BASE | {4'd0, landscape_s2};
        else                                  palette_index_s3 <= SKY_BASE | {3'd0, sky_band};
    end

    rom #(.FILE("road/colours.hex"), .WIDTH(12), .DEPTH(`ROAD_TRACK_COUNT * 256)) palette_rom (
        .clk(clk_pix), .read(1'b1), .address({track, palette_index_s3}), .data(rgb)
    );
endmodule
