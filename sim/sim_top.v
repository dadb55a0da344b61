// The simulator's top module: the console, with a port for each control of controls.h by the same name.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module sim_top (
    input  wire               clk_sys, rst_sys, clk_pix, rst_pix,
    input  wire               step_stb, sample_stb,
    /* verilator lint_off UNUSEDSIGNAL */  // clock_gate.v reads these by their hierarchical names
    input  wire               skipping,       // the arcade's unselected slots and unused engines may stop
    input  wire               between_steps,  // the step's 8,000 clocks have passed, and the rules have settled
    /* verilator lint_on UNUSEDSIGNAL */
    output wire        [3:0]  slot,           // of the arcade; when it changes, other clocks run
    output wire               frame_stb,
    output wire               idle,           // clk_sys may stop until an input changes
    output wire               rules_idle,     // the step has ended; the sound engine may be active
    output wire               is_switching,   // the arcade is between two slots, and outputs black

    input  wire               up, down, left, right, a, b, start, restart,
    input  wire        [2:0]  difficulty,
    input  wire               resolution, developer, view, mute,
    input  wire        [9:0]  mouse_x, mouse_y,
    input  wire               mouse_left, mouse_right, mouse_middle,
    input  wire signed [7:0]  wheel, tilt,
    input  wire        [7:0]  gas, brake,

    output wire        [2:0]  phase,
    output wire        [15:0] score, high,
    output wire        [3:0]  lives,
    output wire        [7:0]  level,
    output wire signed [15:0] sample,
    output wire        [11:0] rgb,
    output wire               hsync, vsync, visible
);
    wire [`CONTROLS_BITS-1:0] controls;
    assign controls[`CONTROLS_UP]           = up;
    assign controls[`CONTROLS_DOWN]         = down;
    assign controls[`CONTROLS_LEFT]         = left;
    assign controls[`CONTROLS_RIGHT]        = right;
    assign controls[`CONTROLS_A]            = a;
    assign controls[`CONTROLS_B]            = b;
    assign controls[`CONTROLS_START]        = start;
    assign controls[`CONTROLS_RESTART]      = restart;
    assign controls[`CONTROLS_DIFFICULTY]   = difficulty;
    assign controls[`CONTROLS_RESOLUTION]   = resolution;
    assign controls[`CONTROLS_DEVELOPER]    = developer;
    assign controls[`CONTROLS_VIEW]         = view;
    assign controls[`CONTROLS_MUTE]         = mute;
    assign controls[`CONTROLS_MOUSE_X]      = mouse_x;
    assign controls[`CONTROLS_MOUSE_Y]      = mouse_y;
    assign controls[`CONTROLS_MOUSE_LEFT]   = mouse_left;
    assign controls[`CONTROLS_MOUSE_RIGHT]  = mouse_right;
    assign controls[`CONTROLS_MOUSE_MIDDLE] = mouse_middle;
    assign controls[`CONTROLS_WHEEL]        = wheel;
    assign controls[`CONTROLS_TILT]         = tilt;
    assign controls[`CONTROLS_GAS]          = gas;
    assign controls[`CONTROLS_BRAKE]        = brake;

    wire [`STATUS_BITS-1:0] status;
    assign phase = status[`STATUS_PHASE];
    assign score = status[`STATUS_SCORE];
    assign high  = status[`STATUS_HIGH_SCORE];
    assign lives = status[`STATUS_LIVES];
    assign level = status[`STATUS_LEVEL];

    /* verilator lint_off UNUSEDSIGNAL */  // by a game without an LED panel
    wire [`PANEL_WRITE_BITS-1:0] panel_write;
    /* verilator lint_on UNUSEDSIGNAL */
    generate
        if (`CONSOLE_PANEL) begin : panel
            reg [11:0] panel_leds[0:4095] /* verilator public_flat_rd */;  // for --panel
            always @(posedge clk_pix)
                if (panel_write[`PANEL_WRITE_ENABLE])
                    panel_leds[panel_write[`PANEL_WRITE_ADDRESS]] <= panel_write[`PANEL_WRITE_RGB];
        end
    endgenerate

    // The simulator has no SD card, and every slot's ROMs are always loaded.
    /* verilator lint_off PINCONNECTEMPTY */
    console console (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .clk_pix(clk_pix), .rst_pix(rst_pix), .wide(resolution),
        .frame_stb(frame_stb), .step_stb(step_stb), .sample_stb(sample_stb), .idle(idle),
        .controls(controls), .status(status), .sample(sample),
        .storage_request(), .storage_response({`STORAGE_RESPONSE_BITS{1'b0}}), .panel_write(panel_write),
        .slot(slot), .loaded_slot(slot), .choice(),
        .rgb(rgb), .hsync(hsync), .vsync(vsync), .visible(visible)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    assign is_switching = !console.has_scene;
    assign rules_idle   = console.rules_idle && !console.step;
endmodule
