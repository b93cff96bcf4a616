"""Raw stores for tests of the taxi domain, and the mart that each should give."""

import os
import select
import socket
from contextlib import contextmanager

from strata.connections import literal, open_duckdb

MART = """
    select trip_date, borough, zone_name, trips, revenue,
        round(avg_distance_mi, 6), round(avg_duration_min, 6), year, month
    from dm.mart_daily_zone order by all
"""
ZONES = """\
LocationID,Borough,Zone,service_zone
1,Queens,Astoria,Boro Zone
2,Manhattan,"Soho; East, NA",Yellow Zone
3,N/A,NA,N/A
"""
TRIP = {
    "tpep_pickup_datetime": "timestamp '2025-01-10 10:00'",
    "tpep_dropoff_datetime": "timestamp '2025-01-10 10:30'",
    "PULocationID": "1",
    "DOLocationID": "2",
    "trip_distance": "2.5::double",
    "total_amount": "10::double",
    "payment_type": "1",
}


def trip(**values):
    """A query for one good trip, with some values changed. None leaves a column out."""
    return "select " + ", ".join(f'{value} as "{name}"' for name, value in (TRIP | values).items() if value is not None)


def write_month(store, folder, *trips, name="trips", options=""):
    path = store / "trips" / folder / f"{name}.parquet"
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_duckdb() as connection:
        connection.execute(f"copy ({' union all '.join(trips)}) to {literal(str(path))} (format parquet {options})")
    return path


def write_zones(store, text=ZONES):
    (store / "zones").mkdir(parents=True, exist_ok=True)
    (store / "zones" / "zones.csv").write_bytes(text if isinstance(text, bytes) else text.encode())


def spoil_rows(path):
    """Make a file's rows unreadable, and keep its footer, size and date. A build that reads them then fails."""
    before, content = path.stat(), path.read_bytes()
    footer = int.from_bytes(content[-8:-4], "little") + 8
    path.write_bytes(content[:4] + b"\xff" * (len(content) - footer - 4) + content[-footer:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def revenue_by_month(workspace):
    rows = workspace.query("select year * 100 + month, sum(revenue) from dm.mart_daily_zone group by all")
    return {month: float(revenue) for month, revenue in rows}


@contextmanager
def never_contacted():
    """Yield a port on loopback, and fail if anything has connected to it by the end."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        assert select.select([server], [], [], 0)[0] == []
