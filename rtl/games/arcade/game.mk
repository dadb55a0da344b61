# The menu's ROMs. Its covers and its captions follow from the list of games, ARCADE_GAMES.
arcade_LAYERS  := backdrop logo frame cursor
arcade_ROMS    := $(arcade_LAYERS) colours covers cover_colours
arcade_HEADERS := game_count

arcade_OUT  := $(ROMS)/arcade
arcade_TEXT := $(arcade_OUT)/text.txt

# The img2rom arguments of each layer. arcade_LAYERS is in the order of BANK_* in arcade_renderer.v.
arcade_backdrop := --size 64x64
arcade_logo     := --size 256x32 --transparent 0
arcade_frame    := --size 64x16  --transparent 0 --frames 16x16
arcade_cursor   := --size 16x16  --transparent 0

arcade_PALETTES := $(arcade_LAYERS:%=$(arcade_OUT)/swatches/%.png)

# The rules for layer $1: its ROM of color indices, and its palette as a PNG.
define arcade_layer_rules
$(arcade_OUT)/$1.%: $(call find_assets,assets/arcade/$1.png) $(BUILD)/bin/img2rom
	@mkdir -p $$(@D)/swatches
	@$(BUILD)/bin/img2rom -q $$< $(arcade_$1) --bpp 4 -o $$@ --palette-out $$(@D)/swatches/$1.png
$(arcade_OUT)/swatches/$1.png: $(arcade_OUT)/$1.hex ;
endef
$(foreach layer,$(arcade_LAYERS),$(eval $(call arcade_layer_rules,$(layer))))

# Padded to a size that the boards keep in block RAM, where new colors need no new place and route.
$(arcade_OUT)/colours.%: $(arcade_PALETTES) $(arcade_LAYERS:%=$(arcade_OUT)/%.hex)
	@$(BUILD)/bin/img2rom -q $(arcade_PALETTES) --bank 16 --depth 128 -o $@

# The cover image of game $1.
arcade_find_cover = $(firstword $(call find_optional_asset,assets/$1/cover.png) \
                                $(call find_optional_asset,rtl/games/$1/screenshot.png) \
                                assets/arcade/no_cover.png)
arcade_COVERS := $(foreach game,$(ARCADE_GAMES),$(call arcade_find_cover,$(game)))

$(arcade_OUT)/covers.% $(arcade_OUT)/cover_colours.%: $(arcade_COVERS) $(arcade_OUT)/list.txt $(BUILD)/bin/img2rom
	@$(BUILD)/bin/img2rom -q $(arcade_COVERS) --first-frame --resize 96x54 --bpp 8 --transparent 0 \
	    -o $(@D)/covers.$* --palette-out $(@D)/cover_colours.$*

$(arcade_OUT)/game_count.vh: $(arcade_OUT)/list.txt
	@echo 'localparam GAME_COUNT = $(words $(ARCADE_GAMES));' >$(PARTIAL)

# A game whose `high` counts tenths of a second says `<game>_HIGH_UNIT := tenths` in its game.mk.
$(arcade_TEXT): $(call find_assets,assets/arcade/text.txt) rtl/games/arcade/captions.awk $(arcade_OUT)/list.txt
	@{ cat $< && echo && printf '%s %s\n' $(foreach game,$(ARCADE_GAMES),$(game) '$($(game)_HIGH_UNIT)') | \
	    awk -f rtl/games/arcade/captions.awk; } >$(PARTIAL)

include mk/sound.mk
$(call sound_roms,arcade)
