// Displays image.hex, and prints the time in half clocks and the pins at each change.
module hub75_tb;
    parameter CLK_HZ = 12_000_000, PANELS = 1, CLOCK_COUNT = 1;

    reg clk = 0, rst = 1;
    always #1 clk = !clk;

    reg  [11:0] image[0:4096*PANELS-1];
    reg  [11:0] rgb;
    wire [13:0] pins;
    wire [5:0]  y;
    wire [$clog2(64*PANELS)-1:0] x;
    always @(posedge clk) rgb <= image[64 * PANELS * y + x];

    hub75_driver #(.CLK_HZ(CLK_HZ), .PANELS(PANELS)) dut (
        .clk(clk), .rst(rst), .x(x), .y(y), .rgb(rgb), .upper(pins[2:0]), .lower(pins[5:3]),
        .address(pins[10:6]), .shift_clock(pins[11]), .latch(pins[12]), .blank(pins[13])
    );
`ifdef BRIGHTNESS
    defparam dut.BRIGHTNESS = `BRIGHTNESS;
`endif

    initial begin
        $readmemh("image.hex", image);
        #0.1 if (pins[13] !== 1'b1) $display("FAIL: BLANK is not high at power-up");
        #8 rst = 0;
        $monitor("%0d %0d", $time, pins);
        #(2 * CLOCK_COUNT) $display("PASS");
        $finish;
    end
endmodule
