# The converters: one directory each under tools/ or, if only one game uses it, under that game's
# tools/. Its C files become $(BUILD)/bin/<name>, and $(BUILD)/checked/bin/<name> with ASan and UBSan.
# A converter has a main.c. tools/rom_mapper has none: boards/shared/roms/roms.mk builds it.
#
# Every tool links lib/*.c and tools/common/*.c. Its tool.mk, if it has one, may set
#   <name>_PARTS   directories under tools/common that it links too: image, csv
#   <name>_SHARED  C files of other tools that it links too
#   <name>_LIBS    linker flags for its own libraries
#   NEEDS_<name>   the packages that hold them
# A part's part.mk sets <part>_LIBS and NEEDS_<part> likewise.

TOOL_DIRECTORIES := $(patsubst %/main.c,%,$(call list_files,tools/*/main.c rtl/games/*/tools/*/main.c))
TOOLS            := $(sort $(notdir $(TOOL_DIRECTORIES)))
TOOL_SOURCES     := $(call list_files,$(TOOL_DIRECTORIES:=/*.c) tools/common/*.c tools/common/*/*.c) $(LIB_SOURCES)
include $(call list_files,$(TOOL_DIRECTORIES:=/tool.mk) tools/common/*/part.mk)

CFLAGS ?= -O2
# No fused multiply-add, so that every machine rounds alike.
TOOL_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -DVERSION='"$(VERSION)"' -ffp-contract=off \
              -Wall -Wextra -Itools $(LIB_FLAGS)
TOOL_SANITIZERS := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# For tool $1: its objects under directory $2, and its libraries.
tool_objects = $(patsubst %.c,$2/obj/%.o,$(LIB_SOURCES) \
                   $(call list_files,$(filter %/$1,$(TOOL_DIRECTORIES))/*.c tools/common/*.c $($1_SHARED) \
                       $($1_PARTS:%=tools/common/%/*.c)))
tool_libs    = $($1_LIBS) $(foreach part,$($1_PARTS),$($(part)_LIBS)) -lm

# What C file $1 needs installed: a compiler, and the packages of the directory that it is in.
get_source_needs = $(call need,cc $(notdir $(patsubst %/,%,$(dir $1))))

# The rules for all tools under directory $1, built with the flags in variable $2.
define tool_build
$(TOOL_SOURCES:%.c=$1/obj/%.o): $1/obj/%.o: %.c
	@mkdir -p $$(@D)
	@$$(CC) $$(TOOL_FLAGS) $$(CPPFLAGS) $$($2) $$(C_DEPFILE_FLAGS) -c -o $$(PARTIAL) $$<
$(TOOLS:%=$1/bin/%): $1/bin/%:
	@mkdir -p $$(@D)
	@echo 'Linking $$@'
	@$$(CC) $$($2) $$(LDFLAGS) -o $$(PARTIAL) $$^ $$(call tool_libs,$$*)
$(foreach tool,$(TOOLS),$(eval $1/bin/$(tool): $(call tool_objects,$(tool),$1)))
$(foreach file,$(TOOL_SOURCES),$(eval $1/obj/$(file:.c=.o): | $(call get_source_needs,$(file))))
endef
$(eval $(call tool_build,$(BUILD),CFLAGS))
$(eval $(call tool_build,$(BUILD)/checked,TOOL_SANITIZERS))

.PHONY: tools $(TOOLS) install install-tools
tools: $(TOOLS) ## the converters, in build/bin; `make img2rom` builds one
$(TOOLS): %: $(BUILD)/bin/%

# One shell word.
INSTALL_ROOT = $(call shell_quote,$(call get_path_variable,DESTDIR)$(call get_path_variable,PREFIX))

# Other parts add to this with `install: install-<part>`.
install: install-tools ## copy the programs to PREFIX=/usr/local, under DESTDIR= if given
install-tools: $(TOOLS)
	@printf 'Installing %s in %s\n' '$(TOOLS)' $(INSTALL_ROOT)/bin
	@install -d -- $(INSTALL_ROOT)/bin
	@install -m 755 -- $(TOOLS:%=$(BUILD)/bin/%) $(INSTALL_ROOT)/bin

$(call lint_c,tools,$(TOOL_SOURCES),$$(TOOL_FLAGS),cc image csv $(TOOLS))
