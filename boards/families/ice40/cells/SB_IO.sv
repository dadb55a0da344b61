// The iCE40's pin, in the modes whose input and output enable are not registered, and with its
// clock always enabled.
module SB_IO #(
    parameter [5:0] PIN_TYPE = 0,
    parameter [0:0] PULLUP   = 0
) (
    inout  PACKAGE_PIN,
    input  OUTPUT_CLK, CLOCK_ENABLE, OUTPUT_ENABLE, D_OUT_0, D_OUT_1,
    output D_IN_0
);
    wire out;
    if (PIN_TYPE[3:2] == 2'b10) begin : direct
        assign out = D_OUT_0;
    end else begin : registered
        bit at_rise;
        always @(posedge OUTPUT_CLK) at_rise <= D_OUT_0;
        if (PIN_TYPE[3:2] == 2'b01) begin : one_edge
            assign out = at_rise;
        end else begin : both_edges
            bit at_fall;
            always @(negedge OUTPUT_CLK) at_fall <= D_OUT_1;
            assign out = OUTPUT_CLK ? at_rise : at_fall;
        end
    end

    if (PIN_TYPE[5:4] == 2'b01) begin : always_driven
        assign PACKAGE_PIN = out;
    end else if (PIN_TYPE[5:4] == 2'b10) begin : enabled
        assign PACKAGE_PIN = OUTPUT_ENABLE ? out : 1'bz;
    end
    assign D_IN_0 = PACKAGE_PIN;
endmodule
