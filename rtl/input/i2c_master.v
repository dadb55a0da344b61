// A single-master I2C controller, at up to 250 kHz. It transfers bytes back to back. The command inputs
// must hold until `done_stb`, and describe the next byte one clock later.
//
// It supports clock stretching, without a timeout. If SDA is low when a START is due, it pulses SCL until
// the device releases SDA (bus recovery). `failed` reports a NACK, or a transmitted bit that read back
// wrong; a STOP follows that byte.
`default_nettype none

module i2c_master #(
    parameter CLK_HZ = 12_000_000  // 2 MHz or more, in whole MHz
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       with_start,  // a START or repeated START precedes the byte
    input  wire       with_stop,   // a STOP follows it; a read byte is acknowledged unless this is set
    input  wire       is_read,
    input  wire [7:0] tx_data,
    output reg  [7:0] rx_data,
    output reg        done_stb,
    output reg        failed,

    input  wire       scl, sda,    // asynchronous
    output reg        scl_pull_low = 1'b0,
    output reg        sda_pull_low = 1'b0
);
    wire scl_high, sda_high, tick_stb;
    cross_level #(.WIDTH(2)) synchronizer (.clk(clk), .outside({scl, sda}), .level({scl_high, sda_high}));
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(1_000_000)) tick_divider (.clk(clk), .tick_stb(tick_stb));

    // States 0 to 7 transfer the data bits, MSB first. Incrementing the state leads from ST_START, through
    // those, to ST_STOP. Each state but ST_IDLE is one SCL pulse of four phases.
    localparam [3:0] ST_FIRST_BIT = 4'd0, ST_ACKNOWLEDGE = 4'd8, ST_STOP = 4'd9, ST_IDLE = 4'd10, ST_START = 4'd15;
    localparam [1:0] SET_SDA = 2'd0, RAISE_SCL = 2'd1, SAMPLE_SDA = 2'd2, LOWER_SCL = 2'd3;
    reg [3:0] state;
    reg [1:0] phase;

    wire is_data_bit  = !state[3];
    wire transmitting = is_data_bit ? !is_read : is_read;
    wire sda_out      = is_data_bit ? is_read || tx_data[~state[2:0]]
                                    : state == ST_ACKNOWLEDGE ? !is_read || with_stop : state == ST_START;
    wire bit_error    = transmitting ? sda_high != sda_out : !is_data_bit && sda_high;

    always @(posedge clk) begin
        done_stb <= 1'b0;
        if (rst) begin
            state        <= ST_IDLE;
            phase        <= SET_SDA;
            scl_pull_low <= 1'b0;
            sda_pull_low <= 1'b0;
        end else if (state == ST_IDLE) begin
            if (!done_stb) begin
                state  <= with_start ? ST_START : ST_FIRST_BIT;
                failed <= 1'b0;
            end
        end else if (tick_stb && (phase != SAMPLE_SDA || scl_high)) begin
            phase <= phase + 2'd1;
            case (phase)
                SET_SDA:   sda_pull_low <= !sda_out;
                RAISE_SCL: scl_pull_low <= 1'b0;
                SAMPLE_SDA:
                    if (state == ST_START)     sda_pull_low <= sda_high;
                    else if (state == ST_STOP) sda_pull_low <= 1'b0;
                    else begin
                        if (is_data_bit) rx_data <= {rx_data[6:0], sda_high};
                        if (bit_error)   failed  <= 1'b1;
                    end
                LOWER_SCL: begin
                    scl_pull_low <= state != ST_STOP;
                    if (state == ST_STOP || (state == ST_ACKNOWLEDGE && !with_stop && !failed)) begin
                        state    <= ST_IDLE;
                        done_stb <= 1'b1;
                    end else if (state != ST_START || sda_pull_low) begin
                        state <= state + 4'd1;
                    end
                end
            endcase
        end
    end
endmodule
