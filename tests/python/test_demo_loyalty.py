"""The demo loyalty API, as `strata generate` lands it."""

import pytest
from support.api import forget, land, make_project

from strata.demo.loyalty import Programme

BATCHES = "select count(*) from audit.landings"


@pytest.fixture(scope="module")
def shared(make_workspace, tmp_path_factory):
    workspace = make_workspace("duckdb", name="demo_loyalty", project=make_project(tmp_path_factory.mktemp("demo")))
    workspace.use_demo_source()
    # Files of one's own, so that no taxi trips are generated.
    workspace.env["STRATA_RAW"] = str(workspace.folder)
    return workspace


@pytest.fixture
def demo(shared):
    forget(shared, "members", "recharges", "payments", "bookings")
    return shared


def generate(demo, days=1):
    return demo.strata("generate", "--days", days, "--scale", 0.5).output


def test_the_warehouse_follows_the_api_through_every_kind_of_change(demo):
    for days in 14, 1, 1, 6:
        assert "loyalty records" in generate(demo, days)
    demo.build("--select", "tag:loyalty")

    api = Programme("2025-10-01", seed=1, scale=0.5, days=22)
    cents = {member["id"]: 0 for member in api.members()}
    for entity, sign in ("recharges", 1), ("payments", -1):
        for record in api.transfers(entity, 0):
            if record["member_id"] in cents and not record.get("is_delete"):
                cents[record["member_id"]] += sign * round(record["amount"] * 100)
    assert dict(demo.query("select member_id, balance * 100 from dm.member_balance")) == cents
    changes = "select table_name, sum(updated) > 0, sum(deleted) > 0 from audit.loads group by 1 order by 1"
    assert demo.query(changes) == [("members", True, True), ("payments", True, False), ("recharges", True, True)]


def test_nothing_invented_joins_a_users_own_batches(demo):
    land(demo, "payments", [{"id": 1}])
    assert "loyalty records" not in generate(demo)
    assert demo.value(BATCHES) == 1


def test_nothing_invented_joins_the_history_of_a_real_database(demo):
    generate(demo)
    demo.query("insert into audit.landings (table_name, source) values ('bookings', 'db.example.com:5432/shop')")
    assert "loyalty records" not in generate(demo)
    assert demo.value(BATCHES) == 4


def test_nothing_is_invented_beside_a_real_source(demo):
    demo.edit_source("create schema bookings")
    demo.strata("generate", ok=False, STRATA_SOURCE_HOST=demo.source.host)
    assert "loyalty records" not in demo.strata("run", STRATA_SOURCE_HOST=demo.source.host).output
    assert demo.value(BATCHES) == 0
