// The iCE40's warm boot. A simulation cannot change its design, so this only reports the request.
`include "harness_dpi.svh"

module SB_WARMBOOT (
    input BOOT, S1, S0
);
    always @(posedge BOOT) harness_report($sformatf("warm boot into image %0d", {S1, S0}));
endmodule
