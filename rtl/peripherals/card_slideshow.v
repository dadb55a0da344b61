// While enabled, alternates the LED panel between the game and the card's images, SLIDE_FRAMES each.
// An image loads while the game is shown. One with a CRC mismatch is skipped.
`default_nettype none

module card_slideshow #(
    parameter [7:0] SLIDE_FRAMES = 8'd240
) (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       frame_stb,
    input  wire       enable,
    input  wire [7:0] image_count,  // these five as in card_store
    output reg        image_request,
    output reg  [7:0] image_index,
    input  wire       image_done, image_valid,
    output reg        slide_shown
);
    reg [7:0] frame_count;

    always @(posedge clk_sys) begin
        if (frame_stb && !image_request) frame_count <= frame_count + 8'd1;
        if (frame_count == SLIDE_FRAMES) begin
            frame_count   <= 8'd0;
            slide_shown   <= 1'b0;
            image_request <= !slide_shown;
        end
        if (image_done) begin
            image_request <= 1'b0;
            slide_shown   <= image_valid;
            image_index   <= image_index + 8'd1;
        end
        if (image_index >= image_count) image_index <= 8'd0;
        if (!enable) begin
            frame_count <= 8'd0;
            slide_shown <= 1'b0;
        end
        if (rst_sys || image_count == 8'd0) begin
            frame_count   <= 8'd0;
            slide_shown   <= 1'b0;
            image_request <= 1'b0;
            image_index   <= 8'd0;
        end
    end
endmodule
