// Read-only memory, filled from a hex file with exactly DEPTH words.
// Latency: `data` follows one clock after `address` with `read` high, and holds while it is low.
`default_nettype none

`ifndef ROM_FOLDER
`define ROM_FOLDER "./"  // put before FILE, for tools that do not run in build/roms
`endif

module rom #(
    parameter FILE  = "",  // such as "flappy/bird.hex"
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
    input  wire                     clk,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] address,
    (* frame_local *) output reg [WIDTH-1:0] data
);
    reg [WIDTH-1:0] words[0:DEPTH-1];
`ifndef BLACKBOX  // Yosys defines it when it only lists the ROMs, which must not depend on their words
    initial if (FILE != "") $readmemh({`ROM_FOLDER, FILE}, words);
`endif

    // Through `place`, Verilator works an address out only on the clocks that read it.
    always @(posedge clk)
        if (read) begin : fetch
            reg [$clog2(DEPTH)-1:0] place;
            place = address;
            data <= words[place];
        end
endmodule
