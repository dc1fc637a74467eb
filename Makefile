# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: example test test-floors lint mutate

example: .venv/.base
	@mkdir -p build
	$(BIN)/onnx-opt -O --stats examples/attention.onnxtxt -o build/attention.onnx

test: .venv/.dev
	$(BIN)/lit --succinct --verbose test

# The oldest versions that pyproject.toml allows, and a quick set of tests that those versions can run.
FLOORS := onnx==1.17.0 numpy==1.26.0 protobuf==4.25.0 onnxruntime==1.20.0 ml_dtypes==0.5.0 rich==13.0.0 onnx_ir==0.1.4
FLOOR_TESTS := test/tool/any_version.py test/tool/ir_models.py test/dialect/protobuf_text.py \
	test/passes/constant_fold.mlir test/passes/rules/casts.mlir test/passes/rules/shape_arithmetic.mlir

test-floors: build/floors/.installed
	build/floors/bin/lit --succinct --verbose --param newest_runnable_opset=21 $(FLOOR_TESTS)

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

build/floors/.installed: pyproject.toml Makefile
	$(PYTHON) -m venv build/floors
	build/floors/bin/python -m pip install --quiet --no-compile --editable '.[test]' $(FLOORS)
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.base
