// Sends the words of WORDS_FILE to pad_link over a serial line, and prints its outputs on request.
// 0xx is a byte, and 1xx a byte with no stop bit; 2xx is xx * 256 bit times of idle line, 3xx a
// break of that length, 400 a glitch, and 500 the request.
`default_nettype none
`include "core/buses.vh"

module pad_link_tb;
    parameter CLK_HZ = 12_000_000, BAUD = 115_200, WORDS_FILE = "";
    localparam CLOCK_PERIOD = 1000;  // time units
    localparam BIT_PERIOD   = 64'd1 * CLOCK_PERIOD * CLK_HZ / BAUD;

    reg clk_sys = 0, rst_sys = 1, rx = 1;
    always #(CLOCK_PERIOD / 2) clk_sys = !clk_sys;

    wire [`CONTROLS_BITS-1:0] controls;
    pad_link #(.CLK_HZ(CLK_HZ)) pad (.clk_sys(clk_sys), .rst_sys(rst_sys), .rx(rx), .controls(controls));

    integer    words_file, i;
    reg [11:0] word;
    initial begin
        words_file = $fopen(WORDS_FILE, "r");
        #(4 * CLOCK_PERIOD) rst_sys = 0;
        #BIT_PERIOD;
        while ($fscanf(words_file, "%h", word) == 1)
            case (word[11:8])
                0, 1: begin
                    rx = 0;
                    for (i = 0; i < 8; i = i + 1) #BIT_PERIOD rx = word[i];
                    #BIT_PERIOD rx = !word[8];
                    #BIT_PERIOD rx = 1;
                    if (word[8]) #BIT_PERIOD;
                end
                2, 3: begin
                    rx = !word[8];
                    #(word[7:0] * 256 * BIT_PERIOD) rx = 1;
                    #BIT_PERIOD;
                end
                4: begin
                    rx = 0;
                    #(BIT_PERIOD / 4) rx = 1;
                    #BIT_PERIOD;
                end
                default: begin
                    $write("OUTPUTS connected=%0d", pad.connected);
                    $write(" up=%0d down=%0d", controls[`CONTROLS_UP], controls[`CONTROLS_DOWN]);
                    $write(" left=%0d right=%0d", controls[`CONTROLS_LEFT], controls[`CONTROLS_RIGHT]);
                    $write(" a=%0d b=%0d", controls[`CONTROLS_A], controls[`CONTROLS_B]);
                    $write(" start=%0d restart=%0d", controls[`CONTROLS_START], controls[`CONTROLS_RESTART]);
                    $write(" difficulty=%0d resolution=%0d", controls[`CONTROLS_DIFFICULTY], controls[`CONTROLS_RESOLUTION]);
                    $write(" developer=%0d view=%0d", controls[`CONTROLS_DEVELOPER], controls[`CONTROLS_VIEW]);
                    $write(" mute=%0d mouse_x=%0d", controls[`CONTROLS_MUTE], controls[`CONTROLS_MOUSE_X]);
                    $write(" mouse_y=%0d wheel=%0d", controls[`CONTROLS_MOUSE_Y], controls[`CONTROLS_WHEEL]);
                    $write(" tilt=%0d gas=%0d", controls[`CONTROLS_TILT], controls[`CONTROLS_GAS]);
                    $write(" brake=%0d mouse_left=%0d", controls[`CONTROLS_BRAKE], controls[`CONTROLS_MOUSE_LEFT]);
                    $write(" mouse_right=%0d mouse_middle=%0d", controls[`CONTROLS_MOUSE_RIGHT], controls[`CONTROLS_MOUSE_MIDDLE]);
                    $display;
                end
            endcase
        $display("PASS");
        $finish;
    end
endmodule
