PYTHON ?= python3
BIN := .venv/bin
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: install run test test-airflow test-trino lint bench soak mutants

install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@

run: install
	@$(BIN)/strata run

test: install
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

test-airflow: install .venv-airflow/.installed
	$(BIN)/pytest tests/airflow $(ARGS)

test-trino: install
	$(BIN)/pytest tests/python/on_trino $(ARGS)

.venv-airflow/.installed: examples/airflow/requirements.txt
	$(PYTHON) -m venv .venv-airflow
	.venv-airflow/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

# dbt's templater connects to a warehouse, which must not be yours.
SCRATCH_WAREHOUSE := DBT_TARGET=duckdb STRATA_SOURCE_HOST= STRATA_RAW= STRATA_LAKE= STRATA_HOME=target/lint DBT_TARGET_PATH=target/lint
# It skips macros. Plain Jinja reads them, but for materializations, and cannot tell how their SQL will be laid out.
PLAIN_MACROS = $(shell grep -rL --include='*.sql' '{% materialization' macros)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(SCRATCH_WAREHOUSE) $(BIN)/sqlfluff lint models tests/data
	$(BIN)/sqlfluff lint --templater placeholder strata/demo
	$(BIN)/sqlfluff lint --templater jinja --exclude-rules layout.indent,layout.long_lines $(PLAIN_MACROS)

bench: install
	PYTHONPATH=tests/python $(BIN)/python -m benchmarks $(ARGS)

soak: install
	$(BIN)/python tests/python/soak.py $(ARGS)

mutants: install
	$(BIN)/python tests/python/mutants.py $(ARGS)
