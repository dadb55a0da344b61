// Classifies a ground position as grass, sand, curb, asphalt or road marking, and textures it.
//
// ground.hex is a signed distance field: for each track, 64x64 nodes one cell apart. A node has
//
//   offset       9 bits  signed distance to the right of the centerline, in 1/64 of the half width
//   along        6 bits  distance along the road, in 1/64 of a period of about 6 cells; it wraps
//   near_finish  1 bit   the finish line is near; it lies at the start of a period
//
// Every eighth pixel is a sample: its four surrounding nodes are read, and road_bilinear interpolates
// `offset` and `along`. Latency: 19 clocks from (x, y), which must advance in equal steps.
`default_nettype none
`include "road.vh"

module road_ground (
    input  wire        clk_pix,
    input  wire        enable,
    input  wire [2:0]  sample_phase,  // increments on every clock
    input  wire [1:0]  track,
    input  wire [16:0] x, y,          // Q8.9 cells
    (* frame_local *) output reg [2:0] surface,
    (* frame_local *) output reg [1:0] shade  // of the texture
);
    // The surfaces, in the order of colours.png.
    localparam [2:0] GRASS = 3'd0, MOWN_GRASS = 3'd1, SAND = 3'd2, CURB_RED = 3'd3, CURB_WHITE = 3'd4,
                     ASPHALT = 3'd5, WHITE = 3'd6, BLACK = 3'd7;  // the last two are road markings
    localparam [8:0] OFFSET_FAR_FROM_ROAD = 9'h100;  // -256

    // ---- Read the four nodes around a sample, and compute their weights ----
    //
    //   sample_phase  0       1    2    3    4    5    6
    //   ROM address   (latch) SW   SE   NE   NW
    //   node                       SW   SE   NE   NW
    //   weight                               SE   NE   NW
    localparam [2:0] AT_LATCH = 3'd0, AT_READ_SW = 3'd1, AT_READ_SE = 3'd2, AT_READ_NE = 3'd3,
                     AT_WEIGH_NE = 3'd4, AT_WEIGH_NW = 3'd5;

    (* frame_local *) reg [7:0] node_column, node_row;
    (* frame_local *) reg       outside_grid;  // applies to `node`
    wire [15:0] node;
    wire [8:0]  node_offset      = node[8:0];
    wire [5:0]  node_along       = node[14:9];
    wire        node_near_finish = node[15];
    rom #(.FILE("road/ground.hex"), .WIDTH(16), .DEPTH(`ROAD_TRACK_COUNT * 64 * 64)) ground_rom (
        .clk(clk_pix), .read(enable), .address({track, node_row[5:0], node_column[5:0]}), .data(node)
    );

    (* frame_local *) reg [8:0]  fraction_x, fraction_y;  // UQ0.9 cells, from the SW node
    /* verilator lint_off UNUSEDSIGNAL */                 // the lower half
    (* frame_local *) reg [17:0] fraction_xy;             // UQ0.18
    /* verilator lint_on UNUSEDSIGNAL */
    (* frame_local *) reg [8:0]  weight;                  // UQ0.9
    (* frame_local *) reg [2:0]  near_finish_delay;       // a shift register, one bit for each sample

    always @(posedge clk_pix)
        if (enable) begin
            outside_grid <= node_column[7:6] != 2'd0 || node_row[7:6] != 2'd0;
            case (sample_phase)
                AT_LATCH: begin
                    node_column            <= x[16:9];
                    node_row               <= y[16:9];
                    fraction_x             <= x[8:0];
                    fraction_y             <= y[8:0];
                    near_finish_delay[2:1] <= near_finish_delay[1:0];
                end
                AT_READ_SW: begin
                    node_column <= node_column + 8'd1;
                    fraction_xy <= fraction_x * fraction_y;
                end
                AT_READ_SE: begin
                    node_row             <= node_row + 8'd1;
                    near_finish_delay[0] <= node_near_finish && !outside_grid;  // of the SW node
                end
                AT_READ_NE: begin
                    node_column <= node_column - 8'd1;
                    weight      <= fraction_x - fraction_xy[17:9];      // SE: fx * (1 - fy)
                end
                AT_WEIGH_NE: weight <= fraction_xy[17:9];               // NE: fx * fy
                AT_WEIGH_NW: weight <= fraction_y - fraction_xy[17:9];  // NW: (1 - fx) * fy
                default: ;
            endcase
        end

    /* verilator lint_off UNUSEDSIGNAL */  // the fraction bits
    wire [14:0] offset;  // Q9.6
    wire [11:0] along;   // UQ6.6
    /* verilator lint_on UNUSEDSIGNAL */
    road_bilinear #(.WIDTH(9)) offset_interpolator (
        .clk_pix(clk_pix), .enable(enable), .sample_phase(sample_phase),
        .node(outside_grid ? OFFSET_FAR_FROM_ROAD : node_offset), .weight(weight), .value(offset)
    );
    road_bilinear #(.WIDTH(6)) along_interpolator (
        .clk_pix(clk_pix), .enable(enable), .sample_phase(sample_phase),
        .node(node_along), .weight(weight), .value(along)
    );

    // ---- The texture has 32x32 texels per cell, north up. Grass is mown in squares of 2x2 cells. ----
    wire [4:0] texel_column   = x[8:4];
    wire [4:0] texel_row      = ~y[8:4];
    wire       in_mown_square = x[10] ^ y[10];
    wire [1:0] texel;
    rom #(.FILE("road/texture.hex"), .WIDTH(2), .DEPTH(32 * 32)) texture_rom (
        .clk(clk_pix), .read(enable), .address({texel_row, texel_column}), .data(texel)
    );

    // Shift registers delay both to match the interpolation.
    localparam DELAY_CLOCKS = 17;
    (* frame_local *) reg [2*DELAY_CLOCKS-1:0] texel_delay;
    (* frame_local *) reg [DELAY_CLOCKS-1:0]   mown_delay;

    // ---- The surface ----
    // It depends on the band, the distance from the centerline in quarters of the half width. That
    // affects only the image: the rules use the curb polylines, which lie where band 4 begins.
    (* frame_local *) reg [7:1] center_distance;  // |offset| without its lowest bit; bits 7:4 are the band
    (* frame_local *) reg       is_mown, is_red_stripe, is_dash, is_finish_line, is_black_checker;

    always @(posedge clk_pix)
        if (enable) begin
            // A case, because comparisons would be carry chains on the iCE40's critical path.
            case (center_distance[7:4])
                4'd0, 4'd1, 4'd2, 4'd3:
                    if (is_finish_line)                               surface <= is_black_checker ? BLACK : WHITE;
                    else if (is_dash && center_distance == 7'd0)      surface <= WHITE;
                    else                                              surface <= ASPHALT;
                4'd4:    surface <= is_red_stripe ? CURB_RED : CURB_WHITE;
                4'd5:    surface <= SAND;
                default: surface <= is_mown ? MOWN_GRASS : GRASS;
            endcase

            center_distance  <= offset[13:7] ^ {7{offset[14]}};  // one's complement if negative
            is_red_stripe    <= along[9];                        // alternates every 1/8 period
            is_dash          <= along[10];                       // alternates every 1/4 period
            is_black_checker <= along[8] ^ offset[10];           // 1/16 period by 1/4 half width
            is_finish_line   <= near_finish_delay[2] && along[11:9] == 3'd0;  // the first 1/8 period

            is_mown     <= mown_delay[DELAY_CLOCKS-1];
            mown_delay  <= {mown_delay[DELAY_CLOCKS-2:0], in_mown_square};
            shade       <= texel_delay[2*DELAY_CLOCKS-1-:2];
            texel_delay <= {texel_delay[2*DELAY_CLOCKS-3:0], texel};
        end
endmodule
