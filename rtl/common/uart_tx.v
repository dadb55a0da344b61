// A UART transmitter, 8N1.
`default_nettype none

module uart_tx #(
    parameter CLK_HZ = 12_000_000,
    parameter BAUD   = 9_600
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       valid,         // hold it until accepted_stb
    input  wire [7:0] data,
    output wire       accepted_stb,  // `data` is sampled, and the start bit begins
    output reg        tx = 1'b1
);
    wire bit_stb;
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(BAUD)) baud_divider (.clk(clk), .tick_stb(bit_stb));

    reg [8:0] shift_register;  // the stop bit is a sentinel that replaces a bit counter
    wire      busy = shift_register != 9'd0;
    assign accepted_stb = bit_stb && valid && !busy && !rst;

    always @(posedge clk)
        if (rst) begin
            shift_register <= 9'd0;
            tx             <= 1'b1;
        end else if (accepted_stb) begin
            shift_register <= {1'b1, data};
            tx             <= 1'b0;
        end else if (bit_stb && busy) begin
            shift_register <= shift_register >> 1;
            tx             <= shift_register[0];
        end
endmodule
