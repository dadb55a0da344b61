# Lint and test inputs for every board and FPGA family.

$(call lint_c,rom-tools,$(call list_files,tools/rom_mapper/*.c boards/*/*.c boards/families/*/*.c),$$(TOOL_FLAGS),cc jansson)
TEST_INPUTS += $(FAMILY_TOOLS:%=$(BUILD)/checked/%)

# ---- Verilator ----

# Verilator's arguments for game $2 on board $1, in video mode $3.
board_verilog = $(call game_includes,$2) $(call $1_includes,$2) $(call $1_rtl,$2) \
                $(addprefix -G,$(patsubst %=0,%=1\'b0,$(patsubst %=1,%=1\'b1,$(call $1_parameters,$2,$3))))

# Simulation models replace the vendor cells. A model in tests/boards/cells has priority over a family's.
CELL_DIRECTORIES := tests/boards/cells $(sort $(patsubst %/,%,$(dir $(call list_files,boards/families/*/cells/*.sv))))
LINT_TOP := scripts/strict-verilator --lint-only --top-module top +1364-2005ext+v +libext+.sv \
            $(addprefix -y ,$(CELL_DIRECTORIES)) tests/boards/cells/lint.vlt

.PHONY: board-verilog lint-boards
board-verilog:
	@echo $(call board_verilog,$(BOARD),$(GAME),$(MODE))

# Lints game $3 on board $1 with the peripheral set $2; $4 is a suffix for the target's name.
define board_lint_rules
.PHONY: lint-board-$1-$2$4
lint-boards: lint-board-$1-$2$4
lint-board-$1-$2$4: private override ATTACH := $2
lint-board-$1-$2$4: $(call $1_headers,$3) $(call game_headers,$3) | $(call need,verilator)
	@$(LINT_TOP) $$(call board_verilog,$1,$3)
endef
$(foreach board,$(BOARDS),$(foreach set,$($(board)_SETS),$(eval $(call board_lint_rules,$(board),$(set),testcard))))
$(foreach board,$(BOARDS),$(if $(and $(filter arcade,$(call list_supported_games,$(board))),$(call $(board)_data,arcade)),\
    $(eval $(call board_lint_rules,$(board),$(firstword $($(board)_SETS)),arcade,-arcade))))
$(foreach board,$(CABINET_BOARDS),$(foreach game,$(PANEL_GAMES),\
    $(eval $(call board_lint_rules,$(board),cabinet,$(game),-$(game)))))
LINTS += lint-boards

# ---- Yosys, for game $2 on board $1 ----

# gates.json has generic gates and memories, which map quickly, for the clock-domain-crossing check.
# flat.v is the flattened design, with the ROM buses as Yosys connects them.
MAP_TO_GATES := opt_expr; opt -fast; memory_dff; wreduce; opt_clean; delete t:$$meminit*; simplemap; \
                opt_clean; blackbox =A:whitebox
define test_netlist_rules
$(BUILD)/$1/$2/gates.json: $(call $1_rtl,$2) $(call $1_headers,$2) $(call game_inputs,$2) | $(call need,yosys)
	@mkdir -p $$(@D)
	@$$(YOSYS) -p '$$(call $1_design,$2)' -p '$$(MAP_TO_GATES); write_json $$(PARTIAL)'

$(BUILD)/$1/$2/flat.v: $(call $1_headers,$2) $(call game_inputs,$2) | $(call need,yosys)
	@mkdir -p $$(@D)
	@$$(YOSYS) -p '$$(call $1_design,$2)' -p 'opt -fast; opt_clean -purge; write_verilog -noattr $$(PARTIAL)'
endef
$(foreach board,$(BOARDS),$(foreach game,$(GAMES),$(eval $(call test_netlist_rules,$(board),$(game)))))
TEST_INPUTS += $(foreach board,$(BOARDS),$(patsubst %,$(BUILD)/$(board)/%/gates.json,$(call list_release_games,$(board))))
