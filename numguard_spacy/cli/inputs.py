"""Telling a run's drafts from its other files, so that no output overwrites an input."""

import os
import re
import stat
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO
from zipfile import ZipFile

from numguard_spacy.batch import Source
from numguard_spacy.batch.checker import Checker
from numguard_spacy.cli.console import skip
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import expanded
from numguard_spacy.inputs import find_files, sources_of
from numguard_spacy.readers import DOCUMENT_SUFFIXES

_Identity = tuple[int, int]

# How each kind of output starts, to tell an earlier run's file from a user's own.
_OUR_OUTPUT = re.compile(
    rb"""\{"id":\ "(?:[^"\\]|\\.)*",\ "passed":\ (?:true|false),\ "findings":\ \[
    | \{\s*"total":\ \d+,\s*"not_ok":
    | \{"\$schema":\ "[^"]*sarif
    | <\?xml[^>]*>\s*<testsuites
    | <!DOCTYPE\ html>.*<title>Figure\ review""",
    re.VERBOSE | re.DOTALL,
)
_HEAD_BYTES = 8192
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_USERS_SUFFIXES = (*DOCUMENT_SUFFIXES, ".yaml", ".yml", ".toml", ".cfg")


def run_files(
    checker: Checker,
    facts: Sequence[Path] | None,
    sources: Sequence[Path] | None,
    settings: Iterable[Path | None],
) -> list[Path]:
    """The files of a run's evidence and settings."""
    fact_files = list(checker.sectors.files.values()) if checker.sectors else expanded(facts)
    return [*fact_files, *expanded(sources), *filter(None, settings)]


def find_drafts(
    paths: Sequence[Path], settings: Iterable[Path], outputs: Mapping[str, Path], copies: Path | None = None
) -> Iterator[Source]:
    """The drafts under `paths`. In a folder, the run's facts, vocabulary and outputs are not drafts.

    `copies` is the folder for annotated copies.
    """
    _refuse_shared_paths(outputs)
    written = {identity: kind for kind, path in outputs.items() if (identity := _identity(path))}
    read = {identity: path for path in settings if (identity := _identity(path))}
    redirected = {_identity(sys.stdout), _identity(sys.stderr)} - {None}
    for identity in read.keys() & written.keys():
        raise InputError(f"--{written[identity]} would overwrite the input {read[identity]}")
    drafts = []
    for found in find_files(paths, skip):
        identity = _identity(sys.stdin if str(found.path) == "-" else found.path)
        kind = written.get(identity) if identity else None
        if kind and (found.named or _is_users_file(found.path)):
            raise InputError(f"--{kind} would overwrite the input {found.path}")
        if identity in redirected and found.named:
            raise InputError(f"{found.path} is both an input and where the output goes")
        if kind or identity in redirected or (not found.named and _is_copy(found.path, copies, paths)):
            skip(found.path, "an output of this run")
        elif identity in read and not found.named:
            skip(found.path, "facts or settings of this run")
        else:
            drafts.append(found)
    for identity, kind in written.items():
        if identity not in redirected and _is_users_file(path := outputs[kind]):
            raise InputError(
                f"--{kind} would overwrite {path}, which is not the output of an earlier run. "
                "Name another file, or delete this one."
            )
    return sources_of(drafts, skip)


def _is_copy(path: Path, copies: Path | None, searched: Iterable[Path]) -> bool:
    """Whether a file lies in the folder for copies, unless that is the very folder to search."""
    if copies is None or not path.resolve().is_relative_to(folder := copies.resolve()):
        return False
    return not any(each.resolve().is_relative_to(folder) for each in searched)


def _refuse_shared_paths(outputs: Mapping[str, Path]) -> None:
    kinds: dict[Path, str] = {}
    for kind, path in outputs.items():
        if (first := kinds.setdefault(path.resolve(), kind)) != kind and not path.is_char_device():
            raise InputError(f"--{first} and --{kind} both name {path}")


def _identity(file: Path | TextIO) -> _Identity | None:
    """The same for all the names and links of a regular file."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _is_users_file(path: Path) -> bool:
    """Whether a file could be a draft, evidence or settings, and is not one that we wrote."""
    with naming(path), path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES).removeprefix(BOM_UTF8).lstrip()
    if not head or _OUR_OUTPUT.match(head):
        return False
    suffixes = {path.suffix.lower(), path.resolve().suffix.lower()}
    if not suffixes.isdisjoint(_JSON_SUFFIXES):
        return b"{" in head or b"[" in head
    return not suffixes.isdisjoint(_USERS_SUFFIXES) and not _is_tie_out_log(path)


def _is_tie_out_log(path: Path) -> bool:
    with suppress(Exception), ZipFile(path) as archive:  # whatever cannot be opened is not ours
        for name in {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}.intersection(archive.namelist()):
            with archive.open(name) as part:
                if b">Finding id<" in part.read(_HEAD_BYTES):
                    return True
    return False
