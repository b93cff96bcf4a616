"""Carrying a real dbt snapshot's history into the ODS, as docs/history.md describes it."""

from support.small_project import Table, create_tables, write_project

TABLES = {"customers": Table({"id": "integer", "name": "text", "credit": "numeric(8, 2)"}, event_ts=None)}
SNAPSHOTS = """
snapshots:
  - name: closing
    relation: source('public', 'customers')
    config: {schema: snapshots, unique_key: id, strategy: check, check_cols: all, hard_deletes: invalidate}
  - name: flagging
    relation: source('public', 'customers')
    config:
      {schema: snapshots, unique_key: id, strategy: check, check_cols: all, hard_deletes: new_record,
       dbt_valid_to_current: "cast('9999-12-31' as timestamp)"}
"""
DAYS = [
    "insert into customers values (1, 'Al', 10), (2, 'Bo', 20.5), (3, 'Cy', null), (4, 'Di', 0), (5, 'Ed', 1)",
    "update customers set credit = 11 where id = 1; delete from customers where id in (2, 3)",
    "insert into customers values (2, 'Bo', 21)",
]
HISTORY = "select id, cast(credit as float), is_delete from ods.customers order by id, _version"
IMPORTED = [
    (1, 10, 0),
    (1, 11, 0),
    (2, 20.5, 0),
    (2, 20.5, 1),
    (2, 21, 0),
    (3, None, 0),
    (3, None, 1),
    (4, 0, 0),
    (5, 1, 0),
]


def test_a_snapshot_becomes_the_start_of_the_history(make_workspace, engine, tmp_path):
    project = write_project(tmp_path, TABLES)
    (project / "snapshots").mkdir()
    (project / "snapshots" / "customers.yml").write_text(SNAPSHOTS)
    (project / "models" / "tests.yml").write_text("models: [{name: ods_customers, data_tests: [strata.sound_history]}]")
    workspace = make_workspace(engine, name="snapshot", project=project)

    def import_snapshot(name, **options):
        arguments = f"{{snapshot: snapshots.{name}, into: customers}}"
        return workspace.dbt("run-operation", "strata.import_snapshot", "--args", arguments, **options).output

    create_tables(workspace, TABLES)
    workspace.strata("ddl")
    for changes in DAYS:
        workspace.edit_source(changes)
        workspace.dbt("snapshot")

    workspace.query(
        "create view snapshots.finer as "
        "select id, credit + 0.001 as credit, dbt_valid_from, dbt_valid_to from snapshots.closing"
    )
    assert "a value in credit" in import_snapshot("finer", ok=False)
    # An import that fails at its last step leaves no version.
    workspace.query("alter table audit.loads rename column mode to hidden")
    import_snapshot("closing", ok=False)
    workspace.query("alter table audit.loads rename column hidden to mode")
    assert workspace.query(HISTORY) == []

    assert "imported 9 versions of 5 keys" in import_snapshot("closing")
    assert workspace.query(HISTORY) == IMPORTED
    assert "already has a history" in import_snapshot("closing", ok=False)

    # Only real changes make versions, in the first load and in the one that finds its rows by window.
    workspace.edit_source("update customers set credit = 5 where id = 4")
    workspace.build("--select", "+ods_customers")
    workspace.edit_source("delete from customers where id = 5")
    workspace.build("--select", "+ods_customers")
    whole = [*IMPORTED[:8], (4, 5, 0), (5, 1, 0), (5, 1, 1)]
    assert workspace.query(HISTORY) == whole

    # A table that was built before the import is dropped, and its loads are applied again after it.
    workspace.query("drop table ods.customers cascade")
    workspace.strata("ddl")
    import_snapshot("flagging")
    workspace.build("--select", "ods_customers")
    assert workspace.query(HISTORY) == whole

    workspace.strata("erase", "customers", "2", "--yes")
    assert workspace.query(HISTORY) == [version for version in whole if version[0] != 2]
    workspace.dbt("test")
