"""The YAML beside a table's models: its source, descriptions and tests."""

from typing import Any

import yaml

from strata.scaffold.plan import Plan
from strata.scaffold.quoting import escape_jinja

STG_COLUMNS = ("event_ts", "_load_ts", "_load_id", "_window")
ODS_COLUMNS = ("content_hash", "is_delete", "fetched_at", "_load_id", "_version", "_window")


class Jinja(str):
    """Text that dbt is meant to render. All other text is escaped."""


class Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def generate_anchor(self, node: yaml.Node) -> str:
        return "columns"


Dumper.add_representer(Jinja, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), '"'))
Dumper.add_representer(str, lambda dumper, text: dumper.represent_str(escape_jinja(text)))


def stg_properties(plan: Plan) -> str:
    table, names = plan.table, plan.names
    source_meta: dict[str, object] = {"source_schema": table.schema}
    if plan.always_leave_out:
        source_meta["always_leave_out"] = plan.always_leave_out
    source_table = {
        "name": names.model,
        "identifier": names.ext,
        "description": table.comment or f"The {table.kind} {table.schema}.{table.name}.",
        "config": {
            "meta": {"source_table": table.name, "leave_out": plan.leave_out},
            "loaded_at_query": Jinja(f"{{{{ strata.last_landed({names.table!r}) }}}}"),
            "freshness": {"warn_after": {"count": 26, "period": "hour"}, "error_after": {"count": 3, "period": "day"}},
        },
        "columns": [{"name": name, "description": describe(plan, name)} for name in table.columns],
    }
    source = {
        "name": plan.source,
        "description": f"The schema {table.schema} of the source database.",
        "schema": "stg",
        "config": {"tags": [plan.source], "meta": source_meta},
        "tables": [source_table],
    }
    stg = model(plan, f"stg_{names.model}", names.table, f"What the source said of {table.name}, as text.")
    stg |= {"data_tests": ["strata.landed_as_counted"], "columns": columns(plan, STG_COLUMNS)}
    return dump({"sources": [source]}) + "\n" + dump({"models": [stg]})


def ods_properties(plan: Plan) -> str:
    name, names, shared = plan.table.name, plan.names, columns(plan, ODS_COLUMNS)
    key = ", ".join(plan.columns[part] for part in plan.key)
    ods = model(plan, f"ods_{names.model}", names.table, f"Every version of {name}, deletes included, keyed by {key}.")
    ods |= {"data_tests": ["strata.sound_history"], "columns": shared}
    current = model(plan, f"ods_{names.model}_current", names.current, f"The rows that {name} holds now.")
    return dump({"models": [ods, current | {"columns": shared}]})


def model(plan: Plan, name: str, relation: str, purpose: str) -> dict[str, Any]:
    alias = {} if name.partition("_")[2] == relation else {"alias": relation}
    description = " ".join(filter(None, [purpose, plan.table.comment]))
    return {"name": name, "description": description, "config": {"tags": [plan.source], **alias}}


def columns(plan: Plan, own: tuple[str, ...]) -> list[dict[str, str]]:
    return [
        *({"name": alias, "description": describe(plan, name)} for name, alias in plan.columns.items()),
        *({"name": name, "description": Jinja(f"{{{{ doc('strata_{name.lstrip('_')}') }}}}")} for name in own),
    ]


def describe(plan: Plan, name: str) -> str:
    column = plan.table.columns[name]
    return column.comment or f"{plan.table.name}.{name}, of type {column.sized_type} at the source."


def dump(properties: dict[str, Any]) -> str:
    return yaml.dump(properties, Dumper=Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
