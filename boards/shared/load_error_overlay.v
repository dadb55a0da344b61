// The console outputs black while the arcade's ROMs load. This shows red instead after a CRC mismatch.
`default_nettype none

module load_error_overlay (
    input  wire        clk_sys,
    input  wire [3:0]  loaded_slot,
    input  wire        clk_pix,
    input  wire        visible,
    input  wire [11:0] console_rgb,
    output wire [11:0] rgb  // combinational from console_rgb and visible
);
    localparam [3:0]  LOAD_FAILED = 4'd14;  // the ROM loader's error code in loaded_slot
    localparam [11:0] DARK_RED    = 12'h800;

    reg  load_failed_sys = 1'b0;
    wire load_failed_pix;
    always @(posedge clk_sys) load_failed_sys <= loaded_slot == LOAD_FAILED;
    cross_level synchronizer (.clk(clk_pix), .outside(load_failed_sys), .level(load_failed_pix));

    assign rgb = console_rgb | (load_failed_pix && visible ? DARK_RED : 12'h000);
endmodule
