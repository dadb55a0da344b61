# Reads camera.vh, and fails unless road_projector.v can draw the car on the screen in both video
# modes. The variable `source` is the path of the CSV file, for messages.

function fail(cause) {
    print source ": " cause "; see docs/tracks.md" >"/dev/stderr"
    exit 1
}

function fail_invisible(cause) {
    fail("the car would be invisible: " cause)
}

$1 == "localparam" { camera[substr($2, length("CAMERA_") + 1)] = $4 + 0 }

END {
    # The header's lengths are in 1/256 cell. The depth limits are those of road_projector.v.
    UNITS_PER_M = 256 / 5
    MIN_DEPTH_M = 5; MAX_DEPTH_M = 140
    # The projector has 10 bits for the focal length at 800x600, and 13 for a sprite's step.
    MIN_FOCAL_PX = 65; MAX_FOCAL_PX = 818; MIN_SPRITE_PX = 8
    SPRITE_WIDTH_M = 2.5; CAR_CENTER_HEIGHT_M = 0.9

    depth_m = -camera["AHEAD"] / UNITS_PER_M
    focal_px = camera["FOCAL_1"]
    if (depth_m < MIN_DEPTH_M || depth_m >= MAX_DEPTH_M)
        fail_invisible(sprintf("the camera is %.2f m %s it, and must be %d to %d m behind it",
            depth_m < 0 ? -depth_m : depth_m + 0, depth_m < 0 ? "ahead of" : "behind", MIN_DEPTH_M, MAX_DEPTH_M))
    if (focal_px < MIN_FOCAL_PX || focal_px > MAX_FOCAL_PX)
        fail(sprintf("the focal length is %d pixels, and sprites can be drawn only with %d to %d",
            focal_px, MIN_FOCAL_PX, MAX_FOCAL_PX))

    px_per_m = focal_px / depth_m
    if (SPRITE_WIDTH_M * px_per_m < MIN_SPRITE_PX + 0.5)
        fail_invisible(sprintf("its sprite is %.1f pixels wide, and must be wider than %.1f",
            SPRITE_WIDTH_M * px_per_m, MIN_SPRITE_PX + 0.5))
    u = camera["MIDDLE_1"] - camera["SIDE"] / UNITS_PER_M * px_per_m
    v = camera["HORIZON_1"] + (camera["HEIGHT"] / UNITS_PER_M - CAR_CENTER_HEIGHT_M) * px_per_m
    if (u < 0 || u >= 640 || v < 0 || v >= 480)
        fail(sprintf("the car would be off the screen: its center is at u = %d, v = %d, outside 640x480", u, v))
}
