// Synchronizes and debounces buttons and switches. An output changes on a tick, and only if its input
// has held the new value since the previous tick: one to two tick periods after the last bounce.
// During reset the outputs follow at once, so a switch that is on at power-up produces no edge.
`default_nettype none

module debounce #(
    parameter WIDTH = 1
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             tick_stb,  // period longer than the time between bounces: a few ms
    input  wire [WIDTH-1:0] contacts,  // raw inputs, directly from the pins
    output reg  [WIDTH-1:0] levels     // debounced outputs
);
    wire [WIDTH-1:0] synchronized;
    cross_level #(.WIDTH(WIDTH)) synchronizer (.clk(clk), .outside(contacts), .level(synchronized));

    reg  [WIDTH-1:0] differed;  // the input has differed from the output since the last tick
    wire [WIDTH-1:0] still_differs = differed & (synchronized ^ levels);

    always @(posedge clk) begin
        differed <= tick_stb ? {WIDTH{1'b1}} : still_differs;
        if (rst)           levels <= synchronized;
        else if (tick_stb) levels <= levels ^ still_differs;
    end

`ifdef FORMAL
    reg [WIDTH-1:0] f_was_low, f_was_high;  // the input, at any time since the last tick
    reg [WIDTH-1:0] f_expected;
    reg             f_started = 1'b0;       // there has been a tick since reset
    reg             f_valid = 1'b0;
    wire [WIDTH-1:0] f_stayed_high = synchronized & ~f_was_low, f_stayed_low = ~synchronized & ~f_was_high;

    always @(posedge clk) begin
        f_was_low  <= tick_stb ? {WIDTH{1'b0}} : f_was_low | ~synchronized;
        f_was_high <= tick_stb ? {WIDTH{1'b0}} : f_was_high | synchronized;
        f_started  <= !rst && (f_started || tick_stb);
        f_valid    <= !rst && f_started;
        f_expected <= tick_stb ? (levels | f_stayed_high) & ~f_stayed_low : levels;
    end

    always @* begin
        // An output follows a stable input, and changes at no other time.
        if (f_valid) assert (levels == f_expected);
        // Invariant for the induction step.
        if (f_started) assert (differed == (levels & ~f_was_high | ~levels & ~f_was_low));
    end
`endif
endmodule
