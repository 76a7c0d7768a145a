PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# pip compiles what it installs, but not an editable checkout.
COMPILE := $(BIN)/python -m compileall -q rpgsite characters inventory compat

.PHONY: run test install lint bench

# Options go in ARGS: make run ARGS="--port 8080", make test ARGS="-k wand".
run: .venv/installed
	$(BIN)/rpgsite serve $(ARGS)

# A later -m or -n wins: ARGS="-m slow" runs the rest of the tests, and ARGS="-n 0" uses one process.
test: install
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal -m "not slow" $(ARGS)

install: .venv/installed-dev

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	RPGSITE_DATA_DIR=.mypy_cache/site $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --lint templates

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "rpgsite needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Playing needs none of the tools, so the first `make run` does not wait for them.
.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e ".[dev]"
	$(COMPILE)
	@touch .venv/installed $@
