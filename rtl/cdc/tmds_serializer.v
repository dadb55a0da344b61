// A 10:2 serializer: takes a 10-bit word per lane on every pixel clock, and outputs two bits per serial
// clock, LSB first. clk_serial runs at exactly five times the pixel clock, in any phase.
//
// The release of rst_pix marks a pixel clock edge. From then on, `words` is sampled two to three serial
// clocks after each such edge, midway between its transitions. Reset it whenever a clock has stopped.
`default_nettype none

module tmds_serializer #(
    parameter LANES = 1
) (
    input  wire                rst_pix,  // directly from a register on the pixel clock
    input  wire [10*LANES-1:0] words,    // likewise
    input  wire                clk_serial,
    output wire [2*LANES-1:0]  pairs
);
    wire rst_serial;
    cross_level reset_synchronizer (.clk(clk_serial), .outside(rst_pix), .level(rst_serial));

    reg [4:0] phase;  // one-hot
    always @(posedge clk_serial) phase <= rst_serial ? 5'b00001 : {phase[3:0], phase[4]};

    genvar lane;
    generate
        for (lane = 0; lane < LANES; lane = lane + 1) begin : lanes
            reg [9:0] shift_register;
            always @(posedge clk_serial) shift_register <= phase[0] ? words[10*lane+:10] : shift_register >> 2;
            assign pairs[2*lane+:2] = shift_register[1:0];
        end
    endgenerate
endmodule
