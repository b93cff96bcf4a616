"""What a transaction would roll back on another engine."""

import pytest
from support.small_project import Table, create_tables, write_project

ITEMS = Table({"id": "integer", "created_at": "timestamptz", "price": "numeric(10, 2)"})
SHARE = """
    with result as (select 10 / id as share from {{ ref('ods_items_current') }}) {{ strata.recompute('result') }}
"""


def edit(shop, model, old, new):
    file = shop.project / "models" / "ods" / f"{model}.sql"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="module")
def shop(make_workspace, tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("project"), {"items": ITEMS})
    (project / "models" / "ods" / "share.sql").write_text(SHARE)
    shop = make_workspace("trino", name="changes", project=project)
    edit(shop, "ods_items", "cast(created_at as timestamptz)", "/* it's short */ from_unixtime(length(created_at))")
    create_tables(shop, {"items": ITEMS})
    shop.edit_source("insert into items values (1, '2025-01-01', 1.5)")
    shop.build()
    return shop


def test_a_time_of_three_digits_is_part_of_the_hash(shop):
    shop.edit_source("update items set created_at = '2025-01-01 00:00:00.5'")
    shop.build("--select", "+ods_items")
    assert shop.value("select count(*) from ods.items") == 2


def test_a_type_that_iceberg_cannot_change_is_refused_and_the_view_stays(shop):
    edit(shop, "ods_items", "numeric(10, 2)", "numeric(12, 3)")
    assert "Iceberg cannot change price" in shop.build("--select", "ods_items+", ok=False).output
    assert shop.column("select price from ods.items_current") == [1.5]
    edit(shop, "ods_items", "numeric(12, 3)", "numeric(12, 2)")
    shop.build("--select", "ods_items+")
    assert shop.value("select typeof(price) from ods.items_current") == "decimal(12,2)"


def test_a_mart_whose_query_fails_keeps_its_rows(shop):
    edit(shop, "share", "/ id", "/ (id - 1)")
    assert "Division by zero" in shop.build("--select", "share", ok=False).output
    assert shop.column("select share from ods.share") == [10]
