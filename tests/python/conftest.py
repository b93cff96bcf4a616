import os

import pytest
from support.postgres import PostgresServer


@pytest.fixture(scope="session", autouse=True)
def _no_real_settings():
    """A developer's own variables must never point a test at real data."""
    for name in list(os.environ):
        if name.startswith(("STRATA_", "DBT_")):
            del os.environ[name]


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server
