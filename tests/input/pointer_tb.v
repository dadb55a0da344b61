// Applies one line of vectors.hex to `pointer` per clock, and prints its outputs after each.
module pointer_tb;
    parameter VECTOR_COUNT = 1;

    reg        clk = 0, rst, sample_stb, wide, up, down, left, right, a, b;
    reg  [9:0] mouse_x, mouse_y;
    reg  [2:0] mouse;
    wire [9:0] x, y;
    wire [2:0] clicks;
    pointer dut (
        .clk_sys(clk), .rst_sys(rst), .sample_stb(sample_stb), .wide(wide),
        .mouse_x(mouse_x), .mouse_y(mouse_y),
        .mouse_left(mouse[2]), .mouse_right(mouse[1]), .mouse_middle(mouse[0]),
        .up(up), .down(down), .left(left), .right(right), .a(a), .b(b), .x(x), .y(y),
        .click_left(clicks[2]), .click_right(clicks[1]), .click_middle(clicks[0])
    );

    reg [31:0] vectors[0:VECTOR_COUNT-1];
    integer    n;
    initial begin
        $readmemh("vectors.hex", vectors);
        for (n = 0; n < VECTOR_COUNT; n = n + 1) begin
            {rst, sample_stb, wide, up, down, left, right, a, b, mouse, mouse_x, mouse_y} = vectors[n];
            #1 clk = 1;
            #1 clk = 0;
            $display("%0d %0d %b", x, y, clicks);
        end
        $display("PASS");
    end
endmodule
