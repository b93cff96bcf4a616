"""Reads each entity's settings from its models, through the manifest that dbt saves."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from strata import settings
from strata.connections import quoted
from strata.errors import Refused
from strata.invoke_dbt import invoke_dbt
from strata.project import Project, find_project, read_yaml


@dataclass(frozen=True)
class Table:
    schema: str
    name: str

    def __str__(self) -> str:
        return f"{quoted(self.schema)}.{quoted(self.name)}"


@dataclass(frozen=True)
class Entity:
    """`fields` gives each stg column's path in a record."""

    stg: Table
    ods: Table
    audit_schema: str
    fields: dict[str, list[str]]
    key: list[str]
    snapshot_mode: str
    ignore_columns: list[str]

    def audit(self, name: str) -> Table:
        return Table(self.audit_schema, name)

    def refusal(self, message: str) -> Refused:
        return Refused(f"{self.stg.schema}.{self.stg.name}: {message}")


class Manifest(msgspec.Struct):
    metadata: dict[str, Any]
    nodes: dict[str, Any]


def find_entity(name: str) -> Entity:
    entities = read_entities()
    if name not in entities:
        known = f"Use one of: {', '.join(sorted(entities))}." if entities else "This project has none."
        raise Refused(f"There is no entity {name!r}. {known}\nTo add one, call strata.payloads() in a stg model.")
    entity = entities[name]
    if unknown := [column for column in entity.key if column not in entity.fields]:
        raise entity.refusal(f"the key column {unknown[0]} is not a field. Add it to strata.payloads() by that name.")
    return entity


def read_entities() -> dict[str, Entity]:
    nodes = current_manifest().nodes
    entities = {}
    for ods in nodes.values():
        if ods["config"].get("materialized") != "history":
            continue
        for stg in (nodes[parent] for parent in ods["depends_on"]["nodes"] if parent in nodes):
            if stg["config"]["materialized"] == "batches":
                payloads, versions = stg["config"]["meta"]["payloads"], ods["config"]["meta"]["versions"]
                entities[ods["alias"]] = Entity(
                    stg=Table(stg["schema"], stg["alias"]),
                    ods=Table(ods["schema"], ods["alias"]),
                    audit_schema=payloads["audit_schema"],
                    fields=payloads["fields"],
                    key=versions["key"],
                    snapshot_mode=versions["snapshot_mode"],
                    ignore_columns=versions["ignore_columns"],
                )
    return entities


def current_manifest() -> Manifest:
    project = find_project()
    saved, declared = project.target / "manifest.json", read_yaml(project.root / "dbt_project.yml")
    if saved.exists() and saved.stat().st_mtime_ns > last_edit(project, declared):
        try:
            manifest = msgspec.json.decode(saved.read_bytes(), type=Manifest)
            made_for = manifest.metadata.get("project_name"), manifest.metadata.get("adapter_type")
            if made_for == (declared.get("name"), settings.target()):
                return manifest
        except msgspec.DecodeError:
            pass  # A build is writing it, or was killed while it did.
    invoke_dbt(["parse", "--write-json"]).raise_failures()
    return msgspec.json.decode(saved.read_bytes(), type=Manifest)


def last_edit(project: Project, declared: dict[str, Any]) -> int:
    """When a file that can hold a setting was last written, moved or removed."""
    packages = project.root / declared.get("packages-install-path", "dbt_packages")
    # A path may be Jinja, as the reference project's are, so the usual folders always count.
    names = {"models", "macros", *declared.get("model-paths", []), *declared.get("macro-paths", [])}
    folders = [project.root / name for name in names]
    folders += [*packages.glob("*/macros"), *packages.glob("*/models")]
    paths = [project.root / "dbt_project.yml"]
    for folder in folders:
        for parent, _, files in os.walk(folder):
            paths += [Path(parent), *(Path(parent, name) for name in files)]
    return max(max(status.st_mtime_ns, status.st_ctime_ns) for status in map(os.lstat, paths))
