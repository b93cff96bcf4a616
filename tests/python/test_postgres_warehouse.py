"""What is particular to Postgres: privileges, what crosses the wire, indexes, and no needless DDL."""

import re

import pytest
from support import demodb
from support.postgres import PASSWORD, execute

from strata.demo import bookings
from strata.invoke_dbt import environment

BOOKINGS = ("--select", "tag:bookings")
# The grants of docs/postgres.md, and no others.
SOURCE_GRANTS = """
    create role reader login password %(password)s;
    alter role reader set default_transaction_read_only = on;
    alter role reader set log_statement = 'all';
    grant usage on schema bookings to reader;
    grant select on all tables in schema bookings to reader;
"""
WAREHOUSE_GRANTS = """
    create role builder login password %(password)s;
    revoke all on database {database} from public;
    grant connect, create, temporary on database {database} to builder;
    create extension postgres_fdw;
    grant usage on foreign data wrapper postgres_fdw to builder;
"""
WATCH_DDL = """
    create table public.ddl (command text);
    create function public.note_ddl() returns event_trigger language plpgsql security definer as $$ begin
        insert into public.ddl select command_tag || ' ' || object_identity from pg_event_trigger_ddl_commands()
        where schema_name is distinct from 'pg_temp';
    end $$;
    create event trigger note_ddl on ddl_command_end execute function public.note_ddl();
"""


class Story:
    def __init__(self, warehouse):
        self.warehouse = warehouse
        self.generate(days=10, scale=0.3)
        warehouse.edit_source(SOURCE_GRANTS, {"password": PASSWORD})
        execute(
            warehouse.warehouse, WAREHOUSE_GRANTS.format(database=warehouse.warehouse.dbname), {"password": PASSWORD}
        )
        self.roles = {"STRATA_SOURCE_USER": "reader", "STRATA_PG_USER": "builder"}

        warehouse.strata("ddl", *BOOKINGS, **self.roles)
        tables = "select schemaname || '.' || tablename from pg_tables where schemaname in ('stg', 'ods', 'dds', 'dm')"
        self.rows_after_ddl = {
            name: warehouse.value(f"select count(*) from {name}") for name in warehouse.column(tables)
        }

        self.build()
        warehouse.query(WATCH_DDL)
        self.generate()
        self.build()
        self.later_ddl = warehouse.column("select command from public.ddl")

        # What an interrupted `create index concurrently` leaves behind.
        warehouse.query(
            "update pg_index set indisvalid = false where indexrelid = 'ods.idx_ods_tickets_latest'::regclass"
        )
        logged = warehouse.postgres.log.stat().st_size
        warehouse.build("--select", "tag:bookings,path:models/stg", "ods_tickets", **self.roles)
        self.source_log = warehouse.postgres.log.read_bytes()[logged:].decode()

    def generate(self, **settings):
        with environment(self.warehouse.env):
            bookings.generate(**settings)

    def build(self):
        self.warehouse.build(*BOOKINGS, **self.roles)


@pytest.fixture(scope="module")
def story(make_workspace):
    return Story(make_workspace("postgres"))


def test_the_least_privileges_are_enough(story):
    assert demodb.differences(story.warehouse) == []


def test_ddl_makes_every_table_and_loads_nothing(story):
    assert {f"{layer}.{table}" for layer in ("stg", "ods") for table in demodb.TABLES} < story.rows_after_ddl.keys()
    assert {"dds.fact_flight_sales", "dm.sales_report"} < story.rows_after_ddl.keys()
    assert {name for name, rows in story.rows_after_ddl.items() if rows} == set()
    foreign = "select foreign_table_name from information_schema.foreign_tables where foreign_table_schema = 'stg'"
    assert set(story.warehouse.column(foreign)) == {f"{table}_ext" for table in demodb.TABLES}


def test_a_later_build_runs_no_ddl_but_on_temporary_tables(story):
    assert story.later_ddl == []


def test_an_unchanged_run_asks_the_source_for_fingerprints_alone(story):
    queries = re.findall(r"CURSOR FOR\s+(SELECT .* FROM \(*bookings\..*)", story.source_log)
    assert len(queries) == len(demodb.TABLES)
    assert all("count(*)" in query and "sum(hash" in query for query in queries)
    assert sum("LEFT JOIN" in query for query in queries) == 3


def test_every_ods_table_has_a_valid_latest_index(story):
    valid = "select indexrelid::regclass::text from pg_index where indisvalid"
    assert {f"ods.idx_ods_{table}_latest" for table in demodb.TABLES} <= set(story.warehouse.column(valid))
    log = (story.warehouse.folder / "logs" / "dbt.log").read_text()
    assert 'create index concurrently if not exists "idx_ods_tickets_latest"' in log


def test_reading_one_key_from_current_uses_the_index(story):
    plan = "\n".join(story.warehouse.column("explain select * from ods.tickets_current where ticket_no = '1'"))
    assert "idx_ods_tickets_latest" in plan
    assert "Seq Scan" not in plan
