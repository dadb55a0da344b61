// A toggle synchronizer: carries a one-clock strobe into another clock domain.
// Strobes must be more than three clk_to periods apart. Latency: one to three clk_to periods.
// There is no reset: resetting one side alone would generate a spurious strobe.
`default_nettype none

module cdc_pulse_synchronizer (
    input  wire clk_from,
    input  wire from_stb,
    input  wire clk_to,
    output wire to_stb
);
    reg toggle = 1'b0;
    always @(posedge clk_from) if (from_stb) toggle <= !toggle;

    reg [2:0] stages = 3'b000;  // bit 0 may be metastable: only bit 1 reads it
    always @(posedge clk_to) stages <= {stages[1:0], toggle};
    assign to_stb = stages[2] != stages[1];

`ifdef FORMAL
    // The two clocks are unconstrained.
    reg [1:0] f_sent = 2'd0, f_received = 2'd0;  // modulo 4
    always @(posedge clk_from) if (from_stb) f_sent <= f_sent + 2'd1;
    always @(posedge clk_to) if (to_stb) f_received <= f_received + 2'd1;

    reg [1:0] f_sent_1 = 2'd0, f_sent_2 = 2'd0, f_sent_3 = 2'd0;  // f_sent, 1 to 3 clk_to edges ago
    always @(posedge clk_to) begin
        f_sent_1 <= f_sent;
        f_sent_2 <= f_sent_1;
        f_sent_3 <= f_sent_2;
    end

    always @* begin
        assume (f_sent - f_sent_3 <= 2'd1);  // the minimum spacing
        assert (f_received == f_sent_3);     // each strobe is output once, by the third edge
        // Invariants for the induction step.
        assert (f_sent_2 - f_sent_3 <= f_sent_1 - f_sent_3 && f_sent_1 - f_sent_3 <= f_sent - f_sent_3);
        assert ({stages, toggle} == {f_sent_3[0], f_sent_2[0], f_sent_1[0], f_sent[0]});
    end
`endif
endmodule
