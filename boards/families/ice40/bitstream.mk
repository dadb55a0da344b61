# The rules for one game's flash image. ice40_board includes this file once for each board.

ICE40_BUILD  := $($(ICE40_BOARD)_DIRECTORY)
ICE40_IMAGES := $(foreach game,$(GAMES),$(addprefix $(ICE40_BUILD)/$(game)/,640x480 800x600))

# Recipes are expanded after every board is read, so each target keeps its own board's name.
$(ICE40_BUILD)/%: private ICE40_BOARD := $(ICE40_BOARD)

# ---- Which ROMs move to SPRAM; the stem is <game> ----

# With `rom` as a black box, Yosys runs only until it has mapped the other RAMs.
$(GAMES:%=$(ICE40_BUILD)/%/memories.json): $(ICE40_BUILD)/%/memories.json: $$(call game_headers,$$*) \
        | $$(call game_inputs,$$*) $(call need,yosys)
	@mkdir -p $(@D)
	@$(YOSYS) -p '$(DEFINE_ROM_DIRECTORY); read_verilog -lib rtl/memory/rom.v' \
	    -p 'read_verilog -defer $(call game_includes,$*) $(filter-out rtl/memory/rom.v,$(call game_rtl,$*))' \
	    -p 'read_verilog -defer $(call game_includes,$*) $(call list_files,boards/shared/*.v)' \
	    -p 'chparam $(call $(ICE40_BOARD)_cabinet_options,$*) $$abstract\cabinet' \
	    -p 'synth_ice40 -top cabinet -run :map_ffram; $(call list_rom_cells,$(PARTIAL),t:SB_RAM40_4K* t:SB_SPRAM256KA)'

$(GAMES:%=$(ICE40_BUILD)/%/spram.bin): $(ICE40_BUILD)/%/spram.bin: $(ICE40_BUILD)/%/memories.json \
        $$(call game_inputs,$$*) $(ICE40_ROM_MAPPER)
	@$(ROM_MAPPER) place $<
$(GAMES:%=$(ICE40_BUILD)/%/spram_plan.vh): %/spram_plan.vh: %/spram.bin ;

$(foreach game,$(GAMES),$(eval $(call placeholder_rules,$(ICE40_BUILD)/$(game),$(call game_inputs,$(game)),$(ICE40_ROM_MAPPER))))

# ---- A bitstream for each video mode; the stem is <game>/<mode> ----

$(ICE40_IMAGES:=.json): $(ICE40_BUILD)/%.json: $$(@D)/placeholders.vh $$(@D)/spram_plan.vh \
        | $$(call game_inputs,$$(*D)) $(call need,yosys)
	@echo 'Synthesizing $(*D) for the $($(ICE40_BOARD)_NAME) at $(*F)'
	@$(call synthesize_netlist,-l $(@:.json=.yosys.log) -p '$(call $(ICE40_BOARD)_design,$(*D),$(*F))' \
	    -p 'synth_ice40 -top top -dsp -json $(PARTIAL)')

# The report of 640x480 is <game>.report.json, and that of 800x600 <game>.800x600.report.json.
$(ICE40_IMAGES:=.layout): $(ICE40_BUILD)/%.layout: $(ICE40_BUILD)/%.json boards/$(ICE40_BOARD)/pins.pcf $(DSP_TIMING) \
        | $(call need,ice40)
	@echo 'Placing and routing $(*D) on the $($(ICE40_BOARD)_NAME) at $(*F)'
	@rm -f $(@:.layout=.bin) $(@D).bin
	@$(ICE40)/place_and_route $< $(PARTIAL) $(@D)$(filter .800x600,.$(*F)).report.json \
	    $(DSP_TIMING) '$($(ICE40_BOARD)_PACKAGE) --pcf $(filter %.pcf,$^)' '$($(ICE40_BOARD)_CLOCKS)' \
	    $(ICE40_SEEDS) || $(call fail_with_log,$(@:.layout=.nextpnr.log))
	@boards/summary $(@:.layout=.nextpnr.log)

$(ICE40_IMAGES:=.bin): $(ICE40_BUILD)/%.bin: $(ICE40_BUILD)/%.layout $$(call game_inputs,$$(*D)) $(ICE40_ROM_MAPPER) \
        | $(call need,ice40)
	@$(call fill_roms,$(@:.bin=.json),$<,$(@:.bin=.asc))
	@icepack -s $(@:.bin=.asc) $(PARTIAL)
	@$(call require_ice40_ending,$(PARTIAL))

# ---- The flash image; the stem is <game> ----

$(patsubst %,$(ICE40_BUILD)/%.bin,$(filter-out arcade,$(GAMES))): $(ICE40_BUILD)/%.bin: \
        $$(addsuffix .bin,$$(addprefix $(ICE40_BUILD)/$$*/,$$(call ice40_modes,$$*))) $(ICE40_BUILD)/%/spram.bin
	@$(call ice40_join_bitstreams,$(filter-out %/spram.bin,$^))
	@$(call ice40_add_spram_data,$*)
