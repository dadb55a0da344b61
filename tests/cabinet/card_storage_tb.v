// card_storage, with memories that capture its outputs, and the SPI shift register of a card.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"
`define PUBLIC /* verilator public_flat_rw */  // for driver_harness.py

module card_storage_tb #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire       clk,
    output wire [1:0] events
);
    // ---- The console's side ----
    reg         rst `PUBLIC, fetch `PUBLIC, playing `PUBLIC, at_title `PUBLIC, frame_stb `PUBLIC;
    reg  [7:0]  level `PUBLIC;
    reg  [15:0] high_score `PUBLIC;
    wire [7:0]  level_count `PUBLIC, image_count `PUBLIC;
    wire        slide_shown `PUBLIC;
    reg  [7:0]  done_count `PUBLIC, failed_count `PUBLIC;  // of level requests
    reg  [15:0] saved_score `PUBLIC;
    reg  [7:0]  level_bytes[0:511] `PUBLIC;
    reg  [11:0] slide[0:4095] `PUBLIC;

    wire [`STATUS_BITS-1:0] status;
    assign status[`STATUS_PHASE]      = playing ? `PHASE_PLAY : at_title ? `PHASE_READY : `PHASE_LOST;
    assign status[`STATUS_HIGH_SCORE] = high_score;
    assign status[`STATUS_SCORE]      = 16'd0;
    assign status[`STATUS_LEVEL]      = 8'd0;
    assign status[`STATUS_LIVES]      = 4'd0;

    wire [`STORAGE_REQUEST_BITS-1:0]  request;
    wire [`STORAGE_RESPONSE_BITS-1:0] response;
    wire [`PANEL_WRITE_BITS-1:0]      slide_write;
    assign request[`STORAGE_REQUEST_FETCH] = fetch;
    assign request[`STORAGE_REQUEST_LEVEL] = level;
    assign level_count = response[`STORAGE_RESPONSE_LEVEL_COUNT];
    assign image_count = dut.image_count;

    always @(posedge clk) begin
        if (response[`STORAGE_RESPONSE_WRITE])
            level_bytes[response[`STORAGE_RESPONSE_ADDRESS]] <= response[`STORAGE_RESPONSE_DATA];
        if (response[`STORAGE_RESPONSE_DONE])           done_count   <= done_count + 8'd1;
        if (response[`STORAGE_RESPONSE_FAILED])         failed_count <= failed_count + 8'd1;
        if (response[`STORAGE_RESPONSE_HIGH_SCORE_STB]) saved_score  <= response[`STORAGE_RESPONSE_HIGH_SCORE];
        if (slide_write[`PANEL_WRITE_ENABLE])
            slide[slide_write[`PANEL_WRITE_ADDRESS]] <= slide_write[`PANEL_WRITE_RGB];
        if (rst) begin
            done_count   <= 8'd0;
            failed_count <= 8'd0;
            saved_score  <= 16'd0;
        end
    end

    // ---- The card's side ----
    wire       select_n `PUBLIC;
    reg        byte_toggle `PUBLIC, mode_violation `PUBLIC;
    reg  [7:0] mosi_byte `PUBLIC, miso_byte `PUBLIC;
    reg  [7:0] pulse_clocks `PUBLIC;  // the length of the last pulse of sclk

    wire      sclk, mosi;
    reg       previous_sclk, previous_mosi, previous_select_n;
    reg [2:0] bit_index;
    reg [7:0] high_clocks;
    assign events = {select_n, byte_toggle};

    always @(posedge clk) begin
        previous_sclk     <= sclk;
        previous_mosi     <= mosi;
        previous_select_n <= select_n;
        high_clocks       <= sclk ? high_clocks + 8'd1 : 8'd0;

        // In mode 0, mosi is stable while sclk is high, and select_n for a whole byte.
        if (sclk && mosi != previous_mosi || (sclk || bit_index != 3'd0) && select_n != previous_select_n)
            mode_violation <= 1'b1;
        if (sclk && !previous_sclk) mosi_byte <= {mosi_byte[6:0], mosi};
        if (previous_sclk && !sclk) begin
            pulse_clocks <= high_clocks;
            bit_index    <= bit_index + 3'd1;
            byte_toggle  <= byte_toggle ^ &bit_index;
        end
        if (rst) begin
            mode_violation <= 1'b0;
            byte_toggle    <= 1'b0;
            bit_index      <= 3'd0;
        end
    end

    card_storage #(.CLK_HZ(CLK_HZ), .GAME("bricks"), .SLIDE_FRAMES(8'd3)) dut (
        .clk_sys(clk), .rst_sys(rst), .frame_stb(frame_stb), .status(status), .request(request), .response(response),
        .slide_write(slide_write), .slide_shown(slide_shown),
        .sd_select_n(select_n), .sd_clock(sclk), .sd_mosi(mosi), .sd_miso(miso_byte[~bit_index])
    );
endmodule
