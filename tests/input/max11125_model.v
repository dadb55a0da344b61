// A MAX11125 in manual mode, which prints FAIL for each violation of its data sheet.
// A result comes LATENCY_FRAMES after its request. Its last bit is X, and so is DOUT around each transition.
`timescale 1ns / 1ps

module max11125_model #(
    parameter LATENCY_FRAMES = 1
) (
    input  wire        cs_n, sclk, din,
    output reg         dout,
    input  wire [35:0] voltages  // {AIN2, AIN1, AIN0}
);
    reg        was_reset = 0, selected = 0;
    reg [15:0] command, response;
    reg [3:0]  channel_pipeline[1:LATENCY_FRAMES];  // X until a channel is requested
    reg [3:0]  channel;
    integer    edge_count, i;
    realtime   sclk_edge_time = 0, din_edge_time = 0, deselect_time = 0;

    always @(negedge cs_n) begin
        if (sclk !== 1 || $realtime - sclk_edge_time < 1000) $display("FAIL: SCLK was not high for 1 us before CS");
        if ($realtime - deselect_time < 100) $display("FAIL: CS was high for less than 100 ns");
        channel    = channel_pipeline[LATENCY_FRAMES];
        response   = ^channel === 1'bx ? 16'hf000 : {channel, voltages[12*channel+1+:11], 1'bx};
        selected   = 1;
        edge_count = 0;
    end

    always @(din) begin
        if (selected && sclk && $realtime - sclk_edge_time < 10) $display("FAIL: DIN hold time under 10 ns");
        din_edge_time = $realtime;
    end

    always @(sclk) if (selected) begin
        if ($realtime - sclk_edge_time < 31.25) $display("FAIL: SCLK above 16 MHz");
        if ((sclk || edge_count > 0) && $realtime - sclk_edge_time > 3125) $display("FAIL: SCLK below 0.16 MHz");
        sclk_edge_time = $realtime;
        if (sclk) begin
            if ($realtime - din_edge_time < 10 || din === 1'bx) $display("FAIL: DIN setup time under 10 ns");
            command    = {command[14:0], din};
            edge_count = edge_count + 1;
        end else begin
            dout = 1'bx;
            dout <= #30 response[15-edge_count];
        end
    end

    always @(posedge cs_n) if (selected) begin
        selected      = 0;
        dout          = 1'bz;
        deselect_time = $realtime;
        if (edge_count != 16) $display("FAIL: a frame of %0d clocks, expected 16", edge_count);
        for (i = LATENCY_FRAMES; i > 1; i = i - 1) channel_pipeline[i] = channel_pipeline[i-1];
        if (command == 16'h0040)                   was_reset = 1;
        else if (!was_reset)                       $display("FAIL: command %h before a reset", command);
        else if ((command & 16'hfe7f) != 16'h0804) $display("FAIL: unexpected command %h", command);
        else                                       channel_pipeline[1] = command[10:7];
    end
endmodule
