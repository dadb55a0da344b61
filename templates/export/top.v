// The console with the support logic for a teaching board: a clock divider, power-on reset, debouncing,
// VGA at 640x480, a seven-segment display and a DAC. Buttons and display signals are active high here;
// the module named after each board applies its pins' polarities.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module top #(
    parameter BOARD_HZ = 100_000_000,  // a multiple of 50 MHz, up to 200 MHz
    parameter DIGITS   = 8             // 8 show the high score and the score; 4 the score
) (
    input  wire              clk,
    input  wire              up, down, left, right, a,
    input  wire [7:0]        switches,  // {restart, start, b, developer, view, difficulty}
    output wire [3:0]        vga_red, vga_green, vga_blue,
    output wire              vga_hsync, vga_vsync,
    output wire [6:0]        segments,  // bit 0 is segment a
    output wire [DIGITS-1:0] select,    // bit 0 is the rightmost digit
    output wire              game_over,
    output wire              audio      // sigma-delta
);
    // ---- One clock is both clk_pix, which must be 25 MHz, and clk_sys, which must be 12 MHz or more ----
    localparam CLK_HZ = 25_000_000;
    localparam [31:0] LAST_COUNT = BOARD_HZ / CLK_HZ / 2 - 1;

    reg [1:0] divider_count = 2'd0;
    reg       clk_25mhz     = 1'b0;
    always @(posedge clk)
        if (divider_count == LAST_COUNT[1:0]) begin
            divider_count <= 2'd0;
            clk_25mhz     <= !clk_25mhz;
        end else begin
            divider_count <= divider_count + 2'd1;
        end

    wire rst, sample_stb, slow_stb;
    timebase #(.CLK_HZ(CLK_HZ)) timebase (.clk_sys(clk_25mhz), .sample_stb(sample_stb), .slow_stb(slow_stb));
    reset_timer power_on_reset (.clk(clk_25mhz), .tick_stb(sample_stb), .ready(1'b1), .rst(rst));

    // ---- Controls. There are too few buttons, so toggling switch 5, 6 or 7 is a one-clock press ----
    localparam SWITCH_VIEW = 3, SWITCH_DEVELOPER = 4, SWITCH_B = 5, SWITCH_START = 6, SWITCH_RESTART = 7;
    wire [4:0] buttons;
    wire [7:0] debounced;
    debounce #(.WIDTH(13)) debounce (
        .clk(clk_25mhz), .rst(rst), .tick_stb(slow_stb),
        .contacts({up, down, left, right, a, switches}), .levels({buttons, debounced})
    );
    reg  [SWITCH_RESTART:SWITCH_B] previous;
    wire [SWITCH_RESTART:SWITCH_B] toggled = debounced[SWITCH_RESTART:SWITCH_B] ^ previous;
    always @(posedge clk_25mhz) previous <= debounced[SWITCH_RESTART:SWITCH_B];

    localparam [0:0] MUTE = 1'b0, WIDE = 1'b0;
    wire [`CONTROLS_BITS-1:0] controls;
    board_controls board_controls (
        .buttons({buttons, toggled[SWITCH_B], toggled[SWITCH_START], toggled[SWITCH_RESTART]}),
        .switches({MUTE, debounced[SWITCH_VIEW], debounced[SWITCH_DEVELOPER], WIDE, debounced[2:0]}),
        .controls(controls)
    );

    // ---- The game ----
    wire                    frame_stb;
    wire signed [15:0]      sample;
    /* verilator lint_off UNUSEDSIGNAL */  // the level and lives are not shown, nor the high score on four digits
    wire [`STATUS_BITS-1:0] status;
    wire [31:0]             digits = {status[`STATUS_HIGH_SCORE], status[`STATUS_SCORE]};
    /* verilator lint_on UNUSEDSIGNAL */

    /* verilator lint_off PINCONNECTEMPTY */  // no SD card, LED panel or arcade
    console console (
        .clk_sys(clk_25mhz), .rst_sys(rst), .clk_pix(clk_25mhz), .rst_pix(rst), .wide(WIDE),
        .frame_stb(frame_stb), .step_stb(frame_stb), .sample_stb(sample_stb), .idle(),
        .controls(controls), .status(status), .sample(sample),
        .storage_request(), .storage_response({`STORAGE_RESPONSE_BITS{1'b0}}), .panel_write(),
        .slot(), .loaded_slot(4'd0), .choice(),
        .rgb({vga_red, vga_green, vga_blue}), .hsync(vga_hsync), .vsync(vga_vsync), .visible()
    );
    /* verilator lint_on PINCONNECTEMPTY */
    assign game_over = status[`STATUS_PHASE] == `PHASE_LOST;

    seven_segment #(.DIGITS(DIGITS)) display (
        .clk(clk_25mhz), .tick_stb(sample_stb), .digits(digits[4*DIGITS-1:0]),
        .segments(segments), .select(select)
    );
    sigma_delta dac (.clk_sys(clk_25mhz), .sample(sample), .level(audio));
endmodule
