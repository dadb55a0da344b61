// Driver for the detached controller; remote_sender describes the message. `controls` holds until the next.
`default_nettype none
`include "core/buses.vh"

module remote_receiver #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    input  wire                      rx,       // asynchronous
    output reg  [`CONTROLS_BITS-1:0] controls  // a, start; tilt and wheel, equal: 63 values in -127..127
);
    wire [7:0] message;
    wire       message_stb, unused_bit_stb;
    uart_rx #(.CLK_HZ(CLK_HZ), .BAUD(9_600)) uart (
        .clk(clk_sys), .rst(rst_sys), .rx(rx), .data(message), .data_stb(message_stb), .bit_stb(unused_bit_stb)
    );

    localparam START = 7, A = 6, IS_LEFT = 5;  // bits of the message
    wire [7:0] magnitude = {1'b0, message[4:0], message[4:3]};  // 0..31 scaled to 0..127

    reg       start, a;
    reg [7:0] tilt;
    always @(posedge clk_sys)
        if (rst_sys) begin
            start <= 1'b0;
            a     <= 1'b0;
            tilt  <= 8'd0;
        end else if (message_stb) begin
            start <= message[START];
            a     <= message[A];
            tilt  <= message[IS_LEFT] ? -magnitude : magnitude;
        end

    always @* begin
        controls                  = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_START] = start;
        controls[`CONTROLS_A]     = a;
        controls[`CONTROLS_TILT]  = tilt;
        controls[`CONTROLS_WHEEL] = tilt;
    end
endmodule
