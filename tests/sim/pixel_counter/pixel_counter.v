// A test game with state on clk_pix: it counts frames, and the frames in which `a` is down.
`default_nettype none
`include "game.vh"

module pixel_counter (
    `include "game_ports.vh"
);
    reg [11:0] frame_count = 12'd0, press_count = 12'd0;
    always @(posedge clk_pix) begin
        if (scene_stb) frame_count <= frame_count + 12'd1;
        if (line_stb && beam_y == -11'sd27 && a) press_count <= press_count + 12'd1;
    end

    assign idle  = 1'b1;
    assign phase = `PHASE_READY;
    assign score = 16'd0;
    assign high  = 16'd0;
    assign lives = 4'd0;
    assign level = 8'd0;

    assign layer_rgb = {press_count[3:0], frame_count[7:0]};

    `PROBE(frame_count, frame_count)
    `PROBE(press_count, press_count)
endmodule
