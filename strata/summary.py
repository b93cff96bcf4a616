"""What a build loaded, read back from the audit tables."""

import os
from collections import Counter

import click

from strata.invoke_dbt import Outcome
from strata.project import find_project
from strata.tables import print_table
from strata.warehouse import reading

LOADS = """
    select table_name as "table", mode, windows, fetched, inserted, updated, skipped, deleted, note
    from audit.loads
    where invocation_id = $1
    order by table_name, fetched_at
"""
TRIPS = """
    select coalesce('rejected: ' || reason, 'kept') as "taxi trips", sum(trips) as "rows", sum(amount) as amount
    from dds.fact_daily_trips
    group by reason
    order by reason nulls first
"""


def print_summary(outcome: Outcome) -> None:
    built = [result.node for result in outcome.results if result.status == "success"]
    if any(node.config.materialized == "history" for node in built):
        with reading() as query:
            print_table(query(LOADS, outcome.invocation_id))
    for result in outcome.results:
        # As a view, the fact would read every file to answer.
        if result.node.name == "fact_daily_trips" and result.status == "success" and result.message != "view":
            with reading() as query:
                print_table(query(TRIPS))
            click.echo(f"Taxi files: {result.message}.")
    if outcome.results:
        statuses = Counter(str(result.status) for result in outcome.results)
        models = sum(node.resource_type == "model" for node in built)
        problems = {"failed": statuses["error"] + statuses["fail"], "skipped": statuses["skipped"]}
        counts = [f"{models} models built", f"{statuses['pass']} tests passed"]
        counts += [f"{count} {name}" for name, count in problems.items() if count]
        click.echo(f"{', '.join(counts)}. Logs: {os.path.relpath(find_project().logs / 'dbt.log')}")
