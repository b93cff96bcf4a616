"""The eight properties of versions, as the real macros make them of generated batches."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from support.api import MODES, canonical, content_hash, entity_for, forget, land, make_project
from support.json_values import json_objects

from strata.invoke_dbt import QUIET, environment
from strata.quicken_dbt import quickened

START = datetime(2025, 10, 1, tzinfo=UTC)
KEYS = 6
# Each example is a build, so there are few, and each holds many records.
few = settings(
    max_examples=4,
    phases=[Phase.explicit, Phase.generate],
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)


def day(number):
    return START + timedelta(days=number)


@dataclass
class Batch:
    records: list
    first_day: int = 0
    end_day: int = 3

    def latest(self):
        return {record["id"]: record for record in self.records}


@dataclass
class Version:
    id: int
    seen: datetime
    payload: str
    content_hash: str
    is_delete: int
    fetched_at: datetime
    load_id: str
    number: int


@st.composite
def polls(draw):
    """Batches that draw on a few states of a few keys, so that records repeat, change, vanish and come back."""
    extras = draw(st.lists(json_objects, min_size=2, max_size=2))
    record = st.builds(
        lambda id, moves, extra, flag: {"id": id, "seen": day((id + moves) % 3).isoformat(), "extra": extra} | flag,
        st.integers(1, KEYS),
        st.sampled_from([0, 0, 0, 1]),
        st.sampled_from(extras),
        st.sampled_from([{}, {}, {}, {"is_delete": 1}]),
    )
    batch = st.builds(Batch, st.lists(record, max_size=2 * KEYS), st.integers(0, 1), st.integers(2, 3))
    return draw(st.lists(batch, min_size=3, max_size=5))


def state(id, **fields):
    return {"id": id, "seen": day(1).isoformat()} | fields


# Key 1 stays, 2 changes and changes back, 3 goes missing and returns, 4 is flagged and then goes missing.
STORY = [
    Batch([state(1), state(2), state(3), state(4)]),
    Batch([state(1), state(2), state(2, extra=1), state(4, is_delete=1)]),
    Batch([state(1), state(2), state(4, is_delete=1, extra=1)]),
    Batch([state(1), state(2), state(3)]),
]
modes = st.sampled_from(MODES)
snapshot_modes = st.sampled_from(["full_table", "window"])


class Macros:
    """Runs dbt on a project that is parsed once."""

    def __init__(self, workspace):
        self.workspace, self.manifest = workspace, None
        self.manifest = self.dbt("parse").result

    def dbt(self, *arguments, **env):
        with environment(self.workspace.env | env), quickened(self.workspace.folder / "target", is_build=False):
            result = dbtRunner(self.manifest).invoke([*arguments, *QUIET, *(["--no-write-json"] * bool(self.manifest))])
            DuckDBConnectionManager.close_all_connections()
        return result

    def apply(self, batches, mode="none", skip_unchanged=True, since=0):
        """Land and apply batches, the first of them on day `since`, and return all the versions."""
        self.entity = entity_for(mode, skip_unchanged)
        if not since:
            forget(self.workspace, self.entity)
        for number, batch in enumerate(batches, since):
            window = (
                {"window_start": day(batch.first_day), "window_end": day(batch.end_day)} if mode == "window" else {}
            )
            land(self.workspace, self.entity, batch.records, fetched_at=day(number), **window)
        result = self.dbt("run", "--select", f"ods_{self.entity}", STRATA_ALLOW_MASS_DELETE=self.entity)
        assert result.success, result
        columns = "id, seen, payload, content_hash, is_delete, fetched_at, _load_id, _version"
        rows = self.workspace.query(f"select {columns} from ods.{self.entity} order by fetched_at, id")
        return [Version(*row) for row in rows]


@pytest.fixture(scope="module")
def macros(make_workspace, engine, tmp_path_factory):
    return Macros(make_workspace(engine, name="api_properties", project=make_project(tmp_path_factory.mktemp("api"))))


def latest_before(versions, time):
    return {version.id: version for version in versions if version.fetched_at < time}


def shuffled(value, random):
    if isinstance(value, dict):
        return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}
    return [shuffled(item, random) for item in value] if isinstance(value, list) else value


@few
@given(modes | st.from_regex(r"[a-zA-Z_]{1,12}", fullmatch=True), st.sampled_from([None, "seen"]))
@example("window", None)
@example("window", "seen")
@example("full_table", "seen")
@example("none", "seen")
@example("Window", None)
def test_1_only_window_takes_a_time_column_and_it_needs_one(macros, mode, column):
    call = f"strata.versions('typed', 'id', snapshot_mode={mode!r}, snapshot_time_column={column!r})"
    result = macros.dbt("compile", "--inline", "{{ " + call + " }}")
    assert result.success == (mode in MODES and (mode == "window") == bool(column)), result.exception
    if not result.success:
        assert ("snapshot_time_column" if mode in MODES else "none, full_table, window") in str(
            result.exception.__context__
        )


@few
@given(st.lists(st.tuples(json_objects, st.integers(0, 1)), min_size=10, max_size=20), st.randoms())
def test_2_the_hash_is_the_python_formula_whatever_the_key_order_or_time(macros, contents, random):
    records = [{"id": id, "extra": extra, "is_delete": flag} for id, (extra, flag) in enumerate(contents)]
    versions = macros.apply([Batch(records), Batch(shuffled(records, random))], skip_unchanged=False)
    expected = [(canonical(record), content_hash(record, record["is_delete"])) for record in records]
    assert [(version.payload, version.content_hash) for version in versions] == expected * 2


@few
@given(st.lists(st.tuples(json_objects, json_objects), min_size=10, max_size=20))
@example(
    [({"a": 1}, {"a": other}) for other in ("1", 1.0, True, [1], None)] + [({"a": None}, {}), ({"a": "x"}, {"a": "X"})]
)
def test_3_another_payload_or_flag_gives_another_hash(macros, pairs):
    before, after = ([{"id": id, "extra": pair[side]} for id, pair in enumerate(pairs)] for side in (0, 1))
    versions = macros.apply([Batch(before), Batch(after), Batch([])], "full_table", skip_unchanged=False)
    contents = {(version.payload, version.is_delete) for version in versions}
    assert contents == {(canonical(record), 0) for record in before} | {
        (canonical(record), flag) for record in after for flag in (0, 1)
    }
    assert len({version.content_hash for version in versions}) == len(contents)


@few
@given(polls(), modes, st.booleans())
@example(STORY, "none", False)
@example(STORY, "window", True)
def test_4_an_unchanged_record_adds_a_row_only_without_skip_unchanged(macros, batches, mode, skip_unchanged):
    versions = macros.apply(batches, mode, skip_unchanged)
    for number, batch in enumerate(batches):
        before = latest_before(versions, day(number))
        added = [version.id for version in versions if version.fetched_at == day(number)]
        for id, record in batch.latest().items():
            last, flag = before.get(id), record.get("is_delete", 0)
            is_unchanged = last and last.is_delete == flag and (flag or last.payload == canonical(record))
            assert added.count(id) == (0 if skip_unchanged and is_unchanged else 1)


@few
@given(polls(), modes, st.booleans())
@example(STORY, "full_table", True)
def test_5_each_fetched_record_is_inserted_updated_or_skipped(macros, batches, mode, skip_unchanged):
    versions = macros.apply(batches, mode, skip_unchanged)
    loads = macros.workspace.query(
        "select fetched, inserted, updated, skipped, deleted from audit.loads "
        f"where table_name = '{macros.entity}' order by fetched_at"
    )
    for number, (batch, (fetched, inserted, updated, skipped, deleted)) in enumerate(zip(batches, loads, strict=True)):
        assert len(batch.records) == fetched == inserted + updated + skipped
        added = [version for version in versions if version.fetched_at == day(number)]
        assert inserted == sum(version.number == 1 for version in added)
        assert updated == sum(version.number > 1 and version.id in batch.latest() for version in added)
        assert deleted == sum(version.id not in batch.latest() for version in added)


@few
@given(polls(), snapshot_modes)
@example(STORY, "window")
def test_6_a_delete_version_is_a_copy_of_the_latest_version(macros, batches, mode):
    versions = macros.apply(batches, mode)
    load_ids = macros.workspace.column(
        f"select load_id from audit.loads where table_name = '{macros.entity}' order by fetched_at"
    )
    for number, batch in enumerate(batches):
        expected = [
            Version(id, last.seen, last.payload, content_hash(json.loads(last.payload), 1), 1, day(number),
                    load_ids[number], last.number + 1)
            for id, last in sorted(latest_before(versions, day(number)).items())
            if id not in batch.latest() and not last.is_delete
            if mode == "full_table" or day(batch.first_day) <= last.seen < day(batch.end_day)
        ]  # fmt: skip
        assert [one for one in versions if one.fetched_at == day(number) and one.id not in batch.latest()] == expected


@few
@given(polls(), snapshot_modes)
@example(STORY, "full_table")
def test_7_a_deleted_key_is_not_deleted_again(macros, batches, mode):
    versions = macros.apply([*batches, Batch([]), Batch([])], mode)
    for id in {version.id for version in versions}:
        history = "".join(str(version.is_delete) for version in versions if version.id == id)
        assert history.endswith("1")
        assert "11" not in history


@few
@given(polls(), modes, st.booleans())
@example(STORY, "full_table", True)
def test_8_no_stored_version_is_ever_changed(macros, batches, mode, skip_unchanged):
    stored = macros.apply(batches[:2], mode, skip_unchanged)
    later = macros.apply(batches[2:], mode, skip_unchanged, since=2)
    assert [version for version in later if version.fetched_at < day(2)] == stored
