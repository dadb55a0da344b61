// The landscape: a panorama of 512x64 texels directly above the horizon. It scrolls with the car's
// heading and repeats twice in a turn. A texel is 2x2 pixels at 640x480, and 5/4 of that at 800x600.
// Latency: two clocks.
`default_nettype none

module road_landscape (
    input  wire              clk_pix,
    input  wire              load_line,            // last 1 on the clock before a line's first pixel
    input  wire              wide,                 // 800x600
    /* verilator lint_off UNUSEDSIGNAL */          // bit 0 of the line, and bit 10 of the heading
    input  wire signed [9:0] lines_below_horizon,  // lines of 640x480; -1 is the last line of the sky
    input  wire       [10:0] car_heading,          // 1/2,048 turn
    /* verilator lint_on UNUSEDSIGNAL */
    output reg        [3:0]  color_index           // 0 is transparent
);
    (* frame_local *) reg       line_active;  // lines_below_horizon is in -128..-1
    (* frame_local *) reg [5:0] texel_row;
    reg [9:0] texel_x;  // UQ9.1

    // At 800x600 this counts 0..4, and texel_x pauses at 4. At 640x480 it stays 0.
    localparam [2:0] STRETCH_PAUSE = 3'd4;
    reg [2:0] stretch_count;

    wire [3:0] texel_s1;
    rom #(.FILE("road/landscape.hex"), .WIDTH(4), .DEPTH(512 * 64)) landscape_rom (
        .clk(clk_pix), .read(line_active), .address({texel_row, texel_x[9:1]}), .data(texel_s1)
    );

    always @(posedge clk_pix)
        if (load_line) begin
            line_active   <= lines_below_horizon[9:7] == 3'b111;
            texel_row     <= lines_below_horizon[6:1];
            texel_x       <= car_heading[9:0];
            stretch_count <= 3'd0;
            color_index   <= 4'd0;
        end else if (line_active) begin
            if (stretch_count == STRETCH_PAUSE) begin
                stretch_count <= 3'd0;
            end else begin
                stretch_count <= stretch_count + {2'd0, wide};
                texel_x       <= texel_x + 10'd1;
            end
            color_index <= texel_s1;
        end
endmodule
