"""S12, S14 and S16: each table is broken in its own way, refused, and then mended."""

import re
from dataclasses import dataclass

import pytest
from support.small_project import Table, create_tables, write_project

TABLE = Table({"id": "integer", "created_at": "timestamptz", "seats": "integer", "price": "numeric(10, 2)"})
ROWS = "select n, timestamptz '2025-01-01 12:00+00' + n * interval '1 day', 1, 1 from generate_series(1, {}) as n"


@dataclass
class Fault:
    damage: str
    message: str
    rows: int = 20


FAULTS = {
    "emptied": Fault(
        "delete from {}", r"ods.emptied: .*delete 2 of 2 live rows.*\n.*--allow-mass-delete emptied", rows=2
    ),
    "halved": Fault("delete from {} where id > 9", r"ods.halved: .*delete 11 of 20 live rows"),
    "replaced": Fault("update {} set id = -id", r"ods.replaced: .*delete 20 of 20 live rows"),
    "twins": Fault("insert into {0} select * from {0} where id = 7", r"ods.twins: .*key \(id\) is repeated.*\n.*\(7\)"),
    "far_twins": Fault("insert into {} values (7, '2030-01-01', 1, 1)", r"ods.far_twins: .*is repeated.*\n.*\(7\)"),
    "null_key": Fault("update {} set id = null where id = 3", r"ods.null_key: .*repeated or null.*\n.*\(null\)"),
    "dropped": Fault("alter table {} drop seats", r"stg.dropped: the column seats is gone"),
    "rounded": Fault(
        "alter table {0} alter price type numeric; update {0} set price = 12.345 where id = 1",
        r"ods.rounded: .* in price that does not fit numeric\(10, 2\).*\n.*12.345",
    ),
    "fraction": Fault(
        "alter table {0} alter seats type numeric; update {0} set seats = 1.5 where id = 1",
        r"ods.fraction: .* in seats that does not fit integer.*\n.*1.5",
    ),
    "overflow": Fault(
        "alter table {0} alter seats type bigint; update {0} set seats = 2147483648 where id = 1",
        r"ods.overflow: .* in seats that does not fit integer",
    ),
}
ALLOWED = {
    "exactly_half": "delete from {0} where id > 10; update {0} set seats = 2",
    "five_of_six": "delete from {} where id > 1",
}
TABLES = dict.fromkeys([*FAULTS, *ALLOWED, "purged"], TABLE)


def fill(warehouse, names):
    for name in names:
        warehouse.edit_source(f"drop table if exists {name}")
        create_tables(warehouse, {name: TABLE})
        rows = FAULTS[name].rows if name in FAULTS else 6 if name == "five_of_six" else 20
        warehouse.edit_source(f"insert into {name} {ROWS.format(rows)}")


def versions(warehouse):
    return {name: warehouse.query(f"select * from ods.{name} order by id, fetched_at") for name in TABLES}


class Story:
    def __init__(self, warehouse):
        self.warehouse = warehouse
        fill(warehouse, TABLES)
        warehouse.dbt("build")
        self.before = versions(warehouse)

        damages = {name: fault.damage for name, fault in FAULTS.items()} | ALLOWED | {"purged": "delete from {}"}
        for name, damage in damages.items():
            warehouse.edit_source(damage.format(name))
        warehouse.edit_source("update twins set seats = 2 where id = 1")
        self.output = warehouse.dbt("build", "--exclude", "*_current", ok=False).output
        self.refused = versions(warehouse)
        self.second_output = warehouse.build("--select", "+ods_halved", ok=False).output

        fill(warehouse, FAULTS)
        warehouse.edit_source("update twins set seats = 2 where id = 1")
        warehouse.build("--allow-mass-delete", "purged", "--exclude", "*_current")
        self.mended = versions(warehouse)


@pytest.fixture(scope="module")
def story(make_workspace, engine, tmp_path_factory):
    return Story(make_workspace(engine, name="refusals", project=write_project(tmp_path_factory.mktemp("p"), TABLES)))


@pytest.mark.parametrize("name", FAULTS)
def test_it_is_refused_with_its_cause_and_the_ods_is_as_it_was(story, name):
    assert re.search(FAULTS[name].message, story.output), story.output
    assert story.refused[name] == story.before[name]


def test_it_is_refused_for_as_long_as_it_lasts_in_plain_words(story):
    assert story.second_output.endswith(
        "ods.halved: this load would delete 11 of 20 live rows, so it was not applied.\n"
        "If the source really lost them, run: strata build --allow-mass-delete halved\n"
        "Otherwise restore the source and build again.\n"
    )


@pytest.mark.parametrize("name", sorted(FAULTS.keys() - {"twins"}))
def test_once_the_source_is_mended_the_build_passes_and_writes_no_version(story, name):
    assert story.mended[name] == story.before[name]


def test_a_good_change_that_came_with_a_refused_load_is_not_lost(story):
    assert story.warehouse.column("select seats from ods.twins where id = 1 order by fetched_at") == [1, 2]


@pytest.mark.parametrize(("name", "live"), [("exactly_half", 10), ("five_of_six", 1), ("purged", 0)])
def test_deletes_within_the_limits_or_with_the_flag_are_applied(story, name, live):
    assert story.warehouse.value(f"select count(*) from ods.{name}_current") == live


def test_every_landed_row_is_accounted_for(story):
    landed = story.warehouse.value("select count(*) from stg.twins")
    totals = "select sum(fetched), sum(inserted + updated + skipped) from audit.loads where table_name = 'twins'"
    assert story.warehouse.query(totals) == [(landed, landed)]
