# The games: one directory each under rtl/games, whose game.mk lists its ROMs and how to make them.
#
# A game.mk sets <game>_ROMS to files under $(ROMS)/<game>/, named without their extension, and
# gives each a rule for any extension (`%`), from which the tools take the format.

GAMES  := $(patsubst rtl/games/%/game.mk,%,$(call list_files,rtl/games/*/game.mk))
ROMS   := $(BUILD)/roms
FORMAT ?= hex

ifneq ($(GAMES),)
ifeq ($(filter $(GAME),$(GAMES)),)
$(error there is no game "$(GAME)"; choose from: $(GAMES))
endif
endif

# The games in the arcade, in the order of its menu: every game but the menu's and the demos'.
# An invalid list is an error only when the arcade is built.
ARCADE_CANDIDATES := $(filter-out arcade swarm testcard,$(sort $(GAMES)))
ARCADE            ?= $(wordlist 1,12,$(ARCADE_CANDIDATES))
ARCADE_REQUESTED  := $(subst $(comma),$(space),$(ARCADE))
ARCADE_CHOICES    := $(filter-out arcade,$(GAMES))
ARCADE_ERROR      := $(strip $(or \
    $(foreach game,$(firstword $(filter-out $(ARCADE_CHOICES),$(ARCADE_REQUESTED))),\
        ARCADE: there is no game "$(game)"; choose from: $(ARCADE_CHOICES)),\
    $(if $(filter-out $(words $(ARCADE_REQUESTED)),$(words $(sort $(ARCADE_REQUESTED)))),ARCADE names a game twice),\
    $(if $(if $(firstword $(ARCADE_REQUESTED)),$(word 13,$(ARCADE_REQUESTED)),none),\
        the arcade holds 1 to 12 games: choose them with ARCADE="flappy road")))
ARCADE_GAMES      := $(if $(ARCADE_ERROR),$(firstword $(ARCADE_CHOICES)),$(strip $(ARCADE_REQUESTED)))

# A game's Verilog and color banks may depend on img2rom's numbering by order of appearance, so that
# is the default in its rules, and in those of their prerequisites. --keep-indices overrides it.
$(BUILD)/% $(ROMS)/%: export IMG2ROM_RENUMBER := 1

include $(call list_files,rtl/games/*/game.mk)
include mk/options.mk
include mk/video.mk

# Every directory of rtl/ holds shared modules, except those of the games.
SHARED_RTL         := $(filter-out rtl/games/%,$(call list_files,rtl/*.v rtl/*/*.v))
SHARED_DIRECTORIES := $(sort rtl $(patsubst %/,%,$(dir $(SHARED_RTL))))
SHARED_HEADERS     := $(call list_files,rtl/*.vh rtl/*/*.vh)

# For game $1: its Verilog, the headers that this includes, where those are, and its ROMs.
# <game>_HEADERS are headers that its ROM tools write.
single_game_rtl      = $(SHARED_RTL) $(call list_files,rtl/games/$1/*.v)
single_game_headers  = $(SHARED_HEADERS) $(call list_files,rtl/games/$1/*.vh) $($1_HEADERS:%=$(ROMS)/$1/%.vh)
single_game_includes = -Irtl -Irtl/games/$1 -I$(ROMS)/$1
single_game_roms     = $($1_ROMS:%=$(ROMS)/$1/%.$(or $2,hex))

include mk/arcade.mk

# The same for everything that is built as game $1: the arcade includes the games of its slots.
source_set    = $(if $(filter $(MUXED_GAME),$1),muxed,single_game)
game_rtl      = $($(source_set)_rtl)
game_headers  = $($(source_set)_headers)
game_includes = $($(source_set)_includes)
game_roms     = $(call $(source_set)_roms,$1,$2)

# The Verilog must not find a ROM or header that a clean build would not make. When one leaves a
# game's lists, that game's are removed, before any rule runs.
LISTED_ROMS   := $(strip $(foreach game,$(GAMES),$(addprefix $(game)/,$($(game)_ROMS:=.hex) $($(game)_HEADERS:=.vh))))
PREVIOUS_ROMS := $(file <$(ROMS)/.listed)
ifneq ($(if $(IS_BUILDING),$(PREVIOUS_ROMS),$(LISTED_ROMS)),$(LISTED_ROMS))
$(shell mkdir -p $(ROMS) && cd $(ROMS) && \
    rm -f $(foreach game,$(sort $(dir $(filter-out $(LISTED_ROMS),$(PREVIOUS_ROMS)))),./$(game)*.hex ./$(game)*.vh) && \
    temporary=$$(mktemp -u .listed.XXXXXX) && echo '$(LISTED_ROMS)' >$$temporary && mv $$temporary .listed)
endif

.PHONY: roms
roms: $(call game_roms,$(GAME),$(FORMAT)) ## the game's ROMs, in build/roms; FORMAT=hex|memb|coe|mif|mi|ihex|bin
