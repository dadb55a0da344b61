# The ROM mapper's rules: placement, and new ROM contents without synthesis or place and route; see
# docs/boards.md. A family
#   - calls rom_mapper_rules with its C files;
#   - implements its ROMs with built_in_rom, and has Yosys list the `rom` cells in <directory>/memories.json;
#   - calls placeholder_rules, and writes its netlists with synthesize_netlist;
#   - passes each routed design through fill_roms before packing it.

PATCH ?= yes

BUILT_IN_ROM := boards/shared/roms/built_in_rom.v

NEEDS_jansson := header:jansson.h=libjansson-dev

# The program $(BUILD)/$1 from the C files $2, and $(BUILD)/checked/$1 with the sanitizers. It also
# links lib/ and the reader of Yosys's JSON.
define family_tool_rules
FAMILY_TOOLS += $1
$(BUILD)/$1: $(LIB_OBJECTS)
$(BUILD)/checked/$1: $(LIB_CHECKED_OBJECTS)
$(BUILD)/$1 $(BUILD)/checked/$1: $(sort $2 tools/rom_mapper/yosys_json.c) \
        $(call list_files,tools/rom_mapper/*.h tools/common/*.h lib/*.h) | $(call need,cc jansson)
	@mkdir -p $$(@D)
	@$$(CC) $$(TOOL_FLAGS) $$(CPPFLAGS) $$(if $$(filter $(BUILD)/checked/$1,$$@),$$(TOOL_SANITIZERS),$$(CFLAGS)) \
	    $$(LDFLAGS) -o $$(PARTIAL) $$(filter %.c %.o,$$^) -ljansson
endef

# $(BUILD)/$1/rom_mapper, from the C files $2 of family $1; see tools/rom_mapper/rom_mapper.h.
rom_mapper_rules = $(call family_tool_rules,$1/rom_mapper,$2 $(call list_files,tools/rom_mapper/*.c tools/common/tool_options.c))

# The start of a command that runs the mapper among the rule's prerequisites. The hex files that it
# reads become inputs of the recipe, and the files that it writes beside the target become outputs.
ROM_MAPPER = $(filter %/rom_mapper,$^) --roms $(ROMS) --output $(@D) --depfile $(DEPFILE)

# A Yosys command that writes the `rom` cells, their clocks and the further selection $2 to the file $1.
list_rom_cells = json -o $1 t:*rom w:clk_sys w:clk_pix $2

# For the build directory $1, the hex files $2 and the family's mapper $3.
define placeholder_rules
$1/placeholders.vh: $1/memories.json $2 $3
	@rm -rf $1/placeholders
	@$$(if $$(filter yes,$$(call choice,PATCH,yes no)),$$(ROM_MAPPER) placeholders $$<,echo >$$@)
endef

# A command that runs Yosys with the options $1, which write the netlist $(PARTIAL). The game's hex
# files are order-only prerequisites: only those that Yosys reads, such as a small ROM's, become inputs.
synthesize_netlist = $(YOSYS) -p 'read_verilog $(@D)/placeholders.vh' $1 && $(call require_ending,$(PARTIAL),0a 7d 0a)

# A command that fills the routed design $2 of the netlist $1, and writes $3.
fill_roms = $(ROM_MAPPER) fill $(dir $1)memories.json $1 $2 $3
