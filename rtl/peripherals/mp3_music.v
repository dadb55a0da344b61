// The MP3 peripheral: selects a track from the game's status. Track 1 loops at the title; 2 plays once when
// the game is lost and 3 when it is won; the levels loop 4 to 7 in rotation. It follows pause and `mute`.
//
// Each change queues a command. While the FIFO is full, changes are coalesced into the latest state.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module mp3_music #(
    parameter       CLK_HZ = 12_000_000,
    parameter [4:0] VOLUME = 5'd20  // up to 30
) (
    input  wire                    clk_sys,
    input  wire                    rst_sys,
    input  wire                    frame_stb,  // samples `status` and `mute`, while the rules are idle
    input  wire                    mute,
    /* verilator lint_off UNUSEDSIGNAL */  // only the phase and the level's lowest bits are read
    input  wire [`STATUS_BITS-1:0] status,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire                    tx
);
    localparam [4:0] PLAY_ONCE = 5'h03, SET_VOLUME = 5'h06, PLAY_LOOP = 5'h08, RESUME = 5'h0d, PAUSE = 5'h0e;
    localparam [2:0] TRACK_NONE = 3'd0, TRACK_TITLE = 3'd1, TRACK_LOST = 3'd2, TRACK_WON = 3'd3;

    wire [2:0] phase       = status[`STATUS_PHASE];
    wire [7:0] level       = status[`STATUS_LEVEL];  // the first is 1
    wire [2:0] level_track = {1'b1, level[1:0] - 2'd1};
    wire       unused      = &level[7:2];

    // The required state, and the state after the commands queued so far.
    reg [2:0] track, queued_track;
    reg       paused, queued_paused, muted, queued_muted, volume_queued;

    reg       valid;
    reg [4:0] command, argument;
    always @*
        if (!volume_queued || muted != queued_muted) begin
            valid    = 1'b1;
            command  = SET_VOLUME;
            argument = muted ? 5'd0 : VOLUME;
        end else if (track != queued_track) begin
            valid    = 1'b1;
            command  = track == TRACK_LOST || track == TRACK_WON ? PLAY_ONCE : PLAY_LOOP;
            argument = {2'd0, track};
        end else begin
            valid    = paused != queued_paused;
            command  = paused ? PAUSE : RESUME;
            argument = 5'd0;
        end

    wire ready;
    yx5300 #(.CLK_HZ(CLK_HZ)) player (
        .clk(clk_sys), .rst(rst_sys), .valid(valid), .command(command), .argument({3'd0, argument}),
        .ready(ready), .tx(tx)
    );

    always @(posedge clk_sys) begin
        if (frame_stb) begin
            paused <= phase == `PHASE_PAUSED;
            muted  <= mute;
            case (phase)
                `PHASE_READY:  track <= TRACK_TITLE;
                `PHASE_LOST:   track <= TRACK_LOST;
                `PHASE_WON:    track <= TRACK_WON;
                `PHASE_PAUSED: ;
                default:       track <= level_track;
            endcase
        end

        if (valid && ready)
            case (command)
                SET_VOLUME: begin
                    volume_queued <= 1'b1;
                    queued_muted  <= muted;
                end
                PLAY_ONCE, PLAY_LOOP: begin
                    queued_track  <= track;
                    queued_paused <= 1'b0;
                end
                default: queued_paused <= paused;
            endcase

        if (rst_sys) begin
            track         <= TRACK_NONE;
            queued_track  <= TRACK_NONE;
            paused        <= 1'b0;
            queued_paused <= 1'b0;
            muted         <= 1'b0;
            queued_muted  <= 1'b0;
            volume_queued <= 1'b0;
        end
    end
endmodule
