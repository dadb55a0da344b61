# GAME=arcade: the menu, rtl/games/arcade, and the games of the list ARCADE, behind the console's game_mux.
# ARCADE_MUX=no builds the menu alone, for a board that switches games by other means. See docs/arcade.md.

ARCADE_SLOTS := arcade $(ARCADE_GAMES)
ARCADE_LIST  := $(ROMS)/arcade/list.txt

# The game that is built with game_mux, if any.
MUXED_GAME := $(if $(filter no,$(ARCADE_MUX)),,arcade)

# Compiled into the simulator, for the header of a recording.
arcade_SLOT_LIST := $(subst $(space),$(comma),$(ARCADE_GAMES))

$(ARCADE_LIST):
	$(if $(ARCADE_ERROR),$(error $(ARCADE_ERROR)))
	$(if $(and $(filter file,$(origin ARCADE)),$(word 13,$(ARCADE_CANDIDATES))),\
	    $(warning the arcade holds 12 games and leaves out $(filter-out $(ARCADE),$(ARCADE_CANDIDATES)); choose with ARCADE=))
	@mkdir -p $(@D)
	@printf '%s\n' $(ARCADE_GAMES) >$(PARTIAL)

# ---- The Verilog: each game preprocessed with its own adapter, and the list of their instances ----

ARCADE_VERILOG   := $(ROMS)/arcade/verilog
ARCADE_INSTANCES := $(ARCADE_VERILOG)/arcade_instances.vh

define preprocessed_game
$(ARCADE_VERILOG)/$1.v: $(call list_files,rtl/games/$1/*.v) rtl/core/game_adapter.v $(call single_game_headers,$1) \
                        scripts/preprocess-game scripts/convert-yosys-dump.awk | $(call need,yosys)
	@mkdir -p $$(@D)
	@scripts/preprocess-game $1 $$(DEPFILE) $(call single_game_includes,$1) $$(filter %.v,$$^) >$$(PARTIAL)
endef
$(foreach game,$(ARCADE_SLOTS),$(eval $(call preprocessed_game,$(game))))

$(ARCADE_INSTANCES): $(ARCADE_LIST)
	@mkdir -p $(@D)
	@printf '%s\n' $(ARCADE_SLOTS) | awk ' \
	    { list = list " \\\n    `ARCADE_INSTANCE(" NR - 1 ", " $$1 "_slot, game_adapter_" $$1 ")" } \
	    END { print "`define ARCADE_SLOT_COUNT " NR "\n`define ARCADE_INSTANCES" list }' >$(PARTIAL)

# ---- The ROMs of the shared engines, with a page for each slot ----

ARCADE_PAGE_SIZES := $(subst $(space)=$(space),=,$(file <rtl/core/arcade/page_sizes.vh))
get_page_size      = $(patsubst $1=%;,%,$(filter $1=%,$(ARCADE_PAGE_SIZES)))

# The ROM $1 of each slot whose game has one of the headers $2, and /dev/null for the other slots.
list_pages = $(foreach game,$(ARCADE_SLOTS),\
                 $(if $(and $(filter $2,$($(game)_HEADERS)),$(filter $1,$($(game)_ROMS))),$(ROMS)/$(game)/$1.hex,/dev/null))

# $(call paged_rom,ROM,HEADERS,PAGE WORDS,HEX DIGITS,WORDS THAT ARE READ EVEN IF THE GAME HAS FEWER)
define paged_rom
ARCADE_PAGED_ROMS += $(ROMS)/arcade/shelf/$1.hex
$(ROMS)/arcade/shelf/$1.hex: $(filter-out /dev/null,$(call list_pages,$1,$2)) $(ARCADE_LIST) scripts/concatenate-roms
	@mkdir -p $$(@D)
	@scripts/concatenate-roms $$(@:.hex=.depths) $3 $4 $(or $5,0) $(call list_pages,$1,$2) >$$(PARTIAL)
endef
$(eval $(call paged_rom,sprites,sprites,$(call get_page_size,SPRITES_DEPTH),4))
$(eval $(call paged_rom,palette,sprites tiles,256,3))
$(eval $(call paged_rom,text_rows,text,512,3,512))
$(eval $(call paged_rom,text_codes,text,$(call get_page_size,TEXT_DEPTH),2))
$(eval $(call paged_rom,text_font,text,4096,1))
$(eval $(call paged_rom,text_inks,text,32,3))
$(eval $(call paged_rom,sound_tunes,sounds,$(call get_page_size,SOUNDS_DEPTH),4))
$(eval $(call paged_rom,sound_waves,sounds,$(call get_page_size,SOUNDS_WAVE_DEPTH),2))
$(eval $(call paged_rom,sound_samples,sounds,$(call get_page_size,SOUNDS_SAMPLE_DEPTH),2))

# ---- What the game_* functions of mk/games.mk give for MUXED_GAME ----

muxed_rtl      = $(filter-out rtl/core/game_adapter.v,$(SHARED_RTL)) rtl/core/arcade/game_mux.v \
                 $(ARCADE_SLOTS:%=$(ARCADE_VERILOG)/%.v)
muxed_headers  = $(SHARED_HEADERS) $(call list_files,rtl/core/arcade/*.vh) $(ARCADE_INSTANCES) \
                 $(ARCADE_SLOTS:%=$(ARCADE_VERILOG)/%.v)
muxed_includes = -Irtl -Irtl/core/arcade -I$(ARCADE_VERILOG)
muxed_roms     = $(foreach game,$(ARCADE_SLOTS),$(call single_game_roms,$(game),$2)) $(ARCADE_PAGED_ROMS)
