"""A batch with one JSON record on each line."""

import json
import os
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.facts import FactSet
from numguard_spacy.files import MB, parse_json
from numguard_spacy.inputs.record import draft_from, stand_in_for

MAX_LINE_BYTES = 250 * MB  # a million facts take about 150 MB

_FACTS_KEY = re.compile(r'"facts"\s*:\s*(?=[\[{])')
_CUT_OUT = os.urandom(16).hex()  # stands where a record's facts were
_scan = json.JSONDecoder().raw_decode  # only to find where a value ends
_recent_facts: deque[tuple[str, FactSet]] = deque(maxlen=4)  # a few, for sectors that take turns


class Line(NamedTuple):
    """One record, not yet parsed."""

    path: str
    line: int
    data: bytes | None  # None for a line past the limit

    @property
    def size(self) -> int:
        return len(self.data or b"")

    @property
    def origin(self) -> str:
        return f"{self.path}, line {self.line}"

    def read(self) -> Draft:
        with naming(self.origin):
            return draft_from(self.parse(_parse_sharing_facts), self.path, f"{self.path}:{self.line}")

    def stand_in(self) -> Draft:
        record = None
        with suppress(InputError):
            record = self.parse()
        return stand_in_for(record, self.path, f"{self.path}:{self.line}")

    def parse(self, parser: Callable[[str], Any] = parse_json) -> Any:
        if self.data is None:
            raise InputError(f"the line is longer than the limit of {MAX_LINE_BYTES // MB} MB")
        try:
            return parser(self.data.decode())
        except UnicodeDecodeError as error:
            raise InputError(f"byte {error.start + 1} is not UTF-8. Save the file as UTF-8.") from error
        except json.JSONDecodeError as error:
            raise InputError(f"not valid JSON at column {error.pos + 1}: {error.msg}") from error


def _parse_sharing_facts(text: str) -> Any:
    """A record whose facts are written as a recent one's were gets the same `FactSet`, with its index."""
    if key := _FACTS_KEY.search(text):
        # Any fault is met again when the line is parsed whole, and reported from there.
        with suppress(ValueError, RecursionError):
            written, facts = _facts_at(text, key.end())
            record = parse_json(f'{text[: key.end()]}"{_CUT_OUT}"{text[key.end() + len(written) :]}')
            if isinstance(record, dict) and record.get("facts") == _CUT_OUT:
                return record | {"facts": facts}
    return parse_json(text)


def _facts_at(text: str, start: int) -> tuple[str, FactSet]:
    for written, facts in tuple(_recent_facts):
        if text.startswith(written, start):
            return written, facts
    written = text[start : _scan(text, start)[1]]
    facts = FactSet.from_dict(parse_json(written))
    _recent_facts.appendleft((written, facts))
    return written, facts


def read_lines(stream: BinaryIO, path: str, head: Iterable[bytes] = ()) -> Iterator[Line]:
    """The lines that are not blank, after any `head` already taken from the stream.

    Only a line feed ends a line: JSON text may hold U+2028 and its like.
    """
    rest = iter(partial(stream.readline, MAX_LINE_BYTES + 1), b"")
    for number, data in enumerate(chain(head, rest), 1):
        if number == 1 and data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise InputError("this is UTF-16, and JSONL must be UTF-8. Save the file as UTF-8.")
        if len(data) > MAX_LINE_BYTES:
            while data and not data.endswith(b"\n"):
                data = stream.readline(MB)
            yield Line(path, number, None)
        elif data := data.removeprefix(BOM_UTF8).rstrip():
            yield Line(path, number, data)
