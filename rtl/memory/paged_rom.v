// A ROM of an engine that the arcade's games share: a page of DEPTH words for each slot.
// With one slot it is a plain `rom`; with more, DEPTH is a power of two. Latency: as rom.v.
`default_nettype none

module paged_rom #(
    parameter FILE  = "",
    parameter WIDTH = 8,
    parameter DEPTH = 256,
    parameter SLOTS = 1
) (
    input  wire                     clk,
    input  wire [3:0]               slot,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] address,
    output wire [WIDTH-1:0]         data
);
    /* verilator lint_off UNUSEDSIGNAL */  // few slots need few bits
    wire [$clog2(DEPTH)+3:0] place = {slot, address};
    /* verilator lint_on UNUSEDSIGNAL */
    rom #(.FILE(FILE), .WIDTH(WIDTH), .DEPTH(SLOTS * DEPTH)) pages (
        .clk(clk), .read(read), .address(place[$clog2(SLOTS*DEPTH)-1:0]), .data(data)
    );
endmodule
