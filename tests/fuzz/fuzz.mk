# A libFuzzer program for each parser that we wrote: <name>.c, with driver.c and the parser itself.
# Only `make soak` needs them, and so Clang.
FUZZ    := $(BUILD)/tests/fuzz
FUZZERS := $(filter-out driver,$(basename $(notdir $(call list_files,tests/fuzz/*.c))))

# The tool that holds each parser, except for the simulator's scripts.
fuzz_tool = $(patsubst $1:%,%,$(filter $1:%,gif:img2rom png:img2rom level:levelrom palette:img2rom \
                points:homography text:textrom towers:towerrom track:roadrom tunes:tunerom))
fuzz_objects = $(addprefix $(FUZZ)/obj/,tests/fuzz/$1.o tests/fuzz/driver.o) \
               $(if $(call fuzz_tool,$1),$(filter-out %/main.o,$(call tool_objects,$(call fuzz_tool,$1),$(FUZZ))),\
                   $(addprefix $(FUZZ)/obj/sim/core/,script.o recording_header.o controls.o) \
                   $(LIB_SOURCES:%.c=$(FUZZ)/obj/%.o))

NEEDS_fuzz := run:clang=clang \
              file:$$(clang -print-resource-dir 2>/dev/null)/share/asan_ignorelist.txt=libclang-rt-dev
FUZZ_FLAGS := $(TOOL_FLAGS) $(addprefix -iquote ,$(sort $(dir $(TOOL_DIRECTORIES))))
FUZZ_WRAPS := $(foreach name,malloc calloc realloc free fopen open_input fclose exit,-Wl,--wrap=$(name))

$(FUZZ)/obj/%.o: %.c | $(call need,cc fuzz image csv $(TOOLS))
	@mkdir -p $(@D)
	@clang $(FUZZ_FLAGS) $(TOOL_SANITIZERS) -fsanitize=fuzzer-no-link -w $(C_DEPFILE_FLAGS) -c -o $(PARTIAL) $<

# libpng and giflib are linked statically, so that the driver also frees their memory.
$(foreach name,$(FUZZERS),$(eval $(FUZZ)/$(name): $(call fuzz_objects,$(name))))
$(FUZZERS:%=$(FUZZ)/%): $(FUZZ)/%:
	@echo 'Linking $@'
	@clang $(TOOL_SANITIZERS) -fsanitize=fuzzer $(FUZZ_WRAPS) -o $(PARTIAL) $^ \
	    $(patsubst -lpng,-l:libpng.a -lz,$(patsubst -lgif,-l:libgif.a,$(call tool_libs,$(call fuzz_tool,$*))))

soak: $(if $(filter tests tests/ tests/fuzz%,$(or $(ONLY),tests)),$(FUZZERS:%=$(FUZZ)/%))

$(call lint_c,fuzz,$(call list_files,tests/fuzz/*.c),$$(FUZZ_FLAGS),cc image)
