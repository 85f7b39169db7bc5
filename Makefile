PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench translations

run: .venv/run
	@$(BIN)/referee serve $(ARGS)

test: .venv/dev
	@sh tests/browser/get-chromium.sh $(BIN)/python
	$(BIN)/pytest $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev
	@sh tests/browser/get-chromium.sh $(BIN)/python
	$(BIN)/python -m tests.bench $(ARGS)

translations: .venv/dev
	$(BIN)/pybabel -q extract -F pyproject.toml --ignore-dirs='.*' --no-location -o .venv/messages.pot .
	$(BIN)/pybabel -q update -i .venv/messages.pot -o referee/translations/it.po -l it \
		--no-fuzzy-matching --ignore-obsolete --omit-header --no-wrap

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Referee needs Python 3.11 or later: make PYTHON=/path/to/python")'
	$(PYTHON) -m venv .venv

.venv/run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
