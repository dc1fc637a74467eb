# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: example test lint mutate

example: .venv/.base
	@mkdir -p build
	$(BIN)/onnx-opt -O --stats examples/attention.onnxtxt -o build/attention.onnx

test: .venv/.dev
	$(BIN)/lit --succinct --verbose test

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# FILES limits it to some files, as in: make mutate FILES="$(git diff --name-only main)"
mutate: .venv/.dev
	PYTHONPATH=test/support $(BIN)/python -m mutation $(FILES)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.base
