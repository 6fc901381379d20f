"""What reviewers decided about findings, kept as lines of JSON so that files merge by concatenation."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.facts import FactSet
from numguard_spacy.files import MB, dump_json, locked, read_text, write_atomically
from numguard_spacy.report import Finding, Report

MAX_BYTES = 100 * MB  # half a million decisions

_FIELDS = ("id", "alias", "name", "decision", "reason", "by", "at")
_JSON = json.JSONDecoder()
_ID = re.compile(r"[0-9a-f]{16}")
_LINE_END = re.compile(r"\r\n?|\n")
_GAP = re.compile(r"[\s\ufeff]*")  # joined files may keep their byte-order marks, and lack a last line end

Line = dict[str, str]


class Decisions:
    """The decisions in force. Each is on a finding (`id`), or on reading the words `alias` as `name`."""

    def __init__(self, lines: Iterable[Mapping[str, Any]] = ()) -> None:
        self._lines: dict[str | tuple[str, str], Line] = {}
        self._aliased: WeakKeyDictionary[FactSet, FactSet] = WeakKeyDictionary()
        for number, data in enumerate(lines, 1):
            with naming(f"decision {number}"):
                self._add(data)

    @classmethod
    def of(cls, given: Any) -> "Decisions":
        """Decisions from a file's path, or from a list of paths, lines of JSON and dicts."""
        if isinstance(given, Decisions):
            return given
        if isinstance(given, str | PathLike | Mapping):
            given = [given]
        if not isinstance(given, Iterable | None):
            raise InputError(f"decisions must be a file's path or a list of decisions, not {brief(given)}")
        decisions = cls()
        for number, item in enumerate(given or (), 1):
            if isinstance(item, str) and item.lstrip("\ufeff \t\r\n")[:1] in ("{", ""):
                decisions._read(item, number)
            elif isinstance(item, str | PathLike):
                text = read_text(Path(item), MAX_BYTES)
                with naming(Path(item)):
                    decisions._read(text)
            else:
                with naming(f"decision {number}"):
                    decisions._add(item)
        return decisions

    def apply(self, report: Report) -> Report:
        """The report with each decision on its finding. An accepted finding is only a warning."""
        if not self._lines or not report.findings:
            return report
        return replace(report, findings=tuple(map(self._decided, report.findings)))

    def with_aliases(self, facts: FactSet) -> FactSet:
        """The facts with the accepted aliases. One set always gives the same object, to be indexed once."""
        if not (aliases := self.aliases):
            return facts
        if facts not in self._aliased:
            self._aliased[facts] = facts.merged(FactSet(aliases=aliases))
        return self._aliased[facts]

    @cached_property
    def aliases(self) -> dict[str, list[str]]:
        aliases: dict[str, list[str]] = {}
        for line in self:
            if "alias" in line and line["decision"] == "accept":
                aliases.setdefault(line["name"], []).append(line["alias"])
        return aliases

    def __iter__(self) -> Iterator[Line]:
        return iter(self._lines.values())

    def __len__(self) -> int:
        return len(self._lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def _decided(self, finding: Finding) -> Finding:
        if (line := self._lines.get(finding.id)) is None:
            return finding
        severity = "WARN" if line["decision"] == "accept" else finding.severity
        return replace(finding, severity=severity, decision=line)

    def _read(self, text: str, first_line: int = 1) -> None:
        """A broken line refuses the whole file, since it may have withdrawn an acceptance above it."""
        for number, written in enumerate(_LINE_END.split(text), first_line):
            with naming(f"line {number}"):
                for data in _values(written):
                    self._add(data)

    def _add(self, data: Any) -> None:
        line = _checked(data)
        key = line.get("id") or (line["alias"].casefold(), line["name"].casefold())
        # A copy that a review page carried over must not undo what another reviewer has decided since.
        if key not in self._lines or data.get("carried") is not True:
            self._lines[key] = line


def append(path: Path, lines: Iterable[Mapping[str, Any]]) -> None:
    """Add decisions to a file, which is made if need be. It gets all of them or none."""
    added = "".join(f"{dump_json(_checked(line))}\n" for line in lines)
    with locked(path.resolve().parent):
        text = read_text(path, MAX_BYTES) if path.exists() else ""
        with naming(path):
            Decisions()._read(text)  # so that a slip in the name cannot spoil another kind of file
        with write_atomically(path) as stream:
            stream.write(f"{text}\n{added}" if text and not text.endswith("\n") else text + added)


def _values(line: str) -> Iterator[Any]:
    at = 0
    while (gap := _GAP.match(line, at)) and gap.end() < len(line):
        try:
            value, at = _JSON.raw_decode(line, gap.end())
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is too large")
            raise InputError(f"not a decision in JSON: {cause}. Mend or remove the line.") from error
        yield value


def _checked(data: Any) -> Line:
    if not isinstance(data, Mapping):
        example = '{"id": "9f2c41d07be3a6f1", "decision": "accept", "reason": "..."}'
        raise InputError(f"a decision is like {example}, not {brief(data)}")
    line = {}
    for key in _FIELDS:
        if not isinstance(value := data.get(key), str | None):
            raise InputError(f"{key} must be text, not {brief(value)}")
        if value and value.strip():
            line[key] = value.strip().lower() if key in ("id", "decision") else value.strip()
    if line.get("decision") not in ("accept", "reject"):
        raise InputError(f'decision must be "accept" or "reject", not {brief(data.get("decision"))}')
    if line.keys() & {"id", "alias", "name"} not in ({"id"}, {"alias", "name"}):
        raise InputError(
            "a decision needs either a finding's id, or an alias and the name that it stands for"
        )
    if "id" in line and not _ID.fullmatch(line["id"]):
        raise InputError(f"{brief(line['id'])} is not a finding's id, which is like 9f2c41d07be3a6f1")
    if line["decision"] == "accept" and "reason" not in line:
        raise InputError("an acceptance needs a reason")
    return line
