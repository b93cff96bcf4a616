"""What erasing, archiving and restoring have in common."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import click

from strata.connections import literal
from strata.models import Model
from strata.removal.archives import Archives
from strata.tables import print_table
from strata.warehouse import DATABASE_ERRORS, Row, Warehouse, built_warehouse

# The tests compare each load's counts with the versions stored. An import's versions are older than its load.
COUNT_REMOVED = """
    update audit.loads set removed = coalesce(removed, 0) + {sign} * counted.versions
    from (
        select writers.load_ts, count(*) as versions
        from {versions} as versions
        cross join (
            select max(fetched_at) as fetched_at from audit.loads where table_name = {table} and mode = 'import'
        ) as imported
        inner join (
            select fetched_at, min(load_ts) as load_ts from audit.loads where table_name = {table} group by fetched_at
        ) as writers on greatest(versions.fetched_at, imported.fetched_at) = writers.fetched_at
        group by writers.load_ts
    ) as counted
    where loads.table_name = {table} and loads.load_ts = counted.load_ts
"""


@contextmanager
def removing(models: Iterable[Model]) -> Iterator[tuple[Warehouse, Archives]]:
    """Keeps builds away from the models, and deletes the files that this command, or a killed one, left over."""
    with built_warehouse(read_only=False) as warehouse:
        warehouse.lock(model.full_name for model in models)
        archives = Archives(warehouse)
        archives.delete_leftovers()
        try:
            yield warehouse, archives
        except BaseException:
            with suppress(*DATABASE_ERRORS, OSError):
                archives.delete_leftovers()
            raise
        archives.delete_leftovers()


def confirm(plan: list[Row], notes: list[str], question: str, *, ask: bool) -> None:
    print_table(plan)
    for note in notes:
        click.echo(note)
    if ask:
        click.confirm(question, abort=True)


def count_removed(warehouse: Warehouse, ods: Model, versions: str, sign: int = 1) -> None:
    warehouse.execute(COUNT_REMOVED.format(table=literal(ods.table), versions=versions, sign=sign))


def record_removal(warehouse: Warehouse, command: str, model: Model, **counts: object) -> None:
    warehouse.record("audit.removals", command=command, table_name=model, done_at=datetime.now(UTC), **counts)
