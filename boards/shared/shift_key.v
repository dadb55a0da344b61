// A button chord decoder: gives each key a second function while the modifier `shift` is held.
// A key that is pressed during reset is ignored until it has been released.
`default_nettype none

module shift_key #(
    parameter KEYS = 1
) (
    input  wire            clk_sys,
    input  wire            rst_sys,
    input  wire            shift,      // debounced, like `keys`
    input  wire [KEYS-1:0] keys,
    output wire [KEYS-1:0] plain,      // held, and was pressed without `shift`
    output wire [KEYS-1:0] chord_stb,  // pressed with `shift`
    output reg  [KEYS-1:0] chord,      // held, and was pressed with `shift`
    output wire            tap_stb     // `shift` was released without a chord
);
    reg [KEYS-1:0] previous_keys, suppressed;
    reg            previous_shift, shift_used;

    assign plain     = previous_keys & ~suppressed;
    assign chord_stb = keys & ~previous_keys & {KEYS{shift}};
    assign tap_stb   = previous_shift && !shift && !shift_used;

    always @(posedge clk_sys) begin
        previous_shift <= shift;
        previous_keys  <= keys;
        suppressed     <= rst_sys ? {KEYS{1'b1}} : keys & (suppressed | chord_stb);
        chord          <= rst_sys ? {KEYS{1'b0}} : keys & (chord | chord_stb);
        shift_used     <= rst_sys || shift && (shift_used || |chord_stb);
    end
endmodule
