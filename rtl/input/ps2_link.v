// A PS/2 host transceiver: receives bytes from the device and transmits commands to it.
// Both lines need a pull-up. Glitches shorter than 4 us on the clock line are filtered out.
//
// After a parity or framing error, `rx_error` is high and bytes are discarded until the next `gap_stb`,
// since the rest of that message would be misinterpreted.
`default_nettype none

module ps2_link #(
    parameter CLK_HZ = 12_000_000  // 250 kHz or more
) (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       ps2_clk, ps2_data,  // asynchronous
    output reg        ps2_clk_pull_low,
    output reg        ps2_data_pull_low,

    input  wire       tx_stb,    // transmits tx_data, aborting any frame in progress
    input  wire [7:0] tx_data,
    output reg        rx_stb,
    output wire [7:0] rx_data,   // valid with rx_stb
    output reg        rx_error,
    output wire       gap_stb,   // the clock line has been idle for 3 ms; repeats while it is
    output wire       timed_out  // it has been idle for 2.6 s, longer than any self-test
);
    wire tick_stb;  // every 4 us
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(250_000)) tick_divider (.clk(clk_sys), .tick_stb(tick_stb));

    wire clock, data;
    cross_level #(.WIDTH(2)) synchronizer (.clk(clk_sys), .outside({ps2_clk, ps2_data}), .level({clock, data}));

    // ---- Glitch filter: filtered_clock changes when two consecutive samples agree ----
    reg  previous_clock, filtered_clock;
    wire falling_edge = tick_stb && filtered_clock && !clock && !previous_clock && !ps2_clk_pull_low;
    always @(posedge clk_sys)
        if (rst_sys) begin
            previous_clock <= 1'b0;
            filtered_clock <= 1'b0;
        end else if (tick_stb) begin
            previous_clock <= clock;
            if (clock == previous_clock) filtered_clock <= clock;
        end

    // ---- One timer for all delays. Testing single bits saves comparators ----
    reg [19:0] idle_ticks;  // since the last falling_edge or tx_stb; wraps
    always @(posedge clk_sys)
        if (rst_sys || tx_stb || falling_edge) idle_ticks <= 20'd0;
        else if (tick_stb)                     idle_ticks <= idle_ticks + 20'd1;

    localparam [9:0] GAP_TICKS = 10'd768;
    reg  transmitting;
    wire start_bit_due     = idle_ticks[5];                    // 128 us
    wire clock_release_due = idle_ticks[5] && idle_ticks[2];   // 144 us
    wire rx_timeout        = !transmitting && idle_ticks[6];   // 256 us
    wire tx_timeout        = transmitting && idle_ticks[12];   // 16 ms; a device may take 15
    assign gap_stb         = tick_stb && idle_ticks[9:0] == GAP_TICKS && !transmitting;
    assign timed_out       = idle_ticks[19] && idle_ticks[17];

    // ---- A frame: start bit, eight data bits from the LSB, odd parity, stop bit ----
    localparam [3:0] LAST_BIT = 4'd10;
    reg [3:0] bit_index;
    reg [9:0] shift_register;  // for both directions
    reg       parity;          // the XOR of the bits received so far
    wire      frame_valid = !shift_register[0] && parity && data;  // at LAST_BIT: start, parity, stop
    assign rx_data = shift_register[7:0];

    task restart_frame;
        begin
            bit_index <= 4'd0;
            parity    <= 1'b0;
        end
    endtask

    always @(posedge clk_sys) begin
        rx_stb <= 1'b0;
        if (rst_sys || tx_timeout) begin
            restart_frame;
            transmitting      <= 1'b0;
            ps2_clk_pull_low  <= 1'b0;
            ps2_data_pull_low <= 1'b0;
            rx_error          <= 1'b0;
        end else if (tx_stb) begin
            restart_frame;
            transmitting      <= 1'b1;
            ps2_clk_pull_low  <= 1'b1;
            ps2_data_pull_low <= 1'b0;
            rx_error          <= 1'b0;
            shift_register    <= {1'b1, ~^tx_data, tx_data};
        end else if (ps2_clk_pull_low) begin  // request to send
            ps2_data_pull_low <= start_bit_due;
            ps2_clk_pull_low  <= !clock_release_due;
        end else if (falling_edge) begin
            shift_register    <= {data, shift_register[9:1]};
            ps2_data_pull_low <= transmitting && !shift_register[0] && bit_index != LAST_BIT;
            parity            <= parity ^ data;
            bit_index         <= bit_index + 4'd1;
            if (bit_index == LAST_BIT) begin
                restart_frame;
                transmitting <= 1'b0;
                if (!transmitting) begin
                    if (frame_valid) rx_stb   <= !rx_error;
                    else             rx_error <= 1'b1;
                end
            end
        end else if (rx_timeout && bit_index != 4'd0) begin
            restart_frame;
            rx_error <= 1'b1;
        end else if (gap_stb) begin
            rx_error <= 1'b0;
        end
    end
endmodule
