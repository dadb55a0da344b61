# Lint, tests and benchmarks. The other parts add to these lists:
#   LINTS        phony targets that `make lint` runs
#   TEST_INPUTS  files that are built before the tests run
#   NEEDS_test   packages that the tests call

VENV := $(BUILD)/venv/test
export BUILD

NEEDS_lint := run:clang-format=clang-format run:clang-tidy=clang-tidy run:shellcheck=shellcheck
NEEDS_test += run:iverilog=iverilog run:yosys=yosys run:z3=z3

find_sources = $(shell find $1 -type f -name '$2' | sort)
SOURCE_DIRECTORIES := $(wildcard lib mk tools rtl sim boards bench tests)
SHELL_SCRIPTS       = $(shell grep -rlI '^\#!.*sh$$' .ci scripts $(SOURCE_DIRECTORIES))

.PHONY: lint lint-format lint-python lint-shell test soak bench $(LINTS)
lint: lint-format lint-python lint-shell $(LINTS) ## check the Verilog, C, Python and shell

lint-format: | $(call need,lint)
	@clang-format --dry-run --Werror $(foreach kind,c h cpp hpp,$(call find_sources,$(SOURCE_DIRECTORIES),*.$(kind)))

lint-python: $(VENV)/installed
	@$(VENV)/bin/ruff check --quiet --no-cache .
	@$(VENV)/bin/ruff format --quiet --no-cache --diff .
	@$(VENV)/bin/mypy --cache-dir $(BUILD)/mypy --no-error-summary \
	    $(call find_sources,$(filter-out tests,$(SOURCE_DIRECTORIES)) scripts,*.py)

lint-shell: | $(call need,lint)
	@shellcheck $(SHELL_SCRIPTS)

# The tests run make themselves, and must not inherit this one's job server or variables.
PYTEST = env -u MAKEFLAGS -u MAKELEVEL $(VENV)/bin/pytest --numprocesses auto

test: lint $(TEST_INPUTS) $(VENV)/installed | $(call need,test) ## lint, then the tests; ONLY=tests/x selects some
	@$(PYTEST) $(ONLY)

soak: $(TEST_INPUTS) $(VENV)/installed | $(call need,test) ## the long checks in full; ONLY=tests/x selects some
	@$(PYTEST) --soak -m soak $(ONLY)

NEEDS_bench := run:Xvfb=xvfb
bench: $(VENV)/installed | $(call need,bench) ## measure speed and size, in one table; ONLY=name selects one of bench/bench_*.py
	@env -u MAKEFLAGS -u MAKELEVEL $(VENV)/bin/python bench/bench.py $(ONLY)
