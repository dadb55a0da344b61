// Scans a chain of 64x64 HUB75 panels (1/32 scan) in 12-bit color, with binary-coded modulation.
//
// A gamma table expands each 4-bit channel to 8 bit planes. Plane k is lit for UNIT_CLOCKS * 2^k clocks
// while the next is shifted in at half the clock rate. The panel is blanked for latching and row changes.
// The refresh rate is 250 Hz if the clock allows, which takes 9 MHz for each panel.
// An FM6126A's registers are written once per second, since the panel may be powered after the FPGA.
`default_nettype none

module hub75_driver #(
    parameter CLK_HZ     = 12_000_000,
    parameter PANELS     = 1,
    parameter BRIGHTNESS = 25  // maximum duty cycle in percent, unless UNIT_CLOCKS = 1 exceeds it
) (
    input  wire                         clk,
    input  wire                         rst,
    output wire [$clog2(64*PANELS)-1:0] x,    // 0 is shifted in first, to the far end of the chain
    output wire [5:0]                   y,
    input  wire [11:0]                  rgb,  // one clock after x and y

    output reg  [2:0]                   upper, lower,  // {B, G, R}
    output reg  [4:0]                   address,       // {E, D, C, B, A}
    output reg                          shift_clock, latch,
    output reg                          blank = 1'b1
);
    localparam REFRESH_HZ = 250, COLUMNS = 64 * PANELS, X_BITS = $clog2(COLUMNS);
    localparam ROW_CLOCKS = CLK_HZ / (32 * REFRESH_HZ);

    // A plane lasts until it has been displayed and the next shifted in, plus a few clocks to latch.
    function integer get_row_clocks(input integer unit);
        integer k;
        begin
            get_row_clocks = 0;
            for (k = 0; k < 8; k = k + 1)
                get_row_clocks = get_row_clocks + ((unit << k) > 2 * COLUMNS ? unit << k : 2 * COLUMNS) + 8;
        end
    endfunction

    // The longest on-time of plane 0 that meets both the duty cycle limit and the refresh rate.
    function integer find_unit_clocks(input integer percent);
        integer unit;
        begin
            find_unit_clocks = 1;
            for (unit = 2; 255 * unit <= ROW_CLOCKS * percent / 100; unit = unit + 1)
                if (get_row_clocks(unit) <= ROW_CLOCKS || get_row_clocks(unit) == get_row_clocks(1))
                    find_unit_clocks = unit;
        end
    endfunction

    localparam [31:0] UNIT_CLOCKS = find_unit_clocks(BRIGHTNESS), LAST_X = COLUMNS - 1;
    localparam TIMER_BITS = $clog2(128 * UNIT_CLOCKS + 1);

    // 255 * (level / 15) ^ 2.2
    localparam [127:0] GAMMA = {8'd255, 8'd219, 8'd186, 8'd156, 8'd129, 8'd105, 8'd83, 8'd64,
                                8'd48, 8'd34, 8'd23, 8'd14, 8'd7, 8'd3, 8'd1, 8'd0};

    // The FM6126A's two configuration registers. The number of shift clocks for which LAT is high at the
    // end of a row selects the register.
    localparam [15:0] CONFIG_1_VALUE = 16'h7fff, CONFIG_2_VALUE = 16'h0040;
    localparam        CONFIG_1_LATCH_CLOCKS = 11, CONFIG_2_LATCH_CLOCKS = 12;

    // ---- The scan FSM: for each row, for each bit plane ----
    localparam [2:0] ST_SHIFT = 3'd0, ST_WAIT = 3'd1, ST_LATCH = 3'd2, ST_SETTLE = 3'd3, ST_UNBLANK = 3'd4;
    reg [2:0]            state, plane;
    reg [4:0]            row;
    reg [7:0]            refresh_count;
    reg [1:0]            config_writes_left;
    reg [X_BITS:0]       shift_index;  // {column, lower half}
    reg [TIMER_BITS-1:0] on_timer;
    reg                  row_pending, lower_s1, lower_s2;

    wire row_stb;
    strobe_divider #(.CLK_HZ(CLK_HZ), .RATE_HZ(32 * REFRESH_HZ)) row_timer (.clk(clk), .tick_stb(row_stb));

    wire configuring    = config_writes_left != 2'd0;
    wire shift_enable   = state == ST_SHIFT && (blank || !configuring);
    wire pipeline_empty = !lower_s1 && !lower_s2 && !shift_clock;
    assign x = shift_index[X_BITS:1];
    assign y = {shift_index[0], row};

    always @(posedge clk) begin
        if (row_stb) row_pending <= 1'b1;
        if (!blank) begin
            on_timer <= on_timer - 1'b1;
            blank    <= on_timer == 1;
        end

        case (state)
            ST_SHIFT: if (shift_enable) begin
                shift_index <= shift_index + 1'b1;
                if (shift_index == {LAST_X[X_BITS-1:0], 1'b1}) begin
                    shift_index <= {X_BITS + 1{1'b0}};
                    state       <= ST_WAIT;
                end
            end
            ST_WAIT: if (pipeline_empty && blank) begin
                if (configuring) begin
                    config_writes_left <= config_writes_left - 2'd1;
                    state              <= ST_SHIFT;
                end else if (plane != 3'd0 || row_pending) begin
                    address <= row;
                    state   <= ST_LATCH;
                end
            end
            ST_LATCH: begin
                if (plane == 3'd0) row_pending <= 1'b0;
                state <= ST_SETTLE;
            end
            ST_SETTLE: state <= ST_UNBLANK;
            default: begin  // ST_UNBLANK
                blank    <= 1'b0;
                on_timer <= UNIT_CLOCKS[TIMER_BITS-1:0] << plane;
                state    <= ST_SHIFT;
                {refresh_count, row, plane} <= {refresh_count, row, plane} + 16'd1;  // one carry chain
                if (&{refresh_count, row, plane}) config_writes_left <= 2'd2;
            end
        endcase

        if (rst) begin
            state              <= ST_SHIFT;
            config_writes_left <= 2'd2;
            blank              <= 1'b1;
            row_pending        <= 1'b0;
            address            <= 5'd0;
            refresh_count      <= 8'd0;
            row                <= 5'd0;
            plane              <= 3'd0;
            shift_index        <= {X_BITS + 1{1'b0}};
        end
    end

    // ---- The output pipeline: a column takes two clocks, one for the pixel of each half ----
    reg  [X_BITS-1:0] x_s1;
    reg  [2:0]        upper_s2;
    wire              is_config_1  = config_writes_left[1];
    wire [15:0]       config_value = is_config_1 ? CONFIG_1_VALUE : CONFIG_2_VALUE;
    wire              config_latch = x_s1 > LAST_X[X_BITS-1:0]
                                            - (is_config_1 ? CONFIG_1_LATCH_CLOCKS : CONFIG_2_LATCH_CLOCKS);
    wire [2:0]        bits_s1 = configuring ? {3{config_value[~x_s1[3:0]]}}
        : {GAMMA[{rgb[3:0], plane}], GAMMA[{rgb[7:4], plane}], GAMMA[{rgb[11:8], plane}]};

    always @(posedge clk) begin
        x_s1        <= x;
        upper_s2    <= bits_s1;
        lower_s1    <= shift_index[0];
        lower_s2    <= lower_s1;
        shift_clock <= lower_s2;
        if (lower_s1) begin
            upper <= upper_s2;
            lower <= bits_s1;
            latch <= configuring && config_latch;
        end else if (!lower_s2) begin
            latch <= state == ST_LATCH;
        end

        if (rst) begin
            lower_s1    <= 1'b0;
            lower_s2    <= 1'b0;
            shift_clock <= 1'b0;
            latch       <= 1'b0;
            upper       <= 3'd0;
            lower       <= 3'd0;
        end
    end
endmodule
