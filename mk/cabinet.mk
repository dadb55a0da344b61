# The cabinet's build products other than a game's own ROMs; see docs/cabinet.md.

# The arctangent table of rtl/input/tilt_wheel.v.
CABINET_ROMS := $(ROMS)/common/atan.hex
$(CABINET_ROMS): $(BUILD)/bin/trigrom
	@mkdir -p $(@D)
	@$< -q atan --entries 64 --bits 7 --scale 64 -o $@

# ---- The SD card: levels and images from the directory CARD, in the order of their names ----

CARD_GAMES := $(foreach game,$(GAMES),$(if $(call game_option,$(game),CARD),$(game)))
CARD_GAME  := $(or $(filter $(GAME),$(CARD_GAMES)),$(firstword $(CARD_GAMES)))
CARD_DIRECTORY = $(or $(call get_path_variable,CARD),assets/$(CARD_GAME)/card)

.PHONY: card
card: $(BUILD)/bin/cardimage ## build/card.img, for the SD card; CARD=directory of levels and images, HIGH=score
	@$< --game $(CARD_GAME) $(if $(value HIGH),--high $(call shell_quote,$(value HIGH))) \
	    --directory $(call shell_quote,$(CARD_DIRECTORY)) -o $(BUILD)/card.img
