// The ECP5's replacement for rtl/memory/rom.v, with the same behavior. In the arcade, a ROM that
// rom_mapper has allocated in the pool reads its words from rom_pool; any other is in the bitstream.
//
// A pooled ROM uses one slice of each of two buses, which no game declares. Yosys adds them to every
// module as inputs, and flattens the design before that direction matters. A simulator refers to
// them in rom_pool by hierarchical name.
`default_nettype none
`include "game.vh"
`ifdef GAME_SHELF
`include "pool_plan.vh"
`endif

module rom #(
    parameter FILE  = "",
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
`ifdef GAME_SHELF
`ifdef SYNTHESIS
    input  wire [`POOL_REQUEST_BITS-1:0]  rom_request_bus,
    input  wire [`POOL_RESPONSE_BITS-1:0] rom_response_bus,
`endif
`endif
    input  wire                     clk,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] address,
    output wire [WIDTH-1:0]         data
);
`ifdef GAME_SHELF
    /* verilator lint_off WIDTH */  // names of different lengths are compared
    localparam integer REQUEST_OFFSET  = `POOL_REQUEST_OFFSET(FILE);
    localparam integer RESPONSE_OFFSET = `POOL_RESPONSE_OFFSET(FILE);
    /* verilator lint_on WIDTH */
`endif

    generate
`ifdef GAME_SHELF
        if (REQUEST_OFFSET >= 0) begin : pooled
            wire unused_clk = clk;
`ifdef SYNTHESIS
            assign rom_request_bus[REQUEST_OFFSET+:$clog2(DEPTH)+1] = {read, address};
            assign data = rom_response_bus[RESPONSE_OFFSET+:WIDTH];
`else
            assign rom_pool.rom_request_bus[REQUEST_OFFSET+:$clog2(DEPTH)+1] = {read, address};
            assign data = rom_pool.rom_response_bus[RESPONSE_OFFSET+:WIDTH];
`endif
        end else
`endif
        if (1) begin : built_in
            built_in_rom #(.FILE(FILE), .WIDTH(WIDTH), .DEPTH(DEPTH)) memory (
                .clk(clk), .read(read), .address(address), .data(data)
            );
        end
    endgenerate
endmodule
