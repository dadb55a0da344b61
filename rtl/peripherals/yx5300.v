// Sends commands from a FIFO to a YX5300 or GD3300 MP3 module, with the delays that the module needs.
// It first selects the module's SD card. It only transmits, so the module may be absent.
`default_nettype none

module yx5300 #(
    parameter CLK_HZ = 12_000_000,
    parameter GAP_MS = 100  // between commands: the data sheet specifies 20, and clones are slower
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       valid,  // a clock with `valid` and `ready` queues a command; the FIFO holds 16
    input  wire [4:0] command,
    input  wire [7:0] argument,
    output wire       ready,
    output wire       tx
);
    localparam [4:0]  SELECT_DEVICE = 5'h09;
    localparam [7:0]  DEVICE_SD_CARD = 8'h02;
    localparam [31:0] POWER_UP_MS = 2000, SELECT_MS = 200 + GAP_MS, COMMAND_MS = GAP_MS + 2;

    // ---- The FIFO. Each pointer has an extra bit, which distinguishes full from empty ----
    reg [12:0] fifo[0:15];
    reg [12:0] fifo_head;
    reg [4:0]  write_pointer, read_pointer;
    wire       is_empty = write_pointer == read_pointer;
    assign ready = write_pointer != {!read_pointer[4], read_pointer[3:0]};

    always @(posedge clk)
        if (valid && ready) fifo[write_pointer[3:0]] <= {command, argument};
        else                fifo_head <= fifo[read_pointer[3:0]];

    // ---- The transmitter: a frame of eight bytes, then a delay ----
    localparam [7:0] START_BYTE = 8'h7e, VERSION = 8'hff, LENGTH = 8'h06, NO_FEEDBACK = 8'h00, END_BYTE = 8'hef;
    reg         card_selected;
    reg  [2:0]  byte_index;
    reg  [10:0] delay_ms;
    wire [7:0]  frame_command  = {3'd0, card_selected ? fifo_head[12:8] : SELECT_DEVICE};
    wire [15:0] frame_argument = {8'd0, card_selected ? fifo_head[7:0] : DEVICE_SD_CARD};
    wire [63:0] frame          = {START_BYTE, VERSION, LENGTH, frame_command, NO_FEEDBACK, frame_argument, END_BYTE};

    wire ms_stb, accepted_stb;
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(1000)) ms_divider (.clk(clk), .tick_stb(ms_stb));
    uart_tx #(.CLK_HZ(CLK_HZ), .BAUD(9_600)) uart (
        .clk(clk), .rst(rst), .valid(delay_ms == 11'd0 && (!card_selected || !is_empty)),
        .data(frame[{~byte_index, 3'd0}+:8]), .accepted_stb(accepted_stb), .tx(tx)
    );

    always @(posedge clk) begin
        if (valid && ready) write_pointer <= write_pointer + 5'd1;
        if (ms_stb && delay_ms != 11'd0) delay_ms <= delay_ms - 11'd1;
        if (accepted_stb) byte_index <= byte_index + 3'd1;
        if (accepted_stb && &byte_index) begin
            delay_ms      <= card_selected ? COMMAND_MS[10:0] : SELECT_MS[10:0];
            card_selected <= 1'b1;
            if (card_selected) read_pointer <= read_pointer + 5'd1;
        end
        if (rst) begin
            write_pointer <= 5'd0;
            read_pointer  <= 5'd0;
            card_selected <= 1'b0;
            byte_index    <= 3'd0;
            delay_ms      <= POWER_UP_MS[10:0];
        end
    end
endmodule
