// The controls of an iCEBreaker that still has its snap-off section: three buttons, for which the main
// button is a modifier key, and five LEDs. README.md has the table.
`default_nettype none

module snap_off #(
    parameter [0:0] WIDE = 1'b0
) (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       slow_stb,
    input  wire       main_button,  // debounced
    input  wire [3:1] contacts,
    output wire [7:0] buttons,      // board_buttons and board_switches of cabinet.v
    output wire [6:0] switches,
    input  wire [2:0] led_difficulty,
    input  wire       led_developer,
    output wire [5:1] leds
);
    wire [3:1] keys;
    debounce #(.WIDTH(3)) debounce (
        .clk(clk_sys), .rst(rst_sys), .tick_stb(slow_stb), .contacts(contacts), .levels(keys)
    );

    wire left, a, right, start_stb, restart, next_difficulty_stb, resolution_stb;
    wire [2:0] unused;
    shift_key #(.KEYS(3)) shift_key (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .shift(main_button), .keys(keys),
        .plain({right, a, left}), .chord({unused[2:1], restart}),
        .chord_stb({resolution_stb, next_difficulty_stb, unused[0]}), .tap_stb(start_stb)
    );

    reg [2:0] difficulty;
    always @(posedge clk_sys)
        if (rst_sys)                  difficulty <= 3'd2;
        else if (next_difficulty_stb) difficulty <= difficulty == 3'd7 ? 3'd1 : difficulty + 3'd1;

    assign buttons  = {2'b00, left, right, a, 1'b0, start_stb, restart};
    assign switches = {3'b000, WIDE ^ resolution_stb, difficulty};
    assign leds     = {WIDE, led_difficulty, led_developer};
endmodule
