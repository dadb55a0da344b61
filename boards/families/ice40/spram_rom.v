// A ROM in one to four of the UP5K's SPRAMs (banks), each 16,384 rows of 16 bits with one port and
// one clock. It is written on `clk` from flash_loader's words, which are stable while `load_write`
// passes through the synchronizer. `load_address` is {bank, row}. rom_list.h describes the packing.
`default_nettype none

module spram_rom #(
    parameter FIRST_BANK = 0,
    parameter WIDTH      = 16,
    parameter DEPTH      = 16384
) (
    input  wire                     load_write,
    input  wire [15:0]              load_address,
    input  wire [15:0]              load_word,
    input  wire                     clk,
    input  wire                     read,
    input  wire [$clog2(DEPTH)-1:0] address,
    output wire [WIDTH-1:0]         data
);
    localparam BANKS_ACROSS  = (WIDTH + 15) / 16;
    localparam SLOT_BITS     = WIDTH > 16 ? 16 * BANKS_ACROSS : 1 << $clog2(WIDTH);
    localparam SLOTS_PER_ROW = 16 * BANKS_ACROSS / SLOT_BITS;
    localparam BANKS_DEEP    = (DEPTH - 1) / (16384 * SLOTS_PER_ROW) + 1;

    wire writing;
    cross_level write_synchronizer (.clk(clk), .outside(load_write), .level(writing));

    // Every bank reads the row; slot_index is registered to select the word a clock later.
    wire [16*BANKS_ACROSS*BANKS_DEEP-1:0] slots;
    /* verilator lint_off WIDTH */  // these divide by powers of two, which selects bits
    wire [13:0] row = address / SLOTS_PER_ROW;
    reg  [$clog2(SLOTS_PER_ROW * BANKS_DEEP + 1)-1:0] slot_index;
    always @(posedge clk)
        if (read) slot_index <= address / (16384 * SLOTS_PER_ROW) * SLOTS_PER_ROW + address % SLOTS_PER_ROW;
    /* verilator lint_on WIDTH */
    assign data = slots[SLOT_BITS*slot_index+:WIDTH];

    genvar i;
    generate
        for (i = 0; i < BANKS_ACROSS * BANKS_DEEP; i = i + 1) begin : banks
            localparam [31:0] BANK = FIRST_BANK + i;
            SB_SPRAM256KA bank (
                .CLOCK(clk), .CHIPSELECT(writing ? load_address[15:14] == BANK[1:0] : read),
                .ADDRESS(writing ? load_address[13:0] : row), .DATAOUT(slots[16*i+:16]),
                .WREN(writing), .MASKWREN(4'b1111), .DATAIN(load_word),
                .STANDBY(1'b0), .SLEEP(1'b0), .POWEROFF(1'b1)  // 1 is powered
            );
        end
    endgenerate
endmodule
