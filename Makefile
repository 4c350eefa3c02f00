PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint requirements.lock
LOWEST := .venv/lowest
LOWEST_TESTS ?= tests

# uv does not read pip's settings.
ifdef PIP_FIND_LINKS
export UV_FIND_LINKS ?= $(PIP_FIND_LINKS)
endif

.PHONY: run setup test test-lowest lint bench lock

run: .venv/core
	$(BIN)/python run.py engine=lex+neg combiner=vote
	@echo 'For the textent command in this shell: source $(BIN)/activate'

setup: .venv/everything

test: lint .venv/browser
	$(BIN)/python -m tests.warm_up
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile

# The lowest versions that pyproject.toml allows, on the oldest Python, in an environment of their own.
test-lowest: $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python 3.11 $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable '.[launchers]'
	$(BIN)/uv pip install --quiet --python $(LOWEST) pytest hypothesis lxml zss
	PATH="$(abspath $(LOWEST))/bin:$$PATH" OMP_NUM_THREADS=1 $(LOWEST)/bin/pytest $(LOWEST_TESTS)

lint: .venv/everything
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/everything
	$(BIN)/python -m experiments.benchmarks

lock: $(BIN)/uv
	UV_FIND_LINKS= $(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate pyproject.toml --output-file requirements.lock

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.lock uv

.venv/core: pyproject.toml requirements.lock | $(BIN)/uv
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q textent
	touch $@

.venv/everything: pyproject.toml requirements.lock | $(BIN)/uv
	@# PyTorch's CPU build, from where pip is told to look or else from PyTorch's index; failing that, the usual one.
	$(INSTALL) --no-index --no-deps torch 2>/dev/null || $(INSTALL) --torch-backend cpu torch || true
	$(INSTALL) --editable '.[neural,launchers,bench,dev]'
	$(BIN)/python -m compileall -q textent
	touch $@ .venv/core

.venv/browser: | .venv/everything
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| (apt-get update -qq && apt-get install -y -qq chromium) || $(BIN)/playwright install chromium
	touch $@
