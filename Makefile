PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test quick lint docs

demo: .venv/ready
	$(BIN)/gramprof demo

test: .venv/tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadgroup

quick: .venv/tools
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadgroup -m "not slow"

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/ready
	$(BIN)/python -m sparv_gramprof.config.reference > docs/options.md

.venv/ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else "Python 3.11 to 3.13 is needed: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

# Kept apart, because every Sparv command takes half a second longer once scikit-learn is installed.
.venv/tools: .venv/ready
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,embeddings]'
	touch $@
