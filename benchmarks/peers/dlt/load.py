"""dlt's scd2 by its fastest route: Arrow batches that already carry a row hash."""

import json
import os

import dlt
import duckdb

COLUMNS = ", ".join(json.loads(os.environ["COLUMNS_JSON"]))
SCD2 = {"disposition": "merge", "strategy": "scd2", "row_version_column_name": "row_hash"}


@dlt.resource(write_disposition=SCD2)
def items():
    connection = duckdb.connect()
    connection.execute("attach '' as source (type postgres, read_only)")
    rows = connection.execute(f"select *, cast(hash({COLUMNS}) >> 1 as bigint) as row_hash from source.public.items")
    yield from rows.to_arrow_reader(500_000)


destination = dlt.destinations.duckdb(f"{os.environ['STRATA_HOME']}/warehouse.duckdb")
dlt.pipeline("peer", destination=destination, dataset_name="history").run(items, loader_file_format="parquet")
