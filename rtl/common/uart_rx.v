// A UART receiver, 8N1, for a transmitter within 3% of BAUD.
// It discards a byte with a framing error, and ignores a pulse shorter than half a start bit.
`default_nettype none

module uart_rx #(
    parameter CLK_HZ = 12_000_000,
    parameter BAUD   = 115_200  // CLK_HZ / 8 or less; the 3% tolerance needs CLK_HZ / 100 or less
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       rx,        // asynchronous
    output wire [7:0] data,      // valid with data_stb
    output wire       data_stb,  // in the middle of the stop bit
    output wire       bit_stb    // about BAUD times per second, also while the line is idle
);
    localparam BIT_CLOCKS = (CLK_HZ + BAUD / 2) / BAUD;
    localparam TIMER_BITS = $clog2(BIT_CLOCKS);
    localparam [31:0] FULL_BIT_RELOAD = BIT_CLOCKS - 2, HALF_BIT_RELOAD = BIT_CLOCKS / 2 - 2;

    wire line;
    cross_level synchronizer (.clk(clk), .outside(rx), .level(line));

    reg  previous_line, receiving;
    wire start_edge = !receiving && previous_line && !line;

    reg [TIMER_BITS:0] bit_timer;  // counts down past zero; the borrow is the strobe
    assign bit_stb = bit_timer[TIMER_BITS];

    // It starts as all ones, so the start bit is a sentinel that replaces a bit counter.
    reg [8:0] shift_register;
    reg       at_start_bit;
    wire      at_stop_bit = !shift_register[0];
    assign data     = shift_register[8:1];
    assign data_stb = receiving && bit_stb && at_stop_bit && line;

    always @(posedge clk) begin
        previous_line <= line;

        if (start_edge || rst) bit_timer <= HALF_BIT_RELOAD[TIMER_BITS:0];
        else if (bit_stb)      bit_timer <= FULL_BIT_RELOAD[TIMER_BITS:0];
        else                   bit_timer <= bit_timer - 1'b1;

        if (!receiving) begin
            shift_register <= 9'h1ff;
            at_start_bit   <= 1'b1;
        end else if (bit_stb) begin
            shift_register <= {line, shift_register[8:1]};
            at_start_bit   <= 1'b0;
        end

        if (rst)                                                     receiving <= 1'b0;
        else if (start_edge)                                         receiving <= 1'b1;
        else if (bit_stb && (at_stop_bit || (at_start_bit && line))) receiving <= 1'b0;
    end
endmodule
