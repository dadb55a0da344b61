# The converters' tests need both builds of every tool, and the cmocka program of units.c.

NEEDS_cmocka := lib:cmocka=libcmocka-dev
$(BUILD)/checked/units: tests/tools/units.c $(call list_files,lib/*.h tools/*/*.h tools/common/*/*.h) \
        $(filter-out %/main.o,$(call tool_objects,img2rom,$(BUILD)/checked)) \
        $(BUILD)/checked/obj/tools/common/csv/number.o | $(call need,cc cmocka)
	@$(CC) $(TOOL_FLAGS) $(TOOL_SANITIZERS) -o $(PARTIAL) $(filter-out %.h,$^) -lcmocka $(call tool_libs,img2rom)

TEST_INPUTS += $(TOOLS:%=$(BUILD)/bin/%) $(TOOLS:%=$(BUILD)/checked/bin/%) $(BUILD)/checked/units
NEEDS_test  += run:srec_cat=srecord run:/usr/bin/time=time run:verilator=verilator run:c++=g++

$(call lint_c,tool-units,tests/tools/units.c,$$(TOOL_FLAGS),cc cmocka)
