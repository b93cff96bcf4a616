"""Each table's last load, read from the audit tables alone."""

from datetime import UTC, datetime

from strata.warehouse import Row, built_warehouse

LAST_LOADS = """
    with ranked as (
        select *, row_number() over (partition by table_name order by fetched_at desc, load_ts desc) as recency
        from audit.loads
    ),

    -- An ODS table need not have the name of its stg table, but a load keeps its id and time.
    waiting as (
        select table_name, count(*) as pending_loads
        from audit.landings
        where not exists (
            select 1 from audit.loads
            where loads.load_ts = landings.load_ts and loads.load_id = landings.load_id
        )
        group by table_name
    )

    select
        coalesce(last.table_name, waiting.table_name) as "table",
        load_id, mode, fetched_at, applied_at, fetched, inserted, updated, skipped, deleted,
        coalesce(pending_loads, 0) as pending_loads
    from (select * from ranked where recency = 1) as last
    full join waiting on last.table_name = waiting.table_name
    order by 1
"""
UNITS = {"d": 86400, "h": 3600, "min": 60, "s": 1}


def read_status() -> list[Row]:
    with built_warehouse(read_only=True) as warehouse:
        tables = warehouse.query(LAST_LOADS)
    now = datetime.now(UTC)
    for table in tables:
        table["age_seconds"] = table["fetched_at"] and max(0, int((now - table["fetched_at"]).total_seconds()))
    return tables


def for_people(table: Row) -> Row:
    return {
        "table": table["table"],
        "last load (UTC)": f"{table['fetched_at']:%Y-%m-%d %H:%M}" if table["fetched_at"] else "never",
        "age": None if table["age_seconds"] is None else rounded(table["age_seconds"]),
        **{name: table[name] for name in ("mode", "fetched", "inserted", "updated", "skipped", "deleted")},
        "pending": table["pending_loads"] or None,
    }


def rounded(seconds: int) -> str:
    return next((f"{seconds // size} {unit}" for unit, size in UNITS.items() if seconds >= 2 * size), f"{seconds} s")
