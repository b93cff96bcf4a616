"""Loads a JSON Lines file with dlt's `scd2`. It runs in dlt's own environment."""

import os
import sys
from itertools import islice
from pathlib import Path

import dlt
from dlt.common import json


@dlt.resource(write_disposition={"disposition": "merge", "strategy": "scd2"})
def members():
    # dlt is fastest when it is given pages, parsed by its own JSON library.
    with Path(sys.argv[1]).open("rb") as file:
        while page := [json.loadb(line) for line in islice(file, 1000)]:
            yield page


if os.environ["DBT_TARGET"] == "postgres":
    credentials = {name: os.environ[f"STRATA_PG_{name.upper()}"] for name in ("host", "port")} | {
        "username": os.environ["STRATA_PG_USER"],
        "database": os.environ["STRATA_PG_DB"],
        "password": os.environ["DBT_ENV_SECRET_PG_PASSWORD"],
    }
    destination, file_format = dlt.destinations.postgres(credentials), "csv"
else:
    destination, file_format = dlt.destinations.duckdb(f"{os.environ['STRATA_HOME']}/warehouse.duckdb"), "jsonl"

# Each engine's bulk format, and not dlt's default of `insert` statements.
dlt.pipeline("payloads", destination=destination, dataset_name="api").run(members(), loader_file_format=file_format)
