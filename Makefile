# gatecade. `make help` lists the targets; each part of the project has its own .mk file.

ifneq ($(words $(CURDIR)),1)
$(error make cannot build in a path with a space in it: move "$(CURDIR)" to one without)
endif

ifeq ($(filter extra-prereqs,$(.FEATURES)),)
$(error the build needs GNU make 4.3 or later, and this is $(MAKE_VERSION))
endif

GAME    ?= flappy
BUILD   ?= build
PREFIX  ?= /usr/local
VERSION := 0.2.0

OPTION_LETTERS := $(firstword -$(MAKEFLAGS))
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
.DELETE_ON_ERROR:
.DEFAULT_GOAL := help

include mk/functions.mk
include mk/setup.mk
include mk/runner.mk
include lib/lib.mk
include tools/tools.mk
include mk/games.mk
include sim/sim.mk
include boards/boards.mk
include mk/diagnostics.mk
include $(call list_files,tests/*/*.mk bench/*.mk)
include mk/checks.mk
include mk/project.mk

.PHONY: help
help: ## list these targets
	@echo 'make TARGET [GAME=$(subst $(space),|,$(GAMES))] [BOARD=$(subst $(space),|,$(BOARDS))]'
	@sed -n 's/^\([a-z0-9 ]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | sort | \
	    awk -F'\t' '{ printf "  %-12s %s\n", $$1, $$2 }'
