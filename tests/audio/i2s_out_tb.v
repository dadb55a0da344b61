// A strict I2S receiver. The sample changes on every clock, which exposes a word that is not latched.
module i2s_out_tb;
    parameter CLK_HZ = 12_000_000;

    reg        clk = 0, rst = 1;
    reg [7:0]  clocks = 0;
    wire       bck, lrck, data;
    i2s_out #(.CLK_HZ(CLK_HZ)) transmitter (
        .clk_sys(clk), .rst_sys(rst), .sample({clocks, clocks ^ 8'h6b}), .bck(bck), .lrck(lrck), .data(data)
    );
    always #1 clk = !clk;
    always @(posedge clk) begin
        rst    <= 1'b0;
        clocks <= clocks + 8'd1;
    end

    time fall_time = 0, frame_time = 0;
    always @(negedge bck) fall_time = $time;
    always @(lrck or data) #0
        if (fall_time != $time) $display("FAIL: lrck or data changed without a falling edge of bck");

    reg [15:0] word;
    reg        channel = 0;
    integer    bit_count = 0, word_count = 0, frame_hz;
    always @(posedge bck) begin
        word = {word[14:0], data};
        bit_count = bit_count + 1;
        if (lrck != channel) begin  // a word's last bit comes after lrck changes
            if (word_count > 0 && (bit_count != 16 || (word[15:8] ^ word[7:0]) !== 8'h6b))
                $display("FAIL: word %h of %0d bits", word, bit_count);
            frame_hz = 2 * CLK_HZ / ($time - frame_time);
            if (word_count > 2 && lrck && (frame_hz < 46_000 || frame_hz > 50_000))
                $display("FAIL: the frame rate is %0d Hz, expected 46 to 50 kHz", frame_hz);
            if (lrck) frame_time = $time;
            channel    = lrck;
            bit_count  = 0;
            word_count = word_count + 1;
        end
    end

    initial begin
        #40_000 if (word_count > 60) $display("PASS");
        $finish;
    end
endmodule
