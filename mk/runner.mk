# Rebuilds by content, not by timestamp; see docs/build.md. Make passes every recipe, whole and
# expanded, to mk/runner as its SHELL, which skips those whose record still holds.

RUNNER         := $(BUILD)/runner
RUNNER_SOURCES := $(call list_files,mk/runner/*.c)
RUNNER_FLAGS   := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -Wall -Wextra

BUILD_DIRECTORIES = $(sort $(patsubst ./%,%,$(BUILD) $(ROMS) $(BOARD_BUILD)))

# The runner cannot have a record of its own, so it prints the checksum of its source. Make compares
# that as it starts: a runner that is absent, outdated or truncated is compiled again.
define update_runner
checksum=$$(cat mk/runner/*.[ch] | cksum); \
test "$$($(RUNNER) 2>/dev/null)" = "$$checksum" || { \
    scripts/need $(NEEDS_cc) header:xxhash.h=libxxhash-dev && mkdir -p $(BUILD) && \
    temporary=$$(mktemp -u $(RUNNER).XXXXXX) && \
    $(CC) $(RUNNER_FLAGS) -DSOURCE_CHECKSUM="\"$$checksum\"" $(CPPFLAGS) $(LDFLAGS) $(RUNNER_SOURCES) \
        -lxxhash -o $$temporary && mv $$temporary $(RUNNER); } >&2
endef

# Goals that build nothing, and so need no compiler.
BUILD_GOALS := $(filter-out help clean new dist-source,$(MAKECMDGOALS))

ifneq ($(BUILD_GOALS),)
ifneq ($(strip $(foreach letter,n q t,$(findstring $(letter),$(OPTION_LETTERS)))),)
# A dry run would still execute the whole of a recipe that mentions $(MAKE).
%: SHELL := true
else
$(if $(filter clean,$(MAKECMDGOALS)),$(shell rm -rf $(BUILD)))
$(shell $(update_runner))
$(if $(filter 0,$(.SHELLSTATUS)),,$(error cannot compile $(RUNNER)))
%: SHELL := $(RUNNER)
IS_BUILDING := yes
endif

.ONESHELL:
.SILENT:
MAKEFLAGS += --always-make

%: export RECIPE_TARGET = $@
%: export RECIPE_PREREQUISITES = $^
%: export RECIPE_ORDER_ONLY_PREREQUISITES = $|
%: export RECIPE_PROGRAMS = $(call list_needed_programs,$|)
%: export RECIPE_BUILD_DIRECTORIES = $(BUILD_DIRECTORIES)
%: export RECIPE_RECORD_DIRECTORY := $(BUILD)/records
%: export RECIPE_FORCE := $(if $(filter 0,$(MAKELEVEL)),$(findstring B,$(OPTION_LETTERS)))
%: export RECIPE_VERBOSE := $(filter 1,$(V))

# A recipe that fails with the message $1 unless the target exists. $(wildcard) saves a process, but
# cannot find a name with a space.
require_target = $(if $(wildcard $@),,test -e $(call shell_quote,$@) || \
                     { printf '%s\n' $(call shell_quote,$1) >&2; exit 1; })

# A pattern rule does not apply once one of its inputs is deleted, and make would then take the old
# product for a source file.
.DEFAULT:
	$(if $(filter $(BUILD_DIRECTORIES:=/%),$@),$(error no rule makes $@: an input of it may be missing))
	$(call require_target,there is no file or target "$@"; `make help` lists the targets)

assets/%:
	$(call require_target,$@ is missing)
endif

.PHONY: clean
clean: ## remove all that was built
	$(if $(BUILD_GOALS),,rm -rf $(BUILD))

$(call lint_c,runner,$(RUNNER_SOURCES),$$(RUNNER_FLAGS) -DSOURCE_CHECKSUM='""',cc)
