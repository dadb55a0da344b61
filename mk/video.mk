# The ROMs of the text, sprites and tiles that a game's options.vh enables; see docs/video.md.

# A command that fails with the message $4 unless the constant $2 of the header $1 passes the test $3.
require_constant = awk '$$2 == "$2" { exit !($$4 + 0 $3) }' $1 || { echo '$(strip $4)' >&2; exit 1; }

require_asset = $(if $(wildcard $1),,$(error $1 is missing, and options.vh enables its layer; see docs/video.md))

# The rules below are for game $1, with its ROMs in $2; $3 is the value of the option.
# <game>_TEXT names a text.txt that the game makes by a rule of its own.
define text_rules
$1_ROMS    += text_codes text_rows text_inks text_font
$1_HEADERS += text
assets/$1/text.txt: ; $$(call require_asset,$$@)
$2/text.vh: $2/text_codes.hex ;
$2/text_codes.% $2/text_rows.% $2/text_inks.%: $(or $($1_TEXT),$(call find_assets,assets/$1/text.txt)) \
                                                rtl/games/$1/options.vh $(BUILD)/bin/textrom
	@mkdir -p $2
	@$(BUILD)/bin/textrom $$< --digits $3 -o $2/text_codes.$$* --header $2/text.vh \
	    $(addprefix --page-names ,$(wildcard rtl/games/$1/pages.txt)) \
	    --rows-out $2/text_rows.$$* --inks-out $2/text_inks.$$*
$2/text_font.%: $(or $(call find_optional_asset,assets/$1/font.png),assets/common/font.png) \
                assets/common/font_shades.png $(BUILD)/bin/img2rom
	@mkdir -p $2
	@$(BUILD)/bin/img2rom -q $$< --first-frame --size 128x32 --frames 8x8 --bpp 2 --palette $$(word 2,$$^) -o $$@
endef

# The ROM $3 from the image $4, sliced by the options $5, and an image of its palette.
define art_rules
$1_ROMS    += $3
$1_HEADERS += $3
assets/$1/$4: ; $$(call require_asset,$$@)
$2/$3.vh $2/$3_bank.png: $2/$3.hex ;
$2/$3.%: $(call find_assets,assets/$1/$4) $(call find_optional_asset,assets/$1/$3_colours.png) \
         rtl/games/$1/options.vh $(BUILD)/bin/img2rom
	@mkdir -p $2
	@$(BUILD)/bin/img2rom $$< --first-frame --bpp 4 --pack 4 --transparent 0 $5 \
	    $(if $(filter yes,$($1_KEEP_INDICES)),--keep-indices) \
	    $$(addprefix --palette ,$$(word 2,$$(filter assets/%,$$^))) \
	    -o $$@ --header $2/$3.vh --palette-out $2/$3_bank.png
endef

define sprite_rules
$(call art_rules,$1,$2,sprites,sprites.png,--frames 128x8)
	@$$(call require_constant,$2/sprites.vh,SPRITES_IMAGE_WIDTH,== 128,$$<: must be 128 pixels wide)
	@$$(call require_constant,$2/sprites.vh,SPRITES_IMAGE_HEIGHT,<= 1024,$$<: may be at most 1024 pixels high)
endef

tile_rules = $(call art_rules,$1,$2,tiles,tiles.png,--frames $3x$3)

define map_image_rules
$1_ROMS += map
$2/map.%: $2/tiles.% ;
$(call art_rules,$1,$2,tiles,map.png,--size $(call game_option,$1,MAP_SIZE) --tiles $3x$3 --map-out $2/map.$$*)
	@$$(call require_constant,$2/tiles.vh,TILES_MAP_WIDTH,<= $(call game_option,$1,MAP_BITS),\
	    $$<: has more distinct tiles than GAME_MAP_BITS can index)
endef

# $3 names the art that the game has, tiles first. With only one kind, banks 0 and 1 are equal.
define palette_rules
$1_ROMS += palette
$2/palette.%: $2/$(firstword $3)_bank.png $2/$(lastword $3)_bank.png \
              $(call find_optional_asset,assets/$1/banks.png) $(BUILD)/bin/img2rom
	@$(BUILD)/bin/img2rom $$(filter %_bank.png assets/%,$$+) --frames 16x1 --depth 256 -o $$@
endef

apply_rules = $(if $3,$(eval $(call $2,$1,$(ROMS)/$1,$(strip $3))))
define layer_roms
$(call apply_rules,$1,text_rules,$(call game_option,$1,TEXT_DIGITS))
$(call apply_rules,$1,$(if $(call game_option,$1,MAP_PICTURE),map_image,tile)_rules,$(call game_option,$1,TILES))
$(call apply_rules,$1,sprite_rules,$(call game_option,$1,SPRITES))
$(call apply_rules,$1,palette_rules,$(if $(call game_option,$1,TILES),tiles)$(if $(call game_option,$1,SPRITES), sprites))
endef
$(foreach game,$(GAMES),$(eval $(call layer_roms,$(game))))
