// Reads 16-bit words, high byte first, from an SPI flash: after power-up, and at each `restart`.
// `write` is high for four clocks per word. `address` and `word` are stable from before that until six
// clocks after, so they can cross into any clock domain at least as fast as this one. A word takes 48 clocks.
//
// In the flash the words are followed by their CRC-16, which is not output. The read is repeated
// from the wake command until the CRC matches, and only then does `done` rise.
`default_nettype none

module flash_reader (
    input  wire        clk,
    input  wire        tick_stb,      // 100 us apart or more: time for the flash to wake
    input  wire        restart,       // only while `done`, which falls at once
    input  wire        bus_free,      // a read starts at a tick_stb with this high
    output reg         bus_enable = 1'b0,  // the output enable of the three SPI outputs
    input  wire [23:0] first_byte,    // these two must hold until `done`
    input  wire [15:0] last_address,  // one less than the number of words
    output reg         flash_select_n = 1'b1,
    output reg         flash_clock = 1'b0,  // half of clk
    output reg         flash_mosi = 1'b0,
    input  wire        flash_miso,
    output reg  [15:0] address = 16'd0,
    output reg  [15:0] word,
    output reg         write = 1'b0,
    output reg         done = 1'b0,
    output reg         failed = 1'b0  // the last complete read had a CRC mismatch
);
    // Configuration may have left the flash in deep power-down, so COMMAND_WAKE releases it first.
    localparam [7:0] COMMAND_WAKE = 8'hab, COMMAND_READ = 8'h03;
    localparam [2:0] ST_WAIT_BUS = 3'd0, ST_SEND_WAKE = 3'd1, ST_WAIT_WAKE = 3'd2, ST_SEND_READ = 3'd3,
                     ST_READ_WORD = 3'd4, ST_WRITE_WORD = 3'd5, ST_DONE = 3'd6;

    // These match write_flash_data() in rom_list.c. The polynomial has the factor x + 1, so an even
    // number of 1 bits keeps the seed's odd parity: all 0x00 or all 0xff never gives remainder 0.
    localparam [15:0] CRC_POLYNOMIAL = 16'h1021, CRC_SEED = 16'hfffe;
    reg [15:0] crc;
    reg        reading_crc;  // the current word is the stored CRC

    wire [31:0] read_request = {COMMAND_READ, first_byte};
    reg  [2:0]  state        = ST_WAIT_BUS;
    reg  [5:0]  clock_count  = 6'd0;  // in this state; two per bit

    // A bit is sampled as flash_clock rises, and leaves the synchronizer two clocks later.
    wire miso;
    reg  [1:0] bit_valid_delay = 2'b00;
    cross_level synchronizer (.clk(clk), .outside(flash_miso), .level(miso));

    wire idle      = state == ST_WAIT_BUS || state == ST_DONE;
    wire shifting  = state == ST_SEND_WAKE || state == ST_SEND_READ || state == ST_READ_WORD;
    wire start_stb = state == ST_WAIT_BUS && tick_stb && bus_free;

    task enter_state(input [2:0] next_state);
        begin
            state       <= next_state;
            clock_count <= 6'd0;
        end
    endtask

    always @(posedge clk) begin
        clock_count <= clock_count + 6'd1;
        case (state)
            ST_WAIT_BUS:  if (start_stb)         enter_state(ST_SEND_WAKE);
            ST_SEND_WAKE: if (&clock_count[3:0]) enter_state(ST_WAIT_WAKE);   // 8 bits
            ST_WAIT_WAKE: if (tick_stb)          enter_state(ST_SEND_READ);
            ST_SEND_READ: if (&clock_count)      enter_state(ST_READ_WORD);   // 32 bits
            ST_READ_WORD: if (&clock_count[4:0]) enter_state(ST_WRITE_WORD);  // 16 bits
            ST_WRITE_WORD:
                if (&clock_count[3:0]) begin
                    address     <= address + 16'd1;
                    reading_crc <= address == last_address;
                    if (reading_crc) failed <= crc != 16'd0;
                    enter_state(!reading_crc ? ST_READ_WORD : crc == 16'd0 ? ST_DONE : ST_WAIT_BUS);
                end
            default: done <= 1'b1;
        endcase
        if (restart) begin
            state <= ST_WAIT_BUS;
            done  <= 1'b0;
        end

        // bus_enable rises a clock before flash_select_n falls, and falls a clock after it rises.
        bus_enable     <= start_stb || !idle || !flash_select_n;
        flash_select_n <= !flash_clock && (idle || state == ST_WAIT_WAKE);
        flash_clock    <= clock_count[0] && shifting;
        flash_mosi     <= state == ST_SEND_WAKE ? COMMAND_WAKE[~clock_count[3:1]]
                                                : state == ST_SEND_READ && read_request[~clock_count[5:1]];

        bit_valid_delay <= {bit_valid_delay[0], state == ST_READ_WORD && clock_count[0]};
        if (bit_valid_delay[1]) begin
            word <= {word[14:0], miso};
            crc  <= {crc[14:0], 1'b0} ^ (crc[15] != miso ? CRC_POLYNOMIAL : 16'd0);
        end
        write <= state == ST_WRITE_WORD && clock_count[3:2] == 2'b01 && !reading_crc;

        if (state == ST_WAIT_BUS) begin
            address     <= 16'd0;
            crc         <= CRC_SEED;
            reading_crc <= 1'b0;
        end
    end
endmodule
