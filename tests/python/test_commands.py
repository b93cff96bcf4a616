"""What a newcomer does first, and what the runner says when it cannot go on."""

import os
import re
import subprocess
import sys

import pytest
from support.workspace import REPO


def test_make_run_twice_gives_two_days_and_the_output_that_the_readme_shows(make_workspace):
    workspace = make_workspace("duckdb")
    workspace.use_demo_source()
    workspace.strata("run")
    second = subprocess.run(
        ["make", "--silent", "run"], cwd=REPO, env=os.environ | workspace.env, text=True, capture_output=True
    )

    assert second.returncode == 0, second.stdout + second.stderr
    shown = re.search(r"```text\n(Generated .*?) Logs:", (REPO / "README.md").read_text(), re.DOTALL)[1]
    assert shown.split() == second.stdout.partition(" Logs:")[0].split()
    assert workspace.column("select mode from audit.loads where table_name = 'bookings' order by fetched_at") == [
        "full",
        "delta",
    ]


def test_plain_dbt_builds_and_tests_a_checkout_in_which_nothing_was_generated(make_workspace):
    workspace = make_workspace("duckdb")
    workspace.use_demo_source()
    assert "ERROR=0 SKIP=0" in workspace.dbt("build").output
    assert workspace.value("select count(*) from dm.sales_report") == 0


def test_with_no_source_named_postgres_holds_the_demo_itself(make_workspace):
    workspace = make_workspace("postgres")
    workspace.use_demo_source()
    assert "strata generate" in workspace.build("--select", "stg_tickets", ok=False).output

    workspace.strata("generate", "--days", 2, "--scale", 0.1)
    workspace.build("--select", "+ods_bookings")
    assert (
        workspace.value("select count(*) from ods.bookings")
        == workspace.value("select count(*) from bookings.bookings")
        > 0
    )


def test_r12_generate_leaves_a_source_alone_that_it_did_not_create(workspace):
    workspace.edit_source("create schema bookings; create table bookings.bookings as select 1 as mine")
    assert "did not create" in workspace.strata("generate", ok=False).output
    assert workspace.edit_source("select tablename from pg_tables where schemaname = 'bookings'") == [("bookings",)]
    assert workspace.edit_source("select * from bookings.bookings") == [(1,)]


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        (["--target", "postgres"], {}, "Choose the target with DBT_TARGET"),
        ([], {"DBT_TARGET": "oracle"}, "Use one of: duckdb, postgres"),
        (["--no-such-flag"], {}, "No such option"),
        ([], {"DBT_TARGET": "postgres", "STRATA_PG_PORT": "x"}, "STRATA_PG_PORT is 'x'"),
        ([], {"DBT_TARGET": "postgres", "STRATA_PG_DB": "nowhere"}, 'database "nowhere" does not exist'),
    ],
)
def test_a_wrong_setting_is_named(make_workspace, arguments, variables, message):
    assert message in make_workspace("duckdb").build(*arguments, ok=False, **variables).output


def test_help_does_not_import_dbt():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", REPO / "runner.py", "--help"], text=True, capture_output=True
    )
    assert "generate" in run.stdout
    assert "strata.cli" in run.stderr
    assert not re.search(r"\| +dbt", run.stderr)


def test_the_runner_logs_the_same_events_as_dbt_would(make_airline, monkeypatch):
    from strata import quicken_dbt

    workspace, fill_event, events = make_airline("duckdb"), quicken_dbt.fill_event, []

    def fill_both_ways(fields, event):
        events.append((fill_event(fields, type(event)()), quicken_dbt.parse_event(fields, type(event)())))
        return fill_event(fields, event)

    monkeypatch.setattr(quicken_dbt, "fill_event", fill_both_ways)
    workspace.build("--select", "+ods_airports+1")

    assert len(events) > 100
    assert [(ours, dbts) for ours, dbts in events if ours != dbts] == []
