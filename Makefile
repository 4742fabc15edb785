HOST = 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
# STRICT=1 makes a missing program a failure instead of a skip.
STRICT ?=

UV := $(or $(shell command -v uv),$(CURDIR)/.uv/bin/uv)
PYTEST = $(UV) run pytest $(if $(STRICT),--no-skips)

.PHONY: run test lint lint-browser format requirements

run: | $(UV)
	$(UV) run --no-dev hnefatafl serve --host $(HOST) --port $(PORT)

test: lint
	$(PYTEST)
	$(PYTEST) --parts production

lint: lint-browser | $(UV)
	$(UV) run ruff check
	$(UV) run ruff format --check
	$(UV) run mypy
	$(UV) run lint-imports

ifneq ($(shell command -v npm),)
lint-browser: node_modules
	npm run --silent check
else
lint-browser:
	@echo "Skipped the checks of the browser code. Install Node.js: apt install npm, or brew install node."
	@test -z "$(STRICT)"
endif

format: node_modules | $(UV)
	$(UV) run ruff check --fix-only
	$(UV) run ruff format
	npm run --silent format

# The image's pins. Run it after changing a dependency or the date in pyproject.toml.
requirements: | $(UV)
	$(UV) export --quiet --no-dev --no-emit-project --no-annotate --no-header --output-file requirements.txt

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@

# Debian ships Python without the venv module's pip, and some systems without pip itself.
$(CURDIR)/.uv/bin/uv:
	$(PYTHON) -m pip install --quiet --target .uv uv || { $(PYTHON) -m venv .uv && .uv/bin/pip install --quiet uv; }
