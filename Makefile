BIN := .venv/bin
UV ?= $(or $(shell command -v uv),.uv/bin/uv)
PYTHON ?= $(shell cat .python-version)
INSTALL := $(UV) pip install --quiet --python $(BIN)/python --compile-bytecode --upgrade --editable
ADVICE := { echo "Could not install: if no wheel was found above, install Python $$(cat .python-version), delete .venv and run make again." >&2; exit 1; }

.PHONY: demo test lint gpu settings

demo: .venv/installed
	$(BIN)/indotweet demo

test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gpu: .venv/installed-dev
	$(BIN)/python benchmarks/gpu.py

settings: .venv/installed
	$(BIN)/python -m indotweet.config.reference > docs/settings.md
	$(BIN)/python -m indotweet.config.signatures > src/indotweet/__init__.pyi

.uv/bin/uv:
	python3 -m venv .uv
	.uv/bin/python -m pip install --quiet uv

# uv finds or downloads the Python that .python-version names. Where it can do neither, python3 serves.
.venv/created: .python-version | $(filter .uv/%,$(UV))
	$(UV) venv --quiet --clear --seed --python $(PYTHON) .venv || $(UV) venv --quiet --clear --seed --python python3 .venv
	touch $@

.venv/installed: pyproject.toml .venv/created
	@$(INSTALL) . || $(ADVICE)
	touch $@

.venv/installed-dev: pyproject.toml .venv/created
	@$(INSTALL) ".[dev]" || $(ADVICE)
	touch .venv/installed $@
