"""The drafts in a file or on standard input."""

import json
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NamedTuple

from numguard_spacy.batch import Source
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import MB, decode, parse_json, read_data
from numguard_spacy.readers.case import Entry, entries
from numguard_spacy.readers.jsonl import MAX_LINE_BYTES, Line, read_lines

STDIN = "<stdin>"
BATCH_SUFFIXES = (".jsonl", ".ndjson")
_READERS = {
    ".md": "text",
    ".markdown": "text",
    ".txt": "text",
    ".html": "html",
    ".htm": "html",
    ".docx": "docx",
    ".pdf": "pdf",
}
SUFFIXES = (*_READERS, *BATCH_SUFFIXES, ".json")
_OPENS_RECORD = re.compile(rb"\s*\{\s*\S")
_OPENS_DOCUMENT = re.compile(rb"\s*(?:[{\[]\s*$|\[\s*\{)")


def read_draft(path: Path) -> Draft:
    """The draft of a file that holds one, by the reader for its suffix."""
    if (reader := _READERS.get(path.suffix.lower())) is None:
        raise InputError(f"{path}: not a kind of file that can be checked ({', '.join(SUFFIXES)})")
    draft: Draft = import_module(f"{__package__}.{reader}").read(path)
    return draft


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
        return self.content or read_draft(Path(self.origin))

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
                yield from _piped(sys.stdin.buffer, name)
        elif path.suffix.lower() == ".json":
            yield from entries(read_data(path), name, path.stem)
        elif path.suffix.lower() in BATCH_SUFFIXES:
            with naming(name), path.open("rb") as stream:
                yield from read_lines(stream, name)
        elif path.is_fifo():
            with naming(name), path.open("rb") as stream:
                yield from _piped(stream, name)
        else:
            with naming(name):
                size = path.stat().st_size
            yield File(name, size)
    except InputError as error:
        yield File(name, content=str(error))


def _piped(stream: BinaryIO, name: str) -> Iterator[Source]:
    """A stream has no suffix, so its first line that is not blank tells what it is."""
    head = [stream.readline(MAX_LINE_BYTES + 1).removeprefix(BOM_UTF8)]
    while head[-1].isspace():
        head.append(stream.readline(MAX_LINE_BYTES + 1))
    if len(first := head[-1]) > MAX_LINE_BYTES:
        raise InputError(f"line {len(head)} is longer than the limit of {MAX_LINE_BYTES // MB} MB")
    if _OPENS_RECORD.match(first):
        line = Line(name, len(head), first.rstrip())
        yield from _case_on(line) or [line]
        yield from read_lines(stream, name, len(head) + 1)
    elif first:
        data = b"".join(head) + stream.read(MAX_LINE_BYTES)
        if len(data) > MAX_LINE_BYTES:
            raise InputError(f"larger than the limit of {MAX_LINE_BYTES // MB} MB")
        if _OPENS_DOCUMENT.match(first):
            yield from entries(_parsed(decode(data)), name, name)
        else:
            yield File(name, len(data), Draft(decode(data), id=name, path=name))


def _case_on(line: Line) -> list[Entry]:
    """The candidates of a numguard case that is written on one line."""
    try:
        record = line.parse()
    except InputError:
        return []
    return entries(record, line.path, line.path) if "candidates" in record and "text" not in record else []


def _parsed(text: str) -> object:
    try:
        return parse_json(text)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from error
