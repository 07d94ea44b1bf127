PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
COMPILED := $(shell grep -rl --include='*.py' '^. cython:' src) $(shell find src -name '*.pxd')

.PHONY: demo all test lint clean

demo: .venv/installed
	$(BIN)/fourfold solve 3 3 8 8

all: .venv/extra-all

test: .venv/extra-dev
	$(BIN)/pytest --numprocesses auto

lint: .venv/extra-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml setup.py $(COMPILED) | $(BIN)/python
	@echo "Compiling fourfold, which takes a few minutes."
	$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

# By name, pip finds the fourfold that was just installed, and adds the extra without compiling again.
.venv/extra-%: .venv/installed
	$(INSTALL) "fourfold[$*]"
	@touch $@
