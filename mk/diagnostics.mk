# Checks on a game's own files; see "What the build checks" in docs/games.md.

# ---- Options: every source and ROM of an invalid game depends on a target that fails ----

define reject_options
.PHONY: reject-options-$1
reject-options-$1:
	@$$(call read_options,$1,-v report='rtl/games/$1') >&2
$(filter rtl/games/$1/% $(ROMS)/$1/%,$(call single_game_rtl,$1) $(call single_game_headers,$1)) \
$(sort $(call single_game_roms,$1) $(call single_game_roms,$1,$(FORMAT))) \
$(if $(filter $1,$(ARCADE_GAMES)),$(arcade_TEXT)): | reject-options-$1
endef
$(foreach game,$(GAMES),$(if $(call get_option,rtl/games/$(game),INVALID),$(eval $(call reject_options,$(game)))))

# ---- The Verilog: checked while the simulator compiles, and reported by every `make play` ----

DIAGNOSTICS   := $(BUILD)/diagnostics
CHECK_SECONDS ?= 10

# The report $1, for the game directory $2, with the include options $3, the Verilog $4, the headers
# $5 and the ROMs $6. The ROMs must exist, because the game's own $readmemh may open one.
define design_report
$1: scripts/check-design scripts/report-design.awk $2 $4 $5 | $6 $(call need,verilator yosys)
	@DEFINE_ROM_DIRECTORY='$$(DEFINE_ROM_DIRECTORY)' CHECK_DESIGN='$$(CHECK_DESIGN)' CHECK_SECONDS='$$(CHECK_SECONDS)' \
	    ROMS='$(ROMS)' $$< $$@ $$(DEPFILE) '$2' $3 $4
endef

CHECKED_GAMES := $(if $(filter $(MUXED_GAME),$(GAME)),$(ARCADE_SLOTS),$(GAME))
REPORTS       := $(CHECKED_GAMES:%=$(DIAGNOSTICS)/%.txt)
$(foreach game,$(CHECKED_GAMES),$(eval $(call design_report,$(DIAGNOSTICS)/$(game).txt,rtl/games/$(game),\
    $(call single_game_includes,$(game)),$(call single_game_rtl,$(game)),$(call single_game_headers,$(game)),$(call single_game_roms,$(game)))))

# The arcade's games are checked one by one, then parsed together: their module names may collide.
ifneq ($(filter $(MUXED_GAME),$(GAME)),)
REPORTS += $(DIAGNOSTICS)/arcade/slots.txt
$(eval $(call design_report,$(lastword $(REPORTS)),,$(muxed_includes),$(muxed_rtl),$(muxed_headers)))
endif

# A report with an error is deleted, so that the next run checks again: Yosys has not listed its inputs.
print_reports = awk '!seen[$$0]++; /: error: / { failed = 1 } END { exit failed }' $(REPORTS) >&2 || \
                { grep -l ': error: ' $(REPORTS) | xargs rm -f; exit 1; }

.PHONY: check simulator-diagnostics
check: $(REPORTS) ## the game's warnings, and what synthesis would reject, without building it
	@$(print_reports)

# After the simulator, so that a compile error is not reported twice.
play sim: | simulator-diagnostics
simulator-diagnostics: $(REPORTS) $(SIM)/$(GAME)
	@$(print_reports)
