// The ECP5's DDR output: samples both bits as SCLK rises, and sends D0 first.
module ODDRX1F (
    input  SCLK, RST, D0, D1,
    output Q
);
    bit first, second;
    always @(posedge SCLK) begin
        first  <= !RST && D0;
        second <= !RST && D1;
    end
    assign Q = SCLK ? first : second;
endmodule
