PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := .lint/node_modules/.bin
LOWEST := .venv/lowest
QUICK := tests/files/test_released_formats.py tests/files/test_export_and_import.py tests/web/test_safety.py

.PHONY: run pocket test lowest lint bench mutants translations

run: .venv/run
	@$(BIN)/referee serve $(ARGS)

pocket: .venv/run
	@.ci/provide npm
	@$(BIN)/referee pocket dist/pocket

test: .venv/dev $(NODE_BIN)
	@.ci/provide chromium webkit
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(ARGS)

lowest: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/python -m venv --clear --without-pip $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct -r pyproject.toml
	$(BIN)/uv pip install --quiet --python $(LOWEST) hypothesis pytest
	$(LOWEST)/bin/pytest --quiet $(QUICK) $(ARGS)

lint: .venv/dev $(NODE_BIN)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/djlint --lint templates
	@echo 'Template lines over 120 characters:'; LC_ALL=C.UTF-8 grep -rnE '.{121}' templates; test $$? = 1 && echo none
	$(NODE_BIN)/eslint --config .lint/eslint.config.js referee templates
	$(NODE_BIN)/stylelint --config .lint/stylelint.config.js 'referee/**/*.css'

bench: .venv/dev
	@.ci/provide chromium npm
	$(BIN)/python -m tests.bench $(ARGS)

mutants: .venv/dev
	$(BIN)/pip install --quiet --disable-pip-version-check 'cosmic-ray==8.9.*'
	$(BIN)/python -m tests.mutants $(ARGS)

translations: .venv/dev
	$(BIN)/pybabel -q extract -F pyproject.toml --ignore-dirs='.*' --no-location -o .venv/messages.pot .
	$(BIN)/python -m tests.catalogues .venv/messages.pot

$(NODE_BIN): .lint/package-lock.json
	@.ci/provide npm
	cd .lint && npm ci --no-audit --no-fund --loglevel=error
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Referee needs Python 3.11 or later: make PYTHON=/path/to/python")'
	$(PYTHON) -m venv .venv

.venv/run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
