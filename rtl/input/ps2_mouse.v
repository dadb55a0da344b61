// Driver for a PS/2 mouse. The position starts at the screen's center, moves one pixel per count and is
// clamped to the screen. Position and buttons change together, after a complete packet.
//
// An invalid packet is requested again with RESEND, so that no click is lost. If the retry is invalid too
// (a hot-plugged mouse repeats its self-test result), ENABLE is sent. A mouse that times out is reset.
`default_nettype none
`include "core/buses.vh"

module ps2_mouse #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    input  wire                      ps2_clk, ps2_data,  // asynchronous; the pins need pull-ups
    output wire                      ps2_clk_pull_low, ps2_data_pull_low,
    input  wire                      wide,               // 800x600, not 640x480
    output reg  [`CONTROLS_BITS-1:0] controls            // mouse position and buttons
);
    localparam [7:0] RESET = 8'hff, RESEND = 8'hfe, ENABLE = 8'hf4, ACKNOWLEDGE = 8'hfa;
    localparam [2:0] ST_POWER_UP    = 3'd0,
                     ST_SELF_TEST   = 3'd1,  // RESET was sent
                     ST_WAIT_ENABLE = 3'd2,  // ENABLE was sent
                     ST_DISCARD     = 3'd3,  // an unexpected byte came: wait for the end of the message
                     ST_READ_STATUS = 3'd4,  // a packet's three bytes
                     ST_READ_X      = 3'd5,
                     ST_READ_Y      = 3'd6,
                     ST_WAIT_RESEND = 3'd7;  // RESEND was sent
    reg [2:0] state;
    reg       streaming;  // the last message was a valid packet, or the acknowledgement of ENABLE

    wire [7:0] rx_data;
    wire       rx_stb, rx_error, gap_stb, timed_out;
    wire       incomplete = state == ST_DISCARD || state == ST_READ_X || state == ST_READ_Y;
    wire       send_retry = gap_stb && (incomplete || rx_error);
    wire       send_reset = state == ST_POWER_UP || timed_out && state != ST_READ_STATUS;
    ps2_link #(.CLK_HZ(CLK_HZ)) link (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .ps2_clk(ps2_clk), .ps2_data(ps2_data),
        .ps2_clk_pull_low(ps2_clk_pull_low), .ps2_data_pull_low(ps2_data_pull_low),
        .tx_stb(send_retry || send_reset), .tx_data(send_reset ? RESET : streaming ? RESEND : ENABLE),
        .rx_stb(rx_stb), .rx_data(rx_data), .rx_error(rx_error), .gap_stb(gap_stb), .timed_out(timed_out)
    );

    // ---- The protocol FSM ----
    localparam LEFT = 0, RIGHT = 1, MIDDLE = 2, ALWAYS_SET = 3;  // bits of the status byte
    localparam X_SIGN = 4, Y_SIGN = 5, X_OVERFLOW = 6, Y_OVERFLOW = 7;
    reg [7:0] status_byte, x_byte;
    wire      acknowledged = rx_data == ACKNOWLEDGE;

    always @(posedge clk_sys)
        if (rst_sys) begin
            state <= ST_POWER_UP;
        end else if (send_reset) begin
            state     <= ST_SELF_TEST;
            streaming <= 1'b0;
        end else if (send_retry) begin
            state     <= streaming ? ST_WAIT_RESEND : ST_WAIT_ENABLE;
            streaming <= 1'b0;
        end else if (rx_stb) begin
            case (state)
                ST_SELF_TEST: if (!acknowledged) state <= ST_DISCARD;
                ST_WAIT_ENABLE: begin
                    state     <= acknowledged ? ST_READ_STATUS : ST_DISCARD;
                    streaming <= acknowledged;
                end
                // Some mice acknowledge RESEND, against the protocol. That byte is not a status byte.
                ST_READ_STATUS, ST_WAIT_RESEND: if (state == ST_READ_STATUS || !acknowledged) begin
                    status_byte <= rx_data;
                    state       <= rx_data[ALWAYS_SET] ? ST_READ_X : ST_DISCARD;
                end
                ST_READ_X: begin
                    x_byte <= rx_data;
                    state  <= ST_READ_Y;
                end
                ST_READ_Y: begin
                    streaming <= 1'b1;
                    state     <= ST_READ_STATUS;
                end
                default: ;
            endcase
        end

    // ---- The position ----
    // An overflow saturates to -256 or 255.
    function [9:0] decode_delta(input overflow, input sign, input [7:0] low_byte);
        decode_delta = {{2{sign}}, overflow ? {8{!sign}} : low_byte};
    endfunction

    wire       packet_stb = rx_stb && state == ST_READ_Y;
    wire [9:0] delta_x    = decode_delta(status_byte[X_OVERFLOW], status_byte[X_SIGN], x_byte);
    wire [9:0] delta_y    = -decode_delta(status_byte[Y_OVERFLOW], status_byte[Y_SIGN], rx_data);  // PS/2's y is up

    reg  [9:0] x, y;
    wire [9:0] next_x, next_y, center_x, center_y;
    pointer_axis x_axis (.wide(wide), .position(x), .delta(delta_x), .next_position(next_x), .center(center_x));
    pointer_axis #(.VERTICAL(1'b1)) y_axis (
        .wide(wide), .position(y), .delta(delta_y), .next_position(next_y), .center(center_y)
    );

    // The position may lie outside the smaller screen, so a mode change recenters it.
    reg       previous_wide;
    reg [2:0] buttons;
    always @(posedge clk_sys) begin
        previous_wide <= wide;
        if (rst_sys || wide != previous_wide) begin
            x <= center_x;
            y <= center_y;
        end else if (packet_stb) begin
            x <= next_x;
            y <= next_y;
        end
        if (rst_sys)         buttons <= 3'd0;
        else if (packet_stb) buttons <= status_byte[MIDDLE:LEFT];
    end

    always @* begin
        controls                         = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_MOUSE_X]      = x;
        controls[`CONTROLS_MOUSE_Y]      = y;
        controls[`CONTROLS_MOUSE_LEFT]   = buttons[LEFT];
        controls[`CONTROLS_MOUSE_RIGHT]  = buttons[RIGHT];
        controls[`CONTROLS_MOUSE_MIDDLE] = buttons[MIDDLE];
    end
endmodule
