# The console with the stub game in Verilator, built once for each directory of options.
VIDEO_TESTBENCHES := $(patsubst %,$(BUILD)/tests/video/%/Vvideo_tb,unstretched stretched)
TEST_INPUTS += $(VIDEO_TESTBENCHES)
$(VIDEO_TESTBENCHES): $(BUILD)/tests/video/%/Vvideo_tb: tests/video/video_tb.v tests/video/video_tb_main.cpp \
        tests/video/stub_game/%/options.vh $(SHARED_RTL) \
        $(SHARED_HEADERS) $(call list_files,tests/video/stub_game/*.v tests/video/stub_game/*.vh) | $(call need,verilator)
	@echo 'Compiling $@'
	@mkdir -p $(@D)
	@scripts/strict-verilator --cc --exe --default-language 1364-2005 --Mdir $(@D) \
	    $(addprefix -y ,$(SHARED_DIRECTORIES) tests/video/stub_game tests/video/stub_game/$*) \
	    $< $(abspath tests/video/video_tb_main.cpp)
	@$(MAKE) --silent -C $(@D) -f Vvideo_tb.mk OPT_FAST=-O1 OPT_GLOBAL=-O0 >/dev/null

$(call lint_cpp,video-tb,tests/video/video_tb_main.cpp,-isystem $(BUILD)/tests/video/stretched,\
    $(BUILD)/tests/video/stretched/Vvideo_tb)
