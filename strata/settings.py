"""What the environment says about where data lives. profiles/profiles.yml reads the same variables."""

import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from strata.errors import Refused

TARGETS = ("duckdb", "postgres", "greenplum", "trino")


@dataclass(frozen=True)
class Postgres:
    """The address of a Postgres database, and the role to use there."""

    host: str
    port: int
    user: str
    dbname: str
    password: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}/{self.dbname}"


@dataclass(frozen=True)
class Trino:
    """The address of a Trino coordinator, and the catalog that holds the warehouse."""

    host: str
    port: int
    user: str
    catalog: str
    password: str | None = field(repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}/{self.catalog}"


def home() -> Path:
    """By default at the top of the project, so that a command run in `models/` starts no second warehouse."""
    here = Path.cwd()
    return here / (os.environ.get("STRATA_HOME") or (project_around(here) or here) / "data")


def project_around(folder: Path) -> Path | None:
    return next((parent for parent in (folder, *folder.parents) if (parent / "dbt_project.yml").exists()), None)


def target() -> str:
    return os.environ.get("DBT_TARGET") or "duckdb"


def adapter() -> str:
    return "postgres" if target() == "greenplum" else target()


def require_known_target() -> None:
    if target() not in TARGETS:
        raise Refused(f"DBT_TARGET is {target()!r}. Use one of: {', '.join(TARGETS)}.")
    if target() == "trino" and not find_spec("trino"):
        raise Refused('DBT_TARGET is trino, which needs its adapter. In a checkout, run: pip install ".[trino]"')


def warehouse_file() -> Path:
    return home() / "warehouse.duckdb"


def demo_file() -> Path:
    return home() / "demo.duckdb"


def source() -> Postgres | None:
    """The Postgres source, or None when the source is the demo."""
    if not os.environ.get("STRATA_SOURCE_HOST"):
        return None
    return _postgres("STRATA_SOURCE", "DBT_ENV_SECRET_SOURCE_PASSWORD")


def postgres_warehouse() -> Postgres:
    return _postgres("STRATA_PG", "DBT_ENV_SECRET_PG_PASSWORD")


def trino_warehouse() -> Trino:
    has_password = os.environ.get("STRATA_TRINO_AUTH") == "password"
    return Trino(
        host=os.environ.get("STRATA_TRINO_HOST") or "localhost",
        port=_port("STRATA_TRINO", 8080),
        user=os.environ.get("STRATA_TRINO_USER") or "strata",
        catalog=os.environ.get("STRATA_TRINO_CATALOG") or "warehouse",
        password=os.environ.get("DBT_ENV_SECRET_TRINO_PASSWORD", "") if has_password else None,
    )


def _port(prefix: str, default: int) -> int:
    port = os.environ.get(f"{prefix}_PORT") or str(default)
    if not port.isdecimal():
        raise Refused(f"{prefix}_PORT is {port!r}, which is not a port. Set it to a number, such as {default}.")
    return int(port)


def _postgres(prefix: str, password_variable: str) -> Postgres:
    return Postgres(
        host=os.environ.get(f"{prefix}_HOST") or "localhost",
        port=_port(prefix, 5432),
        user=os.environ.get(f"{prefix}_USER") or "postgres",
        dbname=os.environ.get(f"{prefix}_DB") or "postgres",
        password=os.environ.get(password_variable, ""),
    )
