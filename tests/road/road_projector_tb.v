// Projects the car in both video modes, with the camera.vh on the include path. Prints
// "car WIDE LEFT_PX BOTTOM_PX STEP" for each mode in which it enters the sprite list.
`default_nettype none
`include "road.vh"

module road_projector_tb;
    reg  clk_sys = 1'b0, rst_sys = 1'b1, wide = 1'b0, clear_stb = 1'b0, car_stb = 1'b0;
    wire write;
    wire [`ROAD_SPRITE_BITS-1:0] entry;
    integer mode;

    road_projector projector (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .wide(wide), .top_view(1'b0), .clear_stb(clear_stb),
        .object_valid(car_stb), .object_ready(), .object_image(`ROAD_IMAGE_CAR),
        .object_ahead(16'sd0), .object_right(16'sd0),
        .sprite_write(write), .sprite_slot(), .sprite_entry(entry)
    );

    always #1 clk_sys = !clk_sys;
    always @(posedge clk_sys)
        if (write && entry[`ROAD_SPRITE_BOTTOM] != 10'd0)
            $display("car %0d %0d %0d %0d", wide, 2 * $signed(entry[`ROAD_SPRITE_LEFT]),
                     entry[`ROAD_SPRITE_BOTTOM], entry[`ROAD_SPRITE_STEP]);

    initial begin
        #4 rst_sys = 1'b0;
        for (mode = 0; mode < 2; mode = mode + 1) begin
            wide = mode[0];
            clear_stb = 1'b1;
            #2 clear_stb = 1'b0;
            #200 car_stb = 1'b1;
            #2 car_stb = 1'b0;
            #100;
        end
        $display("PASS");
        $finish;
    end
endmodule
