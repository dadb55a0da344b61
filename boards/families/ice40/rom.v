// The iCE40's replacement for rtl/memory/rom.v, with the same behavior. A ROM that rom_mapper has
// moved out of block RAM is in SPRAM, which is loaded from the flash before reset ends.
//
// The words arrive on `rom_bus`, {write, address, word}, a port that no game declares: Yosys adds it to
// every module (see family.mk), and a simulator refers to the top module's `rom_loading.bus`.
`default_nettype none
`include "spram_plan.vh"

module rom #(
    parameter FILE  = "",
    parameter WIDTH = 8,
    parameter DEPTH = 256
) (
`ifdef SYNTHESIS
    input  wire [32:0]              rom_bus,
`endif
    input  wire                     clk,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] address,
    output wire [WIDTH-1:0]         data
);
    /* verilator lint_off WIDTH */  // names of different lengths are compared
    localparam integer FIRST_BANK = `SPRAM_BANK_OF(FILE);
    /* verilator lint_on WIDTH */

    generate
        if (FIRST_BANK < 0) begin : in_block_ram
            built_in_rom #(.FILE(FILE), .WIDTH(WIDTH), .DEPTH(DEPTH)) blocks (
                .clk(clk), .read(read), .address(address), .data(data)
            );
        end else begin : in_spram
`ifndef SYNTHESIS
            wire [32:0] rom_bus = rom_loading.bus;
`endif
            spram_rom #(.FIRST_BANK(FIRST_BANK), .WIDTH(WIDTH), .DEPTH(DEPTH)) banks (
                .load_write(rom_bus[32]), .load_address(rom_bus[31:16]), .load_word(rom_bus[15:0]),
                .clk(clk), .read(read), .address(address), .data(data)
            );
        end
    endgenerate
endmodule
