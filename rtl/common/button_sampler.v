// Samples the buttons once per frame for the rules, and latches any press that falls between samples.
// The outputs change on the clock of sample_stb and hold until the next one.
`default_nettype none

module button_sampler #(
    parameter COUNT = 1
) (
    input  wire             clk_sys,
    input  wire             rst_sys,
    input  wire             sample_stb,
    input  wire [COUNT-1:0] buttons,  // debounced, 1 is down
    output reg  [COUNT-1:0] held,     // is down, or was pressed since the previous sample
    output reg  [COUNT-1:0] pressed   // had a rising edge since the previous sample
);
    reg  [COUNT-1:0] previous_buttons, latched_edges;
    wire [COUNT-1:0] rising_edges = latched_edges | (buttons & ~previous_buttons);

    always @(posedge clk_sys) begin
        previous_buttons <= rst_sys ? {COUNT{1'b0}} : buttons;
        latched_edges    <= rst_sys || sample_stb ? {COUNT{1'b0}} : rising_edges;
        if (sample_stb) begin
            held    <= rising_edges | buttons;
            pressed <= rising_edges;
        end
    end
endmodule
