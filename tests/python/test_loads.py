"""R3, R8 to R13, and other things that go wrong around one table's loads."""

import subprocess
from contextlib import closing

import pytest
from support.postgres import PASSWORD, execute
from support.programs import free_port
from support.small_project import Table, create_tables, write_project
from support.workspace import variables_for

from strata.connections import open_duckdb, open_postgres
from strata.warehouse import BUILD_LOCK

TABLES = {"items": Table({"id": "integer", "created_at": "timestamptz", "value": "integer"})}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("project"), TABLES)
    (folder / "models" / "ods" / "total.sql").write_text(
        "with result as (select sum(value) as total from {{ ref('ods_items_current') }}) "
        "{{ strata.recompute('result') }}"
    )
    return folder


@pytest.fixture
def warehouse(make_workspace, engine, project):
    warehouse = make_workspace(engine, name="loads", project=project)
    create_tables(warehouse, TABLES)
    warehouse.edit_source("insert into items values (1, '2025-01-01', 1), (2, '2025-01-02', 1)")
    warehouse.build("--load-id", "first")
    return warehouse


def values(warehouse):
    return warehouse.column("select value from ods.items where id = 1 order by fetched_at")


def test_r3_a_retry_with_the_same_load_id_adds_only_what_changed(warehouse):
    warehouse.dbt("build", "--vars", "load_id: first")
    assert warehouse.value("select count(*) from audit.loads") == 1

    warehouse.edit_source("update items set value = 2 where id = 1")
    warehouse.build("--load-id", "first")
    assert warehouse.query("select id, value, _load_id from ods.items order by id, fetched_at") == [
        (1, 1, "first"),
        (1, 2, "first"),
        (2, 1, "first"),
    ]


def test_r8_a_new_version_comes_last_after_the_clock_steps_back_and_a_load_id_stays_text(warehouse):
    stamps = {
        "stg.items": ["_load_ts"],
        "ods.items": ["fetched_at"],
        "audit.windows": ["load_ts"],
        "audit.landings": ["load_ts", "fetched_at"],
        "audit.loads": ["load_ts", "fetched_at"],
    }
    for table, columns in stamps.items():
        for column in columns:
            warehouse.query(f"update {table} set {column} = {column} + interval '1 day'")
    warehouse.edit_source("update items set value = 2 where id = 1")

    load_id = "it's {{ 1 + 1 }} %s \\ $$"
    warehouse.build("--load-id", load_id)
    assert values(warehouse) == [1, 2]
    assert warehouse.query("select value, _load_id from ods.items_current where id = 1") == [(2, load_id)]


def test_r9_r10_a_source_that_cannot_be_read_is_refused_and_no_password_shows(warehouse):
    role = f"stranger_{warehouse.engine}"
    execute(warehouse.source, f"create role {role} login password %s", [PASSWORD])
    faults = {
        "Connection refused": {"STRATA_SOURCE_PORT": str(free_port())},
        "password authentication failed": {"DBT_ENV_SECRET_SOURCE_PASSWORD": "s3cr'et but wrong"},
        "the role may not read it": {"STRATA_SOURCE_USER": role},
    }
    outputs = []
    for cause, variables in faults.items():
        outputs.append(warehouse.build(ok=False, **variables).output)
        assert "stg.items: " in outputs[-1]
        assert cause in outputs[-1]
    outputs += [warehouse.dbt("--debug", *command).output for command in (["build"], ["docs", "generate", "--static"])]

    assert values(warehouse) == [1]
    assert not any("s3cr" in output for output in outputs)
    files = [path for path in warehouse.folder.rglob("*") if path.is_file()]
    assert {"dbt.log", "manifest.json", "static_index.html"} <= {path.name for path in files}
    assert [path for path in files if b"s3cr" in path.read_bytes()] == []


def test_r11_a_warehouse_that_another_program_holds_is_refused(warehouse):
    if warehouse.engine == "duckdb":
        holder, message = open_duckdb(warehouse.home / "warehouse.duckdb"), "Close the program that holds it"
    else:
        holder, message = open_postgres(warehouse.warehouse), "Another build is running"
        holder.cursor().execute("select pg_advisory_lock(%s)", [BUILD_LOCK])
    with closing(holder):
        build = warehouse.start("strata", "build")
        output = build.communicate()[0]

    assert build.returncode == 1
    assert message in output
    assert "Traceback" not in output


def test_r13_another_source_is_refused_unless_it_is_the_same_one_moved(warehouse):
    other = warehouse.postgres.create_database(template=warehouse.source)
    execute(other, "update items set value = 2 where id = 1")
    moved = variables_for(other, "STRATA_SOURCE", "DBT_ENV_SECRET_SOURCE_PASSWORD")

    assert "To start afresh" in warehouse.build(ok=False, STRATA_SOURCE_MOVED="false", **moved).output
    assert values(warehouse) == [1]

    warehouse.build("--source-moved", **moved)
    warehouse.build(**moved)
    assert values(warehouse) == [1, 2]


def test_an_ods_table_that_was_dropped_is_made_again_from_stg(warehouse):
    warehouse.edit_source("delete from items")
    warehouse.build("--allow-mass-delete", "items")
    warehouse.edit_source("insert into items values (1, '2025-01-01', 2)")
    warehouse.build()
    before = warehouse.query("select * from ods.items order by id, fetched_at")
    assert values(warehouse) == [1, 1, 2]

    warehouse.query("drop table ods.items cascade; update ods.total set total = 0")
    warehouse.build()
    assert warehouse.query("select * from ods.items order by id, fetched_at") == before
    assert warehouse.value("select total from ods.total") == 2


def test_allowing_a_purge_does_not_let_an_earlier_false_one_through(warehouse):
    warehouse.edit_source("delete from items")
    warehouse.build(ok=False)
    warehouse.edit_source("insert into items values (1, '2025-01-01', 1)")
    warehouse.build("--allow-mass-delete", "items")
    assert warehouse.query("select id, is_delete from ods.items order by id, fetched_at") == [(1, 0), (2, 0), (2, 1)]


@pytest.mark.parametrize("engine", ["duckdb"], indirect=True)
def test_a_build_in_a_subfolder_starts_no_second_warehouse(warehouse, project, monkeypatch):
    monkeypatch.chdir(project / "models")
    warehouse.build(STRATA_HOME="")
    assert list(project.rglob("warehouse.duckdb")) == [project / "data" / "warehouse.duckdb"]


@pytest.mark.parametrize("engine", ["postgres"], indirect=True)
def test_a_backup_that_is_restored_catches_up_with_the_source(warehouse, tmp_path):
    backup, database = tmp_path / "backup", warehouse.warehouse

    def client(program, *arguments):
        address = ["--host", database.host, "--port", str(database.port), "--username", database.user]
        command = [warehouse.postgres.bin / program, *address, "--dbname", database.dbname, *arguments]
        subprocess.run(command, env={"PGPASSWORD": database.password}, check=True)

    client("pg_dump", "--format=custom", f"--file={backup}")
    warehouse.copy_database("template0", database.dbname)
    client("pg_restore", backup)
    warehouse.edit_source("update items set value = 2 where id = 1")
    warehouse.build()
    assert values(warehouse) == [1, 2]


def test_a_model_stays_one_transaction_after_a_hook_that_runs_outside_it(make_workspace, engine, tmp_path):
    workspace = make_workspace(engine, name="hooks", project=write_project(tmp_path, TABLES))
    model = tmp_path / "models" / "stg" / "stg_items.sql"
    hooks = "{{ config(pre_hook=before_begin('select 1'), post_hook='select * from no_such_table') }}"
    model.write_text(hooks + model.read_text())
    create_tables(workspace, TABLES)
    workspace.edit_source("insert into items values (1, '2025-01-01', 1)")

    assert "no_such_table" in workspace.build("--select", "stg_items", ok=False).output
    assert workspace.value("select count(*) from audit.windows") == 0
