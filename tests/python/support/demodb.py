"""The real airline data beside the checkout, and its own check of a warehouse."""

import importlib.util
from contextlib import nullcontext
from dataclasses import asdict

import pytest
from psycopg2.extensions import make_dsn

from support.workspace import SHARED

FOLDER = SHARED / "demodb"
DAYS = ["2025-10-29", "2025-10-30", "2025-11-02"]
TABLES = ["airplanes", "airports", "seats", "routes", "flights", "bookings", "tickets", "segments", "boarding_passes"]


def module():
    if not FOLDER.exists():
        pytest.skip("needs the demo database in ../shared/demodb")
    spec = importlib.util.spec_from_file_location("demodb", FOLDER / "demodb.py")
    loaded = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(loaded)
    return loaded


def load(workspace, day):
    module().load(FOLDER / day, make_dsn(**asdict(workspace.source)))


def differences(workspace):
    """One line for each ODS table, fact or mart that disagrees with the source."""
    if workspace.engine == "trino":
        # The check opens only DuckDB and Postgres by itself.
        reference = module()
        reference.reading = lambda _: nullcontext(workspace.query)
        return reference.differences(make_dsn(**asdict(workspace.source)), "")
    is_file = workspace.engine == "duckdb"
    warehouse = str(workspace.home / "warehouse.duckdb") if is_file else make_dsn(**asdict(workspace.warehouse))
    return module().differences(make_dsn(**asdict(workspace.source)), warehouse)
