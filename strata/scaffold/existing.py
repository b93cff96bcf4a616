"""What a project already holds, read from its files as the user left them."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from strata.project import read_yaml
from strata.scaffold.quoting import unescape_jinja


@dataclass(frozen=True)
class AddedTable:
    source: str
    file: Path
    declared: list[str]
    leave_out: list[str]
    sql: str
    """Of the models that read it, without comments."""

    def loads(self, column: str) -> bool:
        written = re.escape(column.replace('"', '""'))
        return column not in self.leave_out and bool(re.search(rf"(?<!\w){written}(?!\w)", self.sql))


@dataclass
class Existing:
    tables: dict[tuple[str, str], AddedTable] = field(default_factory=dict)
    """By their schema and name at the source."""
    taken: set[str] = field(default_factory=set)
    """The names of models, and of relations as `schema.name`."""
    always_leave_out: dict[str, set[str]] = field(default_factory=dict)
    """By source."""


def read_existing(root: Path) -> Existing:
    existing = Existing()
    folders = [root / folder for folder in read_yaml(root / "dbt_project.yml").get("model-paths", ["models"])]
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.is_file())
    models = {file.stem: file.read_text(encoding="utf-8", errors="replace") for file in files if file.suffix == ".sql"}
    readers: dict[tuple[str, str], str] = {}
    for sql in models.values():
        for call in re.findall(r"""source\(\s*['"](.+?)['"]\s*,\s*['"](.+?)['"]\s*\)""", sql):
            readers[call] = readers.get(call, "") + unescape_jinja(re.sub(r"(?m)(^|\s)--.*", "", sql))

    aliases = {}
    for file in (file for file in files if file.suffix in (".yml", ".yaml")):
        properties = read_yaml(file)
        for model in properties.get("models") or []:
            aliases[model.get("name")] = (model.get("config") or {}).get("alias")
        for source in properties.get("sources") or []:
            read_source(existing, source, file.relative_to(root), readers)
    for name in models:
        layer, _, table = name.partition("_")
        existing.taken |= {name.lower(), f"{layer}.{unescape_jinja(aliases.get(name) or table)}".lower()}
    existing.taken |= {file.stem.lower() for file in files}
    return existing


def read_source(existing: Existing, source: dict[str, Any], file: Path, readers: dict[tuple[str, str], str]) -> None:
    name = source.get("name", "")
    existing.always_leave_out.setdefault(name, set()).update(texts(meta_of(source).get("always_leave_out")))
    for table in source.get("tables") or []:
        meta = meta_of(source) | meta_of(table)
        schema, original, ext = texts(
            [meta.get("source_schema", name), meta.get("source_table", table.get("name")), table.get("identifier")]
        )
        existing.taken.add(f"{source.get('schema', name)}.{ext}".lower())
        existing.tables[schema, original] = AddedTable(
            source=name,
            file=file,
            declared=texts([column.get("name") for column in table.get("columns") or []]),
            leave_out=texts(meta.get("leave_out")),
            sql=readers.get((name, table.get("name")), ""),
        )


def meta_of(node: dict[str, Any]) -> dict[str, Any]:
    return (node.get("meta") or {}) | ((node.get("config") or {}).get("meta") or {})


def texts(values: list[Any] | str | None) -> list[str]:
    return [unescape_jinja(str(value)) for value in ([values] if isinstance(values, str) else values or [])]
