"""Both example DAGs, run by a real Airflow against Postgres. `make test-airflow` installs it."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest
from support.postgres import PASSWORD, PostgresServer
from support.workspace import BIN, REPO, Workspace

AIRFLOW = REPO / ".venv-airflow" / "bin" / "airflow"
# The worst time to fail is when the work is committed, and Airflow does not know it.
FAILS_ONCE_AFTER_ITS_WORK = """#!/bin/sh
"{strata}" "$@" || exit
case "$*" in
    generate) step=generate ;;
    *models/stg*model*) step=stg ;;
    *models/ods*) step=ods ;;
    *) exit 0 ;;
esac
! mkdir "{folder}/failed-$step" 2>/dev/null
"""


class Airflow:
    def __init__(self, workspace, folder):
        self.workspace, self.home, self.output = workspace, folder / "airflow", ""
        command = folder / "strata"
        command.write_text(FAILS_ONCE_AFTER_ITS_WORK.format(strata=BIN / "strata", folder=folder))
        command.chmod(0o755)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("STRATA", "DBT", "AIR"))}
        self.env = inherited | {
            **{name: workspace.env[name] for name in ("STRATA_HOME", "DBT_TARGET_PATH", "DBT_LOG_PATH")},
            "AIRFLOW_HOME": str(self.home),
            "AIRFLOW__CORE__DAGS_FOLDER": str(REPO / "examples" / "airflow" / "dags"),
            "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
            "AIRFLOW__CORE__DEFAULT_TASK_RETRY_DELAY": "1",
            "AIRFLOW_VAR_STRATA_PROJECT": str(REPO),
            "AIRFLOW_VAR_STRATA_COMMAND": str(command),
            "AIRFLOW_CONN_STRATA_SOURCE": connection(workspace.source),
            "AIRFLOW_CONN_STRATA_WAREHOUSE": connection(workspace.warehouse),
        }
        self.run("db", "migrate")

    def run(self, *arguments, **env):
        done = subprocess.run([AIRFLOW, *arguments], env=self.env | env, capture_output=True, text=True)
        self.output += done.stdout + done.stderr
        assert done.returncode == 0, (done.stdout + done.stderr)[-5000:]

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.home / "airflow.db")) as database:
            return database.execute(sql, parameters).fetchall()

    def run_dag(self, dag, **env):
        """Return the run's id, and each task's state and number of tries."""
        self.run("dags", "test", dag, **env)
        [(run_id,)] = self.query("select run_id from dag_run order by id desc limit 1")
        tasks = self.query("select task_id, state, try_number from task_instance where run_id = ? order by 3", run_id)
        return run_id, {task: (state, tries) for task, state, tries in tasks}


def connection(database):
    address = {"host": database.host, "port": database.port, "schema": database.dbname}
    return json.dumps(address | {"conn_type": "postgres", "login": database.user, "password": PASSWORD})


@pytest.fixture(scope="module")
def airflow(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dags")
    with PostgresServer() as postgres:
        workspace = Workspace(postgres, folder, "postgres")
        workspace.strata("generate", "--days", 10, "--scale", 0.1)
        yield Airflow(workspace, folder)


def last_day(workspace):
    return workspace.edit_source("select cast(max(book_date) as date) from bookings.bookings")[0][0]


def test_the_ddl_dag_creates_the_objects_and_loads_nothing(airflow):
    _, tasks = airflow.run_dag("strata_ddl")
    assert tasks == {"create_objects": ("success", 1)}
    for table in "stg.bookings", "ods.bookings", "dds.fact_flight_sales", "dm.sales_report", "audit.loads":
        assert airflow.workspace.value(f"select count(*) from {table}") == 0


def test_a_day_with_retries_adds_one_day_and_no_duplicate(airflow):
    workspace, before = airflow.workspace, last_day(airflow.workspace)
    run_id, tasks = airflow.run_dag("strata_daily", AIRFLOW_VAR_STRATA_DEMO="true")

    assert {state for state, _ in tasks.values()} == {"success"}
    assert {task for task, (_, tries) in tasks.items() if tries == 2} == {"generate_demo_day", "load_stg", "load_ods"}
    assert (last_day(workspace) - before).days == 1
    [(bookings, revenue)] = workspace.edit_source("select count(*), sum(total_amount) from bookings.bookings")
    for table in "stg.bookings", "ods.bookings":
        assert workspace.query(f"select _load_id, count(*) from {table} group by 1") == [(run_id, bookings)]
    assert workspace.value("select sum(total_revenue) from dm.sales_report") == revenue
    assert airflow.query("select max_active_runs from dag") == [(1,), (1,)]


def test_a_source_that_is_not_marked_as_the_demo_is_only_read(airflow):
    workspace, before = airflow.workspace, last_day(airflow.workspace)
    workspace.edit_source("update bookings.segments set price = 1")
    _, tasks = airflow.run_dag("strata_daily")

    assert {task for task, (state, _) in tasks.items() if state != "success"} == {"note_demo_days", "generate_demo_day"}
    assert last_day(workspace) == before
    assert workspace.value("select max(max_price) from dm.sales_report") == 1


def test_no_password_reaches_a_log_or_airflows_database(airflow):
    # The password's first characters read the same however it is quoted.
    telltale = PASSWORD[:4]
    assert "tests passed" in airflow.output
    assert telltale not in airflow.output
    for folder in airflow.home, airflow.workspace.folder:
        for file in filter(lambda path: path.is_file(), folder.rglob("*")):
            assert telltale.encode() not in file.read_bytes(), file
