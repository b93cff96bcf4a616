"""Spares dbt work that it repeats on every run. It reaches into dbt 1.11, and changes no result."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.events.contextvars import get_node_info
from jinja2 import Environment, FileSystemBytecodeCache


@contextmanager
def quickened(target: Path) -> Iterator[None]:
    folder = target / "jinja"
    folder.mkdir(parents=True, exist_ok=True)
    templates = FileSystemBytecodeCache(str(folder))

    def compile_once(environment: Environment, source: str) -> Any:
        """Compiling the macros takes longer than running them."""
        name = sha256(f"{type(environment).__name__} {source}".encode()).hexdigest()
        bucket = templates.get_bucket(environment, name, None, source)
        if bucket.code is None:
            bucket.code = Environment.compile(environment, source)
            templates.set_bucket(bucket)
        return bucket.code

    def node_name() -> dict[str, Any]:
        """dbt would copy a model's whole description into three log events for each query."""
        return {"unique_id": get_node_info().get("unique_id")}

    with (
        patch.object(MacroFuzzEnvironment, "compile", compile_once),
        patch("dbt.adapters.sql.connections.get_node_info", node_name),
    ):
        yield
