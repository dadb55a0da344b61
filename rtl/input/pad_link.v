// Receives the controls that `make pad` sends from a PC, at 115,200 baud. docs/pad.md has the protocol.
//
// A message is three bytes, {1, checksum}, {0, address, value[9:7]} and {0, value[6:0]}, and writes one
// group of controls. A corrupt message, or one with an unknown address, writes nothing.
// `connected` rises with the switches' message, so the switches are valid whenever it is high. It falls
// 0.28 s after the last valid message, and every field but the mouse position is then cleared.
`default_nettype none
`include "core/buses.vh"

module pad_link #(
    parameter CLK_HZ = 12_000_000
) (
    input  wire                      clk_sys,
    input  wire                      rst_sys,
    input  wire                      rx,  // asynchronous
    output reg                       connected,
    output reg  [`CONTROLS_BITS-1:0] controls
);
    localparam [3:0] ADDRESS_SWITCHES = 4'd0, ADDRESS_MOUSE_X = 4'd1, ADDRESS_MOUSE_Y = 4'd2,
                     ADDRESS_BUTTONS = 4'd3, ADDRESS_MOUSE_BUTTONS = 4'd4,
                     ADDRESS_WHEEL = 4'd5, ADDRESS_TILT = 4'd6, ADDRESS_GAS = 4'd7, ADDRESS_BRAKE = 4'd8;
    localparam TIMEOUT_BITS = 15;  // the timeout is 2^15 bit periods

    wire [7:0] data;
    wire       data_stb, bit_stb;
    uart_rx #(.CLK_HZ(CLK_HZ)) uart (
        .clk(clk_sys), .rst(rst_sys), .rx(rx), .data(data), .data_stb(data_stb), .bit_stb(bit_stb)
    );

    // ---- A sliding window of three bytes, of which `data` is the last ----
    reg  [6:0] checksum, middle_byte;
    reg  [1:0] framing_bits;  // bit 7 of those two bytes
    wire [6:0] expected_checksum = ~(data[6:0] ^ {middle_byte[5:0], middle_byte[6]});
    wire       message_stb = data_stb && {framing_bits, data[7]} == 3'b100 && checksum == expected_checksum;
    wire [3:0] address     = middle_byte[6:3];
    wire [9:0] value       = {middle_byte[2:0], data[6:0]};

    always @(posedge clk_sys) begin
        if (data_stb) begin
            framing_bits <= {framing_bits[0], data[7]};
            checksum     <= middle_byte;
            middle_byte  <= data[6:0];
        end
        if (rst_sys) framing_bits <= 2'b00;
    end

    // ---- The timeout, which repeats while the line is idle ----
    reg [TIMEOUT_BITS:0] timeout_count;
    wire                 timeout_stb = timeout_count[TIMEOUT_BITS];
    always @(posedge clk_sys)
        if (rst_sys || message_stb || timeout_stb) timeout_count <= {TIMEOUT_BITS + 1{1'b0}};
        else if (bit_stb)                          timeout_count <= timeout_count + 1'b1;

    // ---- The controls ----
    reg [`CONTROLS_BUTTON_COUNT-1:0] buttons;  // the message has the bus's bit order, and room for ten
    reg       resolution, developer, view, mute;
    reg [2:0] difficulty, mouse_buttons;
    reg [9:0] mouse_x, mouse_y;
    reg [7:0] wheel, tilt, gas, brake;

    always @(posedge clk_sys) begin
        if (message_stb)
            case (address)
                ADDRESS_SWITCHES: begin
                    connected  <= 1'b1;
                    resolution <= value[6];
                    developer  <= value[5];
                    view       <= value[4];
                    mute       <= value[3];
                    difficulty <= value[2:0];
                end
                ADDRESS_MOUSE_X:       mouse_x       <= value;
                ADDRESS_MOUSE_Y:       mouse_y       <= value;
                ADDRESS_BUTTONS:       buttons       <= value[`CONTROLS_BUTTON_COUNT-1:0];
                ADDRESS_MOUSE_BUTTONS: mouse_buttons <= value[2:0];
                ADDRESS_WHEEL:         wheel         <= value[7:0];
                ADDRESS_TILT:          tilt          <= value[7:0];
                ADDRESS_GAS:           gas           <= value[7:0];
                ADDRESS_BRAKE:         brake         <= value[7:0];
                default: ;
            endcase

        if (rst_sys || timeout_stb) begin
            connected     <= 1'b0;
            resolution    <= 1'b0;
            developer     <= 1'b0;
            view          <= 1'b0;
            mute          <= 1'b0;
            difficulty    <= 3'd0;
            buttons       <= {`CONTROLS_BUTTON_COUNT{1'b0}};
            mouse_buttons <= 3'd0;
            wheel         <= 8'd0;
            tilt          <= 8'd0;
            gas           <= 8'd0;
            brake         <= 8'd0;
        end
        if (rst_sys) begin
            mouse_x <= 10'd0;
            mouse_y <= 10'd0;
        end
    end

    always @* begin
        controls                         = {`CONTROLS_BITS{1'b0}};
        controls[`CONTROLS_BUTTONS]      = buttons;
        controls[`CONTROLS_RESOLUTION]   = resolution;
        controls[`CONTROLS_DEVELOPER]    = developer;
        controls[`CONTROLS_VIEW]         = view;
        controls[`CONTROLS_MUTE]         = mute;
        controls[`CONTROLS_DIFFICULTY]   = difficulty;
        controls[`CONTROLS_MOUSE_X]      = mouse_x;
        controls[`CONTROLS_MOUSE_Y]      = mouse_y;
        controls[`CONTROLS_MOUSE_LEFT]   = mouse_buttons[2];
        controls[`CONTROLS_MOUSE_RIGHT]  = mouse_buttons[1];
        controls[`CONTROLS_MOUSE_MIDDLE] = mouse_buttons[0];
        controls[`CONTROLS_WHEEL]        = wheel;
        controls[`CONTROLS_TILT]         = tilt;
        controls[`CONTROLS_GAS]          = gas;
        controls[`CONTROLS_BRAKE]        = brake;
    end
endmodule
