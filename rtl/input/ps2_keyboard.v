// Driver for a PS/2 keyboard, with the simulator's key mapping. It only receives, so it needs no
// initialization and supports hot plugging. A corrupt byte may have been a break code, so it releases
// all keys; the keyboard's typematic repeat then restores the last one pressed.
`default_nettype none
`include "core/buses.vh"

module ps2_keyboard #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    input  wire                      ps2_clk, ps2_data,  // asynchronous; the pins need pull-ups
    output reg  [`CONTROLS_BITS-1:0] controls            // buttons
);
    localparam [7:0] EXTENDED_PREFIX = 8'he0, BREAK_PREFIX = 8'hf0, SELF_TEST_PASSED = 8'haa;

    wire [7:0] rx_data;
    wire       rx_stb, rx_error;
    wire [3:0] unused;
    ps2_link #(.CLK_HZ(CLK_HZ)) link (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .ps2_clk(ps2_clk), .ps2_data(ps2_data),
        .ps2_clk_pull_low(unused[0]), .ps2_data_pull_low(unused[1]), .tx_stb(1'b0), .tx_data(8'd0),
        .rx_stb(rx_stb), .rx_data(rx_data), .rx_error(rx_error), .gap_stb(unused[2]), .timed_out(unused[3])
    );

    // One bit per key, so that releasing one of a button's keys leaves the others pressed.
    localparam KEY_UP = 0, KEY_DOWN = 1, KEY_LEFT = 2, KEY_RIGHT = 3, KEY_SPACE = 4, KEY_A = 5, KEY_Z = 6,
               KEY_B = 7, KEY_X = 8, KEY_ENTER = 9, KEY_P = 10, KEY_R = 11, KEY_COUNT = 12;
    reg [KEY_COUNT-1:0] keys;
    reg                 is_extended, is_break;  // prefixes of the scan code in progress

    always @(posedge clk_sys)
        if (rst_sys || rx_error || rx_stb && rx_data == SELF_TEST_PASSED) begin
            keys        <= {KEY_COUNT{1'b0}};
            is_extended <= 1'b0;
            is_break    <= 1'b0;
        end else if (rx_stb) begin
            is_extended <= rx_data == EXTENDED_PREFIX || rx_data == BREAK_PREFIX && is_extended;
            is_break    <= rx_data == BREAK_PREFIX;
            case ({is_extended, rx_data})  // scan code set 2, with the numeric keypad's arrows and Enter
                9'h075, 9'h175: keys[KEY_UP]    <= !is_break;
                9'h072, 9'h172: keys[KEY_DOWN]  <= !is_break;
                9'h06b, 9'h16b: keys[KEY_LEFT]  <= !is_break;
                9'h074, 9'h174: keys[KEY_RIGHT] <= !is_break;
                9'h029:         keys[KEY_SPACE] <= !is_break;
                9'h01c:         keys[KEY_A]     <= !is_break;
                9'h01a:         keys[KEY_Z]     <= !is_break;
                9'h032:         keys[KEY_B]     <= !is_break;
                9'h022:         keys[KEY_X]     <= !is_break;
                9'h05a, 9'h15a: keys[KEY_ENTER] <= !is_break;
                9'h04d:         keys[KEY_P]     <= !is_break;
                9'h02d:         keys[KEY_R]     <= !is_break;
                default: ;
            endcase
        end

    always @* begin
        controls                    = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_UP]      = keys[KEY_UP];
        controls[`CONTROLS_DOWN]    = keys[KEY_DOWN];
        controls[`CONTROLS_LEFT]    = keys[KEY_LEFT];
        controls[`CONTROLS_RIGHT]   = keys[KEY_RIGHT];
        controls[`CONTROLS_A]       = keys[KEY_SPACE] || keys[KEY_A] || keys[KEY_Z];
        controls[`CONTROLS_B]       = keys[KEY_B] || keys[KEY_X];
        controls[`CONTROLS_START]   = keys[KEY_ENTER] || keys[KEY_P];
        controls[`CONTROLS_RESTART] = keys[KEY_R];
    end
endmodule
