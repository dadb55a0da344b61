// The voices: a list in block RAM, oldest first, which one adder updates in one pass per sample.
//
// A voice is eight words. They stream past at one word per clock. Each is either loaded from an
// instruction of the tune ROM or has an addend added, which in most cases is the next word:
//
//   word            holds                                    addend              loaded by
//   TRACK           music, follow, tune address (11 bits)    1 per fetch         110 JUMP
//   TIMER           low byte: minus the remaining ticks      1 per tick          10  PLAY
//   PHASE           phase accumulator, 65536 per period      PITCH
//   PITCH           0.366 Hz per count (14 bits)             slide, per tick     00  PITCH
//   SHAPE           sample, noise, wave (3), signed slide (8)                    010 SHAPE
//   SAMPLE_ADDRESS  in the sample ROM; or the noise state    8 times per period  011 ADDRESS, times 4
//   LEVEL           underflow (bit 14), level (Q6.8)         FADE, per tick      10  PLAY
//   FADE            signed (13 bits)                                             111 FADE
//
// An instruction is the opcode on the right, followed by the value in the format of its word. While
// a voice's timer is 0 it fetches one instruction per sample, until a PLAY sets the timer. A JUMP to
// address 0 ends the voice. A tick is 64 samples.
//
// The list is read at read_index and written back at write_index, which compacts it when a voice
// ends. After the last voice come eight more clocks, in which a new voice can be allocated. If the
// list is full, `retry` requests the same start again, and the next pass evicts the oldest effect.
`default_nettype none

module sound_voices #(
    parameter GAME         = "",   // as in sound.v
    parameter SLOTS        = 1,
    parameter VOICES       = 32,
    parameter TUNE_DEPTH   = 256,
    parameter WAVE_DEPTH   = 512,  // 64 signed bytes per waveform
    parameter SAMPLE_DEPTH = 0     // signed bytes
) (
    input  wire       clk_sys,
    input  wire       rst_sys,
    input  wire       sample_stb,
    input  wire [3:0] slot,
    input  wire [5:0] voice_limit,  // at most VOICES
    input  wire       double_speed,
    input  wire [7:0] pitch,        // 2 * pitch is added to the PITCH of the voices that follow it

    input  wire       start_voice,  // these three are stable from one sample_stb to the next
    input  wire [6:0] entry_address,
    input  wire       stop_music,
    output reg        retry,

    output wire       busy,
    output wire       voice_stb,    // eight clocks apart, and eight or more before `busy` falls
    output wire [7:0] voice_sample,
    output wire [5:0] voice_level
);
    localparam [2:0] TRACK = 3'd0, TIMER = 3'd1, PHASE = 3'd2, PITCH = 3'd3,
                     SHAPE = 3'd4, SAMPLE_ADDRESS = 3'd5, LEVEL = 3'd6, FADE = 3'd7;
    localparam TRACK_MUSIC_BIT = 12, TRACK_FOLLOW_BIT = 11;
    localparam SHAPE_SAMPLE_BIT = 12, SHAPE_NOISE_BIT = 11;
    localparam LEVEL_UNDERFLOW_BIT = 14;
    localparam PHASE_EIGHTH_BIT = 13;  // toggles eight times per period
    localparam VOICE_BITS = $clog2(VOICES);
    localparam TUNE_BITS  = $clog2(TUNE_DEPTH);

    // ---- The stream of words ----
    (* no_rw_check *)  // no word is read and written on the same clock
    reg  [15:0]         voice_ram[0:(8<<VOICE_BITS)-1];
    reg  [15:0]         word, next_word;
    reg  [2:0]          field;          // which of a voice's words is in `word`
    reg  [VOICE_BITS:0] read_index, write_index, voice_count;
    reg                 pass_active;
    reg                 allocating;     // the eight clocks after the last voice
    reg                 word_valid;     // low for the first two clocks of a pass
    reg                 keep_voice;     // the current voice is also in the next pass
    reg                 evict_pending;  // the next effect in the list is to be removed
    reg                 is_retry_pass;
    wire                at_list_end = read_index == voice_count;
    wire                has_space   = write_index != voice_limit[VOICE_BITS:0];
    wire                unused_voice_limit = &voice_limit;
    assign busy = pass_active;

    reg [5:0] tick_prescaler;
    reg       tick;                  // high for the whole pass
    reg       double_speed_latched;  // at sample_stb

    // ---- Instruction fetch and decode: next_word is TRACK while `word` is the previous FADE ----
    wire [15:0] instruction;
    wire [10:0] tune_address = at_list_end ? {4'd0, entry_address} : next_word[10:0];
    paged_rom #(
        .FILE({GAME, "/sound_tunes.hex"}), .WIDTH(16), .DEPTH(TUNE_DEPTH), .SLOTS(SLOTS)
    ) tune_rom (
        .clk(clk_sys), .slot(slot), .read(pass_active && field == FADE),
        .address(tune_address[TUNE_BITS-1:0]), .data(instruction)
    );
    wire unused_tune_address = &tune_address;

    wire is_pitch   = instruction[15:14] == 2'b00;
    wire is_shape   = instruction[15:13] == 3'b010;
    wire is_address = instruction[15:13] == 3'b011 && SAMPLE_DEPTH != 0;
    wire is_play    = instruction[15:14] == 2'b10;
    wire is_jump    = instruction[15:13] == 3'b110;
    wire is_fade    = instruction[15:13] == 3'b111;

    // ---- State that a voice's earlier words pass to its later ones ----
    reg       fetch_pending;   // this pass executes `instruction`
    reg       follows_pitch;
    reg       advance_sample;  // the phase has entered a new eighth of the period
    reg       is_noise, is_sample;
    reg [5:0] wave_position;
    wire      timer_expired = allocating || next_word[7:0] == 8'd0;  // valid while `word` is TRACK
    wire      is_music      = word[TRACK_MUSIC_BIT];                 // likewise
    wire      apply_tick    = tick && !fetch_pending;

    // ---- The adder: `load` has priority over `add` ----
    reg        load, add;
    reg [15:0] addend;
    always @* begin
        load   = 1'b0;
        add    = 1'b0;
        addend = next_word;
        case (field)
            TRACK: begin
                load   = timer_expired && is_jump;
                add    = timer_expired;
                addend = 16'd1;
            end
            TIMER: begin
                load   = fetch_pending && is_play;
                add    = apply_tick;
                addend = 16'd1;
            end
            PHASE: begin
                add    = !allocating;
                addend = follows_pitch ? next_word + {7'd0, pitch, 1'b0} : next_word;
            end
            PITCH: begin
                load   = fetch_pending && is_pitch;
                add    = apply_tick;
                addend = {{8{next_word[7]}}, next_word[7:0]};  // SHAPE's slide
            end
            SHAPE: load = fetch_pending && is_shape;
            SAMPLE_ADDRESS: begin
                load   = fetch_pending && is_address;
                add    = advance_sample;
                // Noise is the top byte of the linear congruential generator x = 5x + 1.
                addend = !is_sample ? {word[13:0], 2'd1} : double_speed_latched ? 16'd2 : 16'd1;
            end
            LEVEL: begin
                load   = fetch_pending && is_play;
                add    = apply_tick && !word[LEVEL_UNDERFLOW_BIT];
                addend = {{4{next_word[12]}}, next_word[11:0]};  // FADE
            end
            FADE: load = fetch_pending && is_fade;
        endcase
    end
    wire [15:0] sum        = word + addend;
    wire [15:0] load_value = field == SAMPLE_ADDRESS && SAMPLE_DEPTH != 0 ? {1'b0, instruction[12:0], 2'd0}
                                                                          : instruction;
    wire [15:0] result     = load ? load_value : add ? sum : word;

    always @(posedge clk_sys) begin
        if (pass_active) begin
            // The read is two words ahead of `field`. A new voice's words start as 0.
            next_word <= voice_ram[{read_index[VOICE_BITS-1:0], field + 3'd2}];
            word      <= (field == FADE ? at_list_end : allocating) ? 16'd0 : next_word;
            if (word_valid && has_space) voice_ram[{write_index[VOICE_BITS-1:0], field}] <= result;

            field <= field + 3'd1;
            case (field)
                TRACK: begin
                    fetch_pending <= timer_expired;
                    follows_pitch <= word[TRACK_FOLLOW_BIT];
                    if (allocating) begin
                        keep_voice <= start_voice && has_space;
                        retry      <= start_voice && !has_space && !is_retry_pass;
                    end else begin
                        keep_voice <= !(timer_expired && is_jump && instruction[TUNE_BITS-1:0] == 0)
                                   && !(is_music ? stop_music : evict_pending);
                        if (!is_music) evict_pending <= 1'b0;
                    end
                end
                PHASE: begin
                    wave_position  <= word[15:10];
                    advance_sample <= result[PHASE_EIGHTH_BIT] != word[PHASE_EIGHTH_BIT];
                end
                SHAPE: begin
                    is_sample <= word[SHAPE_SAMPLE_BIT] && SAMPLE_DEPTH != 0;
                    is_noise  <= word[SHAPE_NOISE_BIT];
                end
                SAMPLE_ADDRESS: read_index <= read_index + 1'b1;
                FADE: begin
                    if (word_valid && keep_voice) write_index <= write_index + 1'b1;
                    word_valid <= 1'b1;
                    allocating <= at_list_end;
                    if (allocating) pass_active <= 1'b0;
                end
                default: ;
            endcase
        end
        // With no voice and none to start the pass ends at once, so the simulator can skip clocks.
        if (pass_active && !word_valid && at_list_end && !start_voice) pass_active <= 1'b0;

        if (sample_stb) begin
            pass_active   <= 1'b1;
            word_valid    <= 1'b0;
            allocating    <= 1'b0;
            retry         <= 1'b0;
            evict_pending <= retry;
            is_retry_pass <= retry;
            field         <= LEVEL;  // two words before TRACK
            read_index    <= {VOICE_BITS + 1{1'b0}};
            write_index   <= {VOICE_BITS + 1{1'b0}};
            voice_count   <= write_index;

            {tick, tick_prescaler} <= {1'b0, tick_prescaler} + (double_speed ? 7'd2 : 7'd1);  // carry out
            double_speed_latched   <= double_speed;
        end
        if (rst_sys) begin
            pass_active    <= 1'b0;
            retry          <= 1'b0;
            tick_prescaler <= 6'd0;
            write_index    <= {VOICE_BITS + 1{1'b0}};
        end
    end

    // ---- A voice's output, valid while `word` is SAMPLE_ADDRESS and next_word is LEVEL ----
    wire [7:0] wave_data, sample_data;
    wire [2:0] wave_index   = word[10:8];  // valid while `word` is SHAPE
    wire [8:0] wave_address = {wave_index, wave_position};
    wire       shape_stb    = pass_active && field == SHAPE;
    paged_rom #(
        .FILE({GAME, "/sound_waves.hex"}), .WIDTH(8), .DEPTH(WAVE_DEPTH), .SLOTS(SLOTS)
    ) wave_rom (
        .clk(clk_sys), .slot(slot), .read(shape_stb),
        .address(wave_address[$clog2(WAVE_DEPTH)-1:0]), .data(wave_data)
    );
    wire unused_wave_address = &wave_address;

    generate
        if (SAMPLE_DEPTH == 0) begin : without_samples
            assign sample_data = 8'd0;
        end else begin : with_samples
            paged_rom #(
                .FILE({GAME, "/sound_samples.hex"}), .WIDTH(8), .DEPTH(SAMPLE_DEPTH), .SLOTS(SLOTS)
            ) sample_rom (
                .clk(clk_sys), .slot(slot), .read(shape_stb),
                .address(next_word[$clog2(SAMPLE_DEPTH)-1:0]), .data(sample_data)
            );
        end
    endgenerate

    // Suppress voice_stb while a SAMPLE_ADDRESS load is pending: the current address is stale.
    assign voice_stb    = pass_active && field == SAMPLE_ADDRESS && !allocating
                       && !next_word[LEVEL_UNDERFLOW_BIT] && !(fetch_pending && is_address);
    assign voice_sample = is_sample ? sample_data : is_noise ? word[15:8] : wave_data;
    assign voice_level  = next_word[13:8];  // LEVEL's integer part
endmodule
