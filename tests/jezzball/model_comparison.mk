# The game without the console, driven by model_comparison.cpp.
JEZZBALL_COMPARISON := $(BUILD)/tests/jezzball/Vjezzball
TEST_INPUTS         += $(JEZZBALL_COMPARISON)

$(JEZZBALL_COMPARISON): $(call list_files,tests/jezzball/*.cpp tests/jezzball/*.h rtl/games/jezzball/*.v rtl/games/jezzball/*.vh) \
            $(SHARED_RTL) $(SHARED_HEADERS) $(ROMS)/jezzball/sounds.vh $(ROMS)/jezzball/text.vh | $(call need,verilator)
	@echo 'Compiling $@'
	@mkdir -p $(@D)
	@verilator --cc --exe -O3 -Wno-lint --Mdir $(@D) -CFLAGS '-std=c++17 -Wall -Wextra' \
	    $(addprefix -y ,$(SHARED_DIRECTORIES) rtl/games/jezzball $(ROMS)/jezzball) \
	    rtl/games/jezzball/jezzball.v $(abspath tests/jezzball/model_comparison.cpp)
	@$(MAKE) --silent -C $(@D) -f Vjezzball.mk OPT_FAST=-O2 OPT_GLOBAL=-O0 >/dev/null

$(call lint_cpp,jezzball-model,tests/jezzball/model_comparison.cpp,-isystem $(dir $(JEZZBALL_COMPARISON)),\
    $(JEZZBALL_COMPARISON))
