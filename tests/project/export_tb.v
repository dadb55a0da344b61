// Runs an exported board from power-up and observes its pins. After the first vertical blanking it prints
// LINE_COUNT lines of the frame, located from the sync pulses by the VESA timing of 640x480.
`default_nettype none

module export_tb;
    parameter BOARD = "", LINE_COUNT = 1;
    localparam CLOCKS_PER_PIXEL = BOARD == "de10_lite" ? 2 : 4;
    localparam H_BACK_PORCH = 48, V_BACK_PORCH = 33;

    reg clk = 1'b0;
    always #1 clk = !clk;

    wire [3:0] red, green, blue;
    wire       hsync, vsync;
    wire [6:0] units_segments;  // the lit segments of the rightmost digit

`define VGA .vga_red(red), .vga_green(green), .vga_blue(blue), .vga_hsync(hsync), .vga_vsync(vsync)
`define BUTTONS .up(1'b0), .down(1'b0), .left(1'b0), .right(1'b0), .center(1'b0)
    generate
        wire [6:0] segments;
        wire [7:0] select;
        if (BOARD == "ego1") begin : ego
            ego1 board (.clk(clk), `BUTTONS, .switches(8'd2), `VGA, .right_segments(segments), .select(select));
            assign units_segments = select[0] ? segments : 7'd0;
        end else if (BOARD == "basys3") begin : basys
            basys3 board (.clk(clk), `BUTTONS, .switches(8'd2), `VGA, .segments_n(segments), .select_n(select[3:0]));
            assign units_segments = select[0] ? 7'd0 : ~segments;
        end else begin : de10
            de10_lite board (.clk(clk), .keys_n(2'b11), .switches(10'd2), `VGA, .hex0_n(segments));
            assign units_segments = ~segments;
        end
    endgenerate

    reg [6:0] last_segments = 7'd0;
    always @(units_segments) if (units_segments != 7'd0) last_segments = units_segments;

    integer x, y;
    initial begin
        wait (vsync === 1'b0);
        wait (vsync === 1'b1);
        if (last_segments !== 7'b0111111) $display("FAIL: the score's last digit has segments %b, expected a zero", last_segments);
        repeat (V_BACK_PORCH) @(posedge hsync);
        for (y = 0; y < LINE_COUNT; y = y + 1) begin
            @(posedge hsync) #(H_BACK_PORCH * 2 * CLOCKS_PER_PIXEL + 1);
            $write("LINE");
            for (x = 0; x < 640; x = x + 1) begin
                $write(" %h", {red, green, blue});
                #(2 * CLOCKS_PER_PIXEL);
            end
            $display;
        end
        $display("PASS");
        $finish;
    end

    initial #(800 * 2 * CLOCKS_PER_PIXEL * (LINE_COUNT + 60)) begin
        $display("FAIL: timeout waiting for video");
        $finish;
    end
endmodule
