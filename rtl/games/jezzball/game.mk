# The ROMs of the text, sprites and tiles follow from options.vh. These lines add the sound ROMs.
include mk/sound.mk
$(call sound_roms,jezzball)

# jezzball_sweep.v uses the first 13 tiles of map.png by index, and img2rom merges identical tiles.
jezzball_HEADERS += tiles_checked
$(ROMS)/jezzball/tiles_checked.vh: $(ROMS)/jezzball/tiles.hex
	@test $$(head -13 $(@D)/map.hex | sort -u | wc -l) -eq 13 || \
	    { echo 'assets/jezzball/map.png: the first 13 tiles of its top row must all differ' >&2; exit 1; }
	@touch $@
