// The game state FSM that all games share.
//
//   ready  -> play     `go`, start, or `difficulty` leaving 0; never while it is 0
//   play  <-> paused   start; it is also paused while `difficulty` is 0
//   play   -> lost     lose_stb
//   play   -> won      win_stb; carry_on at a later step returns to play
//   any    -> ready    restart; from lost, also start
//
// The controls are sampled at `step`. A game updates itself on act_stb, one clock later, in the new phase.
`default_nettype none
`include "game.vh"

module phase_keeper (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       step,
    input  wire       start_pressed,
    input  wire       restart,
    input  wire [2:0] difficulty,
    input  wire       go,             // start request
    input  wire       carry_on,       // continue request
    input  wire       lose_stb,
    input  wire       win_stb,
    output reg  [2:0] phase,
    output reg        act_stb,        // update strobe
    output reg        just_ready,     // with act_stb: entered `ready`
    output reg        just_begun,     // with act_stb: entered `play` from `ready` or `won`
    output reg        switches_at_0   // `difficulty` was 0 at the last step; the game should display that
);
    localparam [2:0] READY = `PHASE_READY, PLAY = `PHASE_PLAY, PAUSED = `PHASE_PAUSED,
                     LOST = `PHASE_LOST, WON = `PHASE_WON;

    reg  button_pause;  // toggled by start
    wire next_button_pause  = button_pause != start_pressed;
    wire difficulty_is_zero = difficulty == 3'd0;

    always @(posedge clk_sys) begin
        act_stb <= step;
        if (act_stb) begin
            just_ready <= 1'b0;
            just_begun <= 1'b0;
        end

        if (rst_sys) begin
            phase         <= READY;
            act_stb       <= 1'b0;
            just_ready    <= 1'b1;
            just_begun    <= 1'b0;
            switches_at_0 <= 1'b0;
            button_pause  <= 1'b0;
        end else if (step) begin
            switches_at_0 <= difficulty_is_zero;
            if (restart || (phase == LOST && start_pressed)) begin
                phase        <= READY;
                button_pause <= 1'b0;
                if (phase != READY) just_ready <= 1'b1;
            end else if (phase == READY) begin
                if (!difficulty_is_zero && (go || start_pressed || switches_at_0)) begin
                    phase      <= PLAY;
                    just_begun <= 1'b1;
                end
            end else if (phase == WON) begin
                if (!difficulty_is_zero && carry_on) begin
                    phase      <= PLAY;
                    just_begun <= 1'b1;
                end
            end else if (phase != LOST) begin
                phase        <= next_button_pause || difficulty_is_zero ? PAUSED : PLAY;
                button_pause <= next_button_pause;
            end
        end else if (phase == PLAY) begin
            if (lose_stb)     phase <= LOST;
            else if (win_stb) phase <= WON;
        end
    end
endmodule
