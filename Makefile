PYTHON ?= python3
CLUB_PYTHON ?= $(PYTHON)
BIN := .venv/bin
UV := $(or $(shell command -v uv),.uv/bin/uv)
# Without npm, the tests that need axe-core are skipped.
AXE := $(if $(shell command -v npm),$(if $(wildcard node_modules/axe-core),,node_modules/ready))

.PHONY: serve test test-sqlite test-postgresql test-slow lint benchmarks lock

serve: .venv/ready
	$(BIN)/fieldpost serve --demo --data demo-data $(if $(PORT),--port $(PORT))

test: test-sqlite test-postgresql

test-sqlite: .venv/ready $(AXE)
	$(BIN)/pytest --numprocesses 2 -m "not slow"

test-postgresql: .venv/ready
	TEST_DATABASE=postgresql $(BIN)/pytest --numprocesses 2 -m "not slow and not costly" tests/club

test-slow: .venv/ready $(AXE)
	$(BIN)/pytest -m slow
	TEST_DATABASE=postgresql $(BIN)/pytest -m "slow or costly" tests/club

lint: .venv/ready node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc

benchmarks: .venv/ready
	$(BIN)/python -m benchmarks

# Pins every package by version and hash, and leaves the choice of index to whoever installs.
lock: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header \
		--no-annotate --group dev pyproject.toml --output-file requirements.lock

.uv/bin/uv:
	$(PYTHON) -m pip install --quiet --target .uv uv || \
		{ $(PYTHON) -m venv .uv && .uv/bin/pip install --quiet uv; }

.venv/ready: pyproject.toml requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing --python $(CLUB_PYTHON) .venv
	$(UV) pip install --quiet --python .venv --compile-bytecode --requirement requirements.lock
	$(UV) pip install --quiet --python .venv --no-deps --editable .
	$(BIN)/python -m compileall -q src
	touch $@

node_modules/ready: package.json package-lock.json
	npm ci --silent
	touch $@
