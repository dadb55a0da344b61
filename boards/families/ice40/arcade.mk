# GAME=arcade: one flash image whose four warm-boot slots hold the menu and up to three games.
# ice40_board includes this file once for each board, after bitstream.mk.
#
# The menu's ROMs depend on the list of games, which differs from that of the other families. So a
# sub-make builds the slots in directories of its own; ICE40_SLOTS tells it the game in each slot.

ICE40_ARCADE := $(if $(filter file,$(origin ARCADE)),$(foreach game,flappy bricks road,$(filter $(game),$(GAMES))),$(ARCADE_GAMES))

.PHONY: $(ICE40_BOARD)-arcade-list
$(ICE40_BOARD)-arcade-list: %-arcade-list:
	$(if $(filter file,$(origin ARCADE)),,$(if $(ARCADE_ERROR),$(error $(ARCADE_ERROR))))
	$(if $(word 4,$(ICE40_ARCADE)),$(error the $($*_NAME) has room for the menu and three games, \
	    and ARCADE names $(words $(ICE40_ARCADE)); for example, ARCADE="$(wordlist 1,3,$(ICE40_ARCADE))"))
	$(foreach game,$(ICE40_ARCADE),$(if $(call has_panel,$(game)),$(error with ATTACH=cabinet \
	    $(game) has an LED panel where the menu needs a monitor; leave it out of ARCADE)))

# The tools are prerequisites because the sub-make shares them. The menu's report is
# arcade.report.json, and each game's arcade.<game>.report.json.
$(ICE40_BUILD)/arcade.bin: $(ICE40_BOARD)-arcade-list $(TOOLS:%=$(BUILD)/bin/%) $(ICE40_TOOLS) | $(call need,yosys ice40)
	@rm -f $(@D)/arcade.*report.json
	@$(MAKE) --silent ARCADE_MUX=no ARCADE='$(ICE40_ARCADE)' ICE40_SLOTS='arcade $(ICE40_ARCADE)' \
	    ROMS=$(@D)/arcade/roms $(ICE40_BOARD)_DIRECTORY=$(@D)/arcade/slots $(@D)/arcade/slots/flash.bin
	@cp $(@D)/arcade/slots/arcade.report.json $(@D)
	@$(foreach game,$(ICE40_ARCADE),cp $(@D)/arcade/slots/$(game).report.json $(@D)/arcade.$(game).report.json &&) \
	    cp $(@D)/arcade/slots/flash.bin $(PARTIAL)

$(ICE40_BUILD)/flash.bin: $(foreach game,$(ICE40_SLOTS),$(addprefix $(ICE40_BUILD)/$(game)/,640x480.bin spram.bin))
	@$(call ice40_join_bitstreams,$(filter %/640x480.bin,$^))
	@$(foreach game,$(ICE40_SLOTS),$(call ice40_add_spram_data,$(game)) &&) true

# In this family the console never contains game_mux: the design `arcade` is the menu alone.
$(ICE40_BUILD)/arcade/%: private MUXED_GAME :=
