"""SQLMesh's SCD type 2 by column. It runs a model once a day, so each call pretends that another day has come."""

import json
import os
from datetime import date, timedelta
from pathlib import Path

from sqlmesh import Context
from sqlmesh.core.config import Config, DuckDBConnectionConfig, GatewayConfig, ModelDefaultsConfig
from sqlmesh.core.config.connection import DuckDBAttachOptions

FIRST_DAY = date(2026, 1, 2)
COLUMNS = ", ".join(json.loads(os.environ["COLUMNS_JSON"]))
MODEL = f"""
    model (
        name history.items,
        start '2026-01-01',
        kind scd_type_2_by_column (unique_key id, columns [{COLUMNS}], invalidate_hard_deletes true)
    );
    select {{columns}} from source.public.items
"""

catalogs = {
    "warehouse": f"{os.environ['STRATA_HOME']}/warehouse.duckdb",
    "source": DuckDBAttachOptions(type="postgres", path=f"dbname={os.environ['PGDATABASE']}", read_only=True),
}
config = Config(
    gateways={"local": GatewayConfig(connection=DuckDBConnectionConfig(catalogs=catalogs))},
    model_defaults=ModelDefaultsConfig(dialect="duckdb"),
    disable_anonymized_analytics=True,
)
counter = Path("days_run")
days = int(counter.read_text()) if counter.exists() else 0
if days:
    Context(paths=".", config=config).run(execution_time=FIRST_DAY + timedelta(days), skip_janitor=True)
else:
    types = json.loads(os.environ["COLUMNS_JSON"])
    Path("models").mkdir(exist_ok=True)
    Path("models/items.sql").write_text(
        MODEL.format(columns=", ".join(f"{name}::{type}" for name, type in types.items()))
    )
    Context(paths=".", config=config).plan(execution_time=FIRST_DAY, auto_apply=True, no_prompts=True, skip_tests=True)
counter.write_text(str(days + 1))
