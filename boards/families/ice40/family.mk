# Lattice iCE40 UP5K: Yosys, nextpnr-ice40 and IceStorm. A board has pins.pcf, and its board.mk sets
#   <board>_NAME             for messages
#   <board>_PACKAGE          nextpnr's option for the package
#   <board>_CLOCKS           for the timing of DSP paths: the driver and the MHz of clk_sys, then the
#                            driver of clk_pix and its MHz at 640x480 and at 800x600
#   <board>_cabinet_options  a function of a game: chparam's options for those parameters of `cabinet`
#                            that change which memories the design has
# with the rest that boards.mk lists, except _SUFFIX, _rtl and _design, and ends with
#   $(call ice40_board,<board>)
#
# The flash image holds a bitstream for each video mode, then from 256 KiB the SPRAM contents. A game
# that fails timing at 800x600 sets `<game>_ICE40_WIDE := no` in its game.mk, and gets only 640x480.
# arcade.mk builds the arcade's image.

ICE40 := boards/families/ice40

NEEDS_ice40 := run:nextpnr-ice40=nextpnr-ice40 run:icepack=fpga-icestorm

ICE40_ROM_MAPPER := $(BUILD)/ice40/rom_mapper
DSP_TIMING       := $(BUILD)/ice40/dsp_timing
ICE40_TOOLS      := $(ICE40_ROM_MAPPER) $(DSP_TIMING)
$(eval $(call rom_mapper_rules,ice40,$(ICE40)/block_ram.c $(ICE40)/spram_plan.c))
$(eval $(call family_tool_rules,ice40/dsp_timing,$(addprefix $(ICE40)/,dsp_timing.c timing_graph.c timing_graph.h)))
cabinet-bitstreams: $(ICE40_TOOLS) | $(call need,ice40)

# 800x600 is near the chip's Fmax, where some placements have no margin. Unless SEED is given, retry.
ICE40_SEEDS := $(if $(filter file,$(origin SEED)),1 2 3 4,$(SEED))

# ---- For game $1: its video modes, and the flash offset of its SPRAM contents ----

# In the sub-make of arcade.mk, ICE40_SLOTS lists the game in each warm-boot slot.
ICE40_SLOT_DATA_KIB := 512 644 776 908
ice40_modes    = 640x480 $(if $(filter no,$($1_ICE40_WIDE))$(call has_panel,$1)$(ICE40_SLOTS),,800x600)
ice40_data_kib = $(or $(patsubst $1:%,%,$(filter $1:%,$(join $(ICE40_SLOTS:=:),$(ICE40_SLOT_DATA_KIB)))),256)

# ---- Yosys, for game $2 on board $1 in video mode $3 ----

ice40_rtl    = $(filter-out rtl/memory/rom.v,$(call board_rtl,$1,$2)) $(ICE40)/rom.v $(ICE40)/spram_rom.v $(BUILT_IN_ROM)
ice40_design = $(call read_design,$1,$2,$3); read_verilog -lib +/ice40/cells_sim.v; \
               $(ELABORATE); $(ICE40_CONNECT_ROM_BUS); flatten; $(CHECK_DESIGN)

# Adds the input `rom_bus` to every module below the top one, whose flash loader drives it.
ICE40_CONNECT_ROM_BUS := add -global_input rom_bus 33 * top %d; cd top; connect -port cabinet rom_bus rom_bus; cd

# ---- Commands for the flash image $(PARTIAL) ----

# Every bitstream ends with the wake-up command and a byte of padding.
require_ice40_ending = $(call require_ending,$1,01 06 00)

# Writes the warm-boot table and the bitstreams $1.
ice40_join_bitstreams = icemulti -p0 -o $(PARTIAL) $1 && $(call require_ice40_ending,$(PARTIAL))

# Adds the SPRAM contents of game $1.
ice40_add_spram_data = dd if=$(@D)/$1/spram.bin of=$(PARTIAL) bs=1024 seek=$(call ice40_data_kib,$1) conv=notrunc status=none

# ---- A board ----

define ice40_variables
$1_SUFFIX    := bin
$1_DIRECTORY := $(BOARD_BUILD)/$1
$1_rtl        = $$(call ice40_rtl,$1,$$1)
$1_design     = $$(call ice40_design,$1,$$1,$$2)
$1_includes   = -I$$($1_DIRECTORY)/$$1
$1_headers    = $$($1_DIRECTORY)/$$1/spram_plan.vh
ICE40_BOARD  := $1
endef

ice40_board = $(eval $(call ice40_variables,$1))$(eval include $(ICE40)/bitstream.mk $(ICE40)/arcade.mk)
