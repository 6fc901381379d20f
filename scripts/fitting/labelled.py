"""Labelled drafts, as texts in which some numbers are known to be right or wrong."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from numguard_spacy import FactSet
from numguard_spacy.evidence import load_evidence
from numguard_spacy.evidence.attached import with_attached
from numguard_spacy.pipeline.settings import as_fact_set

_NUMBER = re.compile(r"\d[\d,.]*\d|\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|half|third|twice)\b")
_OF_WORDS = ("direction", "ranking", "date")  # faults that leave each number the right one
_ATTACHED = ("tables", "data", "messages")


class Label(NamedTuple):
    start: int
    end: int
    is_right: bool


class Labelled(NamedTuple):
    text: str
    labels: list[Label]
    evidence: FactSet
    period: str | None


def read(path: Path) -> Iterator[Labelled]:
    """A record has its evidence, and either `gold` labels or a correct `text` with `faults`."""
    loaded: dict[str, FactSet] = {}
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            key = json.dumps([record.get(name) for name in ("facts", "files", *_ATTACHED)])
            if key not in loaded:
                loaded = {key: _evidence(record, path.parent)}
            for text, labels in _gold(record) if "gold" in record else _faults(record):
                yield Labelled(text, labels, loaded[key], record.get("period"))


def _evidence(record: dict[str, Any], folder: Path) -> FactSet:
    files = [folder / name for name in record.get("files", ())]
    facts = load_evidence(files) if files else as_fact_set(record.get("facts") or [])
    return with_attached(facts, **{name: record[name] for name in _ATTACHED if record.get(name)})


def _gold(record: dict[str, Any]) -> Iterator[tuple[str, list[Label]]]:
    yield record["text"], [Label(each["start"], each["end"], each["ok"]) for each in record["gold"]]


def _faults(record: dict[str, Any]) -> Iterator[tuple[str, list[Label]]]:
    text, unscored = record["text"], record.get("unscored", ())
    scored = (m for m in _NUMBER.finditer(text) if not any(a <= m.start() < b for a, b in unscored))
    yield text, [Label(*match.span(), True) for match in scored]
    for fault in record["faults"]:
        at, old, new = (
            text.index(fault["old"]),
            _NUMBER.findall(fault["old"]),
            list(_NUMBER.finditer(fault["new"])),
        )
        if len(old) == len(new) and fault["kind"] not in _OF_WORDS:
            changed = [match for match, was in zip(new, old, strict=True) if match[0] != was]
            for match in changed[:1] or new * (len(new) == 1):
                yield (
                    text.replace(fault["old"], fault["new"]),
                    [Label(at + match.start(), at + match.end(), False)],
                )
