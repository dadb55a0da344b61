# Towers' ROMs. towerrom writes the lookup tables and also the sprites, tiles and palette, because
# the tables refer to those by index. Its rule precedes those of mk/video.mk, so it overrides them.
towers_ROMS    := tables
towers_HEADERS := tables

$(addprefix $(ROMS)/towers/,tables.% sprites.% tiles.% palette.%): assets/towers $(BUILD)/bin/towerrom
	@mkdir -p $(@D)
	@$(BUILD)/bin/towerrom assets/towers $(@D) --format $*
	@$(call require_outputs,$(patsubst %,$(@D)/%.$*,tables sprites tiles palette))
$(ROMS)/towers/tables.vh: $(ROMS)/towers/tables.hex ;

include mk/sound.mk
$(call sound_roms,towers)
