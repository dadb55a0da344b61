# The ROMs of Bricks, other than those for its sprites, text and sounds. README.md lists the assets.
bricks_ROMS    := levels garden garden_colours masonry panel panel_figures panel_colours
bricks_HEADERS := levels

bricks_ASSETS := assets/bricks
bricks_OUTPUT := $(ROMS)/bricks

# A directory of levels, or one level file.
bricks_LEVELS := $(bricks_ASSETS)/levels

$(bricks_OUTPUT)/levels.%: $(bricks_LEVELS) $(BUILD)/bin/levelrom
	@mkdir -p $(@D)
	@$(BUILD)/bin/levelrom -q $< -o $@ --header $(@D)/levels.vh
$(bricks_OUTPUT)/levels.vh: $(bricks_OUTPUT)/levels.hex ;

# Any level as a block for the SD card: `make build/levels/my/pond.bin` reads my/pond.txt.
define bricks_level_recipe
@mkdir -p "$$(dirname $(call shell_quote,$@))"
@$(BUILD)/bin/levelrom -q --depth 512 -o $(call shell_quote,$@) -- $(call shell_quote,$<)
endef
$(BUILD)/levels/%.bin: %.txt $(BUILD)/bin/levelrom ; $(bricks_level_recipe)
$(BUILD)/levels/%.bin: %.TXT $(BUILD)/bin/levelrom ; $(bricks_level_recipe)
$(BUILD)/levels/%.bin: %.Txt $(BUILD)/bin/levelrom ; $(bricks_level_recipe)

# $(call bricks_image_rule,ROM,IMAGE NAMES,IMG2ROM OPTIONS,PALETTE FILE) concatenates the images.
define bricks_image_rule
$(bricks_OUTPUT)/$1.%: $(call find_assets,$(2:%=$(bricks_ASSETS)/%.png)) $4 $(BUILD)/bin/img2rom
	@mkdir -p $$(@D)
	@$(BUILD)/bin/img2rom -q $$(wordlist 1,$(words $2),$$^) $3 $(4:%=--palette %) -o $$@
endef
bricks_GARDEN_PALETTE := $(call find_assets,$(bricks_ASSETS)/garden_colours.png)
$(eval $(call bricks_image_rule,garden,garden,--size 256x224 --bpp 4,$(bricks_GARDEN_PALETTE)))
$(eval $(call bricks_image_rule,garden_colours,garden_colours garden_light,--frames 16x1 --depth 128))
$(eval $(call bricks_image_rule,masonry,masonry,--size 64x96))
$(eval $(call bricks_image_rule,panel,panel_garden panel_parts panel_signs,--frames 64x16 --depth 11264))

$(bricks_OUTPUT)/panel_figures.% $(bricks_OUTPUT)/panel_colours.%: \
        $(call find_assets,$(bricks_ASSETS)/panel_figures.png) $(BUILD)/bin/img2rom
	@mkdir -p $(@D)
	@$(BUILD)/bin/img2rom -q $< --size 64x8 --frames 4x8 --bpp 4 --transparent 0 \
	    -o $(@D)/panel_figures.$* --palette-out $(@D)/panel_colours.$*

include mk/sound.mk
$(call sound_roms,bricks)
