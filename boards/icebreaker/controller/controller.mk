# The transmitter of the detached controller; see docs/cabinet.md.

CONTROLLER     := $(icebreaker_DIRECTORY)/controller
CONTROLLER_RTL := boards/icebreaker/controller/top.v boards/icebreaker/pin.v boards/shared/timebase.v \
                  rtl/cdc/cross_level.v rtl/memory/rom.v $(patsubst %,rtl/common/%.v,debounce reset_timer strobe_divider uart_tx) \
                  $(patsubst %,rtl/input/%.v,tilt_sensor tilt_average tilt_wheel mma845x i2c_master remote_sender)

$(CONTROLLER).bin: $(CONTROLLER_RTL) boards/icebreaker/controller/pins.pcf | $(call need,yosys ice40)
	@echo 'Building the controller for the iCEBreaker'
	@mkdir -p $(CONTROLLER)
	@$(YOSYS) -l $(CONTROLLER)/yosys.log -p 'read_verilog -defer -Irtl $(CONTROLLER_RTL)' \
	    -p 'synth_ice40 -top top -json $(CONTROLLER)/netlist.json'
	@nextpnr-ice40 --up5k $(icebreaker_PACKAGE) --quiet --log $(CONTROLLER)/nextpnr.log \
	    --json $(CONTROLLER)/netlist.json --pcf $(filter %.pcf,$^) --asc $(CONTROLLER)/layout.asc \
	    --report $(CONTROLLER).report.json || $(call fail_with_log,$(CONTROLLER)/nextpnr.log)
	@icepack $(CONTROLLER)/layout.asc $(PARTIAL)
	@$(call require_ice40_ending,$(PARTIAL))
	@boards/summary $(CONTROLLER)/nextpnr.log

.PHONY: controller
bitstreams: $(CONTROLLER).bin
controller: $(CONTROLLER).bin | $(call need,program) ## write the cabinet's detached controller to an iCEBreaker's flash
	@boards/program icebreaker $(icebreaker_USB) $(icebreaker_FLASH) $<
