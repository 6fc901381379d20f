"""Telling a run's drafts from its other files, so that no output overwrites an input."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TextIO

from numguard_spacy.batch import Source
from numguard_spacy.cli.console import skip
from numguard_spacy.errors import InputError
from numguard_spacy.inputs import find_files, sources_of

_Identity = tuple[int, int]

# What the start of each kind of output holds, to tell an earlier run's file from a draft.
_SIGNATURES = {
    "output": (b'{"id": ', b', "findings": ['),
    "json": (b'{"total": ', b'"all_ok": '),
    "sarif": (b'{"$schema": ', b"sarif"),
    "junit": (b"<?xml", b"<testsuites"),
    "html": (b"<!DOCTYPE html>", b"<title>Figure review"),
}
_SIGNATURE_BYTES = 4096


def find_drafts(
    paths: Iterable[Path], settings: Iterable[Path], outputs: Mapping[str, Path]
) -> Iterator[Source]:
    """The drafts under `paths`. In a folder, the run's facts, vocabulary and outputs are not drafts."""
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
        if kind and (found.named or not _is_earlier_output(found.path, kind)):
            raise InputError(f"--{kind} would overwrite the input {found.path}")
        if identity in redirected and found.named:
            raise InputError(f"{found.path} is both an input and where the output goes")
        if kind or identity in redirected:
            skip(found.path, "an output of this run")
        elif identity in read and not found.named:
            skip(found.path, "facts or settings of this run")
        else:
            drafts.append(found)
    return sources_of(drafts, skip)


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


def _is_earlier_output(path: Path, kind: str) -> bool:
    with path.open("rb") as stream:
        head = stream.read(_SIGNATURE_BYTES).lstrip()
    opening, mark = _SIGNATURES[kind]
    return not head or (
        head.startswith(opening) and mark in head and b'"text": ' not in head.partition(mark)[0]
    )
