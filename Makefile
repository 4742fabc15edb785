HOST = 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
# STRICT=1 makes a missing program a failure instead of a skip.
STRICT ?=
# How many processes run the tests.
JOBS ?= auto

UV := $(or $(shell command -v uv),$(CURDIR)/.uv/bin/uv)
PYTEST = $(UV) run pytest --numprocesses $(JOBS) $(if $(STRICT),--no-skips)
# Without bytecode, every process that the tests start would parse all of Django again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test lint browser-checks format requirements translations

run: | $(UV)
	$(UV) run --no-dev hnefatafl serve --host $(HOST) --port $(PORT)

# All that needs no server, browser or compilation.
quick: lint
	$(PYTEST) -m "not slow"

test: quick
	$(PYTEST) -m slow
	$(PYTEST) --parts production

lint: browser-checks | $(UV)
	$(UV) run ruff check
	$(UV) run ruff format --check
	$(UV) run mypy
	$(UV) run lint-imports

ifneq ($(shell command -v npm),)
browser-checks: node_modules
	npm run --silent check
	npm test --silent
else
browser-checks:
	@echo "Skipped the checks of the browser code. Install Node.js: apt install npm, or brew install node."
	@test -z "$(STRICT)"
endif

format: node_modules | $(UV)
	$(UV) run ruff check --fix-only
	$(UV) run ruff format
	npm run --silent format

# Run it after changing any text, or any translation. It needs GNU gettext.
translations: | $(UV)
	$(UV) run python -m tests.languages.catalogues

# The image's pins. Run it after changing a dependency or the date in pyproject.toml.
requirements: | $(UV)
	$(UV) export --quiet --no-dev --no-emit-project --no-annotate --no-header --output-file requirements.txt

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@

# Debian ships Python without the venv module's pip, and some systems without pip itself.
$(CURDIR)/.uv/bin/uv:
	$(PYTHON) -m pip install --quiet --target .uv uv || { $(PYTHON) -m venv .uv && .uv/bin/pip install --quiet uv; }
