PYTHON ?= python3
BIN := .venv/bin

.PHONY: sim test bench lint picture card hardware

sim: .venv/installed
	$(BIN)/ur-pi sim $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

picture: .venv/installed-dev
	$(BIN)/python -m tests.picture docs/game.png

card: .venv/installed-dev
	$(BIN)/python -m tests.card docs/card.svg

hardware: .venv/installed-dev
	$(BIN)/python -m hardware.kit $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "ur-pi needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
