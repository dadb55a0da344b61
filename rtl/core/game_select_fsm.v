// Selects the arcade's running game. Slot 0 is the menu, which chooses the others; holding restart
// for a second returns to it.
//
//   RUN        -> LOAD        another slot is requested, and the step has ended
//   LOAD       -> RESET       that slot's ROMs are loaded
//   RESET      -> FIRST_STEP  after 16 clocks, which reset the engines, and the game if it has never run
//   FIRST_STEP -> RUN         on a step, before which the game has no scene
`default_nettype none

module game_select_fsm (
    input  wire        clk_sys,
    input  wire        rst_sys,
    input  wire        step,
    input  wire        restart,
    input  wire [3:0]  choice,         // 0, or the slot that the menu requests
    input  wire        game_idle,      // of the game in `slot`
    input  wire [3:0]  loaded_slot,
    output reg  [3:0]  slot,
    output reg  [15:0] started_slots,  // bit n: slot n has left reset, and never enters it again
    output wire        switching,      // LOAD or RESET
    output reg         has_scene,      // RUN
    output wire        idle
);
    localparam [3:0] MENU_SLOT = 4'd0;
    localparam [1:0] ST_LOAD = 2'd0, ST_RESET = 2'd1, ST_FIRST_STEP = 2'd2, ST_RUN = 2'd3;

    reg [1:0] state;
    reg [3:0] requested_slot;
    reg [3:0] reset_clocks;  // wraps to 0 as ST_RESET ends

    wire exit_stb;
    long_press restart_held (
        .clk_sys(clk_sys), .rst_sys(rst_sys), .frame_stb(step), .button(restart), .long_stb(exit_stb)
    );

    assign switching = state == ST_LOAD || state == ST_RESET;
    assign idle      = game_idle && !switching && requested_slot == slot && !exit_stb && choice == MENU_SLOT;

    always @(posedge clk_sys)
        if (rst_sys) begin
            state          <= ST_LOAD;
            slot           <= MENU_SLOT;
            requested_slot <= MENU_SLOT;
            started_slots  <= 16'd0;
            reset_clocks   <= 4'd0;
            has_scene      <= 1'b0;
        end else case (state)
            ST_LOAD: if (loaded_slot == slot) state <= ST_RESET;
            ST_RESET: begin
                reset_clocks <= reset_clocks + 4'd1;
                if (&reset_clocks) begin
                    started_slots <= started_slots | 16'd1 << slot;
                    state         <= ST_FIRST_STEP;
                end
            end
            ST_FIRST_STEP: if (step) begin
                has_scene <= 1'b1;
                state     <= ST_RUN;
            end
            ST_RUN:
                if (requested_slot == slot) begin
                    if (choice != MENU_SLOT) requested_slot <= choice;
                    else if (exit_stb)       requested_slot <= MENU_SLOT;
                end else if (game_idle) begin
                    slot      <= requested_slot;
                    has_scene <= 1'b0;
                    state     <= ST_LOAD;
                end
        endcase
endmodule
