"""The delete rules for API batches, and the values that they carry."""

from datetime import UTC, datetime

from support.api import land
from test_api_batches import (  # noqa: F401
    api,
    build,
    flags,
    member,
    shared,
    test_a3_a5_only_keys_in_the_declared_window_are_deleted_and_one_that_moved_comes_back,
    test_a6_the_sources_flag_makes_one_delete_version_in_every_mode,
    test_a12_an_empty_batch_is_refused_until_a_later_one_covers_it,
    test_a_field_added_to_the_models_is_read_from_earlier_batches_too,
    test_the_balance_follows_each_kind_of_change_incrementally,
)


def test_a_batch_of_several_statements_arrives_as_it_was(api):  # noqa: F811
    name = "\\u0000 \\'; -- \x1e\"\r\n{{ x }} $1 😀" + "x" * 1000
    land(api, "members", [member(2**63 - 1 - id, name=name) for id in range(600)])
    build(api, "members")
    assert api.query("select name, count(distinct id) from ods.members group by name") == [(name, 600)]


def test_an_older_batch_that_slipped_in_during_a_build_is_refused(api):  # noqa: F811
    land(api, "members", [member(1)], fetched_at="2025-10-02")
    build(api, "members")
    late = land(api, "members", [member(1, tier="gold")])
    earlier = f"timestamp '{datetime(2025, 10, 2, tzinfo=UTC)}'"
    api.query(f"update audit.landings set fetched_at = {earlier} where load_id = '{late.load_id}'")

    assert "is no newer than one that is already applied" in build(api, "members", ok=False).output
    api.strata("set-aside", "members", late.load_id)
    build(api, "members")
    assert flags(api, "members") == {1: [0]}


def test_a_batch_that_was_cut_short_and_then_set_aside_leaves_no_version(api):  # noqa: F811
    batch = land(api, "members", [member(1)])
    build(api, "members")
    api.query("delete from audit.loads where table_name = 'members'")
    api.strata("set-aside", "members", batch.load_id)
    build(api, "members")
    assert flags(api, "members") == {}
