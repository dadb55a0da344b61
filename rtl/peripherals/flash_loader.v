// flash_reader for a board that reads the same WORDS once, after power-up, from a flash that it
// shares with its programmer. The clock line must have a pull-up.
//
// iceprog and openFPGALoader hold that line low until they exit, up to 250 ms after they release the
// FPGA's reset. A read therefore starts only after the line has been high for a whole tick period,
// or else at every 256th tick, so that a line stuck low cannot block the load.
`default_nettype none

module flash_loader #(
    parameter [23:0] FIRST_BYTE = 24'h040000,
    parameter [16:0] WORDS      = 17'd1  // 1..65536
) (
    input  wire        clk, tick_stb,
    output wire        bus_enable,      // the output enable of the next three
    output wire        flash_select_n, flash_clock, flash_mosi,
    input  wire        flash_miso,
    input  wire        flash_clock_in,  // the level at the clock pin
    output wire [15:0] address, word,
    output wire        write, done,
    output wire        error_led        // after a CRC mismatch, toggles every 32 ticks until `done`
);
    wire clock_level;
    cross_level synchronizer (.clk(clk), .outside(flash_clock_in), .level(clock_level));

    reg [7:0] tick_count    = 8'd0;
    reg       clock_was_low = 1'b1;  // since the last tick
    always @(posedge clk) begin
        if (tick_stb) tick_count <= tick_count + 8'd1;
        clock_was_low <= !clock_level || (clock_was_low && !tick_stb);
    end

    wire failed;
    assign error_led = failed && !tick_count[5];

    flash_reader reader (
        .clk(clk), .tick_stb(tick_stb), .restart(1'b0),
        .first_byte(FIRST_BYTE), .last_address(WORDS[15:0] - 16'd1),
        .bus_free(!clock_was_low || &tick_count), .bus_enable(bus_enable),
        .flash_select_n(flash_select_n), .flash_clock(flash_clock), .flash_mosi(flash_mosi),
        .flash_miso(flash_miso), .address(address), .word(word), .write(write), .done(done), .failed(failed)
    );
endmodule
