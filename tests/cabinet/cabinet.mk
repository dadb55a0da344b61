# The I2C and SD card drivers, as a shared library for driver_harness.py.
DRIVER_HARNESS := $(BUILD)/tests/cabinet/driver_harness.so
TEST_INPUTS    += $(DRIVER_HARNESS) $(CABINET_ROMS)

$(DRIVER_HARNESS): tests/cabinet/driver_harness.cpp $(call list_files,tests/cabinet/*.v) \
                   $(SHARED_RTL) $(SHARED_HEADERS) rtl/games/bricks/options.vh | $(call need,verilator)
	@echo 'Compiling $@'
	@mkdir -p $(@D)
	@scripts/strict-verilator --cc --exe -O3 --default-language 1364-2005 --Mdir $(@D) -o $(@F) \
	    -CFLAGS '-std=c++17 -fPIC -fno-semantic-interposition' -LDFLAGS -shared \
	    -DROM_FOLDER='"$(abspath $(ROMS))/"' $(addprefix -y ,tests/cabinet $(SHARED_DIRECTORIES)) \
	    -Irtl/games/bricks tests/cabinet/driver_harness.v $(abspath $<)
	@$(MAKE) --silent -C $(@D) -f Vdriver_harness.mk OPT_FAST=-O1 OPT_GLOBAL=-O0 >/dev/null

$(call lint_cpp,driver-harness,tests/cabinet/driver_harness.cpp,-isystem $(dir $(DRIVER_HARNESS)),$(DRIVER_HARNESS))
