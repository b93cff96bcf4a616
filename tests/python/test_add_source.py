"""What `strata init` and `strata add-source` write, say and refuse."""

import shlex

import pytest
from support.own_project import new_project

SHOP = """
    create table users (id serial primary key, name text, password_hash text);
    create table notes (body text);
    create table coupons (
        partly text not null, maybe text unique, lowered text not null, code text not null, extra text
    );
    create unique index on coupons (partly) where partly <> '';
    create unique index on coupons (lower(lowered));
    create unique index on coupons (code) include (extra);
    create view names as select id, name from users;
    create materialized view totals as select count(*) from users;
    create schema crm;
    create table crm.users (id integer primary key);
"""
ROWS = 60_000
# Each has the columns `id` and `value`. `n` counts the rows in the order of their creation.
SHAPES = {
    "small_days": ("n", "date '2020-01-01' + n / 60", "days of created_at"),
    "large_days": ("n", "date '2020-01-01' + n / 600", "ranges of 50 in id"),
    "large_days_uuid": ("md5(n::text)::uuid", "date '2020-01-01' + n / 600", "days of created_at, each in"),
    "one_day": ("n", "date '2020-01-01' + n / 60001", "ranges of 50 in id"),
    "one_day_uuid": ("md5(n::text)::uuid", "date '2020-01-01' + n / 60001", "days of created_at, each in"),
    "uuids": ("md5(n::text)::uuid", None, "6,000 buckets of the key"),
    "sparse": ("case when n = 1 then -9000000000000000000 else n * 1000003::bigint end", None, "ranges of 50,000,000"),
    "random_ids": ("hashint8extended(n, 0)", None, "6,000 buckets of the key"),
}


@pytest.fixture
def shop(make_workspace, tmp_path):
    return new_project(make_workspace, tmp_path / "my shop", "duckdb", "shop", SHOP)


def files(workspace):
    return {file.name: file.read_text() for file in workspace.project.glob("models/*/**/*.*")}


def test_a_unique_index_is_the_key_only_if_it_covers_every_row(shop):
    shop.strata("add-source", "shop")
    assert "key=['code']" in files(shop)["ods_coupons.sql"]


def test_a_table_with_no_key_is_named_with_a_command_that_adds_it(shop):
    output = shop.strata("add-source", "shop", "--schema", "public").output
    assert all(f"{name} is left out" in output for name in ("notes", "names", "totals"))
    assert "stg_notes.sql" not in files(shop)

    [command] = [line for line in output.splitlines() if "--table notes" in line]
    shop.strata(*shlex.split(command.replace("COLUMN,COLUMN", "body"))[1:])
    assert "key=['body']" in files(shop)["ods_notes.sql"]


def test_a_second_run_adds_new_tables_shows_new_columns_and_changes_no_file(shop):
    shop.strata("add-source", "shop", "--leave-out", "password_hash")
    model = shop.project / "models/stg/shop/stg_users.sql"
    model.write_text(model.read_text().replace("    id,", "    id,\n    plan,") + "-- TODO: email\n")
    before = files(shop)
    shop.edit_source("""
        alter table users add email text, add plan text;
        alter table coupons drop extra;
        create table admins (id integer primary key, password_hash text)
    """)
    output = shop.strata("add-source", "shop").output

    assert files(shop).items() > before.items()
    assert "users has new columns: email (text). " in output
    assert "coupons has lost columns: extra. " in output
    assert "1 added, 2 already in the project" in output
    assert "password_hash" not in files(shop)["stg_admins.sql"]


def test_a_table_name_that_two_sources_share_is_told_apart_and_reported(shop):
    shop.strata("add-source", "shop")
    assert "users becomes ods.crm_users" in shop.strata("add-source", "crm").output
    assert "source('crm', 'crm_users')" in files(shop)["stg_crm_users.sql"]
    assert "the source shop has it" in shop.strata("add-source", "again", "--schema", "public").output


def test_a_column_of_a_table_that_is_already_loaded_is_not_said_to_be_left_out(shop):
    shop.strata("add-source", "shop")
    assert "stg_users.yml" in shop.strata("add-source", "shop", "--leave-out", "password_hash", ok=False).output


def test_what_the_role_may_not_read_is_left_out(shop):
    shop.edit_source("create role clerk login password 'clerk'; grant select (id, name) on users to clerk")
    output = shop.strata(
        "add-source", "shop", STRATA_SOURCE_USER="clerk", DBT_ENV_SECRET_SOURCE_PASSWORD="clerk"
    ).output
    assert "coupons is left out: the role may read no column" in output
    assert "leave_out: [password_hash]" in files(shop)["stg_users.yml"]


def test_bad_input_is_refused_and_writes_nothing(shop):
    cases = {
        ("shop", "--schema", "Public"): "Did you mean public?",
        ("shop", "--table", "user"): "Did you mean users?",
        ("shop", "--leave-out", "users.pasword_hash"): "Did you mean users.password_hash?",
        ("shop", "--key", "notes"): "TABLE=COLUMN",
        ("shop", "--key", "notes=id"): "notes has no column id",
        ("../shop",): "cannot name a source",
    }
    for arguments, message in cases.items():
        assert message in shop.strata("add-source", *arguments, ok=False).output
    assert "STRATA_SOURCE_HOST" in shop.strata("add-source", "shop", ok=False, STRATA_SOURCE_HOST="").output
    assert "password" in shop.strata("add-source", "shop", ok=False, DBT_ENV_SECRET_SOURCE_PASSWORD="wrong").output
    assert files(shop) == {}


def test_the_reference_project_takes_no_source(make_workspace):
    assert "strata init" in make_workspace("duckdb").strata("add-source", "shop", ok=False).output


def test_init_overwrites_nothing_and_an_upgrade_touches_only_the_macros(shop, tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: mine")
    assert "nothing was written" in shop.strata("init", tmp_path, ok=False).output
    assert "--upgrade" in shop.strata("init", shop.project, ok=False).output

    (shop.project / "profiles.yml").write_text("# Mine")
    (shop.project / "vendor/strata/macros/old.sql").write_text("")
    shop.strata("init", "--upgrade", shop.project)
    assert (shop.project / "profiles.yml").read_text() == "# Mine"
    assert not (shop.project / "dbt_packages/strata/macros/old.sql").exists()
    assert (shop.project / "dbt_packages/strata/macros/versions/versions.sql").exists()


def test_a_days_changes_reread_little_of_a_table_of_any_shape(make_workspace, tmp_path):
    def rows(id, time, first, last):
        created_at = f", {time} as created_at" if time else ""
        return f"select {id} as id, n as value{created_at} from generate_series({first}, {last}) as n"

    tables = [
        f"create table {name} as {rows(id, time, 1, ROWS)}; alter table {name} add primary key (id)"
        for name, (id, time, _) in SHAPES.items()
    ]
    workspace = new_project(make_workspace, tmp_path / "shapes", "duckdb", "shapes", ";".join(tables))
    printed = {line.split()[0]: line for line in workspace.strata("add-source", "shapes").output.splitlines() if line}
    workspace.build("--select", "stg.shapes", "--resource-type", "model")

    for name, (id, time, _) in SHAPES.items():
        workspace.edit_source(f"insert into {name} {rows(id, time, ROWS + 1, ROWS + 60)}")
        workspace.edit_source(f"update {name} set value = 0 where value % {ROWS // 25} = 7")
    workspace.build("--select", "stg.shapes", "--resource-type", "model")

    reread = dict(workspace.query("select table_name, landed_rows from audit.landings where mode = 'delta'"))
    for name, (_, _, windows) in SHAPES.items():
        assert windows in printed[name]
        assert 85 <= reread[name] < 0.04 * ROWS, name
    assert "buckets" not in printed["small_days"]
    assert workspace.value("select max(row_count) from audit.windows") < 200
