// A game's levels, panel images and high score on an SD card. docs/cabinet.md has the format.
//
// Twice per second, and when `playing` falls, it polls the card: it reads the header, both copies of the
// high score and, on a new card, every level. It writes only at the end of a poll that found a valid header,
// and only over the lower or corrupt copy, so the other copy survives any failure.
`default_nettype none
`include "core/buses.vh"

module card_store #(
    parameter         CLK_HZ = 12_000_000,
    parameter [127:0] GAME   = "game"
) (
    input  wire                              clk_sys,
    input  wire                              rst_sys,

    // The level count covers only the levels before the first corrupt one.
    input  wire [`STORAGE_REQUEST_BITS-1:0]  request,
    output wire [`STORAGE_RESPONSE_BITS-1:0] response,
    input  wire [15:0]                       high_score,
    input  wire                              playing,        // inhibits saving

    output reg  [7:0]                        image_count,
    input  wire                              image_request,  // these two must hold until image_done
    input  wire [7:0]                        image_index,
    output wire [`PANEL_WRITE_BITS-1:0]      image_write,
    output reg                               image_done,
    output wire                              image_valid,    // valid with image_done

    output wire                              sd_select_n, sd_clock, sd_mosi,
    input  wire                              sd_miso
);
    // A Verilog string is padded with zeros on the left, and the header's on the right.
    function [127:0] align_left(input [127:0] name);
        integer i;
        begin
            align_left = name;
            for (i = 0; i < 16; i = i + 1) if (align_left[127:120] == 8'd0) align_left = align_left << 8;
        end
    endfunction

    localparam [7:0]   VERSION = 8'd1;
    localparam [255:0] HEADER  = {"GATECADE", VERSION, 56'd0, align_left(GAME)};
    localparam [13:0]  LEVEL_COUNT_OFFSET = 14'd9, IMAGE_COUNT_OFFSET = 14'd10, NAME_OFFSET = 14'd16;
    localparam [13:0]  HEADER_BYTES = 14'd32, SCORE_BYTES = 14'd2;
    localparam [13:0]  HEADER_BLOCK = 14'd0, SCORE_0_BLOCK = 14'd64, SCORE_1_BLOCK = 14'd128;
    localparam [13:0]  LEVEL_BASE_BLOCK = 14'd512, IMAGE_BASE_BLOCK = 14'd1024;
    localparam [4:0]   LEVEL_BLOCKS = 5'd2, IMAGE_BLOCKS = 5'd17;

    localparam [2:0] ST_IDLE = 3'd0, ST_READ_HEADER = 3'd1, ST_READ_SCORES = 3'd2, ST_VERIFY_LEVELS = 3'd3,
                     ST_COMPARE_SCORE = 3'd4, ST_WRITE_SCORE = 3'd5, ST_READ_LEVEL = 3'd6, ST_READ_IMAGE = 3'd7;
    reg [2:0] state;
    reg       transferring;  // this state's record transfer has started

    // ---- The record that each state transfers ----
    reg        score_copy;
    reg [7:0]  level_index;
    reg [13:0] first_block;
    reg [4:0]  extra_blocks;
    always @* begin
        first_block  = HEADER_BLOCK;
        extra_blocks = 5'd0;
        case (state)
            ST_READ_SCORES, ST_WRITE_SCORE: first_block = score_copy ? SCORE_1_BLOCK : SCORE_0_BLOCK;
            ST_VERIFY_LEVELS, ST_READ_LEVEL: begin
                first_block  = LEVEL_BASE_BLOCK + {5'd0, level_index, 1'b0};
                extra_blocks = LEVEL_BLOCKS - 5'd1;
            end
            ST_READ_IMAGE: begin
                first_block  = IMAGE_BASE_BLOCK + {1'b0, image_index, 5'd0};
                extra_blocks = IMAGE_BLOCKS - 5'd1;
            end
            default: ;
        endcase
    end

    wire        ready, failed_stb, byte_stb, done_stb, crc_valid;
    wire [13:0] offset;
    wire [7:0]  data;
    reg  [15:0] score_buffer;
    wire        start_stb = ready && !transferring && state != ST_IDLE && state != ST_COMPARE_SCORE;

    card_record_io #(.CLK_HZ(CLK_HZ)) record_io (
        .clk(clk_sys), .rst(rst_sys), .ready(ready), .failed_stb(failed_stb), .start_stb(start_stb),
        .is_write(state == ST_WRITE_SCORE), .first_block(first_block), .extra_blocks(extra_blocks),
        .byte_stb(byte_stb), .offset(offset), .read_data(data),
        .write_data(offset == 14'd0 ? score_buffer[15:8] : offset == 14'd1 ? score_buffer[7:0] : 8'd0),
        .done_stb(done_stb), .crc_valid(crc_valid),
        .sd_select_n(sd_select_n), .sd_clock(sd_clock), .sd_mosi(sd_mosi), .sd_miso(sd_miso)
    );

    // ---- The datapath ----
    reg       header_mismatch;
    reg [7:0] header_level_count, header_image_count;
    reg [3:0] red;  // from a pixel's first byte

    wire is_constant_byte = offset < LEVEL_COUNT_OFFSET || (offset >= NAME_OFFSET && offset < HEADER_BYTES);

    always @(posedge clk_sys) begin
        if (start_stb) header_mismatch <= 1'b0;
        if (byte_stb) red <= data[3:0];
        if (byte_stb && state == ST_READ_HEADER) begin
            if (is_constant_byte && data != HEADER[{~offset[4:0], 3'd0}+:8]) header_mismatch <= 1'b1;
            if (offset == LEVEL_COUNT_OFFSET) header_level_count <= data;
            if (offset == IMAGE_COUNT_OFFSET) header_image_count <= data;
        end
        if (byte_stb && state == ST_READ_SCORES && offset < SCORE_BYTES) score_buffer <= {score_buffer[7:0], data};
        if (state == ST_COMPARE_SCORE) score_buffer <= high_score;
    end

    // ---- The control FSM ----
    wire poll_stb;
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(2)) poll_divider (.clk(clk_sys), .tick_stb(poll_stb));

    reg        poll_pending, was_playing;
    reg        level_pending, level_done, level_failed;  // a new request supersedes the one in progress
    reg [7:0]  requested_level, level_count;
    reg        levels_verified;
    reg [15:0] saved_score;
    reg        saved_score_stb;
    reg        saved_score_valid;  // it was read in this poll
    reg        stale_copy;         // the copy that a save overwrites

    always @(posedge clk_sys) begin
        level_done      <= 1'b0;
        level_failed    <= 1'b0;
        saved_score_stb <= 1'b0;
        image_done      <= 1'b0;
        if (start_stb) transferring <= 1'b1;
        if (done_stb) begin
            transferring <= 1'b0;
            state        <= ST_IDLE;  // unless overridden below
        end

        case (state)
            ST_IDLE:
                if (level_pending) begin
                    level_pending <= 1'b0;
                    level_index   <= requested_level;
                    if (requested_level < level_count) state        <= ST_READ_LEVEL;
                    else                               level_failed <= 1'b1;
                end else if (ready && poll_pending) begin
                    poll_pending <= 1'b0;
                    state        <= ST_READ_HEADER;
                end else if (image_request && !image_done && image_index < image_count) begin
                    state <= ST_READ_IMAGE;
                end
            ST_READ_HEADER: if (done_stb) begin
                score_copy        <= 1'b0;
                stale_copy        <= 1'b0;
                saved_score_valid <= 1'b0;
                level_index       <= 8'd0;
                if (crc_valid && !header_mismatch) begin
                    image_count <= header_image_count;
                    state       <= ST_READ_SCORES;
                end else begin
                    level_count     <= 8'd0;
                    image_count     <= 8'd0;
                    levels_verified <= 1'b0;
                end
            end
            ST_READ_SCORES: if (done_stb) begin
                if (crc_valid && (!saved_score_valid || score_buffer > saved_score)) begin
                    saved_score       <= score_buffer;
                    saved_score_valid <= 1'b1;
                    stale_copy        <= !score_copy;
                end
                if (!score_copy) begin
                    score_copy <= 1'b1;
                    state      <= ST_READ_SCORES;
                end else begin
                    saved_score_stb <= saved_score_valid || crc_valid;
                    state <= levels_verified || header_level_count == 8'd0 ? ST_COMPARE_SCORE : ST_VERIFY_LEVELS;
                end
            end
            ST_VERIFY_LEVELS: if (done_stb) begin
                if (crc_valid) begin
                    level_count <= level_index + 8'd1;
                    level_index <= level_index + 8'd1;
                end
                state <= crc_valid && level_index + 8'd1 != header_level_count ? ST_VERIFY_LEVELS : ST_COMPARE_SCORE;
            end
            // Waits one clock after saved_score_stb, for the game to update high_score.
            ST_COMPARE_SCORE: if (!saved_score_stb) begin
                levels_verified <= 1'b1;
                score_copy      <= stale_copy;
                state <= !playing && high_score > (saved_score_valid ? saved_score : 16'd0) ? ST_WRITE_SCORE : ST_IDLE;
            end
            ST_READ_LEVEL: if (done_stb && !level_pending) begin
                level_done   <= crc_valid;
                level_failed <= !crc_valid;
            end
            ST_READ_IMAGE: image_done <= done_stb || failed_stb;
            default: ;
        endcase

        was_playing <= playing;
        if (poll_stb || (was_playing && !playing)) poll_pending <= 1'b1;
        if (request[`STORAGE_REQUEST_FETCH]) begin
            level_pending   <= 1'b1;
            requested_level <= request[`STORAGE_REQUEST_LEVEL];
        end

        if (failed_stb && state == ST_READ_LEVEL) level_failed <= !level_pending;
        if (failed_stb || rst_sys) begin
            state           <= ST_IDLE;
            transferring    <= 1'b0;
            poll_pending    <= 1'b1;
            levels_verified <= 1'b0;
            level_count     <= 8'd0;
            image_count     <= 8'd0;
        end
        if (rst_sys) begin
            level_pending   <= 1'b0;
            level_done      <= 1'b0;
            level_failed    <= 1'b0;
            saved_score_stb <= 1'b0;
            image_done      <= 1'b0;
        end
    end

    // ---- The outputs. The last block of a level or an image holds only padding and the CRC ----
    wire level_write = byte_stb && state == ST_READ_LEVEL && !offset[9] && !level_pending;
    assign response[`STORAGE_RESPONSE_LEVEL_COUNT]    = level_count;
    assign response[`STORAGE_RESPONSE_DATA]           = data;
    assign response[`STORAGE_RESPONSE_ADDRESS]        = offset[8:0];
    assign response[`STORAGE_RESPONSE_WRITE]          = level_write;
    assign response[`STORAGE_RESPONSE_DONE]           = level_done;
    assign response[`STORAGE_RESPONSE_FAILED]         = level_failed;
    assign response[`STORAGE_RESPONSE_HIGH_SCORE]     = saved_score;
    assign response[`STORAGE_RESPONSE_HIGH_SCORE_STB] = saved_score_stb;

    assign image_write[`PANEL_WRITE_RGB]     = {red, data};
    assign image_write[`PANEL_WRITE_ADDRESS] = offset[12:1];
    assign image_write[`PANEL_WRITE_ENABLE]  = byte_stb && state == ST_READ_IMAGE && !offset[13] && offset[0];
    assign image_valid                       = crc_valid && image_count != 8'd0;
endmodule
