// Applies each scene of scenes.txt to bricks_panel, and writes the rendered frames to pixels.txt.
// With RANDOM_STALLS, `read` is low on random clocks.
`default_nettype none

module bricks_panel_tb #(
    parameter SCENE_COUNT   = 1,
    parameter RANDOM_STALLS = 0
);
    localparam LATENCY_CLOCKS = 4, MAX_STALL_CLOCKS = 8;

    reg clk = 1'b0;
    always #1 clk = !clk;

    reg         step = 1'b0, grid_write_stb = 1'b0, draw_stb = 1'b0, scene_stb = 1'b0, read = 1'b0;
    reg         bricks_visible;
    reg  [27:0] digits;
    reg  [8:0]  paddle_x, draw_x, draw_y;
    reg  [7:0]  grid_write_cell;
    reg  [5:0]  x, y;
    reg  [3:0]  page, grid_write_brick, draw_image, draw_count;
    reg  [1:0]  paddle_image;
    wire [11:0] rgb;

    bricks_panel panel (
        .clk_sys(clk), .step(step), .score(digits[27:12]), .lives(digits[11:8]),
        .level_bcd(digits[7:0]), .page(page), .paddle_x(paddle_x),
        .paddle_widened(paddle_image[0]), .paddle_stunned(paddle_image[1]),
        .bricks_visible(bricks_visible), .grid_write_stb(grid_write_stb),
        .grid_write_cell(grid_write_cell), .grid_write_brick(grid_write_brick),
        .draw_stb(draw_stb), .draw_image(draw_image), .draw_x(draw_x), .draw_y(draw_y),
        .clk_pix(clk), .scene_stb(scene_stb), .read(read), .x(x), .y(y), .rgb(rgb)
    );

    integer scene_file, pixel_file, field_count, i;
    reg [LATENCY_CLOCKS-1:0] read_delayed = 0;
    always @(posedge clk) begin
        read_delayed <= {read_delayed[LATENCY_CLOCKS-2:0], read};
        if (read_delayed[LATENCY_CLOCKS-1]) $fdisplay(pixel_file, "%h", rgb);
    end

    task apply_scene;
        begin
            @(negedge clk) step = 1'b1;
            field_count = $fscanf(scene_file, "%d %h %d %d %d %d",
                                  page, digits, paddle_x, paddle_image, bricks_visible, draw_count);
            @(negedge clk) step = 1'b0;
            for (i = 0; i < 256; i = i + 1) begin
                grid_write_stb  = 1'b1;
                grid_write_cell = i[7:0];
                field_count     = $fscanf(scene_file, "%d", grid_write_brick);
                @(negedge clk) grid_write_stb = 1'b0;
            end
            repeat (draw_count) begin
                draw_stb    = 1'b1;
                field_count = $fscanf(scene_file, "%d %d %d", draw_image, draw_x, draw_y);
                @(negedge clk) draw_stb = 1'b0;
            end
            @(negedge clk) scene_stb = 1'b1;
            @(negedge clk) scene_stb = 1'b0;
        end
    endtask

    task read_frame;
        begin
            for (i = 0; i < 64 * 64; i = i + 1) begin
                if (RANDOM_STALLS && $random % 8 == 0)
                    repeat (1 + {$random} % MAX_STALL_CLOCKS) @(negedge clk);
                read = 1'b1;
                x    = i % 64;
                y    = i / 64;
                @(negedge clk) read = 1'b0;
                x = 6'bx;
                y = 6'bx;
            end
            repeat (LATENCY_CLOCKS + 1) @(negedge clk);
        end
    endtask

    initial begin
        scene_file = $fopen("scenes.txt", "r");
        pixel_file = $fopen("pixels.txt", "w");
        repeat (SCENE_COUNT) begin
            apply_scene;
            read_frame;
        end
        $display("PASS");
        $finish;
    end
endmodule
