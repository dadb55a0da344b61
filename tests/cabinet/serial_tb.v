// With MP3 defined, mp3_music; otherwise remote_sender connected to remote_receiver.
// Each line of stimulus.hex is {duration in clocks, inputs}. Prints the time in half clocks, `tx` and
// `received` at each change.
`include "core/buses.vh"

module serial_tb;
    parameter CLK_HZ = 96_000, STIMULUS_COUNT = 1;

    reg clk = 0, rst = 1;
    always #1 clk = !clk;

    reg [47:0] stimulus[0:STIMULUS_COUNT-1];
    reg [23:0] inputs;
    wire       tx;
    wire [9:0] received;

`ifdef MP3
    // The inputs are {level[7:0], 4'd0, mute, phase[2:0]}.
    wire [`STATUS_BITS-1:0] status;
    assign status[`STATUS_PHASE] = inputs[2:0];
    assign status[`STATUS_LEVEL] = inputs[15:8];
    mp3_music #(.CLK_HZ(CLK_HZ)) music (
        .clk_sys(clk), .rst_sys(rst), .frame_stb(1'b1), .status(status), .mute(inputs[3]), .tx(tx)
    );
    assign received = 10'd0;
`else
    // The inputs are {force the line low, start, a, tilt[7:0]}.
    wire [`CONTROLS_BITS-1:0] controls;
    remote_sender #(.CLK_HZ(CLK_HZ)) sender (
        .clk(clk), .rst(rst), .start(inputs[9]), .a(inputs[8]), .tilt(inputs[7:0]), .tx(tx)
    );
    remote_receiver #(.CLK_HZ(CLK_HZ)) receiver (
        .clk_sys(clk), .rst_sys(rst), .rx(tx && !inputs[10]), .controls(controls)
    );
    assign received = {controls[`CONTROLS_START], controls[`CONTROLS_A], controls[`CONTROLS_TILT]};
    always @(posedge clk)
        if (controls[`CONTROLS_WHEEL] !== controls[`CONTROLS_TILT]) $display("FAIL: wheel differs from tilt");
`endif

    integer i;
    initial begin
        $readmemh("stimulus.hex", stimulus);
        inputs = stimulus[0][23:0];
        #8 rst = 0;
        $monitor("%0d %0d %0d", $time, tx, received);
        for (i = 0; i < STIMULUS_COUNT; i = i + 1) begin
            inputs = stimulus[i][23:0];
            #(2 * stimulus[i][47:24]);
        end
        $display("PASS");
        $finish;
    end
endmodule
