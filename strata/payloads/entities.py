"""Reads each entity's settings from its models, through the manifest that dbt saves."""

from dataclasses import dataclass

from strata.connections import quoted
from strata.errors import Refused
from strata.manifest import current_manifest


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
