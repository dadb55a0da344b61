// The TMDS encoder of one DVI channel: a byte or, in blanking, two control bits, as a 10-bit symbol
// that is transition-minimized and DC-balanced. Bit 0 is sent first.
// Latency: two clocks. Blanking clears the running disparity, so there is no reset.
`default_nettype none

module tmds_encoder (
    input  wire       clk_pix,
    input  wire       visible,
    input  wire [7:0] data,
    input  wire [1:0] control,
    output reg  [9:0] symbol
);
    function [3:0] count_ones(input [7:0] bits);
        integer i;
        begin
            count_ones = 4'd0;
            for (i = 0; i < 8; i = i + 1) count_ones = count_ones + {3'd0, bits[i]};
        end
    endfunction

    function [7:0] minimize_transitions(input [7:0] bits, input by_xor);
        integer i;
        begin
            minimize_transitions[0] = bits[0];
            for (i = 1; i < 8; i = i + 1)
                minimize_transitions[i] = minimize_transitions[i-1] ^ bits[i] ^ !by_xor;
        end
    endfunction

    // ---- Stage 1: encode with XOR or XNOR, whichever gives fewer transitions ----
    wire use_xor = count_ones({data[7:1], !data[0]}) <= 4'd4;

    reg [7:0] encoded_s1;
    reg [1:0] control_s1;
    reg       use_xor_s1, visible_s1;
    always @(posedge clk_pix) begin
        encoded_s1 <= minimize_transitions(data, use_xor);
        use_xor_s1 <= use_xor;
        control_s1 <= control;
        visible_s1 <= visible;
    end

    // ---- Stage 2: invert the bits if that brings the running disparity nearer to zero ----
    // Both disparities are half of "ones minus zeros", which is always even: -4..4.
    reg  signed [3:0] disparity;  // running
    wire signed [3:0] word_disparity_s1 = count_ones(encoded_s1) - 4'd4;
    wire invert_s1 = disparity == 4'sd0 || word_disparity_s1 == 4'sd0 ? !use_xor_s1
                                                                      : disparity[3] == word_disparity_s1[3];

    always @(posedge clk_pix)
        if (visible_s1) begin
            symbol    <= {invert_s1, use_xor_s1, encoded_s1 ^ {8{invert_s1}}};
            disparity <= invert_s1 ? disparity - word_disparity_s1 + {3'd0, use_xor_s1}
                                   : disparity + word_disparity_s1 - {3'd0, !use_xor_s1};
        end else begin
            disparity <= 4'sd0;
            case (control_s1)
                2'b00: symbol <= 10'b1101010100;
                2'b01: symbol <= 10'b0010101011;
                2'b10: symbol <= 10'b0101010100;
                2'b11: symbol <= 10'b1010101011;
            endcase
        end

`ifdef FORMAL
    reg [1:0] f_valid = 2'b00;
    reg [7:0] f_data_s1, f_data;
    reg [1:0] f_control;
    reg       f_visible;

    // A receiver's decoder, and the disparity of all symbols since blanking.
    wire [7:0] f_bits    = symbol[7:0] ^ {8{symbol[9]}};
    wire [7:0] f_decoded = {f_bits[7:1] ^ f_bits[6:0] ^ {7{!symbol[8]}}, f_bits[0]};
    wire [3:0] f_edges   = count_ones(symbol[8:1] ^ symbol[7:0]) + (symbol[9] != symbol[8]);
    wire [4:0] f_ones    = count_ones(symbol[7:0]) + symbol[8] + symbol[9];
    reg  signed [5:0] f_previous_disparity;
    wire signed [5:0] f_disparity = f_visible ? f_previous_disparity + {f_ones, 1'b0} - 6'd10 : 6'd0;

    always @(posedge clk_pix) begin
        f_valid              <= {f_valid[0], 1'b1};
        f_previous_disparity <= f_disparity;
        f_data_s1            <= data;
        f_data               <= f_data_s1;
        f_control            <= control_s1;
        f_visible            <= visible_s1;
    end

    initial assume (!visible);
    always @* if (f_valid[1]) begin
        if (f_visible) assert (f_decoded == f_data && f_edges <= 5);
        else           assert (f_control == {symbol[9] ^ symbol[8], symbol[0]} && f_edges >= 7);
        assert (f_disparity >= -8 && f_disparity <= 8);
        assert (f_disparity == 2 * disparity);  // invariant for the induction step
    end
`endif
endmodule
