// Reads an MMA8451Q, MMA8452Q or MMA8453Q accelerometer, at either I2C address, at 800 samples per second.
//
// After any error it probes for the sensor, checks WHO_AM_I and configures it again. A device with another
// ID is never written. `present` falls after 64 ms without a sample.
`default_nettype none

module mma845x #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire               clk,
    input  wire               rst,
    input  wire               scl, sda,
    output wire               scl_pull_low, sda_pull_low,
    output reg                present,
    output reg                sample_stb,
    output reg  signed [11:0] x, y  // 1 g is 1,024; valid with sample_stb
);
    localparam [5:0] ADDRESS_HIGH_BITS = 6'b001110;
    localparam [7:0] STATUS = 8'h00, OUT_X_MSB = 8'h01, WHO_AM_I = 8'h0d, XYZ_DATA_CFG = 8'h0e, CTRL_REG1 = 8'h2a;
    localparam [7:0] STANDBY = 8'h00, RANGE_2_G = 8'h00, ACTIVE_800_HZ = 8'h01;
    localparam [7:0] ID_MMA8451Q = 8'h1a, ID_MMA8452Q = 8'h2a, ID_MMA8453Q = 8'h3a;
    localparam       STATUS_ZYXDR = 3;  // the data-ready bit

    // ---- The microprogram: one I2C byte per step ----
    localparam [4:0] STEP_PROBE = 5'd0, STEP_READ_ID = 5'd3, STEP_POLL = 5'd13, STEP_READ_STATUS = 5'd16,
                     STEP_READ_X_MSB = 5'd20, STEP_READ_X_LSB = 5'd21, STEP_READ_Y_MSB = 5'd22,
                     STEP_READ_Y_LSB = 5'd23, STEP_READ_Z_LSB = 5'd25;
    // An instruction is {with_start, with_stop, is_read, tx_data}, as in i2c_master.
    localparam [2:0] START = 3'b100, WRITE = 3'b000, WRITE_STOP = 3'b010, READ = 3'b001, READ_STOP = 3'b011;

    reg  [4:0]  step;
    reg         sa0;  // the assumed level of the sensor's address pin
    wire [7:0]  write_address = {ADDRESS_HIGH_BITS, sa0, 1'b0};
    wire [7:0]  read_address  = {ADDRESS_HIGH_BITS, sa0, 1'b1};
    reg  [10:0] instruction;
    always @*
        case (step)
            STEP_PROBE:       instruction = {START, write_address};
            5'd1:             instruction = {WRITE, WHO_AM_I};
            5'd2:             instruction = {START, read_address};
            STEP_READ_ID:     instruction = {READ_STOP, 8'h00};

            5'd4:             instruction = {START, write_address};  // the range can change only in standby
            5'd5:             instruction = {WRITE, CTRL_REG1};
            5'd6:             instruction = {WRITE_STOP, STANDBY};
            5'd7:             instruction = {START, write_address};
            5'd8:             instruction = {WRITE, XYZ_DATA_CFG};
            5'd9:             instruction = {WRITE_STOP, RANGE_2_G};
            5'd10:            instruction = {START, write_address};
            5'd11:            instruction = {WRITE, CTRL_REG1};
            5'd12:            instruction = {WRITE_STOP, ACTIVE_800_HZ};

            STEP_POLL:        instruction = {START, write_address};
            5'd14:            instruction = {WRITE, STATUS};
            5'd15:            instruction = {START, read_address};
            STEP_READ_STATUS: instruction = {READ_STOP, 8'h00};

            5'd17:            instruction = {START, write_address};
            5'd18:            instruction = {WRITE, OUT_X_MSB};
            5'd19:            instruction = {START, read_address};
            STEP_READ_Z_LSB:  instruction = {READ_STOP, 8'h00};      // reading all three axes clears ZYXDR
            default:          instruction = {READ, 8'h00};           // X_MSB to Z_MSB
        endcase

    wire       done_stb, failed;
    wire [7:0] rx_data;
    i2c_master #(.CLK_HZ(CLK_HZ)) i2c (
        .clk(clk), .rst(rst), .with_start(instruction[10]), .with_stop(instruction[9]), .is_read(instruction[8]),
        .tx_data(instruction[7:0]), .rx_data(rx_data), .done_stb(done_stb), .failed(failed),
        .scl(scl), .sda(sda), .scl_pull_low(scl_pull_low), .sda_pull_low(sda_pull_low)
    );

    wire is_known_id = rx_data == ID_MMA8451Q || rx_data == ID_MMA8452Q || rx_data == ID_MMA8453Q;

    // After a brownout the sensor still responds, but is in standby. 64 polls take 10 ms or more.
    reg  [6:0] empty_poll_count;
    wire       poll_timeout = empty_poll_count[6];

    always @(posedge clk) begin
        sample_stb <= done_stb && !failed && step == STEP_READ_Z_LSB;
        if (done_stb) begin
            step <= step + 5'd1;
            case (step)
                STEP_READ_ID: empty_poll_count <= 7'd0;
                STEP_READ_STATUS: if (!rx_data[STATUS_ZYXDR]) begin
                    step             <= poll_timeout ? STEP_PROBE : STEP_POLL;
                    empty_poll_count <= empty_poll_count + 7'd1;
                end
                STEP_READ_X_MSB: x[11:4] <= rx_data;
                STEP_READ_X_LSB: x[3:0]  <= rx_data[7:4];
                STEP_READ_Y_MSB: y[11:4] <= rx_data;
                STEP_READ_Y_LSB: y[3:0]  <= rx_data[7:4];
                STEP_READ_Z_LSB: begin
                    step             <= STEP_POLL;
                    empty_poll_count <= 7'd0;
                end
                default: ;
            endcase
            if (failed || (step == STEP_READ_ID && !is_known_id)) begin
                step <= STEP_PROBE;
                sa0  <= sa0 ^ (step <= STEP_READ_ID);  // a failed probe tries the other address
            end
        end
        if (rst) begin
            step       <= STEP_PROBE;
            sa0        <= 1'b1;
            sample_stb <= 1'b0;
        end
    end

    // ---- Presence detection: the borrow of timeout_count clears `present` ----
    localparam [31:0] TIMEOUT_CLOCKS = CLK_HZ / 1000 * 64;
    localparam        TIMEOUT_BITS   = $clog2(TIMEOUT_CLOCKS);
    reg [TIMEOUT_BITS:0] timeout_count;

    always @(posedge clk) begin
        if (sample_stb) begin
            present       <= 1'b1;
            timeout_count <= TIMEOUT_CLOCKS[TIMEOUT_BITS:0];
        end else if (present) begin
            present       <= !timeout_count[TIMEOUT_BITS];
            timeout_count <= timeout_count - 1'b1;
        end
        if (rst) present <= 1'b0;
    end
endmodule
