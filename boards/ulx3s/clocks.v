// The ULX3S's clocks and resets, and the change of video mode.
//
// No one PLL setting gives both modes, so two PLLs run all the time and the ECP5's two glitch-free
// selectors choose between them. A change takes four slow ticks, with the video pipeline in reset:
// wait for the rules to finish their step, deselect the clocks, select the others, release reset.
`default_nettype none

module clocks (
    input  wire clk_sys,  // the board's 25 MHz
    input  wire slow_stb,
    input  wire want_wide,
    output wire rst_sys,
    output reg  wide = 1'b0,
    output wire clk_pix,     // 25 or 40 MHz
    output wire clk_serial,  // 125 or 200 MHz
    output wire rst_pix
);
    wire [1:0] serial_clocks, pixel_clocks, locked;  // bit 0 is 640x480, bit 1 is 800x600
    video_pll #(.MULTIPLY(5), .VCO_DIVIDE(5)) pll_640x480 (
        .clk_25mhz(clk_sys), .clk_serial(serial_clocks[0]), .clk_pix(pixel_clocks[0]), .locked(locked[0])
    );
    video_pll #(.MULTIPLY(8), .VCO_DIVIDE(3)) pll_800x600 (
        .clk_25mhz(clk_sys), .clk_serial(serial_clocks[1]), .clk_pix(pixel_clocks[1]), .locked(locked[1])
    );
    reset_timer power_up (.clk(clk_sys), .tick_stb(slow_stb), .ready(&locked), .rst(rst_sys));

    // A loss of lock leaves the serializer out of phase, so it resets the video pipeline.
    wire locked_sync;
    cross_level lock_synchronizer (.clk(clk_sys), .outside(&locked), .level(locked_sync));

    reg       video_reset = 1'b1;
    reg [1:0] clock_select = 2'b01;  // one-hot or zero: selecting both would cause a runt pulse
    wire      switching = video_reset && (wide != want_wide);

    always @(posedge clk_sys) begin
        if (slow_stb) begin
            if (clock_select == 2'b00) begin
                wide         <= want_wide;
                clock_select <= {want_wide, !want_wide};
            end else if (switching) begin
                clock_select <= 2'b00;
            end else begin
                video_reset <= wide != want_wide;
            end
        end
        if (rst_sys || !locked_sync) video_reset <= 1'b1;
    end

    DCSC pixel_selector (
        .CLK0(pixel_clocks[0]), .CLK1(pixel_clocks[1]), .SEL0(clock_select[0]), .SEL1(clock_select[1]),
        .MODESEL(1'b0), .DCSOUT(clk_pix)
    );
    DCSC serial_selector (
        .CLK0(serial_clocks[0]), .CLK1(serial_clocks[1]), .SEL0(clock_select[0]), .SEL1(clock_select[1]),
        .MODESEL(1'b0), .DCSOUT(clk_serial)
    );

    cross_reset pixel_reset (.rst_from(video_reset), .clk_to(clk_pix), .rst_to(rst_pix));
endmodule
