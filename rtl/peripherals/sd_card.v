// Reads and writes the 512-byte blocks of an SD card (SDSC of either version, SDHC or SDXC) in SPI mode.
//
// It initializes the card after reset and after every failure. A request is accepted while `ready`, and
// ends with `done_stb` or `failed_stb`. `byte_stb` marks each byte of the block, at `offset`. In a write,
// `write_data` must be that byte from the clock on which `offset` changes.
`default_nettype none

module sd_card #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire        clk,
    input  wire        rst,
    output wire        ready,
    input  wire        request,
    input  wire        is_write,    // these two must hold until the request ends
    input  wire [22:0] block,
    output wire        byte_stb,
    output wire [8:0]  offset,
    output wire [7:0]  read_data,
    input  wire [7:0]  write_data,
    output reg         done_stb,
    output reg         failed_stb,  // also after each failed initialization

    output reg         select_n = 1'b1,
    output wire        sclk, mosi,
    input  wire        miso
);
    // The commands have the specification's names.
    localparam [5:0] GO_IDLE_STATE = 6'd0, SEND_IF_COND = 6'd8, READ_SINGLE_BLOCK = 6'd17, WRITE_BLOCK = 6'd24,
                     SD_SEND_OP_COND = 6'd41, APP_CMD = 6'd55, READ_OCR = 6'd58;
    localparam [7:0] R1_READY = 8'h00, R1_IDLE = 8'h01, R1_ILLEGAL = 8'h05;
    localparam [7:0] IDLE_BYTE = 8'hff, DATA_TOKEN = 8'hfe, CHECK_PATTERN = 8'haa;
    localparam [4:0] DATA_ACCEPTED = 5'h05;
    localparam       OCR_CCS = 6;  // in the OCR's first byte: block addressing

    localparam [10:0] RETRY_DELAY_MS = 11'd20, INITIALIZE_TIMEOUT_MS = 11'd2000, BLOCK_TIMEOUT_MS = 11'd600;
    localparam [9:0]  POWER_UP_BYTES = 10'd10, COMMAND_BYTES = 10'd7, R1_TIMEOUT_BYTES = 10'd10,
                      PAYLOAD_BYTES = 10'd4, DATA_AND_CRC_BYTES = 10'd514;

    localparam [3:0] ST_RETRY_DELAY   = 4'd0,   // select_n is high in the first three
                     ST_POWER_UP      = 4'd1,
                     ST_DESELECT      = 4'd2,
                     ST_SEND_COMMAND  = 4'd3,
                     ST_READ_R1       = 4'd4,
                     ST_READ_PAYLOAD  = 4'd5,   // the rest of an R3 or R7 response
                     ST_IDLE          = 4'd6,
                     ST_DATA_TOKEN    = 4'd7,
                     ST_DATA          = 4'd8,
                     ST_DATA_RESPONSE = 4'd9,
                     ST_WAIT_BUSY     = 4'd10,
                     ST_FINISH        = 4'd11;  // eight more clocks, which the card needs
    reg [3:0]  state;
    reg [5:0]  command;
    reg [9:0]  byte_index;  // within this state
    reg [10:0] timer_ms;
    reg        data_mode;   // a block has been requested since initialization, so SPI runs at full speed
    reg        is_version_2, is_high_capacity;
    wire       in_block = state == ST_DATA && !byte_index[9];  // not in the CRC that follows it

    // ---- Transmit. A card checks the CRC of only the first two commands ----
    wire [31:0] address = is_high_capacity ? {9'd0, block} : {block, 9'd0};
    reg  [39:0] argument_and_crc;
    always @*
        case (command)
            GO_IDLE_STATE:   argument_and_crc = {32'h0000_0000, 8'h95};
            SEND_IF_COND:    argument_and_crc = {24'h0000_01, CHECK_PATTERN, 8'h87};
            APP_CMD:         argument_and_crc = {32'h0000_0000, 8'h65};
            SD_SEND_OP_COND: argument_and_crc = is_version_2 ? {32'h4000_0000, 8'h77} : {32'h0000_0000, 8'he5};
            READ_OCR:        argument_and_crc = {32'h0000_0000, 8'hfd};
            default:         argument_and_crc = {address, 8'hff};
        endcase
    wire [63:0] frame = {IDLE_BYTE, 2'b01, command, argument_and_crc, IDLE_BYTE};

    wire [7:0] tx_data = state == ST_SEND_COMMAND                            ? frame[{~byte_index[2:0], 3'd0}+:8] :
                         state == ST_DATA_TOKEN && is_write && byte_index[0] ? DATA_TOKEN :
                         in_block && is_write                                ? write_data : IDLE_BYTE;

    wire       rx_stb, ms_stb;
    wire [7:0] rx_data;
    spi_master #(.CLK_HZ(CLK_HZ)) spi (
        .clk(clk), .rst(rst), .fast(data_mode), .enable(state != ST_RETRY_DELAY && !ready), .tx_data(tx_data),
        .rx_data(rx_data), .done_stb(rx_stb), .sclk(sclk), .mosi(mosi), .miso(miso)
    );
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(1000)) ms_divider (.clk(clk), .tick_stb(ms_stb));

    assign ready     = state == ST_IDLE;
    assign byte_stb  = rx_stb && in_block;
    assign offset    = byte_index[8:0];
    assign read_data = rx_data;

    // ---- The protocol FSM ----
    wire timed_out = timer_ms == 11'd0;

    task enter_state(input [3:0] next_state);
        begin
            state      <= next_state;
            byte_index <= 10'd0;
        end
    endtask

    task send_command(input [5:0] next_command);
        begin
            state   <= ST_DESELECT;
            command <= next_command;
        end
    endtask

    task report_failure;
        begin
            state      <= ST_RETRY_DELAY;
            timer_ms   <= RETRY_DELAY_MS;
            data_mode  <= 1'b0;
            failed_stb <= 1'b1;
        end
    endtask

    always @(posedge clk) begin
        done_stb   <= 1'b0;
        failed_stb <= 1'b0;
        select_n   <= state <= ST_DESELECT || ready;
        if (ms_stb && !timed_out) timer_ms <= timer_ms - 11'd1;

        if (state == ST_RETRY_DELAY && timed_out) begin
            enter_state(ST_POWER_UP);
            timer_ms         <= INITIALIZE_TIMEOUT_MS;
            is_version_2     <= 1'b0;
            is_high_capacity <= 1'b0;
        end
        if (ready && request) begin
            send_command(is_write ? WRITE_BLOCK : READ_SINGLE_BLOCK);
            timer_ms  <= BLOCK_TIMEOUT_MS;
            data_mode <= 1'b1;
        end

        if (rx_stb) begin
            byte_index <= byte_index + 10'd1;
            case (state)
                ST_POWER_UP:     if (byte_index == POWER_UP_BYTES - 10'd1) send_command(GO_IDLE_STATE);
                ST_DESELECT:     enter_state(ST_SEND_COMMAND);
                ST_SEND_COMMAND: if (byte_index == COMMAND_BYTES - 10'd1) enter_state(ST_READ_R1);
                ST_READ_R1:
                    if (rx_data[7]) begin  // no response yet
                        if (byte_index == R1_TIMEOUT_BYTES - 10'd1) report_failure;
                    end else case ({command, rx_data})
                        {GO_IDLE_STATE, R1_IDLE}:      send_command(SEND_IF_COND);
                        {SEND_IF_COND, R1_IDLE}:       enter_state(ST_READ_PAYLOAD);
                        {SEND_IF_COND, R1_ILLEGAL}:    send_command(APP_CMD);
                        {APP_CMD, R1_IDLE},
                        {APP_CMD, R1_READY}:           send_command(SD_SEND_OP_COND);
                        {SD_SEND_OP_COND, R1_IDLE}:    if (timed_out) report_failure; else send_command(APP_CMD);
                        {SD_SEND_OP_COND, R1_READY}:   send_command(READ_OCR);
                        {READ_OCR, R1_IDLE},           // some cards still report idle here
                        {READ_OCR, R1_READY}:          enter_state(ST_READ_PAYLOAD);
                        {READ_SINGLE_BLOCK, R1_READY},
                        {WRITE_BLOCK, R1_READY}:       enter_state(ST_DATA_TOKEN);
                        default:                       report_failure;
                    endcase
                ST_READ_PAYLOAD:
                    if (command == READ_OCR) begin
                        if (byte_index == 10'd0) is_high_capacity <= is_version_2 && rx_data[OCR_CCS];
                        if (byte_index == PAYLOAD_BYTES - 10'd1) enter_state(ST_FINISH);
                    end else if (byte_index == PAYLOAD_BYTES - 10'd1) begin
                        is_version_2 <= 1'b1;
                        if (rx_data == CHECK_PATTERN) send_command(APP_CMD);
                        else                          report_failure;
                    end
                ST_DATA_TOKEN:
                    if (is_write ? byte_index[0] : rx_data == DATA_TOKEN)      enter_state(ST_DATA);
                    else if (!is_write && (rx_data != IDLE_BYTE || timed_out)) report_failure;
                ST_DATA:
                    if (byte_index == DATA_AND_CRC_BYTES - 10'd1) enter_state(is_write ? ST_DATA_RESPONSE : ST_FINISH);
                ST_DATA_RESPONSE:
                    if (rx_data[4:0] == DATA_ACCEPTED) begin
                        timer_ms <= BLOCK_TIMEOUT_MS;
                        state    <= ST_WAIT_BUSY;
                    end else begin
                        report_failure;
                    end
                ST_WAIT_BUSY:
                    if (rx_data == IDLE_BYTE) enter_state(ST_FINISH);
                    else if (timed_out)       report_failure;
                default: begin  // ST_FINISH
                    done_stb <= data_mode;
                    state    <= ST_IDLE;
                end
            endcase
        end

        if (rst) begin
            state      <= ST_RETRY_DELAY;
            timer_ms   <= RETRY_DELAY_MS;
            data_mode  <= 1'b0;
            select_n   <= 1'b1;
            done_stb   <= 1'b0;
            failed_stb <= 1'b0;
        end
    end
endmodule
