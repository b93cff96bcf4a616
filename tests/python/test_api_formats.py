"""Files and dicts, as far as their canonical text. No warehouse is needed."""

import gzip
import io
import json
import subprocess
import sys
import tracemalloc
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.api import canonical
from support.json_values import json_objects

from strata.payloads import files
from strata.payloads.canonical import MAX_BYTES, MAX_DEPTH, BadRecord, canonical_text, parse, to_json

RECORDS = [{"id": 1, "name": "Zoë\u2028"}, {"id": 2, "tags": ["]", {"a": "},"}]}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS).encode()


def read(data):
    file = files.RecordFile(io.BytesIO(data), "f")
    try:
        return [canonical_text(parse(text)).decode() for text in file]
    except BadRecord as problem:
        return f"{file.place} {problem}"


def nested(depth):
    return b'{"a":' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


@settings(deadline=None, max_examples=100)
@given(st.lists(json_objects, max_size=4), st.sampled_from([None, 2]), st.booleans(), st.integers(1, 40))
def test_lines_arrays_and_dicts_all_give_pythons_canonical_text(records, indent, ensure_ascii, chunk):
    expected = [canonical(record) for record in records]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "CHUNK", chunk)
        assert read(json.dumps(records, indent=indent, ensure_ascii=ensure_ascii).encode()) == expected
        assert read("\n".join(json.dumps(record, ensure_ascii=ensure_ascii) for record in records).encode()) == expected
    assert [canonical_text(parse(to_json(record))).decode() for record in records] == expected


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + LINES,
        LINES.replace(b"\n", b"\r\n"),
        LINES.replace(b"\n", b"\r"),
        b"\n  \n" + LINES.replace(b"\n", b" \n\n\t"),
        LINES.rstrip(),
        gzip.compress(LINES[:10], mtime=0) + gzip.compress(LINES[10:], mtime=0),
        gzip.compress(b"\xef\xbb\xbf\r\n" + json.dumps(RECORDS, indent=4).encode() + b"\r\n", mtime=0),
    ],
    ids=["bom", "crlf", "cr", "padding", "no last newline", "two gzip members", "gzipped array"],
)
def test_a_file_as_people_save_it_gives_the_same_records(data):
    assert read(data) == [canonical(record) for record in RECORDS]


REFUSALS = {
    "line 2 of f is not JSON": [b'{}\n{"a": NaN}', b'[{},\n{"a": -Infinity}]', b'{}\n{"a": "\\ud800"}', b"[{},\n]"],
    "line 3 of f is not JSON": [b'[{\n},\n{"a": tru}]', b"\n[{}\n{}]", b'[{"a":\n1,\n'],
    "line 2 of f is not a JSON object": [b"{}\n[{}]", b"[{},\n3]"],
    "line 2 of f is not UTF-8": [b'{}\n{"a": "\xe9"}', b'[\n{"a": "\xe9"}]'],
    "line 1 of f is not UTF-8": [LINES.decode().encode("utf-16")],
    "line 2 of f goes on after the end of the array": [b"[{}]\n[{}]"],
    "so the file is cut off": [b"[", b"[{}", b"[{},", gzip.compress(LINES)[:-1]],
    "starts an object of several lines": [json.dumps({"data": RECORDS}, indent=2).encode()],
    "has a number with too many digits": [b'{"a": 1e99999999999999999999}', b'{"a": ' + b"9" * 5000 + b"}"],
    "nested deeper than the limit of 100": [nested(MAX_DEPTH + 1), nested(100_000), b"[" + nested(100_000) + b"]"],
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_bad_file_is_refused_with_its_line_and_cause(message):
    for data in REFUSALS[message]:
        assert message in read(data), data[:80]


def test_a_record_may_reach_the_limits():
    largest = b'{"a":"' + b"x" * (MAX_BYTES - 8) + b'"}'
    for record in largest, nested(MAX_DEPTH):
        assert read(record + b"\n") == read(b"[" + record + b"]") == [record.decode()]


class Endless(io.RawIOBase):
    def __init__(self, start, repeated):
        self.waiting, self.repeated, self.bytes_read = start, repeated * 1000, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self.waiting or self.repeated
        size = min(len(buffer), len(data))
        buffer[:size], self.waiting = data[:size], data[size:]
        self.bytes_read += size
        return size


@pytest.mark.parametrize("start", [b'{"a": "', b'[{"a": "'])
def test_an_endless_record_is_refused_soon_after_the_limit(start):
    file = Endless(start, b"x" * 100)
    with pytest.raises(BadRecord, match="larger than the limit of 16 MiB"):
        parse(next(iter(files.RecordFile(file, "f"))))
    assert file.bytes_read < 3 * MAX_BYTES


@pytest.mark.parametrize(("start", "separator"), [(b"", b"\n"), (b"[", b",")])
def test_memory_does_not_grow_with_the_file(start, separator):
    file = Endless(start, b'{"a": "' + b"x" * 2000 + b'"}' + separator)
    tracemalloc.start()
    for _ in files.RecordFile(file, "f"):
        if file.bytes_read > 50_000_000:
            break
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15_000_000


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("1.50", "1.5"),
        ("1E2", "100.0"),
        ("-0", "0"),
        ("0.00001", "1e-05"),
        ("-123456789012345678901234567890", "-123456789012345678901234567890"),
        ("0.123456789012345678900", "0.1234567890123456789"),
        ("1E400", "1e+400"),
        ("1e-400", "1e-400"),
    ],
)
def test_a_number_has_one_spelling_and_keeps_its_value(written, stored):
    assert read(f'{{"a":{written}}}'.encode()) == [f'{{"a":{stored}}}']


def test_a_dict_may_hold_dates_and_decimals_but_not_what_json_lacks():
    record = {"on": date(2025, 10, 1), "sum": Decimal("1.50")}
    assert canonical_text(parse(to_json(record))) == b'{"on":"2025-10-01","sum":1.5}'
    loop = []
    loop.append(loop)
    for value in [float("nan")], {"b": float("inf")}, Decimal("NaN"), object(), "\ud800", loop:
        with pytest.raises(BadRecord):
            parse(to_json({"a": value}))


def test_the_package_imports_its_drivers_only_for_land():
    check = "import strata, sys; assert 'duckdb' not in sys.modules; strata.land; assert 'dbt' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
