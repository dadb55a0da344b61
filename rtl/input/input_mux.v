// Merges the controls buses of the PC (pad_link) and of the local devices into one. Combinational.
// A device outputs 0 in every field that it lacks, and an absent device outputs all zeros.
//
//   buttons   the OR of all sources
//   analog    for each axis, the first nonzero value: the PC's, then the devices' in priority order
//   switches  the PC's while pc_connected, otherwise the local ones
//   mouse     the same, but always the PC's without LOCAL_MOUSE, so the pointer stays when the link drops
`default_nettype none
`include "core/buses.vh"

module input_mux #(
    parameter       DEVICE_COUNT = 1,
    parameter [0:0] LOCAL_MOUSE  = 1'b0  // one of the devices is a mouse
) (
    input  wire                                   pc_connected,
    input  wire [`CONTROLS_BITS-1:0]              pc_controls,
    input  wire [DEVICE_COUNT*`CONTROLS_BITS-1:0] device_controls,  // {highest priority, ..., lowest}
    output reg  [`CONTROLS_BITS-1:0]              controls
);
    function [7:0] select_nonzero(input [7:0] first, input [7:0] second);
        select_nonzero = first != 8'd0 ? first : second;
    endfunction

    function [`CONTROLS_BITS-1:0] merge_controls(input [`CONTROLS_BITS-1:0] first, input [`CONTROLS_BITS-1:0] second);
        begin
            merge_controls                  = first | second;
            merge_controls[`CONTROLS_WHEEL] = select_nonzero(first[`CONTROLS_WHEEL], second[`CONTROLS_WHEEL]);
            merge_controls[`CONTROLS_TILT]  = select_nonzero(first[`CONTROLS_TILT], second[`CONTROLS_TILT]);
            merge_controls[`CONTROLS_GAS]   = select_nonzero(first[`CONTROLS_GAS], second[`CONTROLS_GAS]);
            merge_controls[`CONTROLS_BRAKE] = select_nonzero(first[`CONTROLS_BRAKE], second[`CONTROLS_BRAKE]);
        end
    endfunction

    reg [`CONTROLS_BITS-1:0] local_controls;
    integer i;
    always @* begin
        local_controls = device_controls[0+:`CONTROLS_BITS];
        for (i = 1; i < DEVICE_COUNT; i = i + 1)
            local_controls = merge_controls(device_controls[i*`CONTROLS_BITS+:`CONTROLS_BITS], local_controls);

        controls = merge_controls(pc_controls, local_controls);
        controls[`CONTROLS_SWITCHES] =
            pc_connected ? pc_controls[`CONTROLS_SWITCHES] : local_controls[`CONTROLS_SWITCHES];
        controls[`CONTROLS_MOUSE] =
            pc_connected || !LOCAL_MOUSE ? pc_controls[`CONTROLS_MOUSE] : local_controls[`CONTROLS_MOUSE];
    end
endmodule
