// Maps an LED panel's signals to two Pmod sockets, as on the iCEBreaker's HUB75 Pmod. Bit 0 is pin 1.
`default_nettype none

module panel_pmod (
    input  wire [13:0] panel,  // hub75_panel's `pins`
    output wire [7:0]  socket_a, socket_b
);
    wire [2:0] upper       = panel[2:0];
    wire [2:0] lower       = panel[5:3];
    wire [4:0] address     = panel[10:6];
    wire       shift_clock = panel[11];
    wire       latch       = panel[12];
    wire       blank       = panel[13];

    assign socket_a = {1'b0, lower, 1'b0, upper};
    assign socket_b = {address[4], shift_clock, latch, blank, address[3:0]};
endmodule
