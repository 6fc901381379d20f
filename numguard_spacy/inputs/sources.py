"""The drafts in a file or on standard input."""

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from numguard_spacy import readers
from numguard_spacy.batch import Source
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import MB, decode, parse_json, read_data
from numguard_spacy.inputs.case import Entry, entries
from numguard_spacy.inputs.jsonl import MAX_LINE_BYTES, read_lines

STDIN = "<stdin>"
BATCH_SUFFIXES = (".jsonl", ".ndjson")
SUFFIXES = (*readers.SUFFIXES, *BATCH_SUFFIXES, ".json")
_OPENS_RECORD = re.compile(rb"\s*\{\s*\S")
_OPENS_JSON = re.compile(rb"\s*(?:[{\[]\s*$|\[\s*\{)")
_RECORDS_AFTER_ONE_LINE = re.compile(rb'\s*+[^\n]*+(?:\s*+\{"[^\n]*+)++\s*+')  # a batch with a bad first line


class File(NamedTuple):
    """A file that is one draft. `content` is the draft, or why it cannot be read, once that is known."""

    origin: str
    size: int = 0
    content: Draft | str | None = None

    @property
    def line(self) -> None:
        return None

    def read(self) -> Draft:
        if isinstance(self.content, str):
            raise InputError(self.content)
        return self.content or readers.read_draft(Path(self.origin))

    def stand_in(self) -> Draft:
        return Draft("", id=self.origin, path=self.origin)


def detached(source: Source) -> Source:
    """A source that a worker on another machine can read."""
    if not isinstance(source, File):
        return source
    try:
        return source._replace(content=source.read())
    except InputError as error:
        return source._replace(content=str(error))


def sources_in(path: Path) -> Iterator[Source]:
    """The drafts of a file, or of standard input for `-`. A fault becomes a source that raises it."""
    name = STDIN if str(path) == "-" else str(path)
    try:
        if name == STDIN:
            with naming(name):
                yield from _streamed(sys.stdin.buffer, name)
        elif path.suffix.lower() == ".json":
            yield from entries(read_data(path), name, path.stem)
        elif (is_batch := path.suffix.lower() in BATCH_SUFFIXES) or path.is_fifo():
            with naming(name), path.open("rb") as stream:
                yield from _streamed(stream, name, is_batch)
        else:
            with naming(name):
                size = path.stat().st_size
            yield File(name, size)
    except InputError as error:
        yield File(name, content=str(error))


def _streamed(stream: BinaryIO, name: str, is_batch: bool = False) -> Iterator[Source]:
    """The first line that is not blank tells JSONL, which is read as it comes, from JSON and plain text."""
    head = [stream.readline(MAX_LINE_BYTES + 1).removeprefix(BOM_UTF8)]
    while head[-1].isspace():
        head.append(stream.readline(MAX_LINE_BYTES + 1))
    is_json = _OPENS_JSON.match(head[-1])
    if not is_json and (is_batch or _OPENS_RECORD.match(head[-1])):
        lines = read_lines(stream, name, head)
        for first in islice(lines, 1):
            yield from _entries_in(first.data or b"", name, only_cases=True) or (first,)
        yield from lines
        return
    data = b"".join(head) + stream.read(MAX_LINE_BYTES)
    if len(data) > MAX_LINE_BYTES:
        raise InputError(f"it is over the limit of {MAX_LINE_BYTES // MB} MB. Split it.")
    if is_json and (found := _entries_in(data, name)):
        yield from found
    elif is_json or _RECORDS_AFTER_ONE_LINE.fullmatch(data):
        yield from read_lines(BytesIO(data), name)
    elif data.strip():
        yield File(name, len(data), Draft(decode(data), id=name, path=name))


def _entries_in(data: bytes, name: str, only_cases: bool = False) -> list[Entry]:
    if only_cases and b'"candidates"' not in data:
        return []
    try:
        parsed = parse_json(data.decode())
    except ValueError:  # reported when the same bytes are read as lines
        return []
    return (
        []
        if only_cases and (not isinstance(parsed, dict) or "text" in parsed)
        else entries(parsed, name, name)
    )
