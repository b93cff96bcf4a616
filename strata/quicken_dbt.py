"""Spares dbt work that it repeats on every run. It reaches into dbt 1.11, and changes no result."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any
from unittest.mock import patch

import dbt.task.runnable  # noqa: F401  It must keep the real write_manifest.
from dbt.clients.jinja import MacroGenerator
from dbt_common.clients.agate_helper import empty_table
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.events import base_types
from dbt_common.events.contextvars import get_node_info
from dbt_common.exceptions import env_secrets
from jinja2 import Environment, FileSystemBytecodeCache

DBT_PACKAGES = ("dbt-core", "dbt-common", "dbt-adapters", "dbt-duckdb", "dbt-postgres")
derive_schema = vars(dbtClassMixin)["json_schema"].__func__
parse_event = vars(base_types)["ParseDict"]
bind_macro = MacroGenerator.get_macro


def bind_once(generator: MacroGenerator) -> Any:
    """dbt would tie a macro to its model's context anew for each call."""
    state = vars(generator)
    return state.get("bound") or state.setdefault("bound", bind_macro(generator))


def fill_event(fields: dict[str, Any], event: Any) -> Any:
    """A log event's constructor is many times as fast as ParseDict, but converts no value."""
    info = fields.get("info")
    try:
        return type(event)(**{"info": info | {"ts": datetime.fromisoformat(info["ts"])}} if info else fields)
    except (AttributeError, TypeError, ValueError):
        return parse_event(fields, event)


@contextmanager
def quickened(target: Path, *, is_build: bool) -> Iterator[None]:
    folder = target / "strata-cache" / "-".join(map(version, DBT_PACKAGES))
    folder.mkdir(parents=True, exist_ok=True)
    templates = FileSystemBytecodeCache(str(folder))
    schemas: dict[Path, Any] = {}
    secrets = env_secrets()

    def compile_once(environment: Environment, source: str) -> Any:
        """Compiling the macros takes longer than running them."""
        name = sha256(f"{type(environment).__name__} {source}".encode()).hexdigest()
        bucket = templates.get_bucket(environment, name, None, source)
        if bucket.code is None:
            bucket.code = Environment.compile(environment, source)
            templates.set_bucket(bucket)
        return bucket.code

    def saved_schema(settings_class: type[dbtClassMixin]) -> Any:
        """dbt derives a JSON schema from its own classes to check each settings file."""
        file = folder / f"{settings_class.__module__}.{settings_class.__qualname__}.json"
        try:
            schemas[file] = schemas.get(file) or json.loads(file.read_bytes())
        except (FileNotFoundError, json.JSONDecodeError):
            schemas[file] = derive_schema(settings_class)
            file.write_text(json.dumps(schemas[file]))
        return schemas[file]

    def node_name() -> dict[str, Any]:
        """dbt would copy a model's whole description into three log events for each query."""
        return {"unique_id": get_node_info().get("unique_id")}

    with (
        patch("dbt_common.events.base_types.ParseDict", fill_event),
        patch.object(MacroGenerator, "get_macro", bind_once),
        # dbt would set up a reader of dates for each statement that returns nothing.
        patch("dbt_common.clients.agate_helper.empty_table", cache(empty_table)),
        patch.object(MacroFuzzEnvironment, "compile", compile_once),
        patch.object(dbtClassMixin, "json_schema", classmethod(saved_schema)),
        patch("dbt.adapters.sql.connections.get_node_info", node_name),
        # dbt would search the environment again for each line of its log.
        patch("dbt_common.events.functions.env_secrets", lambda: secrets),
        # To name a flag's owner, dbt would look up the source file of each frame on the stack.
        patch("dbt_common.behavior_flags.BehaviorFlagRendered._default_source", return_value="dbt"),
        # A build writes the manifest again at its end.
        patch("dbt.parser.manifest.write_manifest") if is_build else nullcontext(),
    ):
        yield
