PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell grep -rl --include='*.py' '^. cython:' src) $(shell find src -name '*.pxd')

.PHONY: demo all test lint clean

demo: .venv/installed
	$(BIN)/fourfold solve 3 3 8 8

all: .venv/installed
	$(BIN)/pip install --quiet --editable ".[all]"

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto

lint: .venv/installed-dev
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
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-dev: pyproject.toml setup.py $(COMPILED) | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@ .venv/installed
