// A bidirectional I/O buffer: `pad` is driven with `out` while `drive` is high.
`default_nettype none

module pin #(
    parameter [0:0] PULL_UP = 1'b0
) (
    inout  wire pad,
    input  wire drive,
    input  wire out,
    output wire in
);
    /* verilator lint_off PINMISSING */  // its registers are not used
    SB_IO #(.PIN_TYPE(6'b101001), .PULLUP(PULL_UP)) io (
        .PACKAGE_PIN(pad), .OUTPUT_ENABLE(drive), .D_OUT_0(out), .D_IN_0(in)
    );
    /* verilator lint_on PINMISSING */
endmodule
