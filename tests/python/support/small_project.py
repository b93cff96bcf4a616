"""A project of a few made-up tables on strata's macros. It builds far faster than the reference project."""

import shutil
from dataclasses import dataclass

import yaml

from support.workspace import REPO


@dataclass
class Table:
    """`columns` maps each name, as SQL spells it, to its type. The stg model may be given in full as `select`."""

    columns: dict
    key: tuple = ("id",)
    event_ts: str | None = "created_at"
    windows: str = ""
    versions: str = ""
    select: str | None = None


def write_project(folder, tables, macros=REPO / "macros"):
    package = folder / "dbt_packages" / "strata"
    shutil.copytree(macros, package / "macros", dirs_exist_ok=True)
    (package / "dbt_project.yml").write_text("name: strata\n")
    for subfolder in "macros", "models/stg", "models/ods":
        (folder / subfolder).mkdir(parents=True, exist_ok=True)
    shutil.copy(macros / "build" / "names.sql", folder / "macros")
    shutil.copy(REPO / "profiles.yml", folder)
    settings = {
        "name": "small",
        "profile": "strata",
        "flags": yaml.safe_load((REPO / "dbt_project.yml").read_text())["flags"],
        "on-run-start": "{{ strata.prepare() }}",
        "models": {"small": {"stg": {"+schema": "stg"}, "ods": {"+schema": "ods"}}},
    }
    (folder / "dbt_project.yml").write_text(yaml.dump(settings))
    sources = [
        {"name": name, "identifier": f"{name}_ext", "columns": [{"name": name.strip('"')} for name in table.columns]}
        for name, table in tables.items()
    ]
    (folder / "models" / "sources.yml").write_text(
        yaml.dump({"sources": [{"name": "public", "schema": "stg", "tables": sources}]})
    )
    for name, table in tables.items():
        write_models(folder, name, table)
    return folder


def write_models(folder, name, table):
    landed = [*table.columns, *([f"{table.event_ts} as event_ts"] if table.event_ts else [])]
    select = table.select or f"select {', '.join(landed)} from {{{{ source('public', '{name}') }}}}"
    typed = ", ".join(f"cast({column} as {type}) as {column}" for column, type in table.columns.items())
    models = {
        f"stg/stg_{name}": f"{{{{ strata.windows({table.windows}) }}}} {select}",
        f"ods/ods_{name}": f"with typed as (select {typed}, {{{{ strata.load_columns() }}}} "
        f"from {{{{ ref('stg_{name}') }}}}) "
        f"{{{{ strata.versions('typed', key={list(table.key)}, {table.versions}) }}}}",
        f"ods/ods_{name}_current": f"{{{{ strata.current_rows(ref('ods_{name}')) }}}}",
    }
    for path, sql in models.items():
        (folder / "models" / f"{path}.sql").write_text(sql)


def create_tables(workspace, tables):
    """The source gets no primary keys, so that a test can break them."""
    for name, table in tables.items():
        columns = ", ".join(f"{column} {type}" for column, type in table.columns.items())
        workspace.edit_source(f'create table "{name}" ({columns})')
