"""Where files are read from and written to: STRATA_RAW and STRATA_LAKE, each a folder or an s3:// URL."""

import hashlib
import os
from pathlib import Path

import duckdb

from strata import settings
from strata.connections import load_extension

LOOPBACK = ("localhost", "127.", "[::1]")


def demo_store() -> Path:
    return settings.home() / "raw"


def named(variable: str) -> str | None:
    """A folder is made absolute, because views hold it and are read from any directory."""
    value = os.environ.get(variable)
    if not value:
        return None
    return value.rstrip("/") if "://" in value else os.path.abspath(Path(value).expanduser())  # noqa: PTH100


def lake_catalog(lake: str) -> Path:
    """A catalog is a DuckDB file, which cannot be written on S3. It belongs to one lake, hence the hash."""
    return settings.home() / f"lake-{hashlib.sha256(lake.encode()).hexdigest()[:8]}.ducklake"


def describe() -> dict[str, str | bool | None]:
    """What macros/files/stores.sql needs to know."""
    raw, lake = named("STRATA_RAW"), named("STRATA_LAKE")
    return {
        "raw": raw or str(demo_store()),
        "is_named": raw is not None,
        "is_demo": raw in (None, str(demo_store())),
        "lake": lake,
        "catalog": str(lake_catalog(lake)) if lake else None,
    }


def prepare(connection: duckdb.DuckDBPyConnection) -> None:
    """Load what the named stores need. This contacts neither of them."""
    raw, lake = named("STRATA_RAW"), named("STRATA_LAKE")
    if lake:
        load_extension(connection, "ducklake")
    urls = {name: url for name, url in (("raw", raw), ("lake", lake)) if url and url.startswith("s3://")}
    if urls:
        load_extension(connection, "httpfs")
        # httpfs would otherwise fall back on the AWS_* variables.
        connection.execute("set global enable_global_s3_configuration = false")
        connection.execute("set global http_timeout = 10; set global http_retries = 2")
        # The cache would keep every byte of a scan in memory, and each file is scanned once.
        connection.execute("set global enable_external_file_cache = false")
    for name, url in urls.items():
        options = s3_options() | {"scope": url}
        fields = ", ".join(f"{option} ?" for option in options)
        connection.execute(f"create or replace secret strata_{name} (type s3, {fields})", list(options.values()))


def s3_options() -> dict[str, str | bool]:
    options: dict[str, str | bool] = {
        "key_id": os.environ.get("STRATA_S3_KEY_ID", ""),
        "secret": os.environ.get("DBT_ENV_SECRET_S3_SECRET", ""),
        "region": os.environ.get("STRATA_S3_REGION") or "us-east-1",
    }
    if endpoint := os.environ.get("STRATA_S3_ENDPOINT"):
        scheme, _, address = endpoint.rstrip("/").rpartition("://")
        is_plain = scheme.lower() == "http" if scheme else address.startswith(LOOPBACK)
        options |= {"endpoint": address, "url_style": "path", "use_ssl": not is_plain}
    return options
