"""The plain watermark: what it loads, and what it misses."""

import pytest
from support.small_project import Table, create_tables, write_project

COLUMNS = {"id": "text", "created_at": "timestamptz", "value": "integer"}
BY_TIME = "snapshot_mode='window', snapshot_time_column='created_at'"
TABLES = {
    "plain": Table(COLUMNS, windows="watermark_lookback_hours=0", versions=BY_TIME),
    "lookback": Table(COLUMNS, windows="watermark_lookback_hours=48", versions=BY_TIME),
    "exact": Table(COLUMNS),
}
STEPS = [
    """insert into {0} values
        ('old edit', '2025-01-01 00:00+00', 1), ('old delete', '2025-01-01 00:00+00', 1),
        ('edge edit', '2025-01-08 00:00+00', 1), ('edge delete', '2025-01-08 00:00:00.000001+00', 1),
        ('recent edit', '2025-01-09 00:00+00', 1), ('recent delete', '2025-01-09 00:00+00', 1),
        ('newest', '2025-01-10 00:00+00', 1), ('future', '2999-01-01 00:00+00', 1)""",
    """update {0} set value = 2 where id like '% edit';
    delete from {0} where id like '% delete';
    insert into {0} values ('new', '2025-01-11 00:00+00', 1), ('equal', '2025-01-10 00:00+00', 1),
        ('very late', '2025-01-02 00:00+00', 1), ('no time', null, 1)""",
]
ALWAYS_SEEN = {"new"}
SEEN_WITH_LOOKBACK = {"equal", "recent edit", "recent delete", "edge delete"}
MISSED = {"old edit", "old delete", "edge edit", "very late", "no time"}


@pytest.fixture(scope="module")
def warehouse(make_workspace, engine, tmp_path_factory):
    warehouse = make_workspace(engine, name="watermark", project=write_project(tmp_path_factory.mktemp("p"), TABLES))
    create_tables(warehouse, TABLES)
    for number, step in enumerate(STEPS):
        for name in TABLES:
            warehouse.edit_source(step.format(name))
        warehouse.build("--load-id", number)
    return warehouse


@pytest.mark.parametrize(
    ("table", "seen"),
    [
        ("plain", ALWAYS_SEEN),
        ("lookback", ALWAYS_SEEN | SEEN_WITH_LOOKBACK),
        ("exact", ALWAYS_SEEN | SEEN_WITH_LOOKBACK | MISSED),
    ],
)
def test_it_sees_only_what_is_newer_than_the_watermark_less_the_lookback(warehouse, table, seen):
    assert set(warehouse.column(f"select id from ods.{table} where _load_id = '1'")) == seen


def test_the_first_load_takes_everything(warehouse):
    assert warehouse.value("select count(*) from ods.plain where _load_id = '0'") == 8
