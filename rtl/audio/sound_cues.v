// Latches cue requests and turns them into voice starts, one per audio sample.
//
// A cue has one or more parts, and each part takes a voice. Parts are numbered consecutively through
// all cues; the entry point of part n is word n + 1 of the tune ROM. While any cue is pending,
// part_index scans all parts, so simultaneous cues start in the order of their numbers.
`default_nettype none

module sound_cues #(
    parameter        CUES       = 1,      // 1..16
    parameter [15:0] MUSIC      = 16'd0,  // mask of the cues that replace the music
    parameter [31:0] PARTS_LOW  = 32'h1,  // part counts of cues 7..0: one hex digit each, 1..7
    parameter [31:0] PARTS_HIGH = 32'h0   // part counts of cues 15..8
) (
    input  wire            clk_sys,
    input  wire            rst_sys,
    input  wire            advance,        // clock enable of the outputs
    input  wire [CUES-1:0] cues,
    output reg             start_voice,
    output wire [6:0]      entry_address,  // of that voice, in the tune ROM
    output reg             stop_music      // before the voice starts
);
    // The total of the part counts of cues 0 to cue_count - 1.
    function [6:0] count_parts(input integer cue_count);
        integer n;
        begin
            count_parts = 7'd0;
            for (n = 0; n < cue_count; n = n + 1)
                count_parts = count_parts
                            + {3'd0, n < 8 ? PARTS_LOW[n%8*4+:4] : PARTS_HIGH[n%8*4+:4]};
        end
    endfunction
    localparam [6:0] PART_COUNT = count_parts(CUES);
    localparam [6:0] PART_MASK  = ~(7'h7f << $clog2(PART_COUNT + 1));  // synthesis drops the other bits

    reg  [6:0]      part_index;     // the next part to examine
    reg  [CUES-1:0] pending;
    wire [CUES-1:0] at_first_part;  // of each cue; at most one bit is set

    // The outputs describe part part_index - 1, whose entry point is word part_index.
    assign entry_address = part_index;

    genvar cue;
    generate
        for (cue = 0; cue < CUES; cue = cue + 1) begin : first_parts
            localparam [6:0] FIRST_PART = count_parts(cue);
            assign at_first_part[cue] = part_index == FIRST_PART;
        end
    endgenerate

    always @(posedge clk_sys)
        if (rst_sys) begin
            pending     <= {CUES{1'b0}};
            part_index  <= 7'd0;
            start_voice <= 1'b0;
            stop_music  <= 1'b0;
        end else if (!advance) begin
            pending <= pending | cues;
        end else begin
            pending     <= pending & ~at_first_part | cues;
            // Decided at a cue's first part, and held for its other parts.
            start_voice <= |at_first_part ? |(at_first_part & pending)
                                          : start_voice && part_index != PART_COUNT;
            stop_music  <= |(at_first_part & pending & MUSIC[CUES-1:0]);
            if (part_index == PART_COUNT)           part_index <= 7'd0;
            else if (|pending || !at_first_part[0]) part_index <= (part_index + 7'd1) & PART_MASK;
        end
endmodule
