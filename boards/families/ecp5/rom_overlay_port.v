// Reads one ROM from BANKS banks of the pool, packed as rom_list.h describes.
// Latency: as rom.v.
`default_nettype none

module rom_overlay_port #(
    parameter       WIDTH        = 16,
    parameter       ADDRESS_BITS = 10,
    parameter       BANKS        = 1,
    parameter [9:0] FIRST_ROW    = 10'd0,  // 512 for a ROM in the upper half of one bank
    parameter [0:0] HOLD_OUTPUT  = 1'b0    // `data` holds even while another game has the banks
) (
    input  wire                    clk,
    input  wire                    loaded,  // its words are in the banks
    input  wire                    read,
    input  wire [ADDRESS_BITS-1:0] address,
    output wire [WIDTH-1:0]        data,

    output wire [10:0]             bank_request,  // the same for all its banks
    input  wire [16*BANKS-1:0]     rows
);
    localparam BANKS_ACROSS  = (WIDTH + 15) / 16;
    localparam SLOT_BITS     = WIDTH > 16 ? 16 * BANKS_ACROSS : 1 << $clog2(WIDTH);
    localparam SLOTS_PER_ROW = 16 * BANKS_ACROSS / SLOT_BITS;
    localparam SLOT_COUNT    = 16 * BANKS / SLOT_BITS;

    wire [WIDTH-1:0] slots[0:SLOT_COUNT-1];
    genvar i;
    generate
        for (i = 0; i < SLOT_COUNT; i = i + 1) begin : unpack
            assign slots[i] = rows[SLOT_BITS*i+:WIDTH];
        end
    endgenerate
    wire unused_padding = &rows;

    // Every bank reads the row; slot_index is registered to select the word a clock later.
    /* verilator lint_off WIDTH */  // these divide by powers of two, which selects bits
    wire [9:0] row = address / SLOTS_PER_ROW;
    reg  [(SLOT_COUNT > 1 ? $clog2(SLOT_COUNT) : 1)-1:0] slot_index;
    always @(posedge clk)
        if (read)
            slot_index <= SLOT_COUNT > 1
                ? address / (1024 * SLOTS_PER_ROW) * SLOTS_PER_ROW | address % SLOTS_PER_ROW : 0;
    wire [WIDTH-1:0] word = slots[slot_index];
    /* verilator lint_on WIDTH */
    assign bank_request = {read, row | FIRST_ROW};

    reg             word_valid;
    reg [WIDTH-1:0] held_data;
    always @(posedge clk)
        if (HOLD_OUTPUT) begin
            word_valid <= read && loaded;
            held_data  <= data;
        end
    assign data = !HOLD_OUTPUT || word_valid ? word : held_data;
endmodule
