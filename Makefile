# Everything runs in .venv, which the first target to need it creates.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: site serve test lint format benchmark

site: .venv/installed
	$(BIN)/sitegen build

serve: .venv/installed
	$(BIN)/sitegen serve

test: .venv/installed-dev
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict sitegen
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

benchmark: .venv/installed-dev .venv/peers/installed
	$(BIN)/python -m compileall -q sitegen
	PATH="$(CURDIR)/.venv/peers/bin:$$PATH" $(BIN)/python -m benchmarks $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/pip install --quiet --requirement $<
	touch $@
