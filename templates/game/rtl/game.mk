# The ROMs of the text, sprites and tiles follow from options.vh. These lines add the sound ROMs.
include mk/sound.mk
$(call sound_roms,starter)
