// A shadow register: copies the rules' state from clk_sys into clk_pix once per frame. It needs no
// handshake: the rules change that state only in the 8,000 clocks after a step, and scene_stb comes
// later than that in every video mode.
`default_nettype none

module cross_scene #(
    parameter WIDTH = 1
) (
    input  wire             clk_pix,
    input  wire             scene_stb,
    input  wire [WIDTH-1:0] from_rules,  // data in, on clk_sys
    output reg  [WIDTH-1:0] to_picture   // data out, on clk_pix
);
    always @(posedge clk_pix) if (scene_stb) to_picture <= from_rules;
endmodule
