"""Gets DuckDB ready for any dbt command: no downloads, a home folder, the source attached, and keys for S3."""

import json
from typing import Any

import duckdb
from dbt import selected_resources
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import get_adapter_by_type
from dbt.flags import get_flags

from strata import settings, stores
from strata.connections import OFFLINE, attach_postgres, literal


class Plugin(BasePlugin):
    source_failure = ""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # Only the reference project has a demo to stand in for a source that is not named.
        self.has_demo = bool(plugin_config.get("demo"))

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        config.update(OFFLINE)
        settings.home().mkdir(parents=True, exist_ok=True)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        conn.execute("set global timezone = 'UTC'")
        stores.prepare(conn)
        if self.has_demo and is_taxi_alone():
            return
        try:
            attach_source(conn, self.has_demo)
        except duckdb.Error as error:
            # Only the models that read the source should fail, so they are the ones to report it.
            self.source_failure = str(error)

    def configure_cursor(self, cursor: duckdb.DuckDBPyConnection) -> None:
        cursor.execute(f"set variable stores = {literal(json.dumps(stores.describe()))}")
        if self.source_failure:
            cursor.execute("set variable source_failure = ?", [self.source_failure])


def is_taxi_alone() -> bool:
    """The taxi domain has no use for the source. dbt selects its nodes before it connects."""
    selected = selected_resources.SELECTED_RESOURCES
    if getattr(get_flags(), "WHICH", None) not in ("build", "run", "test") or not selected:
        return False
    manifest: Any = get_adapter_by_type("duckdb").get_macro_resolver()
    return all("taxi" in manifest.expect(node).fqn for node in selected)


def attach_source(connection: duckdb.DuckDBPyConnection, has_demo: bool) -> None:
    if source := settings.source():
        attach_postgres(connection, source, "source", read_only=True)
        return
    if not has_demo:
        return
    if not settings.demo_file().exists():
        from strata.demo.bookings import create_empty

        create_empty(settings.demo_file())
    connection.execute(f"attach {literal(str(settings.demo_file()))} as source (read_only)")
