// The arcade's ROM overlay: only one game's ROMs are in the FPGA at a time. When `slot` changes, it
// loads that game's ROMs from the flash into a pool of block RAMs, over those of the previous game.
// rom_mapper allocates the banks, and generates the wiring between them and the ROMs.
`default_nettype none
`include "pool_plan.vh"

module rom_pool (
    input  wire       clk_sys, clk_pix,
    input  wire       slow_stb,
    input  wire [3:0] slot,         // as in console.v
    output wire [3:0] loaded_slot,  // 15 while loading; 14 while retrying after a CRC mismatch

`ifdef SYNTHESIS
    input  wire [`POOL_REQUEST_BITS-1:0]  rom_request_bus,  // as in rom.v: leave them unconnected
    input  wire [`POOL_RESPONSE_BITS-1:0] rom_response_bus,
`endif

    output wire       flash_select_n, flash_mosi, flash_protect_n, flash_hold_n,
    input  wire       flash_miso
);
`ifndef SYNTHESIS
    /* verilator lint_off UNUSEDSIGNAL */  // a paged ROM's address begins with the slot
    wire [`POOL_REQUEST_BITS-1:0]  rom_request_bus;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [`POOL_RESPONSE_BITS-1:0] rom_response_bus;
`endif

    // ---- Loading ----
    reg  [3:0]  active_slot = 4'd0;
    wire [15:0] address, word;  // {bank, row}
    wire        flash_clock, write, done, failed, unused_bus_enable;
    wire        restart = done && slot != active_slot;

    always @(posedge clk_sys) if (restart) active_slot <= slot;
    assign loaded_slot = done ? active_slot : failed ? 4'd14 : 4'd15;

    flash_reader reader (
        .clk(clk_sys), .tick_stb(slow_stb), .restart(restart), .bus_free(1'b1), .bus_enable(unused_bus_enable),
        .first_byte(`POOL_FIRST_BYTE(active_slot)), .last_address(`POOL_LAST_ADDRESS(active_slot)),
        .flash_select_n(flash_select_n), .flash_clock(flash_clock), .flash_mosi(flash_mosi),
        .flash_miso(flash_miso), .address(address), .word(word), .write(write), .done(done), .failed(failed)
    );
    assign flash_protect_n = 1'b1;
    assign flash_hold_n    = 1'b1;

    // The flash's clock is accessible only through this primitive.
    USRMCLK clock_pin (.USRMCLKI(flash_clock), .USRMCLKTS(1'b0));

    // ---- The banks ----
    wire [3:0]  sys_slot = loaded_slot;
    wire [10:0] load_request = {1'b0, address[9:0]};
    wire [3:0]  pix_slot;
    cross_level #(.WIDTH(4)) slot_synchronizer (.clk(clk_pix), .outside(active_slot), .level(pix_slot));

    wire [10:0] sys_requests[0:`POOL_BANKS-1], pix_requests[0:`POOL_BANKS-1];
    wire [15:0] sys_rows[0:`POOL_BANKS-1], pix_rows[0:`POOL_BANKS-1];
    genvar i;
    generate
        for (i = 0; i < `POOL_BANKS; i = i + 1) begin : banks
            localparam [31:0] BANK = i;
            dual_port_bram bank (
                .clk_sys(clk_sys), .write(write && address[15:10] == BANK[5:0]), .word(word),
                .sys_request(sys_requests[i]), .sys_row(sys_rows[i]),
                .clk_pix(clk_pix), .pix_request(pix_requests[i]), .pix_row(pix_rows[i])
            );
        end
    endgenerate

    `include "pool_wiring.vh"
endmodule
