# The reference programs that bench_img2rom.py compares img2rom with.

NEEDS_bench-tools := run:pngquant=pngquant run:/usr/bin/time=time
$(BUILD)/bench/stbi_load: bench/stbi_load.c | $(call need,cc image bench-tools)
	@mkdir -p $(@D)
	@$(CC) $(TOOL_FLAGS) $(CFLAGS) -o $(PARTIAL) $< -lstb

$(call lint_c,bench-tools,bench/stbi_load.c,$$(TOOL_FLAGS),cc image)
