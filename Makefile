# Needs Python 3.11 or later and Java 17 or 21. Everything else is installed into .venv.
PYTHON ?= python3
DATA ?= ../data
WORK ?= out/benchmarks
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: demo test quick lint test-sparknlp accuracy bench environment lock

demo: .venv/.spark
	$(BIN)/weakner demo --folder out/demo

test: .venv/.dev
	$(BIN)/python -m pytest --ignore tests/sparknlp

quick: .venv/.dev
	$(BIN)/python -m pytest --ignore tests/sparknlp -m "not spark"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test-sparknlp:
	PYTHON=$(PYTHON) .ci/sparknlp

accuracy: .venv/.dev
	$(BIN)/python -m benchmarks.accuracy $(DATA) $(PARTS) --work $(WORK)/accuracy

bench: .venv/.dev
	$(BIN)/python -m benchmarks.speed --data $(DATA) --work $(WORK)/speed $(PARTS)

environment:
	PYTHON=$(PYTHON) jobs/pack_environment.sh dist/environment.tar.gz

lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra spark --extra dev --extra starter --extra sequence --extra transfer pyproject.toml -o requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "weakner needs Python 3.11 or later: name one with PYTHON=.")'
	$(PYTHON) -m venv .venv

.venv/.spark: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable ".[spark]"
	@touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable ".[spark,starter,sequence,dev]"
	@$(INSTALL) eflomal || echo "eflomal needs a C compiler. Without it, the tests of transfer are left out."
	@touch $@ .venv/.spark
