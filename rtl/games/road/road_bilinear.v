// Interpolates one field of the ground's nodes: bilinearly at every eighth pixel (a sample), and
// linearly from one sample to the next.
//
//   sample = SW + the sum of weight * (node - SW) over the nodes SE, NE and NW
//
// The arithmetic is modulo 2^WIDTH with signed differences, so the field may wrap between two nodes.
//
//   sample_phase   2    3    4    5    6    7    0
//   node           SW   SE   NE   NW
//   difference               SE   NE   NW
//   weight                   SE   NE   NW
//   product                       SE   NE   NW
//   accumulator                   SW   +SE  +NE  sample
//
// From the following phase 1, `value` ramps from the previous sample to this one in eight clocks.
`default_nettype none

module road_bilinear #(
    parameter WIDTH = 9
) (
    input  wire             clk_pix,
    input  wire             enable,
    input  wire [2:0]       sample_phase,
    input  wire [WIDTH-1:0] node,
    input  wire [8:0]       weight,  // UQ0.9
    (* frame_local *) output reg [WIDTH+5:0] value  // 6 fraction bits
);
    localparam [2:0] AT_SAMPLE_DONE = 3'd0, AT_SW_NODE = 3'd2, AT_FIRST_WEIGHT = 3'd4;
    localparam [8:0] ROUNDING_BIAS = 9'd32;  // half of the last bit of a sample

    (* frame_local *) reg        [WIDTH-1:0] sw_node;
    (* frame_local *) reg signed [WIDTH-1:0] difference;
    (* frame_local *) reg signed [WIDTH+8:0] product;          // 9 fraction bits
    (* frame_local *) reg        [WIDTH+8:0] accumulator;      // 9 fraction bits; a sample keeps 3
    (* frame_local *) reg        [WIDTH+2:0] previous_sample;
    (* frame_local *) reg        [WIDTH+2:0] slope;            // per sample with 3 fraction bits, or per pixel with 6

    // The stages are in reverse order, which saves Verilator a temporary copy of each register.
    always @(posedge clk_pix)
        if (enable) begin
            if (sample_phase == AT_SAMPLE_DONE) begin
                value           <= {previous_sample, 3'd0};
                slope           <= accumulator[WIDTH+8:6] - previous_sample;
                previous_sample <= accumulator[WIDTH+8:6];
            end else begin
                value <= value + {{3{slope[WIDTH+2]}}, slope};
            end

            if (sample_phase[2]) begin  // phases 4..7
                accumulator <= sample_phase == AT_FIRST_WEIGHT ? {sw_node, ROUNDING_BIAS} : accumulator + product;
                product     <= difference * $signed({1'b0, weight});
            end
            difference <= node - sw_node;
            if (sample_phase == AT_SW_NODE) sw_node <= node;
        end
endmodule
