// tmds_serializer with its clocks in every phase, and words that are valid only from 1.9 to 3.1
// serial clocks after the pixel clock's edge.
`default_nettype none

module tmds_serializer_tb;
    localparam SERIAL_PERIOD = 100;

    reg        clk_serial = 1'b0, rst_pix = 1'b1;
    reg  [9:0] word, sent = 10'd0, received;
    wire [1:0] pair;
    tmds_serializer serializer (.rst_pix(rst_pix), .words(word), .clk_serial(clk_serial), .pairs(pair));

    always #(SERIAL_PERIOD / 2) clk_serial = !clk_serial;

    integer   received_count = 0, phase, pixel;
    reg       checking = 1'b0;
    always @(negedge clk_serial) begin
        received = {pair, received[9:2]};
        if (checking && ^pair === 1'bx) $display("FAIL: sampled a word as it changed, in phase %0d", phase);
        if (checking && (received == sent || received == sent - 10'd37)) received_count = received_count + 1;
    end

    initial begin
        for (phase = 0; phase < 5 * SERIAL_PERIOD; phase = phase + 7) begin
            received_count = 0;
            for (pixel = 0; pixel < 24; pixel = pixel + 1) begin
                rst_pix  = pixel < 2;
                checking = pixel >= 4;
                #(SERIAL_PERIOD * 19 / 10) word = sent + 10'd37;
                #(SERIAL_PERIOD * 12 / 10) sent = word;
                word = 10'bx;
                #(SERIAL_PERIOD * 19 / 10);
            end
            if (received_count < 20) $display("FAIL: %0d of 20 words were received in phase %0d", received_count, phase);
            checking = 1'b0;
            #7;
        end
        $display("PASS");
        $finish;
    end
endmodule
