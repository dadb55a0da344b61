// Plays a game as the simulator does, for comparison with it: the rules of every frame, then the
// top LINES lines of the last frame. Prints a STATUS line a frame; pixels go to PIXELS_FILE.
`default_nettype none

module replay_tb;
    parameter FRAMES = 1, LINES = 480, CONTROLS_FILE = "", PIXELS_FILE = "";
    localparam MAX_BUSY_CLOCKS = 1_000_000, MAX_PIXEL_CLOCKS = 1_000_000;

    reg clk_sys = 0, rst_sys = 1, clk_pix = 0, rst_pix = 1, step_stb = 0;
    reg up, down, left, right, a, b, start, restart, resolution, developer, view, mute;
    reg mouse_left, mouse_right, mouse_middle;
    reg [2:0] difficulty;
    reg [9:0] mouse_x, mouse_y;
    reg [7:0] wheel, tilt, gas, brake;

    sim_top top (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix),
        .step_stb(step_stb), .sample_stb(1'b0),
        .up(up), .down(down), .left(left), .right(right), .a(a), .b(b), .start(start), .restart(restart),
        .difficulty(difficulty), .resolution(resolution), .developer(developer), .view(view), .mute(mute),
        .mouse_x(mouse_x), .mouse_y(mouse_y),
        .mouse_left(mouse_left), .mouse_right(mouse_right), .mouse_middle(mouse_middle),
        .wheel(wheel), .tilt(tilt), .gas(gas), .brake(brake)
    );

    task tick_sys; begin #1 clk_sys = 1; #1 clk_sys = 0; end endtask
    task tick_pix; begin #1 clk_pix = 1; #1 clk_pix = 0; end endtask

    task run_until_idle;
        integer clock_count;
        begin
            tick_sys;
            for (clock_count = 0; clock_count < MAX_BUSY_CLOCKS && top.idle === 1'b0; clock_count = clock_count + 1)
                tick_sys;
            if (top.idle === 1'b0) begin
                $display("FAIL: idle is 0 after %0d clocks", MAX_BUSY_CLOCKS);
                $finish;
            end
        end
    endtask

    integer controls_file, pixels_file, field_count, pixel_count, clock;
    task read_controls;
        field_count = $fscanf(controls_file, "%d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d %d",
            up, down, left, right, a, b, start, restart, difficulty, resolution, developer, view, mute,
            mouse_x, mouse_y, mouse_left, mouse_right, mouse_middle, wheel, tilt, gas, brake);
    endtask

    initial begin
        controls_file = $fopen(CONTROLS_FILE, "r");
        pixels_file   = $fopen(PIXELS_FILE, "w");
        read_controls;  // their values during reset
        repeat (16) begin tick_pix; tick_sys; end
        rst_sys = 0;
        run_until_idle;

        repeat (FRAMES) begin
            read_controls;
            repeat (4) tick_sys;
            step_stb = 1;
            tick_sys;
            step_stb = 0;
            run_until_idle;
            $display("STATUS %0d %0h %0h %0d %0d", top.phase, top.score, top.high, top.lives, top.level);
        end

        repeat (16) tick_pix;
        rst_pix = 0;
        pixel_count = 0;
        for (clock = 0; clock < MAX_PIXEL_CLOCKS && pixel_count < LINES * (resolution ? 800 : 640); clock = clock + 1) begin
            tick_pix;
            if (top.visible !== 1'b0) begin
                $fdisplay(pixels_file, "%h", top.rgb);
                pixel_count = pixel_count + 1;
            end
        end
        $fclose(pixels_file);
        $display("PASS");
        $finish;
    end
endmodule
