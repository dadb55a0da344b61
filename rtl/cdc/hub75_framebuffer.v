// A dual-clock frame buffer of 64x64 pixels, written on clk_pix and read on clk_sys, with no handshake.
// A read that collides with a write can return one wrong pixel, for too short a time to be visible.
// Latency: `rgb` follows one clock after read_address.
`default_nettype none

module hub75_framebuffer (
    input  wire        clk_pix,
    input  wire        write,
    input  wire [11:0] write_address,
    input  wire [11:0] write_rgb,

    input  wire        clk_sys,
    input  wire [11:0] read_address,
    output reg  [11:0] rgb
);
    reg [11:0] pixels[0:4095];

    always @(posedge clk_pix) if (write) pixels[write_address] <= write_rgb;
    always @(posedge clk_sys) rgb <= pixels[read_address];
endmodule
