// A ROM whose words are in the bitstream; it behaves as rtl/memory/rom.v does. If rom_mapper has
// written a placeholder for FILE, that is synthesized instead: in block RAM, and in whole lanes.
`default_nettype none

`ifndef ROM_FOLDER
`define ROM_FOLDER "./"
`endif

module built_in_rom #(
    parameter FILE  = "",
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
    input  wire                     clk,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] address,
    output reg  [WIDTH-1:0]         data
);
    generate
`ifdef HAS_PLACEHOLDER
        if (`HAS_PLACEHOLDER(FILE)) begin : patched
            localparam PADDED_DEPTH = (DEPTH + `LANE_WORDS - 1) / `LANE_WORDS * `LANE_WORDS;
            (* rom_style = "block" *) reg [WIDTH-1:0] placeholder[0:PADDED_DEPTH-1];  // rom_mapper matches this name
            initial $readmemh({`PLACEHOLDER_DIRECTORY, FILE}, placeholder);
            always @(posedge clk) if (read) data <= placeholder[address];
        end else
`endif
        if (1) begin : unpatched
            reg [WIDTH-1:0] words[0:DEPTH-1];
            initial if (FILE != "") $readmemh({`ROM_FOLDER, FILE}, words);
            always @(posedge clk) if (read) data <= words[address];
        end
    endgenerate
endmodule
