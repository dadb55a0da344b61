// A test game whose every output is a known function of its controls.
//
// The phase is the difficulty, and the score is 1234 from the first press of `a`. With `b`, a step
// takes the maximum of 8,000 clocks, and with `developer` as well, one more.
// With `view`, a step prints its number.
// A pixel is x + 3y + the number of steps so far.
`default_nettype none
`include "game.vh"

module simulator_test_game (
    `include "game_ports.vh"
);
    reg        [11:0] steps, presses;
    reg        [12:0] clocks_left;
    reg signed [7:0]  balance;  // steps with `right` minus steps with `left`

    always @(posedge clk_sys) begin
        if (!idle) clocks_left <= clocks_left - 13'd1;
        if (step && view) $display("step %0d", steps + 12'd1);
        if (step) begin
            steps       <= steps + 12'd1;
            presses     <= presses + {11'd0, a_pressed};
            balance     <= balance + {7'd0, right} - {7'd0, left};
            clocks_left <= b ? 13'd8000 + {12'd0, developer} : 13'd3;
        end
        if (rst_sys) begin
            steps       <= 12'd0;
            presses     <= 12'd0;
            balance     <= 8'sd0;
            clocks_left <= 13'd0;
        end
    end

    reg [11:0] unused_log[0:2047];  // for --wave: step n writes n into word 2048 - n
    always @(posedge clk_sys) if (step) unused_log[~steps[10:0]] <= steps + 12'd1;

    assign idle  = clocks_left == 13'd0;
    assign phase = difficulty;
    assign score = presses == 12'd0 ? 16'h0000 : 16'h1234;
    assign high  = 16'h9080;
    assign lives = 4'd15;
    assign level = 8'd200;

    `PROBE(steps, steps)
    `PROBE(presses, presses)
    `PROBE(balance, balance)
    `PROBE(buttons, {up, down, left, right, a, b, start, restart})

    wire [11:0] scene_steps;
    cross_scene #(.WIDTH(12)) scene (
        .clk_pix(clk_pix), .scene_stb(scene_stb), .from_rules(steps), .to_picture(scene_steps)
    );

    reg [12*`LAYER_LATENCY-1:0] delay;
    always @(posedge clk_pix)
        delay <= {delay[12*(`LAYER_LATENCY-1)-1:0], {1'b0, beam_x} + 12'd3 * {1'b0, beam_y} + scene_steps};
    assign layer_rgb = delay[12*`LAYER_LATENCY-1-:12];
endmodule
