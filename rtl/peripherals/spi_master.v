// An SPI master in mode 0. It transfers bytes while `enable` is high, at up to a quarter of the clock rate.
// `enable` and `tx_data` are sampled on the clock after `done_stb`, and whenever the bus is idle.
`default_nettype none

module spi_master #(
    parameter CLK_HZ  = 12_000_000,
    parameter SLOW_HZ = 400_000  // the maximum rate of sclk while `fast` is low; less than CLK_HZ / 2
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       fast,
    input  wire       enable,
    input  wire [7:0] tx_data,
    output wire [7:0] rx_data,  // valid with done_stb
    output reg        done_stb,

    output reg        sclk,
    output reg        mosi,     // high when idle
    input  wire       miso      // asynchronous
);
    localparam [31:0] SLOW_RELOAD = (CLK_HZ - 1) / (2 * SLOW_HZ), FAST_RELOAD = 1;
    localparam TIMER_BITS = $clog2(SLOW_RELOAD + 2);

    // The synchronizer delays miso by two clocks, so it is sampled on the falling edge of sclk.
    wire synchronized_miso;
    cross_level synchronizer (.clk(clk), .outside(miso), .level(synchronized_miso));

    reg                  busy;
    reg [2:0]            bit_index;
    reg [7:0]            shift_register;  // for both directions
    reg [TIMER_BITS-1:0] half_period_timer;
    assign rx_data = shift_register;

    always @(posedge clk) begin
        done_stb <= 1'b0;
        if (busy && half_period_timer != 0) begin
            half_period_timer <= half_period_timer - 1'b1;
        end else begin
            half_period_timer <= fast ? FAST_RELOAD[TIMER_BITS-1:0] : SLOW_RELOAD[TIMER_BITS-1:0];
            if (busy) sclk <= !sclk;
            if (sclk) begin
                mosi           <= shift_register[6];
                shift_register <= {shift_register[6:0], synchronized_miso};
                bit_index      <= bit_index + 3'd1;
                if (&bit_index) begin
                    busy     <= 1'b0;
                    done_stb <= 1'b1;
                    mosi     <= 1'b1;
                end
            end
            if (!busy && enable && !done_stb) begin
                busy           <= 1'b1;
                mosi           <= tx_data[7];
                shift_register <= tx_data;
            end
        end
        if (rst) begin
            busy      <= 1'b0;
            bit_index <= 3'd0;
            done_stb  <= 1'b0;
            sclk      <= 1'b0;
            mosi      <= 1'b1;
        end
    end
endmodule
