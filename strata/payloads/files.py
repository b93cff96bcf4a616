"""Splits JSON Lines, or one JSON array, into the texts of its records. It holds little more than one at a time."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import Any, TextIO

from strata.payloads.canonical import MAX_BYTES, TOO_DEEP, TOO_LARGE, BadRecord

CHUNK = 1024 * 1024
GZIP_FIRST_BYTE = b"\x1f"
NOT_BLANK = re.compile(r"[^ \t\n]")
# Only the end of each record is wanted from this decoder.
find_end = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode


class RecordFile:
    """Iterates over the records. `place` says where in the file the latest one starts."""

    def __init__(self, file: Any, name: str) -> None:
        self.file, self.name, self.line = file, name, 1

    @property
    def place(self) -> str:
        return f"line {self.line} of {self.name}"

    def __iter__(self) -> Iterator[bytes]:
        try:
            data = io.BufferedReader(self.file, CHUNK)
            unzipped: Any = gzip.GzipFile(fileobj=data) if data.peek(1).startswith(GZIP_FIRST_BYTE) else data
            # A byte that is not UTF-8 is kept, so that the refusal can name its line.
            with io.TextIOWrapper(unzipped, encoding="utf-8-sig", errors="surrogateescape") as text:
                while (first := text.read(1)).isspace():
                    self.line += first == "\n"
                for record in self.split_array(text) if first == "[" else self.split_lines(first, text):
                    yield record.encode(errors="surrogateescape")
        except (OSError, EOFError, zlib.error) as error:
            raise BadRecord(f"cannot be read, so the file is cut off or damaged ({error})") from None

    def split_lines(self, first: str, text: TextIO) -> Iterator[str]:
        line = first + text.readline(MAX_BYTES + 1)
        while line:
            if not line.isspace():
                if line == "{\n":
                    raise BadRecord("starts an object of several lines, not JSON Lines or one JSON array")
                yield line.removesuffix("\n")
            self.line += line.endswith("\n")
            line = text.readline(MAX_BYTES + 1)

    def split_array(self, text: TextIO) -> Iterator[str]:
        buffer, at = "", 0

        def next_character() -> str:
            nonlocal buffer, at
            while not (found := NOT_BLANK.search(buffer, at)):
                self.line += buffer.count("\n", at)
                buffer, at = text.read(CHUNK), 0
                if not buffer:
                    return ""
            self.line += buffer.count("\n", at, found.start())
            at = found.start()
            return buffer[at]

        def take_record() -> str:
            nonlocal buffer, at
            while True:
                try:
                    start, at = at, find_end(buffer, at)[1]
                    return buffer[start:at]
                except RecursionError:
                    raise BadRecord(TOO_DEEP) from None
                except json.JSONDecodeError as error:
                    # The buffer may only have ended too soon. No token but a string goes on for long.
                    may_go_on = error.msg.startswith("Unterminated") or len(buffer) - error.pos < 20
                    if may_go_on and len(buffer) - at > MAX_BYTES:
                        raise BadRecord(TOO_LARGE) from None
                    if not (more := may_go_on and text.read(max(CHUNK, len(buffer) - at))):
                        self.line += buffer.count("\n", at, error.pos)
                        raise BadRecord(f"is not JSON ({error.msg.removesuffix(' at')})") from None
                    buffer, at = buffer[at:] + more, 0

        while (character := next_character()) != "]":
            if not character:
                raise BadRecord("ends before the array does, so the file is cut off")
            yield (record := take_record())
            self.line += record.count("\n")
            if (character := next_character()) == ",":
                at += 1
                if next_character() == "]":
                    raise BadRecord("is not JSON (the array ends with a comma)")
            elif character not in ("]", ""):
                raise BadRecord("is not JSON (a comma is missing between two records)")
        at += 1
        if next_character():
            raise BadRecord("goes on after the end of the array")
