// flash_loader on a bus with pull-ups, a programmer and a flash. The flash returns corrupt.bin for
// its first CORRUPT_READS reads, then valid.bin. Prints the counts that test_flash_loader.py checks.
`default_nettype none

module flash_loader_tb #(
    parameter WORDS            = 4,
    parameter CORRUPT_READS    = 0,
    parameter PROGRAMMER_TICKS = 0,  // it holds the clock low for this long
    parameter TIMEOUT_TICKS    = 100
);
    localparam TICK_CLOCKS = 24;
    localparam [23:0] FIRST_BYTE = 24'h0a1000;

    reg     clk = 1'b0;
    integer clock_count = 0;
    always #1 clk = !clk;
    always @(posedge clk) clock_count <= clock_count + 1;
    wire [31:0] tick_count = clock_count / TICK_CLOCKS;

    wire bus_enable, select_n_out, clock_out, mosi, write, done, error_led;
    wire select_n = bus_enable ? select_n_out : 1'b1;
    wire clock    = bus_enable ? clock_out : tick_count >= PROGRAMMER_TICKS;
    wire [15:0] address, word;
    reg  miso = 1'b1;
    flash_loader #(.FIRST_BYTE(FIRST_BYTE), .WORDS(WORDS)) loader (
        .clk(clk), .tick_stb(clock_count % TICK_CLOCKS == TICK_CLOCKS - 1), .bus_enable(bus_enable),
        .flash_select_n(select_n_out), .flash_clock(clock_out), .flash_mosi(mosi), .flash_miso(miso),
        .flash_clock_in(clock), .address(address), .word(word), .write(write), .done(done), .error_led(error_led)
    );

    // ---- The flash, which needs the wake command before each read ----
    reg [15:0] valid[0:WORDS], corrupt[0:WORDS], loaded[0:WORDS-1];
    reg [31:0] command;
    reg        awake = 1'b0;
    integer    bit_count = 0, read_count = 0, first_drive_tick = -1, blink_count = 0, i;

    always @(posedge clock)
        if (!select_n) begin
            if (bit_count < 32) command = {command[30:0], mosi};
            bit_count = bit_count + 1;
        end
    always @(negedge clock)
        if (!select_n && awake && bit_count >= 32 && command == {8'h03, FIRST_BYTE})
            miso <= (read_count < CORRUPT_READS ? corrupt[bit_count/16-2] : valid[bit_count/16-2]) >> 15 - bit_count % 16;
    always @(posedge select_n) begin
        awake      = bit_count == 8 && command[7:0] == 8'hab;
        read_count = read_count + (bit_count > 32);
        bit_count  = 0;
    end

    // ---- Checks ----
    always @(select_n_out) if (clock_count > 0 && clock) $display("FAIL: select_n changes while the clock is high");
    always @(posedge bus_enable) if (first_drive_tick < 0) first_drive_tick = tick_count;
    always @(posedge error_led) blink_count = blink_count + 1;
    always @(posedge write)
        if (address < WORDS) loaded[address] = word;
        else                 $display("FAIL: write to address %0d", address);

    initial begin
        i = $fread(valid, $fopen("valid.bin", "rb"));
        i = $fread(corrupt, $fopen("corrupt.bin", "rb"));
        wait (done || tick_count == TIMEOUT_TICKS);
        repeat (4) @(posedge clk);
        if (done && (bus_enable || error_led)) $display("FAIL: bus_enable or error_led is high after done");
        for (i = 0; done && i < WORDS; i = i + 1)
            if (loaded[i] !== valid[i]) $display("FAIL: word %0d is %h, expected %h", i, loaded[i], valid[i]);
        $display("done=%0d read_count=%0d first_drive_tick=%0d blink_count=%0d", done, read_count, first_drive_tick, blink_count);
        $display("PASS");
        $finish;
    end
endmodule
