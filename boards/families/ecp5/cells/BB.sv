// The ECP5's bidirectional I/O buffer.
module BB (
    input  I, T,
    output O,
    inout  B
);
    assign B = T ? 1'bz : I;
    assign O = B;
endmodule
