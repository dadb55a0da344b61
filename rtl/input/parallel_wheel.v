// Driver for a wheel and two pedals from a microcontroller, on ten pins with no strobe.
//
// The pins may change one at a time, so a value is accepted only after all ten have been stable for
// 1 ms. With pull-down resistors and no device, `controls` is 0.
`default_nettype none
`include "core/buses.vh"

module parallel_wheel #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    input  wire [9:0]                pins,     // {wheel -7..7 in two's complement, gas 0..7, brake 0..7}
    output reg  [`CONTROLS_BITS-1:0] controls  // wheel (-127..127), gas, brake
);
    localparam [31:0] STABLE_CLOCKS = CLK_HZ / 1000;
    localparam        COUNT_BITS    = $clog2(STABLE_CLOCKS + 1);

    // Nonlinear: most of the 15 positions are near the center, where steering needs resolution.
    function automatic signed [7:0] decode_wheel(input [3:0] position);
        reg [7:0] magnitude;
        begin
            case (position[3] ? -position : position)
                4'd0:    magnitude = 8'd0;
                4'd1:    magnitude = 8'd5;
                4'd2:    magnitude = 8'd11;
                4'd3:    magnitude = 8'd19;
                4'd4:    magnitude = 8'd31;
                4'd5:    magnitude = 8'd50;
                4'd6:    magnitude = 8'd80;
                default: magnitude = 8'd127;
            endcase
            decode_wheel = position[3] ? -magnitude : magnitude;
        end
    endfunction

    function [7:0] decode_pedal(input [2:0] position);  // position * 255 / 7
        decode_pedal = {position, position, position[2:1]};
    endfunction

    wire [9:0] synchronized;
    cross_level #(.WIDTH(10)) synchronizer (.clk(clk_sys), .outside(pins), .level(synchronized));

    reg  [9:0] previous;
    wire [3:0] wheel_position = previous[9:6];
    wire [2:0] gas_position   = previous[5:3];
    wire [2:0] brake_position = previous[2:0];

    reg  [COUNT_BITS-1:0] stable_count;
    wire                  is_stable = stable_count == STABLE_CLOCKS[COUNT_BITS-1:0];

    reg [7:0] wheel, gas, brake;
    always @(posedge clk_sys) begin
        previous <= synchronized;
        if (rst_sys || synchronized != previous) stable_count <= {COUNT_BITS{1'b0}};
        else if (!is_stable)                     stable_count <= stable_count + 1'b1;

        if (rst_sys) begin
            wheel <= 8'd0;
            gas   <= 8'd0;
            brake <= 8'd0;
        end else if (is_stable) begin
            wheel <= decode_wheel(wheel_position);
            gas   <= decode_pedal(gas_position);
            brake <= decode_pedal(brake_position);
        end
    end

    always @* begin
        controls                  = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_WHEEL] = wheel;
        controls[`CONTROLS_GAS]   = gas;
        controls[`CONTROLS_BRAKE] = brake;
    end
endmodule
