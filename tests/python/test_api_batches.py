"""What can go wrong with batches of API records, through the real commands on both engines."""

import gzip
import http.server
import json
import runpy
import threading
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal
from urllib.parse import parse_qs, urlparse

import pytest
from support.api import canonical, content_hash, forget, land, make_project, write_entity
from support.workspace import REPO

import strata
from strata import manifest
from strata.connections import open_postgres
from strata.invoke_dbt import environment
from strata.payloads import queue

OCTOBER = {"window_start": "2025-10-01", "window_end": "2025-11-01"}
NOVEMBER = {"window_start": "2025-11-01", "window_end": "2025-12-01"}
LOYALTY = "members", "recharges", "payments"


@pytest.fixture(scope="module")
def shared(make_workspace, engine, tmp_path_factory):
    return make_workspace(engine, name="api", project=make_project(tmp_path_factory.mktemp("api")))


@pytest.fixture
def api(shared):
    forget(shared, *LOYALTY)
    return shared


def member(id, **fields):
    return {"id": id, "name": f"Member {id}", "tier": "basic"} | fields


def transfer(id, paid_at="2025-10-15T12:00:00Z", **fields):
    return {"id": id, "member_id": 1, "amount": 10.5, "paid_at": paid_at} | fields


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def build(api, *tables, flags=(), **options):
    return api.build("--select", *(f"+ods_{table}" for table in tables), *flags, **options)


def flags(api, table):
    """Each key's `is_delete`, version by version."""
    history = {}
    for id, is_delete in api.query(f"select id, is_delete from ods.{table} order by fetched_at"):
        history.setdefault(id, []).append(is_delete)
    return history


def loads(api, table):
    counts = "fetched, inserted, updated, skipped, deleted"
    return api.query(f"select {counts} from audit.loads where table_name = '{table}' order by fetched_at")


def landed(api, table):
    batches = f"select count(*) from audit.landings where table_name = '{table}'"
    return api.query(f"select ({batches}), count(*) from stg.{table}")[0]


def test_a_batch_lands_before_any_build_and_an_entity_with_none_is_empty(api):
    api.strata("land", "members", "-", input=lines([member(1)]))
    api.build("--select", "tag:loyalty", STRATA_SOURCE_DB="no_such_database")
    assert api.query("select member_id, balance from dm.member_balance") == [(1, 0)]
    assert api.query("select * from ods.payments_current") == []


def test_the_balance_follows_each_kind_of_change_incrementally(api):
    api.query("delete from audit.builds")
    balances = "select member_id, balance from dm.member_balance order by 1"
    land(api, "members", map(member, range(1, 6)))
    land(api, "recharges", [transfer(id, member_id=id, amount=100) for id in range(1, 6)], **OCTOBER)
    land(api, "payments", [transfer(1, member_id=1), transfer(2, member_id=2), transfer(3, member_id=6)])
    api.build("--select", "tag:loyalty")
    assert api.query(balances) == [(1, 89.5), (2, 89.5), (3, 100), (4, 100), (5, 100)]

    land(api, "members", map(member, [1, 2, 3, 4, 6]))
    land(api, "recharges", [transfer(id, member_id=id, amount=100) for id in (1, 2, 3, 5)], **OCTOBER)
    land(api, "payments", [transfer(1, is_delete=1), transfer(2, member_id=3), transfer(4, member_id=None)])
    api.build("--select", "tag:loyalty")
    assert api.query(balances) == [(1, 100), (2, 100), (3, 89.5), (4, 0), (6, -10.5)]
    assert api.column("select mode from audit.builds where mode <> 'started' order by build_no") == [
        "rebuild",
        "incremental",
    ]


def test_a1_other_key_order_spacing_or_escapes_make_no_version(api):
    api.strata("land", "members", "-", input='{"id":1,"name":"Zoë/😀","extra":{"a":1.5,"b":[]}}')
    respelled = r'[ {"extra" : {"b": [ ], "a": 15e-1}, "n\u0061me": "Zo\u00eb\/\ud83d\ude00", "id": 1} ]'
    api.strata("land", "members", "-", input=respelled)
    build(api, "members")
    assert loads(api, "members") == [(1, 1, 0, 0, 0), (1, 0, 0, 1, 0)]
    record = {"id": 1, "name": "Zoë/😀", "extra": {"a": 1.5, "b": []}}
    assert api.query("select payload, content_hash from ods.members") == [(canonical(record), content_hash(record))]


def test_a2_a_file_that_is_cut_off_lands_nothing(api):
    members = [member(id) for id in range(500)]
    land(api, "members", members)
    for whole in lines(members).encode(), json.dumps(members).encode(), gzip.compress(lines(members).encode()):
        assert "Nothing was landed" in api.strata("land", "members", "-", input=whole[:-5], ok=False).output
    assert landed(api, "members") == (1, 500)


@pytest.fixture
def server():
    """An API of seven members, three to a page. A page in `server.broken` answers with an error."""

    class Members(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            page = int(parse_qs(urlparse(self.path).query).get("page", ["0"])[0])
            body = {"data": [member(id) for id in range(7)][page * 3 :][:3]}
            body["next"] = f"/members?page={page + 1}" if page < 2 else None
            self.send_response(500 if page in server.broken else 200)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Members) as server:
        server.broken = []
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.shutdown()


def test_a2_the_example_lands_every_page_or_none(api, server):
    example = runpy.run_path(REPO / "examples" / "poll_api.py")["main"]
    url = f"http://127.0.0.1:{server.server_port}/members"
    with environment(api.env | {"no_proxy": "127.0.0.1"}):
        example(url)
        server.broken.append(2)
        with pytest.raises(urllib.error.HTTPError):
            example(url)
    build(api, "members")
    assert flags(api, "members") == {id: [0] for id in range(7)}
    assert landed(api, "members") == (1, 7)


def test_a3_a5_only_keys_in_the_declared_window_are_deleted_and_one_that_moved_comes_back(api):
    times = {
        "just before": "2025-09-30T23:59:59.999999Z",
        "at the start": "2025-10-01T03:00:00+03:00",
        "kept": "2025-10-15",
        "just inside": "2025-10-31T23:59:59.999999",
        "at the end": "2025-10-31T19:00:00-05:00",
        "no time": None,
        "moves": "2025-10-20T00:00:00Z",
    }
    ids = {name: id for id, name in enumerate(times)}
    everything = [transfer(ids[name], paid_at) for name, paid_at in times.items()]
    land(api, "recharges", everything, window_start="2025-01-01", window_end="2026-01-01")
    window = "--window-start", "2025-10-01", "--window-end", "2025-11-01"
    api.strata("land", "recharges", "-", *window, input=lines([everything[ids["kept"]]]), TZ="Asia/Tokyo")
    land(api, "recharges", [transfer(ids["moves"], "2025-11-20"), everything[ids["at the end"]]], **NOVEMBER)
    build(api, "recharges")
    history = flags(api, "recharges")
    assert {name: history[id] for name, id in ids.items()} == {
        "just before": [0],
        "at the start": [0, 1],
        "kept": [0],
        "just inside": [0, 1],
        "at the end": [0],
        "no time": [0],
        "moves": [0, 1, 0],
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("recharges", "Give both --window-start and --window-end"),
        ("recharges --window-start 2025-10-01", "Give both"),
        ("recharges --window-start 2025-10-01 --window-end 2025-10-01", "the window is empty"),
        ("recharges --window-start 01/10/2025 --window-end 2025-11-01", "'01/10/2025', which is not a time"),
        ("members --window-start 2025-10-01 --window-end 2025-11-01", "stg.members: its snapshot_mode is 'full_table'"),
        ("payments --window-end 2025-11-01", "stg.payments: its snapshot_mode is 'none'"),
        ("member", "There is no entity 'member'. Use one of: devices"),
    ],
)
def test_a4_a_window_that_does_not_suit_the_mode_is_refused(shared, arguments, message):
    assert message in shared.strata("land", *arguments.split(), "-", input=lines([transfer(1)]), ok=False).output


def test_a6_the_sources_flag_makes_one_delete_version_in_every_mode(api):
    spellings = [1, "1", True, "true", "TRUE", "tRuE", "True"]
    live = [transfer(id, is_delete=flag) for id, flag in enumerate([0, "0", False, "FALSE", None], 100)]
    for table in LOYALTY:
        window = OCTOBER if table == "recharges" else {}
        flagged = [transfer(id, is_delete=flag) for id, flag in enumerate(spellings)]
        respelled = [transfer(id, is_delete=flag) for id, flag in enumerate(reversed(spellings))]
        for records in [transfer(id) for id in range(7)], flagged, respelled, []:
            land(api, table, records + live, **window)
    build(api, *LOYALTY)
    for table in LOYALTY:
        assert flags(api, table) == {id: [0, 1] for id in range(7)} | {id: [0] for id in range(100, 105)}


def test_a7_of_a_key_sent_twice_the_last_record_counts(api):
    land(api, "members", [member(1, tier="gold"), member(2), member("1", tier="silver")])
    land(api, "members", [member(2, tier="gold"), member(1, tier="gold"), member(2)])
    build(api, "members")
    assert loads(api, "members") == [(3, 2, 0, 1, 0), (3, 0, 1, 2, 0)]
    assert api.query("select id, tier from ods.members order by 1, fetched_at") == [
        (1, "silver"),
        (1, "gold"),
        (2, "basic"),
    ]


def test_a8_a_batch_landed_twice_changes_nothing_and_an_older_one_is_refused(api):
    def land_at(day, records, **options):
        return api.strata("land", "members", "-", "--fetched-at", day, input=lines(records), **options).output

    land_at("2025-10-02", [member(1)])
    assert "Already landed" in land_at("2025-10-02", [member(1)])
    land(api, "members", [member(1)])
    build(api, "members")
    assert "Already landed" in land_at("2025-10-02", [member(1)])
    assert "a different batch" in land_at("2025-10-02", [member(2)], ok=False)
    assert "older than one that is already applied" in land_at("2025-10-03", [member(2)], ok=False)
    assert flags(api, "members") == {1: [0]}
    assert landed(api, "members") == (2, 2)


def test_a9_dated_batches_in_any_order_give_the_history_of_a_build_after_each(api):
    days = {
        "2025-10-01": [member(1), member(2)],
        "2025-10-02": [member(1, tier="gold")],
        "2025-10-03": [member(1), member(2), member(3)],
    }
    history = "select id, _version, payload, content_hash, is_delete, fetched_at from ods.members order by 1, 2"
    for day, records in days.items():
        land(api, "members", records, fetched_at=day)
        build(api, "members")
    one_by_one = api.query(history), loads(api, "members")
    assert flags(api, "members") == {1: [0, 0, 0], 2: [0, 1, 0], 3: [0]}

    forget(api, "members")
    for day in "2025-10-03", "2025-10-01", "2025-10-02":
        land(api, "members", days[day], fetched_at=day)
    build(api, "members")
    assert (api.query(history), loads(api, "members")) == one_by_one


@pytest.mark.parametrize("bad", ['{"name": "x"}', '{"id": null}', '{"id": ""}', '{"id": [1]}', "oops", '{"id": NaN}'])
def test_a10_a_record_with_no_key_or_that_is_not_json_is_refused_by_its_line(api, bad):
    refusal = api.strata("land", "members", "-", input=f'{{"id": 1}}\n\n{bad}\n{{"id": 2}}\n', ok=False)
    assert "stg.members: line 3 of standard input" in refusal.output
    assert landed(api, "members") == (0, 0)


def test_a11_awkward_values_are_stored_whole(api):
    names = ["a\0b", "\\u0000", "", " NULL ", "\\.", "\x1e\x1e,\"'\r\n\\.\n\t{{ x }}'); drop table 😀", "x" * 3_000_000]
    members = [member(2**63 - 1 - id, name=name, new=[[1, [2**70]], {"\0": 1e-7}]) for id, name in enumerate(names)]
    land(api, "members", members)
    exact = '{"amount":1234567890123456.78,"id":9007199254740993,"rate":0.1000000000000000000001}'
    api.strata("land", "payments", "-", input=exact)
    land(api, "payments", [transfer(1, datetime(2025, 10, 1, tzinfo=UTC), amount=Decimal("9999999999999999.99"))])
    build(api, "members", "payments")
    assert api.query("select id, name, payload, content_hash from ods.members order by id desc") == [
        (one["id"], one["name"].replace("\0", "\ufffd"), canonical(one), content_hash(one)) for one in members
    ]
    assert api.query("select id, amount, paid_at from ods.payments order by id") == [
        (1, Decimal("9999999999999999.99"), datetime(2025, 10, 1, tzinfo=UTC)),
        (2**53 + 1, Decimal("1234567890123456.78"), None),
    ]
    assert api.value("select payload from ods.payments where id > 1") == exact


def test_a12_an_empty_batch_is_refused_until_a_later_one_covers_it(api):
    members, recharges = [member(1), member(2)], [transfer(1), transfer(2, "2025-10-25")]
    for table, records, window in ("members", members, {}), ("recharges", recharges, OCTOBER):
        land(api, table, records, **window)
        land(api, table, [], **window)
    land(api, "recharges", recharges[:1], window_start="2025-10-01", window_end="2025-10-20")
    refusal = build(api, "members", "recharges", ok=False).output
    assert "ods.members: this load would delete 2 of 2 live rows" in refusal
    assert "strata build --allow-mass-delete recharges" in refusal

    land(api, "members", members)
    land(api, "recharges", recharges[1:], window_start="2025-10-20", window_end="2025-12-01")
    build(api, "members", "recharges")
    assert flags(api, "members") == flags(api, "recharges") == {1: [0], 2: [0]}

    land(api, "members", [])
    build(api, "members", flags=["--allow-mass-delete", "members"])
    assert flags(api, "members") == {1: [0, 1], 2: [0, 1]}


def test_a_value_that_does_not_fit_holds_the_queue_until_it_is_corrected_or_set_aside(api):
    land(api, "payments", [transfer(1), transfer(2, amount=12.345)])
    land(api, "payments", [transfer(2)])
    land(api, "recharges", [transfer(1, "yesterday"), transfer(2, "2025-12-24")], **OCTOBER)
    land(api, "recharges", [transfer(1)], **OCTOBER)
    unknown_flag = land(api, "members", [member(1, is_delete="yes")])
    refusal = build(api, *LOYALTY, ok=False).output
    assert (
        'in amount that does not fit numeric(18, 2), so it was not applied.\nThe value is "12.345", in record 2'
        in refusal
    )
    assert "ods.recharges: this load has a value in paid_at" in refusal
    assert 'The value is "yes", in record 1' in refusal
    assert f"strata set-aside members {unknown_flag.load_id}" in refusal

    land(api, "payments", [transfer(1)])
    land(api, "recharges", [transfer(2, "2025-12-24")], window_start="2025-12-01", window_end="2026-01-01")
    assert unknown_flag.load_id in api.strata("set-aside", "members", "other", ok=False).output
    api.strata("set-aside", "members", unknown_flag.load_id)
    api.build("--select", "tag:loyalty")
    assert flags(api, "payments") == flags(api, "recharges") == {1: [0], 2: [0]}
    assert (flags(api, "members"), loads(api, "members")) == ({}, [(1, 0, 0, 1, 0)])


def test_an_ignored_field_alone_makes_no_version(api):
    def device(shop, poll, order=1, gone=False):
        return {"deviceId": 7, "shop": shop, "place": {"Sort Order": order}, "last_seen": poll} | {
            "meta": {"request": poll, "gone": gone}
        }

    land(api, "devices", [device("a", 1), device("b", 1), device("c", 1)])
    land(api, "devices", [device("a", 2), device("b", 2, order=0.00001), device("c", 2, gone=True)])
    build(api, "devices")
    versions = api.query('select shop, "order", is_delete, payload from ods.devices order by shop, fetched_at')
    assert [(*version, json.loads(payload)["last_seen"]) for *version, payload in versions] == [
        ("a", "1", 0, 1),
        ("b", "1", 0, 1),
        ("b", "0.00001", 0, 2),
        ("c", "1", 0, 1),
        ("c", "1", 1, 2),
    ]


def test_a_field_added_to_the_models_is_read_from_earlier_batches_too(api):
    record = {"id": 1, "a/b": {"c": Decimal("1234567890123456.78")}, "note": '\0 \\u0000 "12" \\'}
    write_entity(api.project, "growing", "['id']", "1 as one", "'id'")
    land(api, "growing", [record, {"id": 2}])
    build(api, "growing")
    land(api, "growing", [record, {"id": 2}])

    fields = "{'id': 'id', 'price': ['a/b', 'c'], 'note': 'note'}"
    write_entity(api.project, "growing", fields, "1 as one, cast(price as numeric(18, 2)) as price, note", "'id'")
    build(api, "growing")
    assert api.query("select id, price, note from ods.growing order by id, fetched_at") == [
        (1, None, None),
        (1, Decimal("1234567890123456.78"), '\ufffd \\u0000 "12" \\'),
        (2, None, None),
    ]


def test_the_default_time_never_goes_back_with_the_clock(api, monkeypatch):
    first = land(api, "members", [member(1)])
    monkeypatch.setattr(queue, "now", lambda: datetime(2001, 1, 1, tzinfo=UTC))
    assert land(api, "members", [member(1, tier="gold")]).fetched_at > first.fetched_at


def test_landing_starts_dbt_only_when_the_project_has_changed(api, monkeypatch):
    land(api, "members", [member(1)])
    commands, invoke_dbt = [], manifest.invoke_dbt
    monkeypatch.setattr(manifest, "invoke_dbt", lambda command: commands.append(command[0]) or invoke_dbt(command))
    land(api, "members", [member(1)])
    assert commands == []
    write_entity(api.project, "keyless", "['number']", "1 as one", "'id'")
    with pytest.raises(strata.Refused, match="the key column id is not a field"):
        land(api, "keyless", [member(1)])
    assert commands == ["parse"]


def test_a_batch_cannot_slip_in_while_the_warehouse_is_being_built(api):
    land(api, "members", [member(1)], fetched_at="2025-10-03")
    if api.engine == "duckdb":
        with closing(strata.connections.open_duckdb(api.home / "warehouse.duckdb")):
            process = api.start("strata", "land", "members", REPO / "examples" / "members.jsonl")
            assert "Close the program that holds it" in process.communicate()[0]
        return

    def wait_for_waiters(count):
        deadline = time.monotonic() + 120
        while api.value("select count(*) from pg_locks where not granted") < count:
            assert time.monotonic() < deadline
            time.sleep(0.2)

    with ThreadPoolExecutor() as pool, closing(open_postgres(api.warehouse)) as blocker:
        blocker.cursor().execute("lock table audit.loads in share mode")
        building = api.start("strata", "build", "--select", "ods_members")
        wait_for_waiters(1)
        older = pool.submit(land, api, "members", [member(2)], fetched_at="2025-10-02")
        wait_for_waiters(2)
        blocker.rollback()
        with pytest.raises(strata.Refused, match="older than one that is already applied"):
            older.result()
    assert building.wait() == 0
