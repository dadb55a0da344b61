# Set-up on demand. A part lists what it needs as NEEDS_<name> (see scripts/need for the form) and
# puts `| $(call need,<name>)` on the rules that use it.

# The programs of the needs among the files $1. A new version of one rebuilds what it made.
list_needed_programs = $(patsubst run:%,%,$(filter run:%,$(subst =, ,\
                           $(foreach name,$(patsubst $(BUILD)/needs/%,%,$(filter $(BUILD)/needs/%,$1)),$(NEEDS_$(name))))))

.PRECIOUS: $(BUILD)/needs/%
$(BUILD)/needs/%: scripts/need
	@mkdir -p $(@D)
	@scripts/need $(NEEDS_$*)
	@touch $@

NEEDS_cc     := run:cc=gcc header:stdio.h=libc6-dev run:pkg-config=pkg-config
NEEDS_python := run:python3=python3 python:ensurepip=python3-venv

# $(BUILD)/venv/<name> is a Python environment that holds mk/requirements-<name>.txt.
.PRECIOUS: $(BUILD)/venv/%/installed
$(BUILD)/venv/%/installed: mk/requirements-%.txt | $(call need,python)
	@echo 'Installing the Python packages of $< into $(@D)'
	@python3 -m venv --clear $(@D)
	@$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
