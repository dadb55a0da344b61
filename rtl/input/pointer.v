// A game's pointer, driven by the mouse or by the buttons, and clamped to the screen.
//
// It stays at the screen's center until first used, and jumps to the mouse position whenever the mouse
// has moved or clicked. The direction buttons move it 1 pixel per frame at first, accelerating by 1 every
// four frames up to 8; `a` and `b` are the left and right clicks.
// The outputs are registered on `sample_stb` and hold until the next one.
`default_nettype none

module pointer (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       sample_stb,  // once per frame
    input  wire       wide,        // 800x600, not 640x480
    input  wire [9:0] mouse_x, mouse_y,
    input  wire       mouse_left, mouse_right, mouse_middle,
    input  wire       up, down, left, right, a, b,
    output reg  [9:0] x, y,
    output reg        click_left, click_right, click_middle  // pressed since the previous sample
);
    // Not a button_sampler, whose output comes one clock too late to move the pointer with the click.
    localparam MOUSE_LEFT = 0, MOUSE_RIGHT = 1, MOUSE_MIDDLE = 2, BUTTON_A = 3, BUTTON_B = 4;
    wire [4:0] buttons = {b, a, mouse_middle, mouse_right, mouse_left};
    reg  [4:0] previous_buttons, pending_clicks;
    wire [4:0] clicks = pending_clicks | buttons & ~previous_buttons;

    reg  [9:0] previous_mouse_x, previous_mouse_y;
    wire       mouse_moved  = {mouse_x, mouse_y} != {previous_mouse_x, previous_mouse_y};
    wire       follow_mouse = mouse_moved || clicks[MOUSE_MIDDLE:MOUSE_LEFT] != 3'd0;

    reg        was_used;
    reg  [4:0] held_frames;  // saturates
    wire       direction_held = up != down || left != right;
    wire       is_used        = !rst_sys && (was_used || follow_mouse || direction_held);

    wire [9:0] negative_speed_px = ~{7'd0, held_frames[4:2]};  // -1..-8
    wire [9:0] delta_x = follow_mouse || left == right ? 10'd0 : left ? negative_speed_px : -negative_speed_px;
    wire [9:0] delta_y = follow_mouse || up == down    ? 10'd0 : up   ? negative_speed_px : -negative_speed_px;

    wire [9:0] next_x, next_y, center_x, center_y;
    pointer_axis x_axis (
        .wide(wide), .position(follow_mouse ? mouse_x : x), .delta(delta_x), .next_position(next_x), .center(center_x)
    );
    pointer_axis #(.VERTICAL(1'b1)) y_axis (
        .wide(wide), .position(follow_mouse ? mouse_y : y), .delta(delta_y), .next_position(next_y), .center(center_y)
    );

    always @(posedge clk_sys) begin
        previous_buttons <= rst_sys ? 5'd0 : buttons;
        pending_clicks   <= rst_sys || sample_stb ? 5'd0 : clicks;
        if (rst_sys || sample_stb) begin
            previous_mouse_x <= mouse_x;
            previous_mouse_y <= mouse_y;
            click_left       <= !rst_sys && (clicks[MOUSE_LEFT] || clicks[BUTTON_A]);
            click_right      <= !rst_sys && (clicks[MOUSE_RIGHT] || clicks[BUTTON_B]);
            click_middle     <= !rst_sys && clicks[MOUSE_MIDDLE];

            if (rst_sys || !direction_held) held_frames <= 5'd0;
            else if (!(&held_frames))       held_frames <= held_frames + 5'd1;

            was_used <= is_used;
            x        <= is_used ? next_x : center_x;
            y        <= is_used ? next_y : center_y;
        end
    end
endmodule
