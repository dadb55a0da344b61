# Project-level targets: a new game, an export, an installation, the archives and the README's animation.

.PHONY: new export coe-roms install-games dist dist-source dist-bitstreams gif

# ---- A new game ----

# The name reaches the script as text, through the environment. WSL puts a NAME of its own there.
unexport NAME
new: export NEW_NAME := $(if $(filter command line,$(origin NAME)),$(value NAME))
new: ## start a game of your own, NAME=snake; see docs/tutorial.md
	@scripts/new-game "$$NEW_NAME"

# ---- One game for Vivado or Quartus ----

NEEDS_icarus := run:iverilog=iverilog
# In a directory of their own, because a ROM's rule writes the same header for every format.
COE_ROMS     := $(BUILD)/obj/coe/$(GAME)

ifeq ($(GAME) $(filter export,$(MAKECMDGOALS)),arcade export)
$(error the ROMs of all the arcade's games do not fit the block RAM of the EGO1, Basys 3 or DE10-Lite: \
        export one game at a time, as in `make export GAME=road`)
endif

export: $(BUILD)/export/$(GAME)/files.txt ## GAME as one directory for Vivado or Quartus, build/export/GAME
	@echo 'Wrote $(<D); its README.md says what to do next.'

coe-roms: $(call game_inputs,$(GAME))
	@$(MAKE) roms FORMAT=coe ROMS=$(COE_ROMS)

# Each file is recorded as an output: the next export removes it, and keeps the vendor tool's files.
EXPORT_STAGE := $(BUILD)/obj/export/$(GAME)
$(BUILD)/export/$(GAME)/files.txt: coe-roms | $(call need,icarus)
	@rm -rf $(EXPORT_STAGE)
	@scripts/export-game $(EXPORT_STAGE) $(ROMS) $(COE_ROMS) $(call game_includes,$(GAME)) \
	    $(addprefix -y,$(sort $(dir $(call game_rtl,$(GAME)))) boards/shared) \
	    -- $(patsubst $(ROMS)/%.hex,%,$(call game_roms,$(GAME)))
	@mkdir -p $(@D) && cp -R $(EXPORT_STAGE)/. $(@D)
	@find $(EXPORT_STAGE) -type f | sed 's,$(EXPORT_STAGE),$(@D),' >$(DEPFILE)

# ---- Installing ----

# A simulator finds its ROMs and its waveform build relative to itself, so the layout is $(BUILD)'s.
# WAVES=no omits the waveform builds, which only --wave needs.
INSTALLED_SIMS := $(GAMES:%=sim/%) $(if $(filter no,$(WAVES)),,$(GAMES:%=sim-wave/%))
INSTALLED_ROMS := $(patsubst $(BUILD)/%,%,$(sort $(foreach game,$(GAMES),$(call game_roms,$(game)))))
GAMES_DIRECTORY = $(INSTALL_ROOT)/lib/gatecade

install: install-games
install-games: $(addprefix $(BUILD)/,$(INSTALLED_SIMS) $(INSTALLED_ROMS))
	@printf 'Installing %s in %s\n' '$(GAMES)' $(GAMES_DIRECTORY)
	@rm -rf -- $(GAMES_DIRECTORY)/sim $(GAMES_DIRECTORY)/sim-wave $(GAMES_DIRECTORY)/roms
	@install -d -- $(INSTALL_ROOT)/bin \
	    $(foreach directory,$(sort $(dir $(INSTALLED_SIMS) $(INSTALLED_ROMS))),$(GAMES_DIRECTORY)/$(directory))
	@for file in $(INSTALLED_SIMS); do install -m 755 -- $(BUILD)/$$file $(GAMES_DIRECTORY)/$$file || exit; done
	@for file in $(INSTALLED_ROMS); do install -m 644 -- $(BUILD)/$$file $(GAMES_DIRECTORY)/$$file || exit; done
	@install -m 755 -- scripts/gatecade $(INSTALL_ROOT)/bin

# ---- The archives ----

DIST    := $(BUILD)/dist
RELEASE := gatecade-$(VERSION)
SOURCES := $(wildcard .ci .clang-format .clang-tidy .gitignore *.md LICENSE Makefile pyproject.toml \
               assets bench boards docs lib mk rtl scripts sim templates tests tools)
TAR     := tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX

dist: dist-source dist-bitstreams ## archives of the source and of ready bitstreams, in build/dist
	@cd $(DIST) && sha256sum $(RELEASE).tar.gz $(RELEASE)-bitstreams.tar.gz >SHA256SUMS

dist-source:
	@mkdir -p $(DIST)
	@$(TAR) --file $(DIST)/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,S' \
	    --exclude __pycache__ --exclude '*~' $(SOURCES)
	@echo 'Wrote $(DIST)/$(RELEASE).tar.gz'

PACKED       = $(DIST)/$(RELEASE)-bitstreams
PACKED_FILES := $(patsubst $(BUILD)/%,%,$(BITSTREAMS) $(CABINETS) $(CONTROLLER).bin)

# The command that writes the file $1 to the board $2, as `make flash` does.
flash_command = openFPGALoader $($2_FLASH) --verify \
                $(if $(filter $(BUILD)/$1,$(foreach game,$(GAMES),$(call $2_data,$(game)))),--offset $($2_DATA_AT)) $1

dist-bitstreams: bitstreams
	@rm -rf $(PACKED)
	@mkdir -p $(PACKED)
	@cd $(BUILD) && cp --parents $(PACKED_FILES) $(abspath $(PACKED))
	@cd $(PACKED) && sha256sum $(PACKED_FILES) >SHA256SUMS
	@cp LICENSE templates/dist/README.md $(PACKED)
	@$(foreach board,$(BOARDS),{ printf '\n## %s\n\n' $(board); printf '    %s\n' \
	    $(foreach file,$(PACKED_FILES),$(if $(filter %/$(board)/,/$(dir $(file))),\
	        '$(strip $(call flash_command,$(file),$(board)))')); } >>$(PACKED)/README.md;)
	@$(TAR) --file $(PACKED).tar.gz --directory $(DIST) $(notdir $(PACKED))
	@rm -rf $(PACKED)
	@echo 'Wrote $(PACKED).tar.gz'

# ---- The README's animation: the end of five demos, the first large and the rest in a square ----

NEEDS_gif := run:ffmpeg=ffmpeg run:gifsicle=gifsicle
GIF_GAMES := towers flappy road bricks jezzball
GIF_CLIPS := $(GIF_GAMES:%=$(BUILD)/gif/%.mkv)

$(GIF_CLIPS): $(BUILD)/gif/%.mkv: $(SIM)/% assets/%/demo.txt $$(call game_roms,$$*) scripts/record-demo-video \
              | $(call need,gif)
	@mkdir -p $(@D)
	@scripts/record-demo-video $(SIM)/$* assets/$*/demo.txt $@

# Art is shown at twice its size, so halving it loses little. One palette, undithered, serves all.
GIF_FILTER := $(foreach n,1 2 3 4,[$n]scale=320:240:flags=neighbor[small$n];) \
              [0][small1][small2][small3][small4] \
              xstack=5:layout=0_0|640_0|960_0|640_240|960_240,split[a][b]; \
              [a]palettegen[palette]; [b][palette]paletteuse=dither=none

gif: $(GIF_CLIPS) ## docs/games.gif, from the games' demos
	@ffmpeg -v error -y $(addprefix -i ,$^) -filter_complex '$(GIF_FILTER)' $(BUILD)/gif/plain.gif
	@gifsicle --optimize=3 $(BUILD)/gif/plain.gif --output $(BUILD)/gif/games.gif
	@test $$(wc -c <$(BUILD)/gif/games.gif) -lt 2000000 || \
	    { echo '$(BUILD)/gif/games.gif is over 2 MB: shorten the clips in scripts/record-demo-video' >&2; exit 1; }
	@cp $(BUILD)/gif/games.gif docs/games.gif
