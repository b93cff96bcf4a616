"""One row's versions, and what changed between them."""

import json
from collections.abc import Iterator, Sequence

from strata.errors import Refused
from strata.history.keys import check_key_length, key_condition
from strata.models import find_ods_model
from strata.removal.archives import Archives
from strata.warehouse import Row, as_text, built_warehouse

OWN_COLUMNS = {"content_hash", "is_delete", "fetched_at", "_load_id", "_version", "_window", "_compared"}


def read_versions(table: str, key: Sequence[str]) -> list[Row]:
    """Oldest first, archived ones included, with every value as text."""
    ods = find_ods_model(table)
    check_key_length(ods, key)
    with built_warehouse(read_only=True) as warehouse:
        columns = warehouse.columns(ods.relation)
        if not columns:
            raise Refused(f"{ods} has not been built. Run: strata build")
        condition = key_condition(warehouse, ods, key, columns)
        versions = warehouse.query(f"select {as_text(columns)} from {ods.relation} where {condition}")
        if not versions:
            raise Refused(f"{ods} has no row with that {', '.join(ods.key)}. Check the key, or run: strata build")
        if all(version["_version"] != "1" for version in versions):
            archives = Archives(warehouse)
            for file in archives.files_of(ods):
                with archives.opened(file, columns, narrow_to=ods.key, like=versions[0]) as archived:
                    versions += warehouse.query(f"select {as_text(columns)} from {archived} where {condition}")
        if "_position" in warehouse.columns(ods.parents[0].relation):
            versions = list(map(split_payload, versions))
    return sorted(versions, key=lambda version: int(version["_version"]))


def describe_changes(versions: list[Row]) -> Iterator[Row]:
    """A line for each value that a version changed, and at least one for each version."""
    before: dict[str, str] = {}
    was_deleted = False
    for version in versions:
        after = {shown(name): shown(value) for name, value in version.items() if name not in OWN_COLUMNS}
        is_deleted = version["is_delete"] == "1"
        event = "deleted" if is_deleted else "came back" if was_deleted else "updated"
        heading = {
            "version": int(version["_version"]),
            "fetched_at": version["fetched_at"],
            "event": "inserted" if version["_version"] == "1" and not is_deleted else event,
        }
        changed = [name for name in before | after if before.get(name) != after.get(name)]
        for name in changed or [""]:
            yield heading | {"column": name, "before": before.get(name), "after": after.get(name)}
            heading = dict.fromkeys(heading)
        before, was_deleted = after, is_deleted


def split_payload(version: Row) -> Row:
    """An API record's fields, as `payload.name`, so that a change to one does not show the whole record twice."""
    fields = json.loads(version.pop("payload"))
    return version | {
        f"payload.{name}": value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)
        for name, value in fields.items()
    }


def shown(value: str | None) -> str:
    """Quotes what would otherwise be invisible, look like null, or control the terminal."""
    if value is None:
        return "null"
    if value.isprintable() and value == value.strip() and value not in ("", "null") and not value.startswith('"'):
        return value
    return json.dumps(value, ensure_ascii=not value.isprintable())
