// The UP5K's SPRAM. Its initial contents are random, and so is its output after a write.
module SB_SPRAM256KA (
    input             CLOCK, CHIPSELECT, WREN, STANDBY, SLEEP, POWEROFF,
    input      [13:0] ADDRESS,
    input      [15:0] DATAIN,
    input      [3:0]  MASKWREN,
    output bit [15:0] DATAOUT
);
    bit  [15:0] rows[16384];
    wire [15:0] mask = {{4{MASKWREN[3]}}, {4{MASKWREN[2]}}, {4{MASKWREN[1]}}, {4{MASKWREN[0]}}};
    initial foreach (rows[i]) rows[i] = 16'($urandom);

    always @(posedge CLOCK)
        if (CHIPSELECT && POWEROFF && !SLEEP && !STANDBY) begin
            if (WREN) rows[ADDRESS] <= rows[ADDRESS] & ~mask | DATAIN & mask;
            DATAOUT <= WREN ? 16'($urandom) : rows[ADDRESS];
        end
endmodule
