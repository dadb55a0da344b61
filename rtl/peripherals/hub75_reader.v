// Reads a game's 64x64 LED panel image once per frame, row by row, and generates the frame buffer's
// write enable and address for each pixel. It takes 4,096 clocks from scene_stb.
`default_nettype none

module hub75_reader #(
    parameter LATENCY = 4  // clocks from x and y to the game's pixel; 2 or more
) (
    input  wire        clk_pix,
    input  wire        rst_pix,
    input  wire        scene_stb,
    output reg         read,
    output reg  [5:0]  x, y,
    output wire        write,   // the game's pixel is valid
    output reg  [11:0] address  // that pixel's {y, x}
);
    reg [LATENCY-1:0] read_delay;
    assign write = read_delay[LATENCY-1];

    always @(posedge clk_pix)
        if (rst_pix || scene_stb) begin
            read       <= !rst_pix;
            x          <= 6'd0;
            y          <= 6'd0;
            address    <= 12'd0;
            read_delay <= {LATENCY{1'b0}};
        end else if (read || write) begin  // the simulator skips this for the rest of the frame
            read_delay <= {read_delay[LATENCY-2:0], read};
            if (read)  {read, y, x} <= {1'b1, y, x} + 13'd1;  // the carry out of y clears `read`
            if (write) address <= address + 12'd1;
        end
endmodule
