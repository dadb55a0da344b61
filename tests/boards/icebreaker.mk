# Lint and test inputs for the iCEBreaker, its arcade and the detached controller.

ifneq ($(filter icebreaker,$(BOARDS)),)
TEST_INPUTS += $(icebreaker_DIRECTORY)/testcard.bin $(icebreaker_DIRECTORY)/flappy.bin
NEEDS_test  += $(NEEDS_ice40)

# An arcade of two games builds quickly; `make soak` builds the default three.
.PHONY: icebreaker-test-arcade
TEST_INPUTS += icebreaker-test-arcade
icebreaker-test-arcade: $(TOOLS:%=$(BUILD)/bin/%) $(ICE40_TOOLS) | $(call need,yosys ice40)
	@$(MAKE) --silent ARCADE='flappy testcard' BOARD_BUILD=$(BUILD)/tests $(BUILD)/tests/icebreaker/arcade.bin

# The top module with the parameters of the menu, and with those of a game in a warm-boot slot.
ICEBREAKER_SLOT_LINTS := lint-icebreaker-slot-arcade lint-icebreaker-slot-testcard
LINTS += $(ICEBREAKER_SLOT_LINTS)
$(ICEBREAKER_SLOT_LINTS): private MUXED_GAME :=
$(ICEBREAKER_SLOT_LINTS): private ICE40_SLOTS := arcade testcard
$(ICEBREAKER_SLOT_LINTS): lint-icebreaker-slot-%: $(icebreaker_DIRECTORY)/%/spram_plan.vh | $(call need,verilator)
	@$(LINT_TOP) $(call board_verilog,icebreaker,$*)

LINTS += lint-controller
lint-controller: | $(call need,verilator)
	@$(LINT_TOP) -Irtl $(CONTROLLER_RTL)
endif
