// The transmitter of the detached controller. After reset and on each change it sends one byte at 9,600
// baud: {start, a, is_left, magnitude[4:0]}. A change during a byte is sent in the next one.
`default_nettype none

module remote_sender #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire              clk,
    input  wire              rst,
    input  wire              a, start,  // debounced
    input  wire signed [7:0] tilt,      // -127..127
    output wire              tx
);
    wire [7:0] absolute_tilt = tilt[7] ? -tilt : tilt;
    wire [4:0] magnitude     = absolute_tilt[6:2];
    wire       is_left       = tilt[7] && magnitude != 5'd0;
    wire [7:0] message       = {start, a, is_left, magnitude};
    wire       unused        = &{absolute_tilt[7], absolute_tilt[1:0]};

    reg  [7:0] last_message;
    reg        has_sent;
    wire       accepted_stb;
    uart_tx #(.CLK_HZ(CLK_HZ), .BAUD(9_600)) uart (
        .clk(clk), .rst(rst), .valid(!has_sent || message != last_message), .data(message),
        .accepted_stb(accepted_stb), .tx(tx)
    );

    always @(posedge clk)
        if (rst) begin
            has_sent <= 1'b0;
        end else if (accepted_stb) begin
            has_sent     <= 1'b1;
            last_message <= message;
        end
endmodule
