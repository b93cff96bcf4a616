"""docs/tables.md is written from the models, and from the tables that they make on Postgres."""

import json
import os
import re

from support.workspace import REPO

from strata.demo import bookings
from strata.invoke_dbt import environment

PAGE = REPO / "docs" / "tables.md"
COMMAND = "UPDATE_DOCS=1 .venv/bin/pytest tests/python/test_tables_page.py"
INTRODUCTION = f"""# ODS tables

This page is generated, and a test fails when it differs from the project. To write it again, run
`{COMMAND}`.

Each table `ods.X` has a view `ods.X_current` with the same columns. Types and indexes are those on Postgres. DuckDB
has the same columns and needs no index.
"""


def table(header, rows):
    cells = [[" ".join(str(cell).split()).replace("|", "\\|") for cell in row] for row in [header, *rows]]
    lines = [f"| {' | '.join(row)} |\n" for row in cells]
    return "".join([lines[0], "|---" * len(header) + "|\n", *lines[1:]])


def code(*names):
    return ", ".join(f"`{name}`" for name in names if name)


def matrix(models):
    rows = []
    for model in models:
        settings = model["config"]["meta"]["versions"]
        link = f"[`ods.{model['alias']}`](#ods{model['alias']})"
        mode = code(settings["snapshot_mode"]), code(settings["snapshot_time_column"])
        skipping = str(settings["skip_unchanged"]).lower(), code(*settings["ignore_columns"])
        rows.append([link, code(*settings["key"]), *mode, *skipping])
    header = ["Table", "Key", "Mode", "Time column", "`skip_unchanged`", "`ignore_columns`"]
    return f"## Settings\n\n{table(header, rows)}"


def dictionary(workspace, model):
    name = f"ods.{model['alias']}"
    types = workspace.query(
        "select attname, format_type(atttypid, atttypmod) from pg_attribute "
        f"where attrelid = '{name}'::regclass and attnum > 0 order by attnum"
    )
    assert {column for column, _ in types} == set(model["columns"]), f"Describe each column of {name}, and no other."
    columns = [(code(column), code(type), model["columns"][column]["description"]) for column, type in types]
    indexes = [
        (code(index), code(re.search(r"\((.*)\)", definition)[1].lower()))
        for index, definition in workspace.query(
            f"select indexname, indexdef from pg_indexes where schemaname || '.' || tablename = '{name}' order by 1"
        )
    ]
    parts = table(["Column", "Type", "Meaning"], columns), table(["Index", "Columns"], indexes)
    return f"## {name}\n\n{model['description'].strip()}\n\n" + "\n".join(parts)


def test_the_page_is_what_the_project_generates(make_workspace):
    workspace = make_workspace("postgres")
    with environment(workspace.env):
        bookings.generate(days=1, scale=0.01)
    workspace.dbt("run", "--empty", "--select", "+config.materialized:history")
    nodes = json.loads((workspace.folder / "target" / "manifest.json").read_bytes())["nodes"].values()
    models = sorted(
        (node for node in nodes if node["config"]["materialized"] == "history"), key=lambda node: node["fqn"]
    )

    page = "\n".join([INTRODUCTION, matrix(models), *(dictionary(workspace, model) for model in models)])
    if os.environ.get("UPDATE_DOCS"):
        PAGE.write_text(page, encoding="utf-8")
    assert PAGE.read_text(encoding="utf-8") == page, f"docs/tables.md has drifted. Run: {COMMAND}"
