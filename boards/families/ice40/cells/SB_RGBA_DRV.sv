// The iCE40 UltraPlus's constant-current LED driver. Each output is modelled with a pull-up.
module SB_RGBA_DRV #(
    parameter CURRENT_MODE = "0b0",
    parameter RGB0_CURRENT = "0b000000", RGB1_CURRENT = "0b000000", RGB2_CURRENT = "0b000000"
) (
    input  CURREN, RGBLEDEN, RGB0PWM, RGB1PWM, RGB2PWM,
    output RGB0, RGB1, RGB2
);
    wire enabled = CURREN && RGBLEDEN;
    assign RGB0 = !(enabled && RGB0PWM && RGB0_CURRENT != "0b000000");
    assign RGB1 = !(enabled && RGB1PWM && RGB1_CURRENT != "0b000000");
    assign RGB2 = !(enabled && RGB2PWM && RGB2_CURRENT != "0b000000");
endmodule
