# Road's ROMs and generated headers. README.md lists the module that reads each.
road_ROMS    := tracks ground camera sine sprites landscape texture colours
road_HEADERS := tracks camera

road_TRACKS := $(call find_assets,$(patsubst %,assets/road/track%.csv,1 2 3))

$(ROMS)/road/tracks.vh: $(ROMS)/road/tracks.hex ;
$(ROMS)/road/tracks.% $(ROMS)/road/ground.%: $(road_TRACKS) $(BUILD)/bin/roadrom
	@mkdir -p $(@D)
	@$(BUILD)/bin/roadrom -q $(road_TRACKS) -o $(@D)/tracks.$* --ground-out $(@D)/ground.$* \
	    --header $(@D)/tracks.vh

$(ROMS)/road/camera.vh: $(ROMS)/road/camera.hex ;
$(ROMS)/road/camera.%: $(call find_assets,assets/road/camera.csv) rtl/games/road/check_camera.awk \
                       $(BUILD)/bin/homography
	@mkdir -p $(@D)
	@$(BUILD)/bin/homography -q $< --scanlines 640x480,800x600 --cell 5 -o $@ --header $(@D)/camera.vh
	@awk -v source=$< -f rtl/games/road/check_camera.awk $(@D)/camera.vh

$(ROMS)/road/sine.%: $(BUILD)/bin/trigrom
	@mkdir -p $(@D)
	@$< -q sin --entries 256 --bits 16 -o $@

# $(call road_indexed_image,NAME,IMG2ROM OPTIONS): converts NAME.png to indices into NAME_colours.png.
# colours.png maps those indices to each track's colors.
define road_indexed_image
$(ROMS)/road/$1.%: $(call find_assets,assets/road/$1.png assets/road/$1_colours.png) $(BUILD)/bin/img2rom
	@mkdir -p $$(@D)
	@$(BUILD)/bin/img2rom -q $$< --palette $$(word 2,$$^) $2 -o $$@
endef
$(eval $(call road_indexed_image,sprites,--size 704x64 --frames 64x64 --bpp 4 --transparent 0))
$(eval $(call road_indexed_image,landscape,--size 512x64 --bpp 4 --transparent 0))
$(eval $(call road_indexed_image,texture,--size 32x32 --bpp 2))

$(ROMS)/road/colours.%: $(call find_assets,assets/road/colours.png) $(BUILD)/bin/img2rom
	@mkdir -p $(@D)
	@$(BUILD)/bin/img2rom -q $< --size 32x24 -o $@

include mk/sound.mk
$(call sound_roms,road)

# For the arcade's menu: `high` is a time, in tenths of a second.
road_HIGH_UNIT := tenths
