"""A project of API entities alone: the loyalty domain, and an entity for each setting that it does not use."""

import hashlib
import json
import shutil

import strata
from strata.invoke_dbt import environment
from support.workspace import REPO

MODES = ["none", "full_table", "window"]
MODEL = """
with typed as (
    select cast(id as bigint) as id, %s, {{ strata.payload_columns() }} from {{ ref('stg_%s') }}
)
{{ strata.versions('typed', key=%s) }}
"""


def entity_for(mode, skip_unchanged):
    return f"{mode}_{'changes' if skip_unchanged else 'fetches'}"


def write_entity(project, name, fields, columns, settings):
    (project / f"models/stg/stg_{name}.sql").write_text("{{ strata.payloads(" + fields + ") }}")
    (project / f"models/ods/ods_{name}.sql").write_text(MODEL % (columns, name, settings))


def make_project(project):
    shutil.copytree(REPO / "macros", project / "macros")
    for layer in "stg", "ods", "dm":
        shutil.copytree(REPO / "models" / layer / "loyalty", project / "models" / layer / "loyalty")
    for file in "dbt_project.yml", "profiles.yml", "models/_strata_columns.md":
        shutil.copy(REPO / file, project / file)
    for mode in MODES:
        for skip in True, False:
            time_column = "'seen'" if mode == "window" else "none"
            settings = f"'id', snapshot_mode='{mode}', snapshot_time_column={time_column}, skip_unchanged={skip}"
            write_entity(
                project, entity_for(mode, skip), "['id', 'seen']", "cast(seen as timestamptz) as seen", settings
            )
    write_entity(
        project,
        "devices",
        "{'id': 'deviceId', 'shop': 'shop', 'order': ['place', 'Sort Order']}, delete_flag=['meta', 'gone']",
        'shop, "order"',
        "['shop', 'id'], ignore_columns=['last_seen', 'meta.request']",
    )
    return project


def content_hash(payload, is_delete=0):
    return hashlib.sha256(f"{canonical(payload)}|{is_delete}".encode()).hexdigest()


def canonical(payload):
    return json.dumps(payload, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def land(workspace, entity, records, **times):
    with environment(workspace.env):
        return strata.land(entity, records, **times)


def forget(workspace, *entities):
    """Empty the entities' tables, which costs far less than a new warehouse."""
    existing = workspace.column("select table_schema || '.' || table_name from information_schema.tables")
    names = ", ".join(f"'{entity}'" for entity in entities)
    tables = [f"{layer}.{entity}" for entity in entities for layer in ("stg", "ods")]
    statements = [f"delete from {table}" for table in tables if table in existing]
    statements += [
        f"delete from {table} where table_name in ({names})"
        for table in ("audit.landings", "audit.loads")
        if table in existing
    ]
    for statement in statements if workspace.engine == "trino" else filter(None, ["; ".join(statements)]):
        workspace.query(statement)
