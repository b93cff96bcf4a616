"""What dbt's manifest says about the models."""

import json
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from strata.connections import quoted
from strata.errors import Refused
from strata.invoke_dbt import invoke_dbt
from strata.manifest import current_manifest
from strata.project import find_project


@dataclass(frozen=True)
class Model:
    node: dict[str, Any]
    nodes: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.node['schema']}.{self.table}"

    @property
    def table(self) -> str:
        return str(self.node.get("identifier") or self.node["alias"])

    @property
    def relation(self) -> str:
        return quoted(self.node["schema"], self.table)

    @property
    def full_name(self) -> str:
        """As compiled SQL spells it."""
        return quoted(self.node["database"], self.node["schema"], self.table)

    @property
    def kind(self) -> str:
        return str(self.node["config"].get("materialized"))

    @property
    def key(self) -> list[str]:
        return list(self.node["config"]["meta"]["versions"]["key"])

    @property
    def sql(self) -> str:
        """Only the models that compile_models() selected have it. It may end in a comment."""
        return f"{self.node.get('compiled_code', '')}\n"

    @property
    def parents(self) -> list["Model"]:
        return [Model(self.nodes[id], self.nodes) for id in parent_ids(self.node) if id in self.nodes]

    @property
    def children(self) -> list["Model"]:
        return [Model(node, self.nodes) for node in self.nodes.values() if self.node["unique_id"] in parent_ids(node)]

    @property
    def descendants(self) -> list["Model"]:
        """All that is built from this model, each after its own inputs."""
        found: dict[str, Model] = {}
        reached = {self.node["unique_id"]}
        for id in TopologicalSorter({id: parent_ids(node) for id, node in self.nodes.items()}).static_order():
            if id in self.nodes and reached.intersection(parent_ids(self.nodes[id])):
                reached.add(id)
                found[id] = Model(self.nodes[id], self.nodes)
        return list(found.values())


def parent_ids(node: dict[str, Any]) -> list[str]:
    return list(node.get("depends_on", {}).get("nodes", []))


def ods_models(nodes: dict[str, Any]) -> list[Model]:
    return sorted((model for node in nodes.values() if (model := Model(node, nodes)).kind == "history"), key=str)


def find_ods_model(name: str) -> Model:
    """dbt is started only if the project has changed since its last command."""
    return pick(name, ods_models(current_manifest().nodes))


def compile_models(*selection: str) -> list[Model]:
    """Compile the selected models as their own rebuilds, and return the project's ODS models."""
    unused = ["test_type:generic", "resource_type:unit_test"]
    arguments = ["--write-json", "--full-refresh", "--select", *selection, "--exclude", *unused]
    invoke_dbt(["compile"], arguments).raise_failures()
    manifest = json.loads((find_project().target / "manifest.json").read_bytes())
    return ods_models(manifest["nodes"] | manifest["sources"])


def pick(name: str, models: list[Model]) -> Model:
    found = [model for model in models if name in (model.table, str(model), model.node["name"])]
    if not found:
        raise Refused(f"{name} is not an ODS table. Use one of: {', '.join(model.table for model in models)}")
    if len(found) > 1:
        raise Refused(f"More than one table is called {name}. Name one of: {', '.join(map(str, found))}")
    return found[0]
