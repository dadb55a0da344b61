// The arcade's games behind the ports of one game_adapter: each output is that of the selected slot.
// The other slots get no step, so they keep their state and their high scores. A game in the arcade
// has no SD card and no LED panel.
//
// Latency: `step`, the controls and `raster` reach a game one clock later than without the multiplexer.
`default_nettype none
`include "game.vh"
`include "core/buses.vh"

module game_mux (
`include "core/adapter_ports.vh"
);
    localparam SLOTS = `CONSOLE_SLOTS, MAX_SLOTS = 13;
    `PROBE(slot, slot)

    // ---- The output multiplexers ----
    // With a power of two of inputs, the simulator needs no bounds check on every clock.
    localparam INDEX_BITS = $clog2(SLOTS), INPUTS = 1 << INDEX_BITS;

    wire                            idle_of           [0:INPUTS-1];
    wire [3:0]                      choice_of         [0:INPUTS-1];
    wire [`STATUS_BITS-1:0]         status_of         [0:INPUTS-1];
    wire [`AUDIO_COMMAND_BITS-1:0]  audio_command_of  [0:INPUTS-1];
    wire [`TEXT_COMMAND_BITS-1:0]   text_command_of   [0:INPUTS-1];
    wire [`SPRITE_COMMAND_BITS-1:0] sprite_command_of [0:INPUTS-1];
    wire                            uses_playfield_of [0:INPUTS-1];
    wire                            uses_stretch_of   [0:INPUTS-1];
    wire [`TILE_COMMAND_BITS-1:0]   tile_command_of   [0:INPUTS-1];
    wire [11:0]                     layer_rgb_of      [0:INPUTS-1];

    wire [INDEX_BITS-1:0] index_sys = slot[INDEX_BITS-1:0];
    wire [INDEX_BITS-1:0] index_pix = slot_pix[INDEX_BITS-1:0];

    assign idle            = idle_of[index_sys];
    assign choice          = choice_of[index_sys];
    assign status          = status_of[index_sys];
    assign audio_command   = audio_command_of[index_sys];
    assign text_command    = text_command_of[index_sys];
    assign sprite_command  = sprite_command_of[index_sys];
    assign uses_playfield  = uses_playfield_of[index_sys];
    assign uses_stretch    = uses_stretch_of[index_sys];
    assign tile_command    = tile_command_of[index_pix];
    assign layer_rgb       = layer_rgb_of[index_pix];
    assign storage_request = {`STORAGE_REQUEST_BITS{1'b0}};
    assign panel_rgb       = 12'h000;

    // One entry of ARCADE_INSTANCES, the list that mk/arcade.mk writes: the adapter of slot n.
`define ARCADE_INSTANCE(index, block, adapter) \
    if (n == index) begin : block \
        adapter cartridge ( \
            .clk_sys(slot_clk_sys), .clk_rules(slot_clk_rules), .rst_sys(slot_rst), \
            .step(slot_step), .idle(slot_idle), .wide(wide), \
            .controls(slot_controls), .presses(slot_presses), .pointer(slot_pointer), .status(status_of[n]), \
            .audio_command(audio_command_of[n]), .cue_advance(cue_advance), \
            .text_command(text_command_of[n]), .sprite_command(sprite_command_of[n]), \
            .storage_request(unused_storage_request), .storage_response({`STORAGE_RESPONSE_BITS{1'b0}}), \
            .uses_playfield(uses_playfield_of[n]), .uses_stretch(uses_stretch_of[n]), \
            .slot(slot), .started_slots(started_slots), .switching(switching), \
            .restart_music(was_switching), .high_scores(game_high_scores), .choice(choice_of[n]), \
            .clk_pix(slot_clk_pix), .slot_pix(slot_pix), .raster(slot_raster), .sprite_overflow(sprite_overflow), \
            .tile_pass_active(tile_pass_active), .tile_command(tile_command_of[n]), .layer_rgb(layer_rgb_of[n]), \
            .panel_read({`PANEL_READ_BITS{1'b0}}), .panel_rgb(unused_panel_rgb) \
        ); \
    end

    // ---- The slots ----
    wire [16*MAX_SLOTS-1:16] game_high_scores;  // slot n at bit 16 * n; the menu has none

    genvar n;
    generate
        for (n = 0; n < SLOTS; n = n + 1) begin : slots
            // The simulator reads `selected` by name, to trace only this slot's probes.
            wire selected /* verilator public_flat_rd */ = slot == n;
            wire slot_clk_sys, slot_clk_rules, slot_clk_pix;
            clock_gate sys_gate (.clk(clk_sys), .needed(selected), .gated(slot_clk_sys));
            clock_gate rules_gate (.clk(clk_rules), .needed(selected), .gated(slot_clk_rules));
            clock_gate pix_gate (.clk(clk_pix), .needed(selected), .gated(slot_clk_pix));

            // Input registers. They stop with the slot's clocks, so the simulator skips all their fan-out.
            reg                              slot_rst, slot_step, was_switching;
            reg [`CONTROLS_SAMPLED_BITS-1:0] slot_controls;
            reg [`CONTROLS_BUTTON_COUNT-1:0] slot_presses;
            reg [`POINTER_STATE_BITS-1:0]    slot_pointer;
            reg [`RASTER_BUS_BITS-1:0]       slot_raster;
            always @(posedge slot_clk_rules) begin
                slot_rst      <= !started_slots[n];
                slot_step     <= step && selected;
                was_switching <= switching;
                if (step || switching) begin  // at other times these inputs are constant
                    slot_controls <= controls;
                    slot_presses  <= presses;
                    slot_pointer  <= pointer;
                end
            end
            always @(posedge slot_clk_pix) slot_raster <= raster;

            wire                             slot_idle;
            wire [`STORAGE_REQUEST_BITS-1:0] unused_storage_request;
            wire [11:0]                      unused_panel_rgb;
            `ARCADE_INSTANCES
            assign idle_of[n] = slot_idle && !slot_step && !was_switching;
        end

        for (n = SLOTS; n < INPUTS; n = n + 1) begin : never_selected
            assign idle_of[n]           = 1'bx;
            assign choice_of[n]         = 4'bx;
            assign status_of[n]         = {`STATUS_BITS{1'bx}};
            assign audio_command_of[n]  = {`AUDIO_COMMAND_BITS{1'bx}};
            assign text_command_of[n]   = {`TEXT_COMMAND_BITS{1'bx}};
            assign sprite_command_of[n] = {`SPRITE_COMMAND_BITS{1'bx}};
            assign uses_playfield_of[n] = 1'bx;
            assign uses_stretch_of[n]   = 1'bx;
            assign tile_command_of[n]   = {`TILE_COMMAND_BITS{1'bx}};
            assign layer_rgb_of[n]      = 12'bx;
        end

        for (n = 1; n < SLOTS; n = n + 1) begin : used_slots
            assign game_high_scores[16*n+:16] = started_slots[n] ? status_of[n][`STATUS_HIGH_SCORE] : 16'd0;
        end
        for (n = SLOTS; n < MAX_SLOTS; n = n + 1) begin : empty_slots
            assign game_high_scores[16*n+:16] = 16'd0;
        end
    endgenerate
endmodule
