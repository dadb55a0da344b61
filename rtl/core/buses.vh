// The fields of the buses that cross the hierarchy. A bus is declared as `wire [`STATUS_BITS-1:0] status`
// and a field is selected as status[`STATUS_SCORE]. Its source packs it and its sink unpacks it; the
// modules in between pass it whole. game_ports.vh describes the fields that a game has as ports.
//
// A bus belongs to one clock domain. Keep those on clk_pix within 64 bits: Verilator is slow beyond that.
`ifndef CORE_BUSES_VH
`define CORE_BUSES_VH

// ---- Controls: from the input devices to the console, on clk_sys. All zeros is "no input" ----
// The buttons come first, so a button's index also selects it in a vector of buttons alone.
`define CONTROLS_RESTART      0
`define CONTROLS_START        1
`define CONTROLS_B            2
`define CONTROLS_A            3
`define CONTROLS_RIGHT        4
`define CONTROLS_LEFT         5
`define CONTROLS_DOWN         6
`define CONTROLS_UP           7
`define CONTROLS_BUTTON_COUNT 8

`define CONTROLS_DIFFICULTY   `CONTROLS_BUTTON_COUNT + 0 +: 3
`define CONTROLS_RESOLUTION   `CONTROLS_BUTTON_COUNT + 3         // requests 800x600; the board sets `wide`
`define CONTROLS_DEVELOPER    `CONTROLS_BUTTON_COUNT + 4
`define CONTROLS_VIEW         `CONTROLS_BUTTON_COUNT + 5
`define CONTROLS_MUTE         `CONTROLS_BUTTON_COUNT + 6
`define CONTROLS_BRAKE        `CONTROLS_BUTTON_COUNT + 7 +: 8
`define CONTROLS_GAS          `CONTROLS_BUTTON_COUNT + 15 +: 8
`define CONTROLS_TILT         `CONTROLS_BUTTON_COUNT + 23 +: 8   // signed
`define CONTROLS_WHEEL        `CONTROLS_BUTTON_COUNT + 31 +: 8   // signed
`define CONTROLS_MOUSE_MIDDLE `CONTROLS_BUTTON_COUNT + 39
`define CONTROLS_MOUSE_RIGHT  `CONTROLS_BUTTON_COUNT + 40
`define CONTROLS_MOUSE_LEFT   `CONTROLS_BUTTON_COUNT + 41
`define CONTROLS_MOUSE_Y      `CONTROLS_BUTTON_COUNT + 42 +: 10  // screen pixels
`define CONTROLS_MOUSE_X      `CONTROLS_BUTTON_COUNT + 52 +: 10
`define CONTROLS_BITS         (`CONTROLS_BUTTON_COUNT + 62)

// A game gets the fields below the mouse's position, which reaches it through the pointer.
`define CONTROLS_SAMPLED_BITS (`CONTROLS_BUTTON_COUNT + 42)

// Groups of those fields, for merging devices.
`define CONTROLS_BUTTONS       0 +: `CONTROLS_BUTTON_COUNT
`define CONTROLS_BOARD_BUTTONS 0 +: 8                             // {up, down, left, right, a, b, start, restart}
`define CONTROLS_SWITCHES      `CONTROLS_BUTTON_COUNT + 0 +: 7    // {mute, view, developer, resolution, difficulty}
`define CONTROLS_ANALOG        `CONTROLS_BUTTON_COUNT + 7 +: 32   // {wheel, tilt, gas, brake}
`define CONTROLS_MOUSE         `CONTROLS_BUTTON_COUNT + 39 +: 23  // {x, y, left, right, middle}

// ---- Pointer: from the control sampler to the game, on clk_sys ----
`define POINTER_STATE_X            0 +: 10
`define POINTER_STATE_Y            10 +: 10
`define POINTER_STATE_CLICK_LEFT   20
`define POINTER_STATE_CLICK_RIGHT  21
`define POINTER_STATE_CLICK_MIDDLE 22
`define POINTER_STATE_BITS         23

// ---- Status: from the game to the board's indicators, on clk_sys ----
`define STATUS_SCORE      0 +: 16   // BCD
`define STATUS_HIGH_SCORE 16 +: 16  // BCD
`define STATUS_LEVEL      32 +: 8
`define STATUS_LIVES      40 +: 4
`define STATUS_PHASE      44 +: 3   // a `PHASE_ value
`define STATUS_BITS       47

// ---- Audio command: from the game and its cue queue to the sound engine, on clk_sys. See sound.v ----
`define AUDIO_COMMAND_ENTRY_ADDRESS 0 +: 7
`define AUDIO_COMMAND_START_VOICE   7
`define AUDIO_COMMAND_STOP_MUSIC    8
`define AUDIO_COMMAND_VOICE_LIMIT   9 +: 6
`define AUDIO_COMMAND_PITCH         15 +: 8
`define AUDIO_COMMAND_DOUBLE_SPEED  23
`define AUDIO_COMMAND_MUTE          24
`define AUDIO_COMMAND_BITS          25

// ---- Text command: from the game to the text layer, on clk_sys ----
`define TEXT_COMMAND_DIGITS 0 +: 128  // BCD
`define TEXT_COMMAND_PAGE   128 +: 4
`define TEXT_COMMAND_BITS   132

// ---- Sprite command: from the game to the sprite list, on clk_sys ----
`define SPRITE_COMMAND_ADD    0  // the other fields are valid
`define SPRITE_COMMAND_X      1 +: 11
`define SPRITE_COMMAND_Y      12 +: 11
`define SPRITE_COMMAND_IMAGE  23 +: 11
`define SPRITE_COMMAND_WIDTH  34 +: 4
`define SPRITE_COMMAND_HEIGHT 38 +: 4
`define SPRITE_COMMAND_BANK   42 +: 4
`define SPRITE_COMMAND_FLIP_X 46
`define SPRITE_COMMAND_FLIP_Y 47
`define SPRITE_COMMAND_BITS   48

// ---- Tile command: from the game's tile layer to the line buffer, on clk_pix. See tile_layer.v ----
`define TILE_COMMAND_PIXEL_GROUP 0 +: 16
`define TILE_COMMAND_X           16 +: 11
`define TILE_COMMAND_BANK        27 +: 4
`define TILE_COMMAND_FLIP        31
`define TILE_COMMAND_VALID       32
`define TILE_COMMAND_BITS        33

// ---- Raster: from the video timing generator to every layer, on clk_pix ----
`define RASTER_BUS_Y         0 +: 11   // signed
`define RASTER_BUS_X         11 +: 11  // signed
`define RASTER_BUS_LINE_STB  22
`define RASTER_BUS_SCENE_STB 23
`define RASTER_BUS_BITS      24

// ---- Storage: between the game and an SD card, on clk_sys. Without a card the response is 0 ----
`define STORAGE_REQUEST_LEVEL 0 +: 8
`define STORAGE_REQUEST_FETCH 8
`define STORAGE_REQUEST_BITS  9

`define STORAGE_RESPONSE_LEVEL_COUNT    0 +: 8
`define STORAGE_RESPONSE_DATA           8 +: 8
`define STORAGE_RESPONSE_ADDRESS        16 +: 9
`define STORAGE_RESPONSE_WRITE          25
`define STORAGE_RESPONSE_DONE           26
`define STORAGE_RESPONSE_FAILED         27
`define STORAGE_RESPONSE_HIGH_SCORE     28 +: 16  // BCD
`define STORAGE_RESPONSE_HIGH_SCORE_STB 44
`define STORAGE_RESPONSE_BITS           45

// ---- LED panel, on clk_pix: the console reads each pixel from the game and writes it to the board ----
`define PANEL_READ_X      0 +: 6
`define PANEL_READ_Y      6 +: 6
`define PANEL_READ_ENABLE 12
`define PANEL_READ_BITS   13

`define PANEL_WRITE_RGB     0 +: 12
`define PANEL_WRITE_ADDRESS 12 +: 12  // {y, x}
`define PANEL_WRITE_ENABLE  24
`define PANEL_WRITE_BITS    25

`endif
