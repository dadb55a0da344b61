# Lattice ECP5: Yosys, nextpnr-ecp5 and ecppack. A board has pins.lpf, and its board.mk sets
#   <board>_CHIPS     the values of DEVICE
#   <board>_PACKAGE   nextpnr's options for the package and speed grade
# with the rest that boards.mk lists, except _SUFFIX, _rtl and _design, and ends with
#   $(call ecp5_board,<board>)

DEVICE ?= 25F
ECP5   := boards/families/ecp5

# The flash offset of the arcade's ROMs: past the largest bitstream, and within 4 MiB.
ECP5_ROM_OFFSET := 0x280000

# Every bitstream ends with ISC_PROGRAM_DONE and padding.
ECP5_LAST_BYTES := 5e 00 00 00 ff ff ff ff

# Not every system has a package of the ECP5 tools. The fallback is their WebAssembly build.
ifeq ($(shell command -v nextpnr-ecp5 >/dev/null && command -v ecppack),)
ECP5_TOOLS  := $(BUILD)/venv/ecp5/ready
# Through the environment, so that moving the checkout changes no recipe.
export YOWASP_DIRECTORY := $(abspath $(BUILD))/venv/ecp5/bin
ECP5_PREFIX := $${YOWASP_DIRECTORY}/yowasp-

# Each tool compiles itself on its first run: do that once, not in every job of a parallel build.
$(ECP5_TOOLS): $(BUILD)/venv/ecp5/installed
	@$(ECP5_PREFIX)nextpnr-ecp5 --version
	@$(ECP5_PREFIX)ecppack --version
	@touch $@
else
NEEDS_ecp5 := run:nextpnr-ecp5=nextpnr-ecp5 run:ecppack=fpga-trellis
ECP5_TOOLS := $(call need,ecp5)
endif

ECP5_ROM_MAPPER := $(BUILD)/ecp5/rom_mapper
$(eval $(call rom_mapper_rules,ecp5,$(ECP5)/block_ram.c $(ECP5)/pool_plan.c))
cabinet-bitstreams: $(ECP5_ROM_MAPPER) | $(ECP5_TOOLS)

# nextpnr's option for the chip of board $1.
ecp5_chip = --$(subst F,k,$(subst f,k,$(call choice,DEVICE,$($1_CHIPS) $(subst F,f,$($1_CHIPS)))))

# Not empty if the ROMs of game $1 are overlaid in rom_pool.
has_rom_pool = $(filter $(MUXED_GAME),$1)

# ---- Yosys, for game $2 on board $1 ----

ecp5_rtl    = $(filter-out rtl/memory/rom.v,$(call board_rtl,$1,$2)) $(ECP5)/rom.v $(BUILT_IN_ROM) \
              $(if $(call has_rom_pool,$2),$(addprefix $(ECP5)/,rom_pool.v rom_overlay_port.v dual_port_bram.v))
ecp5_design = $(call read_design,$1,$2); read_verilog -lib +/ecp5/cells_sim.v +/ecp5/cells_bb.v; $(ELABORATE); \
              $(if $(call has_rom_pool,$2),script $(BOARD_BUILD)/$1/$2/pool_plan.ys;) flatten; $(CHECK_DESIGN)

# With `rom` as a black box, Yosys runs only until it can list the instances.
ecp5_list_roms = $(DEFINE_ROM_DIRECTORY); read_verilog -lib rtl/memory/rom.v; read_verilog -defer $(call game_includes,$2) \
                 $(call list_files,boards/shared/*.v) $(filter-out rtl/memory/rom.v,$(call game_rtl,$2)); \
                 chparam -set PANEL $(if $(call has_panel,$2),1,0) $$abstract\cabinet; \
                 hierarchy -top cabinet; proc -noopt; flatten

ECP5_ARCADE_SYNTHESIS := synth_ecp5 -top top -run :map_ram; script $(ECP5)/small_memories.ys; synth_ecp5 -run map_ram:
ecp5_synthesis = $(if $(call has_rom_pool,$1),$(ECP5_ARCADE_SYNTHESIS),synth_ecp5 -top top) -json $(PARTIAL)

# ---- The rules for game $2 on board $1, in the build directory $3 ----

# The WebAssembly tools can access only some directories, so they run in the one that holds their files.
define ecp5_rules
$3/memories.json: $(call game_headers,$2) | $(call game_roms,$2) $(call need,yosys)
	@mkdir -p $3
	@$$(YOSYS) -p '$$(call ecp5_list_roms,$1,$2)' -p '$$(call list_rom_cells,$$(PARTIAL))' \
	    -p 'opt_clean; $(call list_rom_cells,$3/used_memories.json)'

$(call placeholder_rules,$3,$(call game_inputs,$2),$(ECP5_ROM_MAPPER))

$3/netlist.json: $3/placeholders.vh | $(call game_inputs,$2) $(call need,yosys)
	@echo 'Synthesizing $2 for the $1'
	@$$(call synthesize_netlist,-l $3/yosys.log -p '$$(call $1_design,$2)' -p '$$(call ecp5_synthesis,$2)')

$3/layout.config: $3/netlist.json boards/$1/pins.lpf mk/requirements-ecp5.txt | $(ECP5_TOOLS)
	@echo 'Placing and routing $2 on the $1 $$(DEVICE)'
	@rm -f $3.bit
	@sed '$(if $(call has_rom_pool,$2),s/MASTER_SPI_PORT=ENABLE/MASTER_SPI_PORT=DISABLE/)' boards/$1/pins.lpf >$3/pins.lpf
	@(cd $(dir $3) && $$(ECP5_PREFIX)nextpnr-ecp5 $$(call ecp5_chip,$1) $($1_PACKAGE) --seed $$(SEED) \
	    --quiet --log $2/nextpnr.log --json $2/netlist.json --lpf $2/pins.lpf \
	    --textcfg $2/$$(notdir $$(PARTIAL)) --report $2.report.json) || \
	    { $$(call ecp5_report_overflow,$2,$3/nextpnr.log); $(call fail_with_log,$3/nextpnr.log); }
	@$(call require_outputs,$3.report.json)
	@boards/summary $3/nextpnr.log

$3.bit: $3/layout.config $(call game_inputs,$2) $(ECP5_ROM_MAPPER) | $(ECP5_TOOLS)
	@$$(call fill_roms,$3/netlist.json,$$<,$3/filled.config)
	@cd $$(@D) && $$(ECP5_PREFIX)ecppack --compress $2/filled.config $$(notdir $$(PARTIAL))
	@$$(call require_ending,$$(PARTIAL),$(ECP5_LAST_BYTES))
endef

# A command that prints a remedy if nextpnr's log $2 shows that game $1 does not fit.
ecp5_report_overflow = ! grep -qE '^ERROR: .*(Unable to (place|find legal)|Failed to expand)' $2 || { boards/summary $2; \
                       echo '$(if $(call has_rom_pool,$1),$(ECP5_ARCADE_OVERFLOW),$(ECP5_GAME_OVERFLOW))'; } >&2
ECP5_ARCADE_OVERFLOW = These games do not fit the $(DEVICE) together: shorten ARCADE="$(ARCADE_GAMES)"
ECP5_GAME_OVERFLOW   = This does not fit the $(DEVICE). PATCH=no may save a few block RAMs (DP16KD).

# The ROMs outside the pool are too small to be worth a block RAM, and so get no placeholder.
define ecp5_pool_rules
$3/pool_plan.vh: $3/memories.json $(call game_inputs,$2) $(ECP5_ROM_MAPPER)
	@$$(ROM_MAPPER) place $$< $3/used_memories.json $(ECP5_ROM_OFFSET) $(ARCADE_SLOTS)
$3/netlist.json: $3/pool_plan.vh
$3/placeholders.vh: private override PATCH := no
$3.roms.bin: $3/pool_plan.vh $3.bit
	@cp $3/pool.bin $$(PARTIAL)
endef

define ecp5_variables
$1_SUFFIX  := bit
$1_DATA_AT := $(ECP5_ROM_OFFSET)
$1_rtl      = $$(call ecp5_rtl,$1,$$1)
$1_design   = $$(call ecp5_design,$1,$$1)
$1_includes = $$(if $$(call has_rom_pool,$$1),-I$(BOARD_BUILD)/$1/$$1)
$1_headers  = $$(if $$(call has_rom_pool,$$1),$(BOARD_BUILD)/$1/$$1/pool_plan.vh)
$1_data     = $$(if $$(call has_rom_pool,$$1),$(BOARD_BUILD)/$1/$$1.roms.bin)
endef

ecp5_board = $(eval $(call ecp5_variables,$1))$(foreach game,$(GAMES),\
                 $(eval $(call ecp5_rules,$1,$(game),$(BOARD_BUILD)/$1/$(game)))\
                 $(if $(call has_rom_pool,$(game)),$(eval $(call ecp5_pool_rules,$1,$(game),$(BOARD_BUILD)/$1/$(game)))))
