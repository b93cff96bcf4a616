"""One warehouse goes through the three real days, then S1 to S11, S13 and S18, then R4."""

import pytest
import test_source_changes as changes
from support import demodb
from test_real_days import hashes
from test_runs import derived, versions
from test_source_changes import *  # noqa: F403


@pytest.fixture(scope="module")
def days(make_workspace):
    trino, duckdb = make_workspace("trino"), make_workspace("duckdb")
    trino.differences = {}
    for day in demodb.DAYS:
        for workspace in trino, duckdb:
            demodb.load(workspace, day)
            workspace.build("--select", "tag:bookings")
        trino.differences[day] = demodb.differences(trino)
    trino.hashes, trino.duckdb_hashes = hashes(trino), hashes(duckdb)
    return trino


@pytest.fixture(scope="module")
def story(days):
    # The data tests ran on the three days, and would add a third to each build.
    return changes.Story(days, command="run")


@pytest.mark.parametrize("day", demodb.DAYS)
def test_each_real_day_is_exact(days, day):
    assert days.differences[day] == []


def test_every_version_has_the_hash_that_duckdb_gives_it(days):
    assert days.hashes == days.duckdb_hashes


def test_both_workers_read_and_write(days):
    for work in "input", "written":
        busy = days.column(f"select distinct node_id from system.runtime.tasks where physical_{work}_bytes > 0")
        assert {"worker1", "worker2"} <= set(busy)


def test_r4_a_full_refresh_keeps_the_history_and_gives_the_same_marts(story):
    warehouse = story.warehouse
    before = versions(warehouse), derived(warehouse)
    landed = warehouse.value("select count(*) from stg.segments")
    warehouse.dbt("run", "--select", "tag:bookings", "--full-refresh")
    assert (versions(warehouse), derived(warehouse)) == before
    assert warehouse.value("select count(*) from stg.segments") == landed
    assert warehouse.value("select count(*) from audit.builds where mode = 'rebuild' and build_no > 1") > 0
