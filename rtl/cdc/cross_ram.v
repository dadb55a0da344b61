// A dual-clock RAM that the rules write and the renderer reads. Like cross_scene it needs no
// handshake: the writes come in the 8,000 clocks after a step, and the reads after scene_stb.
// Its initial contents are the DEPTH words of the hex file FILE or, if none is named, zeros.
// Latency: `data` follows one clock after read_address with `read` high, and holds while it is low.
`default_nettype none

`ifndef ROM_FOLDER
`define ROM_FOLDER "./"  // as in rom.v
`endif

module cross_ram #(
    parameter FILE  = "",
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
    input  wire                     clk_sys,
    input  wire                     write,
    input  wire [$clog2(DEPTH)-1:0] write_address,
    input  wire [WIDTH-1:0]         write_data,

    input  wire                     clk_pix,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] read_address,
    (* frame_local *) output reg [WIDTH-1:0] data
);
    reg [WIDTH-1:0] words[0:DEPTH-1];

    generate
        if (FILE != "") begin : filled
            initial $readmemh({`ROM_FOLDER, FILE}, words);
        end else begin : zeroed
            integer i;
            initial for (i = 0; i < DEPTH; i = i + 1) words[i] = {WIDTH{1'b0}};
        end
    endgenerate

    always @(posedge clk_sys) if (write) words[write_address] <= write_data;
    always @(posedge clk_pix) if (read) data <= words[read_address];
endmodule
