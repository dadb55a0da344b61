# Flappy's ROMs. Each layer has a palette bank, in the order of BANK_* in flappy_renderer.v.
flappy_LAYERS := sky clouds mountains trees tube ground logo bird
flappy_ROMS   := $(flappy_LAYERS) colours masks

# The img2rom arguments of each layer.
flappy_sky       := assets/flappy/sky.png       --size 2x256  --bpp 4
flappy_clouds    := assets/flappy/clouds.png    --size 128x32 --bpp 2 --transparent 0
flappy_mountains := assets/flappy/mountains.png --size 128x64 --bpp 2 --transparent 0
flappy_trees     := assets/flappy/trees.png     --size 128x32 --bpp 2 --transparent 0
flappy_tube      := assets/flappy/tube_body.png assets/flappy/tube_head.png \
                                                --size 32x16  --bpp 4 --transparent 0
flappy_ground    := assets/flappy/ground.png    --size 32x32  --bpp 4 --transparent 0
flappy_logo      := assets/flappy/logo.png      --size 128x48 --bpp 4 --transparent 0
flappy_bird      := assets/flappy/bird.png      --size 48x64  --bpp 4 --transparent 0 --frames 16x16

flappy_PALETTES := $(flappy_LAYERS:%=$(ROMS)/flappy/swatches/%.png)

# The rules for layer $1: its ROM of color indices, and its palette as a PNG.
define flappy_layer_rules
$(ROMS)/flappy/$1.%: $(call find_assets,$(filter %.png,$(flappy_$1))) $(BUILD)/bin/img2rom
	@mkdir -p $$(@D)/swatches
	@$(BUILD)/bin/img2rom -q $$(filter assets/%,$$^) $(filter-out %.png,$(flappy_$1)) \
	    -o $$@ --palette-out $$(@D)/swatches/$1.png
$(ROMS)/flappy/swatches/$1.png: $(ROMS)/flappy/$1.hex ;
endef
$(foreach layer,$(flappy_LAYERS),$(eval $(call flappy_layer_rules,$(layer))))

# The palette ROM: one bank of 16 colors per layer.
$(ROMS)/flappy/colours.%: $(flappy_PALETTES) $(flappy_LAYERS:%=$(ROMS)/flappy/%.hex)
	@$(BUILD)/bin/img2rom -q $(flappy_PALETTES) --bank 16 -o $@

# The collision masks; flappy_collision.v describes the layout.
$(ROMS)/flappy/masks.%: $(call find_assets,$(filter %.png,$(flappy_tube) $(flappy_bird))) $(BUILD)/bin/img2rom
	@mkdir -p $(@D)
	@$(BUILD)/bin/img2rom -q $(filter assets/%,$^) --mask --frames 16x16 -o $@

include mk/sound.mk
$(call sound_roms,flappy)
