# What the tests in this directory run.

# Each subdirectory with an options.vh is a test game.
SIM_TEST_GAMES := $(patsubst tests/sim/%/options.vh,%,$(call list_files,tests/sim/*/options.vh))
$(foreach game,$(SIM_TEST_GAMES),$(eval $(game)_SIM_DIRECTORY := tests/sim/$(game)) \
                                 $(eval $(call sim_game_rules,$(game))))

# Programs under ASan and UBSan.
SIM_CHECKED := $(FIND_PIXEL_HAZARD)-checked $(SIM_OBJ)/front_end_harness
$(FIND_PIXEL_HAZARD)-checked: $(call list_files,sim/analysis/*.c)
$(SIM_OBJ)/front_end_harness: tests/sim/front_end_harness.c sim/sdl/audio_queue.c sim/core/controls.c \
                              $(call list_files,sim/sdl/window/*.c)
$(SIM_CHECKED): $(LIB_CHECKED_OBJECTS) $(call list_files,lib/*.h sim/*/*.h sim/*/*/*.h) \
                rtl/video/video_mode_table.vh | $(call need,sim)
	@mkdir -p $(@D)
	@$(CC) $(SIM_CFLAGS) $(TOOL_SANITIZERS) $(filter %.c %.o,$^) -Wl,--as-needed $(SIM_LIBS) -o $(PARTIAL)

# A front end that links the core without SDL and without -pthread.
$(SIM_OBJ)/minimal_front_end: tests/sim/minimal_front_end.c $(SIM_OBJ)/fast/simulator_test_game.o \
                              $(SIM_RUNTIME) $(SIM_CORE_OBJECTS) $(call list_files,lib/*.h sim/core/*.h)
	@$(CC) $(SIM_BASE_CFLAGS) $(LDFLAGS) $(filter %.c %.o,$^) -lstdc++ -lz -lm -o $(PARTIAL)

TEST_INPUTS += $(addprefix $(SIM)/,$(GAMES) $(SIM_TEST_GAMES)) $(SIM)-wave/simulator_test_game $(PAD) \
               $(SIM_CHECKED) $(SIM_OBJ)/minimal_front_end
NEEDS_test  += run:Xvfb=xvfb run:xdotool=xdotool run:setxkbmap=x11-xkb-utils

$(call lint_c,sim-tests,$(call list_files,tests/sim/*.c),$$(SIM_CFLAGS),sim)

# model.cpp compiles only together with a game.
$(call lint_cpp,sim-model,sim/verilator/model.cpp,$(call sim_model_flags,simulator_test_game,wave) -DVM_TRACE=1,\
    $(SIM_OBJ)/wave/simulator_test_game/Vsim_all.h $(SIM_OBJ)/hazards/simulator_test_game/pixel_hazards.inc)
