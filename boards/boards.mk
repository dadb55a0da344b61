# A board is a directory whose board.mk has a rule for $(BUILD)/<board>/<game>.<suffix> and sets
#   <board>_SUFFIX         the bitstream's file extension
#   <board>_LOAD, _FLASH   openFPGALoader's options; no _LOAD if the configuration RAM cannot be written
#   <board>_USB            the USB ID of its programmer
#   <board>_PORT_NAMES     for `make pad`: a pattern for its port's name in /dev/serial/by-id, then
#                          generic patterns, which are used only if no board's first pattern matches
#   <board>_SETS           its peripheral sets: the values of ATTACH
#   <board>_GAMES          the games that `make bitstreams` builds, if not all
#   <board>_ARCADE         yes, if it can switch between games
# and these functions of a game ($1) and, where it applies, a video mode ($2):
#   <board>_default_set    the peripheral set unless ATTACH is given
#   <board>_rtl            all Verilog sources; _includes and _headers, if the board adds any
#   <board>_design         Yosys commands that read, flatten and check the design
#   <board>_parameters     NAME=NUMBER for each parameter of the top module
#   <board>_data           an optional second file for the flash, written at <board>_DATA_AT
#
# An FPGA family is a directory boards/families/<family>. Its family.mk defines <family>_board, which
# creates a board's rules and many of these variables; see boards/families/README.md.

BOARDS := $(patsubst boards/%/board.mk,%,$(call list_files,boards/*/board.mk))
SEED   ?= 1
BOARD_BUILD ?= $(BUILD)

include mk/cabinet.mk

NEEDS_yosys   := run:yosys=yosys
NEEDS_program := run:openFPGALoader=openfpgaloader

# A shell command that names nextpnr's log file $1, and fails.
fail_with_log = { echo 'Place and route failed; see the log file $1' >&2; exit 1; }

# For game $2 on board $1: the selected peripheral set, the Verilog sources, and the files to program.
attachments    = $(if $(ATTACH),$(call choice,ATTACH,$($1_SETS)),$(call $1_default_set,$2))
board_rtl      = $(call list_files,boards/$1/*.v boards/shared/*.v) $(call game_rtl,$2)
list_bitstream = $(BOARD_BUILD)/$1/$2.$($1_SUFFIX) $(call $1_data,$2)

# The generated files that synthesis of game $1 may read.
game_inputs = $(call game_headers,$1) $(call game_roms,$1) $(if $(call game_option,$1,ANALOG),$(CABINET_ROMS))

# For game $1: `yes` if it drives an LED panel, and the top module's parameters for that.
BRIGHTNESS ?= 25
has_panel        = $(if $(filter cabinet,$(ATTACH)),$(call game_option,$1,PANEL))
panel_parameters = $(if $(call has_panel,$1),PANEL=1 BRIGHTNESS=$(call choice,BRIGHTNESS,20 25 35 50 75 100))

# -E lists every file that Yosys reads, hex files included.
YOSYS = yosys -q -E $(DEPFILE)

# Fragments of Yosys scripts. read_design takes a board, a game and a video mode.
DEFINE_ROM_DIRECTORY := verilog_defines -DROM_FOLDER="$(ROMS)/"
read_design = $(DEFINE_ROM_DIRECTORY); read_verilog -defer $(call game_includes,$2) $(call $1_includes,$2) \
              $(call $1_rtl,$2); \
              chparam $(foreach pair,$(call $1_parameters,$2,$3),-set $(subst =, ,$(pair))) $$abstract\top
ELABORATE := hierarchy -check -top top; rename -top top; proc
# Newer versions of Yosys emit $scopeinfo cells, which older versions of nextpnr reject.
CHECK_DESIGN := select -assert-none t:$$*latch*; delete t:$$scopeinfo; opt_clean; check -assert

.SECONDEXPANSION:
include boards/shared/roms/roms.mk
include $(call list_files,boards/families/*/family.mk)
include $(BOARDS:%=boards/%/board.mk)

# For board $1: the games that it supports, and those of them that `make bitstreams` builds.
list_supported_games = $(filter-out $(if $(filter yes,$($1_ARCADE)),,arcade),$(GAMES))
list_release_games   = $(filter $(or $($1_GAMES),$(GAMES)),$(call list_supported_games,$1))

ifneq ($(filter bitstream load flash,$(MAKECMDGOALS)),)
BITSTREAM  := $(call list_bitstream,$(call choice,BOARD,$(BOARDS)),$(GAME))
FLASH_DATA := $(word 2,$(BITSTREAM))
ifeq ($(filter $(GAME),$(call list_supported_games,$(BOARD))),)
$(error the $(BOARD) has no arcade: build one game at a time, or see "The arcade" in docs/porting.md)
endif
endif

.PHONY: bitstream bitstreams load flash
bitstream: $(BITSTREAM) ## build GAME for BOARD; its README has the options
	@echo 'The bitstream is $<$(if $(FLASH_DATA),$(comma) and its ROMs are $(FLASH_DATA))'

BITSTREAMS := $(foreach board,$(BOARDS),$(foreach game,$(call list_release_games,$(board)),\
                  $(call list_bitstream,$(board),$(game))))
bitstreams: $(BITSTREAMS) ## every game for every board, the cabinets and the controller

# The LED-panel builds go into $(BUILD)/cabinet/<board>, so as not to replace those for a monitor.
# Each family adds its tools to the prerequisites, since the sub-make shares them.
PANEL_GAMES    := $(foreach game,$(GAMES),$(if $(call game_option,$(game),PANEL),$(game)))
CABINET_BOARDS := $(foreach board,$(BOARDS),$(if $(filter cabinet,$($(board)_SETS)),$(board)))
CABINETS       := $(foreach board,$(CABINET_BOARDS),$(PANEL_GAMES:%=$(BUILD)/cabinet/$(board)/%.$($(board)_SUFFIX)))
.PHONY: cabinet-bitstreams
bitstreams: cabinet-bitstreams
cabinet-bitstreams: $(foreach game,$(PANEL_GAMES),$(call game_inputs,$(game))) | $(call need,yosys)
	@$(MAKE) ATTACH=cabinet BOARD_BUILD=$(BUILD)/cabinet $(CABINETS)

LOAD_ERROR := $(if $($(BOARD)_LOAD),$(if $(FLASH_DATA),the $(GAME) reads its ROMs from the flash),the $(BOARD) starts only from its flash)
load: $(if $(LOAD_ERROR),,$(BITSTREAM) | $(call need,program)) ## run GAME on BOARD until it is switched off
	$(if $(LOAD_ERROR),$(error $(LOAD_ERROR): use `make flash GAME=$(GAME) BOARD=$(BOARD)`))
	@boards/program $(BOARD) $($(BOARD)_USB) $($(BOARD)_LOAD) $<

# The bitstream is written first: after each write openFPGALoader configures the FPGA, and fails if it cannot.
flash: $(BITSTREAM) | $(call need,program) ## write GAME to BOARD's flash, to stay
	@boards/program $(BOARD) $($(BOARD)_USB) $($(BOARD)_FLASH) $<
	@$(if $(FLASH_DATA),boards/program $(BOARD) $($(BOARD)_USB) $($(BOARD)_FLASH) --offset $($(BOARD)_DATA_AT) $(FLASH_DATA))
