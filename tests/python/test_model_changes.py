"""S15, S17 and their kin: the source or a model changes shape."""

import re
from dataclasses import replace

import pytest
from support.small_project import Table, create_tables, write_models, write_project

TABLE = Table({"id": "integer", "created_at": "timestamptz", "price": "numeric(10, 2)"})
BEFORE = dict.fromkeys(["grown", "reordered", "widened", "narrowed", "shrunk", "rewindowed", "unsteady"], TABLE) | {
    "ignoring": replace(TABLE, versions="ignore_columns=['price']"),
    "starred": replace(TABLE, select="select * from {{ source('public', 'starred') }}"),
    "keeping": replace(TABLE, versions="snapshot_mode='none'"),
    "rekeyed": TABLE,
    "key_grown": TABLE,
    "keyword": Table(TABLE.columns | {"key": "integer", "ref": "integer"}),
}
AFTER = {
    "grown": Table(TABLE.columns | {"note": "text"}),
    "reordered": Table(dict(reversed(TABLE.columns.items()))),
    "widened": Table(TABLE.columns | {"id": "bigint", "price": "numeric(14, 4)"}),
    "narrowed": Table(TABLE.columns | {"price": "numeric(10, 1)"}),
    "shrunk": Table({"id": "integer", "created_at": "timestamptz"}),
    "rewindowed": replace(TABLE, windows="range_of='id', range_size=2"),
    "rekeyed": Table(TABLE.columns | {"tenant": "integer"}, key=("tenant", "id")),
    "key_grown": replace(TABLE, key=("id", "created_at")),
    "keyword": TABLE,
}
READERS = {
    "widened_mart": "with result as (select id, price from {{ ref('ods_widened_current') }}) "
    "{{ strata.recompute('result') }}",
    "grown_versions": "{{ config(materialized='history_view') }} {{ strata.valid_versions(ref('ods_grown')) }}",
}


class Story:
    def __init__(self, warehouse):
        self.warehouse = warehouse
        create_tables(warehouse, BEFORE)
        for name, sql in READERS.items():
            (warehouse.project / "models" / "ods" / f"{name}.sql").write_text(sql)
        for name in BEFORE:
            warehouse.edit_source(
                f"insert into {name} select n, date '2025-01-01' + n, 1.25 from generate_series(1, 4) as n"
            )
        warehouse.edit_source("alter table grown add note text; update grown set note = 'new' where id = 2")
        self.first_output = warehouse.build().output

        for name, table in AFTER.items():
            write_models(warehouse.project, name, table)
        warehouse.edit_source("""
            alter table widened alter price type numeric(14, 4); update widened set price = 2.125 where id = 1;
            alter table rekeyed add tenant integer default 1;
            update key_grown set price = 2 where id = 1;
            update ignoring set price = 2; update ignoring set created_at = null where id = 1;
            delete from keeping where id = 1;
            alter table starred drop price;

            -- A view that loses a row each time that it is read.
            alter table unsteady rename to behind_the_view;
            create function shrinking() returns setof behind_the_view language sql as $$
                select set_config('test.reads', concat(current_setting('test.reads', true), 'x'), true);
                select id, created_at, price + 1 from public.behind_the_view
                where id >= length(current_setting('test.reads', true))
            $$;
            create view unsteady as select * from shrinking();
        """)
        self.second_output = warehouse.build(ok=False).output

        warehouse.edit_source("delete from rewindowed where id = 3; delete from shrunk where id = 3")
        warehouse.edit_source("insert into rewindowed (id) values (-1), (-5)")
        warehouse.build("--select", "stg_rewindowed+", "stg_shrunk+")

    def history(self, table, columns):
        return self.warehouse.query(f"select id, {columns} from ods.{table} order by id, fetched_at")


@pytest.fixture(scope="module")
def story(make_workspace, engine, tmp_path_factory):
    return Story(make_workspace(engine, name="models", project=write_project(tmp_path_factory.mktemp("p"), BEFORE)))


def test_s15_a_new_source_column_is_named_and_the_build_passes(story):
    assert "public.grown has columns that are not loaded: note" in story.first_output
    named = re.findall(r"(\S+) has columns that are not loaded", story.second_output)
    assert set(named) <= {"public.shrunk", "public.keyword"}
    assert story.second_output.count("not loaded") == len(named)


def test_s15_once_modelled_only_the_rows_with_a_value_get_a_version(story):
    assert story.history("grown", "note") == [(1, None), (2, None), (2, "new"), (3, None), (4, None)]
    assert story.warehouse.value("select note from ods.grown_current where id = 2") == "new"


def test_s17_reordered_columns_make_no_version(story):
    assert story.history("reordered", "price") == [(id, 1.25) for id in (1, 2, 3, 4)]


def test_a_wider_type_makes_no_version(story):
    assert story.history("widened", "price") == [(1, 1.25), (1, 2.125), (2, 1.25), (3, 1.25), (4, 1.25)]
    assert story.warehouse.value("select count(*) from ods.widened_current") == 4


def test_a_mart_widens_with_its_input(story):
    assert story.warehouse.value("select price from ods.widened_mart where id = 1") == 2.125


def test_a_view_of_versions_gains_a_new_column(story):
    assert story.warehouse.column("select note from ods.grown_versions where id = 2 order by valid_from") == [
        None,
        "new",
    ]


def test_a_new_key_is_refused_unless_the_history_fits_it(story):
    assert "ods.rekeyed: its history is keyed by (id), and does not fit the new key (tenant, id)" in story.second_output
    assert story.warehouse.value("select count(*) from ods.rekeyed_current") == 4
    assert story.warehouse.column("select price from ods.key_grown_current order by id") == [2, 1.25, 1.25, 1.25]


def test_a_column_that_is_named_like_a_word_of_the_model_can_leave_it(story):
    assert "stg.keyword: the column" not in story.second_output
    assert story.warehouse.value("select count(*) from stg.keyword") == 8


def test_a_narrower_type_may_not_alter_the_history(story):
    assert "ods.narrowed: the model now makes price" in story.second_output
    assert story.history("narrowed", "price") == [(id, 1.25) for id in (1, 2, 3, 4)]


def test_a_column_that_leaves_the_model_stays_in_the_old_versions(story):
    assert [row for row in story.history("shrunk", "price, is_delete") if row[0] == 3] == [
        (3, 1.25, 0),
        (3, None, 0),
        (3, None, 1),
    ]


def test_other_windows_make_no_version_and_still_show_deletes(story):
    assert story.history("rewindowed", "is_delete") == [(-5, 0), (-1, 0), (1, 0), (2, 0), (3, 0), (3, 1), (4, 0)]


def test_an_ignored_column_makes_no_version_by_itself(story):
    assert story.history("ignoring", "price") == [(1, 1.25), (1, 2), (2, 1.25), (3, 1.25), (4, 1.25)]


def test_a_missing_key_means_nothing_in_mode_none(story):
    assert story.history("keeping", "is_delete") == [(id, 0) for id in (1, 2, 3, 4)]


def test_a_load_fails_with_both_numbers_when_the_counts_differ(story):
    assert "stg.unsteady: the source counted 4 rows in the changed windows but 3 arrived" in story.second_output
    assert story.warehouse.value("select count(*) from stg.unsteady") == 4


def test_s16_a_column_that_drops_out_of_a_select_star_is_not_read_as_null(story):
    assert "stg.starred: the column price is no longer landed" in story.second_output
    assert story.history("starred", "price") == [(id, 1.25) for id in (1, 2, 3, 4)]
