# The games' options, from one run of scripts/read-options.awk. mk/diagnostics.mk rejects invalid ones.

OPTION_READER := $(dir $(lastword $(MAKEFILE_LIST)))../scripts/read-options.awk

# The command that reads the options of the games $1, with awk's options $2.
read_options = LC_ALL=C awk $2 -f $(OPTION_READER) rtl/core/arcade/options.vh $(foreach game,$1,\
    'rtl/games/$(game)/options.vh' 'rtl/games/$(game)'/*.v \
    $(foreach variable,SAMPLE_HZ ICE40_WIDE HIGH_UNIT KEEP_INDICES HEADERS,\
        '$(game):$(variable)=$(subst ','\'',$(strip $($(game)_$(variable))))'))

OPTION_VALUES := $(shell $(call read_options,$(GAMES)))
ifneq ($(filter-out 0,$(.SHELLSTATUS)),)
$(error $(OPTION_READER) failed with exit status $(.SHELLSTATUS))
endif

get_option = $(patsubst $1:$2=%,%,$(filter $1:$2=%,$(OPTION_VALUES)))

# The value of GAME_$2 in game $1: its number, `yes` if it is a flag, nothing if it is not defined.
# MAP_SIZE gives the size of map.png as WxH.
game_option = $(call get_option,rtl/$(if $(filter $(MUXED_GAME),$1),core,games)/$1,$2)
