testcard_ROMS := picture

$(ROMS)/testcard/picture.%: $(call find_assets,assets/testcard/picture.png) $(BUILD)/bin/img2rom
	@mkdir -p $(@D)
	@$(BUILD)/bin/img2rom -q $< --color rgb332 -o $@

include mk/sound.mk
$(call sound_roms,testcard)
