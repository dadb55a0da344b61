# A game's sound ROMs, from assets/<game>/sounds.txt and any WAV files beside it. In its game.mk,
# after <game>_ROMS and <game>_HEADERS are set:
#
#     include mk/sound.mk
#     $(call sound_roms,<game>)
#
# <game>_SAMPLE_HZ is the rate at which the WAV files are stored.

sound_roms = $(eval $(call sound_rules,$1,$(ROMS)/$1,$(if $(wildcard assets/$1/*.[wW][aA][vV]),yes),$(call \
                 find_assets,assets/$1/sounds.txt)))

# For game $1, with its ROMs in $2 and its score in $4. $3 is not empty if it has WAV files, which
# wav2rom lists itself.
define sound_rules
$1_ROMS    += sound_tunes sound_waves $(if $3,sound_samples)
$1_HEADERS += sounds
$1_TUNEROM := $(BUILD)/bin/tunerom -q $4 $(if $3,--samples $2/sound_samples.vh)
$1_SCORE   := $(BUILD)/bin/tunerom $4 $(if $3,$2/sound_samples.hex)

$2/sound_tunes.%: $$($1_SCORE)
	@mkdir -p $$(@D)
	@$$($1_TUNEROM) -o $$@ --header $2/sounds.vh
$2/sounds.vh: $2/sound_tunes.hex ;

$2/sound_waves.%: $$($1_SCORE)
	@mkdir -p $$(@D)
	@$$($1_TUNEROM) --waves -o $$@

$2/sound_samples.%: $(BUILD)/bin/wav2rom assets/$1
	@mkdir -p $$(@D)
	@$$< -q assets/$1 --rate $$(or $$($1_SAMPLE_HZ),8000) --bits 8 -o $$@ --header $2/sound_samples.vh
$(if $3,.PRECIOUS: $2/sound_samples.%)
endef
