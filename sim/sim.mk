# The simulator: build/sim/<game>, and the waveform build, build/sim-wave/<game>, which --wave runs.
# sim/core, sim/sdl and Verilator's runtime are compiled once, for all games.

SIM     := $(BUILD)/sim
SIM_OBJ := $(BUILD)/obj/sim

NEEDS_verilator := run:verilator=verilator run:c++=g++
NEEDS_sim       := $(NEEDS_cc) $(NEEDS_verilator) lib:sdl2=libsdl2-dev lib:zlib=zlib1g-dev \
                   lib:stb=libstb-dev lib:sndfile=libsndfile1-dev
# The newest Verilators compress waveforms with it.
NEEDS_sim       += lib:liblz4=liblz4-dev
# For sim/analysis.
NEEDS_sim       += run:yosys=yosys

# The shell runs pkg-config, because the packages may be installed only after make has started.
get_package_cflags = $$(pkg-config --cflags $1 | sed 's/-I/-isystem /g')
SIM_PACKAGES    := sdl2 zlib stb sndfile liblz4
SIM_BASE_CFLAGS := -std=c11 -D_DEFAULT_SOURCE -Wall -Wextra $(LIB_FLAGS)
SIM_CFLAGS      := $(SIM_BASE_CFLAGS) $(call get_package_cflags,$(SIM_PACKAGES))
SIM_LIBS        := $$(pkg-config --libs $(SIM_PACKAGES)) -lm -pthread
VERILATED       := $$(verilator --getenv VERILATOR_ROOT)/include
SIM_CXXFLAGS    := -std=c++17 -faligned-new $(LIB_FLAGS) -isystem $(VERILATED) -isystem $(VERILATED)/vltstd \
                   -DVL_USER_WARN -DVL_USER_FATAL

VERILATOR_FLAGS := --default-language 1364-2005 --top-module sim_top --timescale 1ps/1ps -DCLOCK_GATES
# Without these limits, Verilator leaves out memories of over 32 words and signals of over 256 bits.
WAVE_FLAGS      := --trace-fst --trace-max-array 1000000000 --trace-max-width 1000000000

# A game outside rtl/games names its directory in <game>_SIM_DIRECTORY.
sim_extra_rtl      = $(call list_files,$($1_SIM_DIRECTORY:=/*.v))
sim_extra_includes = $($1_SIM_DIRECTORY:%=-I%)
sim_rtl            = sim/sim_top.v $(call game_rtl,$1) $(sim_extra_rtl)
sim_verilog        = $(call game_includes,$1) $(sim_extra_includes) $(sim_rtl)
sim_sources        = $(sim_rtl) $(call game_headers,$1)

sim_objects      = $(patsubst sim/%.c,$(SIM_OBJ)/%.o,$(call list_files,$1))
SIM_CORE_OBJECTS := $(call sim_objects,sim/core/*.c) $(LIB_OBJECTS)
SIM_SDL_OBJECTS  := $(call sim_objects,sim/sdl/*.c sim/sdl/window/*.c)
SIM_RUNTIME      := $(addprefix $(SIM_OBJ)/runtime/,verilated.o verilated_threads.o verilated_dpi.o)
SIM_OBJECTS      := $(SIM_RUNTIME) $(SIM_CORE_OBJECTS) $(SIM_SDL_OBJECTS)

# The core has no access to SDL's headers.
$(SIM_OBJ)/core/%.o: private SIM_CFLAGS := $(SIM_BASE_CFLAGS) $(call get_package_cflags,zlib)

$(SIM_OBJ)/%.o: sim/%.c | $(call need,sim)
	@mkdir -p $(@D)
	@$(CC) $(SIM_CFLAGS) $(PORT_DEFINES) $(CFLAGS) $(C_DEPFILE_FLAGS) -c $< -o $(PARTIAL)

# The runtime only loads ROMs and writes waveforms, so only the FST writer needs -O2.
$(SIM_OBJ)/runtime/%.o: | $(call need,sim)
	@mkdir -p $(@D)
	@$(CXX) $(SIM_CXXFLAGS) $(if $(findstring fst,$*),-O2,-O1) -w -c $(VERILATED)/$*.cpp -o $(PARTIAL)

# Analyzes a game's clk_pix logic, to decide which optimizations its simulator may use.
FIND_PIXEL_HAZARD := $(SIM_OBJ)/analysis/find-pixel-hazard
$(FIND_PIXEL_HAZARD): $(call sim_objects,sim/analysis/*.c) $(LIB_OBJECTS)
	@$(CC) $(LDFLAGS) $^ -o $(PARTIAL)

define sim_hazard_rules
$(SIM_OBJ)/hazards/$1/game.inc: sim/analysis/analyze-game $(FIND_PIXEL_HAZARD) $(call single_game_rtl,$1) \
                                $(call single_game_headers,$1) $(sim_extra_rtl) \
                                $(wildcard rtl/games/$1) | $(call need,sim)
	@mkdir -p $$(@D)
	@sim/analysis/analyze-game $(FIND_PIXEL_HAZARD) $$(@D)/yosys.log \
	    $(or $($1_SIM_DIRECTORY),rtl/games/$1)/options.vh \
	    $(call single_game_includes,$1) $(sim_extra_includes) $$(filter %.v,$$^) >$$(PARTIAL)

$(SIM_OBJ)/hazards/$1/pixel_hazards.inc: \
        $(patsubst %,$(SIM_OBJ)/hazards/%/game.inc,$(if $(filter $(MUXED_GAME),$1),$(ARCADE_SLOTS),$1))
	@cat $$^ >$$(PARTIAL)
endef

# $(call sim_model_flags,GAME,SUBDIRECTORY): what model.cpp needs in order to compile.
sim_model_flags = -isystem $(SIM_OBJ)/$2/$1 -I$(SIM_OBJ)/hazards/$1 -DGAME_NAME='"$1"' -DSLOT_LIST='"$($1_SLOT_LIST)"'

# $(call sim_model_rules,GAME,SUBDIRECTORY,VERILATOR FLAGS,COMPILER FLAGS)
# -O1 is the fastest: a design has more signals than a CPU has registers, and higher levels spill.
define sim_model_rules
$(SIM_OBJ)/$2/$1/Vsim_all.h: sim/verilator/verilate $(call list_files,sim/verilator/*.awk) $(call sim_sources,$1) | $(call need,sim)
	@echo 'Compiling the Verilog of $1$(if $(filter wave,$2), for --wave)'
	@sim/verilator/verilate $$(@D) $(VERILATOR_FLAGS) -Wno-fatal -Wno-lint -Wno-style -O3 \
	    -fno-split --x-assign fast --x-initial 0 $3 $(call sim_verilog,$1)
	@$$(call record_outputs,$$(@D)) && sed 's/.* :/:/' $$(@D)/Vsim__ver.d >>$$(DEPFILE)

$(SIM_OBJ)/$2/$1.o: sim/verilator/model.cpp $(SIM_OBJ)/$2/$1/Vsim_all.h \
                    $(SIM_OBJ)/hazards/$1/pixel_hazards.inc | $(call need,sim)
	@$$(CXX) $$(SIM_CXXFLAGS) $(sim_model_flags) -O1 $4 $$(CXXFLAGS) $$(C_DEPFILE_FLAGS) -c $$< -o $$(PARTIAL)
endef

# The ROMs are read at run time, so new art relinks nothing. Linking a simulator removes its waveform
# build, which would simulate the old Verilog.
define sim_game_rules
$(call sim_hazard_rules,$1)
$(call sim_model_rules,$1,fast,,-DVM_TRACE=0)
$(call sim_model_rules,$1,wave,$(WAVE_FLAGS),-DVM_TRACE=1)

$(SIM)/$1: $(SIM_OBJ)/fast/$1.o $(SIM_OBJECTS) $(call sim_sources,$1) | $(call game_roms,$1)
	@mkdir -p $$(@D) $(ROMS)
	@rm -f $(SIM)-wave/$1
	@$$(CXX) $$(LDFLAGS) $$(filter %.o,$$^) $$(SIM_LIBS) -o $$(PARTIAL)

$(SIM)-wave/$1: $(SIM_OBJ)/wave/$1.o $(SIM_OBJ)/runtime/verilated_fst_c.o $(SIM)/$1
	@mkdir -p $$(@D)
	@$$(CXX) $$(LDFLAGS) $$(filter %.o,$$^) $(SIM_OBJECTS) $$(SIM_LIBS) -o $$(PARTIAL)

.PHONY: lint-verilog-$1
LINTS += lint-verilog-$1
lint-verilog-$1: $(call sim_sources,$1) | $(call need,verilator)
	@scripts/strict-verilator --lint-only $(VERILATOR_FLAGS) $(call sim_verilog,$1)
endef
$(foreach game,$(GAMES),$(eval $(call sim_game_rules,$(game))))

.PHONY: sim play pad
sim: $(SIM)/$(GAME) $(SIM)-wave/$(GAME) ## build the game's simulator, build/sim/GAME

# Exit status 3 means that there is no display. demo.txt may be a recording from before a rename.
play: $(SIM)/$(GAME) ## play the game in a window; OPTIONS=--fullscreen passes options
	@$< $(OPTIONS) || { status=$$?; [ $$status = 3 ] || exit $$status; \
	    $< --no-picture --any-game --input assets/$(GAME)/demo.txt --shot $(BUILD)/$(GAME).png && \
	    echo 'Played assets/$(GAME)/demo.txt instead. Its last frame is $(BUILD)/$(GAME).png'; }

PAD := $(BUILD)/bin/gatecade-pad
$(PAD): $(call sim_objects,sim/pad/*.c sim/sdl/window/*.c sim/core/controls.c) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) $^ $$(pkg-config --libs sdl2) -lm -o $(PARTIAL)

# A board's first pattern is its product name; the others are generic.
format_c_strings = '$(foreach word,$1,"$(word)",)'
$(SIM_OBJ)/pad/port_search.o $(BUILD)/lint/sim/pad/port_search.c.ok: private PORT_DEFINES = \
    -DPRODUCT_PORT_PATTERNS=$(call format_c_strings,$(foreach board,$(BOARDS),$(firstword $($(board)_PORT_NAMES)))) \
    -DGENERIC_PORT_PATTERNS=$(call format_c_strings,$(foreach board,$(BOARDS),$(wordlist 2,99,$($(board)_PORT_NAMES))))

unexport PORT
pad: $(PAD) ## send this PC's keys, mouse and gamepad to a board; PORT=/dev/ttyUSB0 if not found
	@$< $(if $(value PORT),$(call shell_quote,$(call get_path_variable,PORT)))

$(call lint_c,sim,$(call list_files,sim/*/*.c sim/*/*/*.c),$$(SIM_CFLAGS) $$(PORT_DEFINES),sim)

# $(call lint_cpp,NAME,C++ FILE,COMPILER FLAGS,TARGETS) is lint_c for a file that includes Verilator's
# output, which TARGETS generate. Files under tests/ skip the slow path-sensitive analysis.
lint_cpp = $(eval $(lint_cpp_rules))
define lint_cpp_rules
LINTS += lint-$1
lint-$1: $(BUILD)/lint/$2.ok
$(BUILD)/lint/$2.ok: $2 .clang-tidy $4 | $(call need,lint verilator)
	@mkdir -p $$(@D)
	@$$(CXX) $$(SIM_CXXFLAGS) $3 -Wall -Wextra -Werror -fsyntax-only $$(C_DEPFILE_FLAGS) -MT $$@ $$<
	@clang-tidy --quiet --header-filter='.*' $(if $(filter tests/%,$2),--checks='-clang-analyzer-*') $$< \
	    -- $$(SIM_CXXFLAGS) $3 -fno-caret-diagnostics
	@touch $$@
endef
