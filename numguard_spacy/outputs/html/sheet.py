"""All that the page says about one draft."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from importlib.metadata import version
from itertools import chain
from typing import Any, NamedTuple

from numguard_spacy.batch import Result
from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.files import dump_json
from numguard_spacy.outputs.html.document import render_draft
from numguard_spacy.outputs.html.marks import Mark, marks_of

MOST_FACTS = 25  # shown for one number; a total may have thousands of operands
_SOURCE = re.compile(r"source\[(\d{1,9})\]")
_OWN_SETTINGS = ("banned_phrases", "jargon", "required_names", "period", "first_edition")


class Digests:
    """SHA-256 of what decides a verdict. What a batch shares is digested once."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.version = version("numguard-spacy")
        self._settings = _digest(dump_json([self.version, _ordered(settings)]))
        self._facts: dict[FactSet, str] = {}

    def of(self, result: Result) -> dict[str, str]:
        draft = result.draft
        if result.facts not in self._facts:
            self._facts[result.facts] = _digest(dump_json(result.facts.to_dict()))
        own = {name: value for name in _OWN_SETTINGS if (value := getattr(draft, name)) or value is False}
        return {
            "Draft": _digest(draft.text),
            "Facts": _extended(self._facts[result.facts], list(draft.sources)),
            "Settings": _extended(self._settings, _ordered(own)),
        }


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()


def _extended(digest: str, own: object) -> str:
    return _digest(dump_json([digest, own])) if own else digest


def _ordered(data: Any) -> Any:
    return {key: _ordered(data[key]) for key in sorted(data)} if isinstance(data, Mapping) else data


class Evidence(NamedTuple):
    """A stored fact or a source passage that a number was matched with."""

    id: str
    name: str
    fact: Fact | None
    passage: str | None

    @property
    def value(self) -> str:
        if not self.fact or self.fact.value is None:
            return ""
        if isinstance(self.fact.value, date):
            return self.fact.value.isoformat()
        unit = self.fact.unit or ""
        return f"{self.fact.value:,f}{unit if unit == '%' else ' ' + unit}".strip()


class Sheet:
    """One draft's marks, its HTML, and only the facts that its numbers use."""

    def __init__(self, result: Result, id: str, digests: Digests) -> None:
        self.result, self.draft, self.report, self.id = result, result.draft, result.report, id
        self.name = self.draft.id or "Draft"
        self.marks = marks_of(self.report, id)
        self.problems = [mark for mark in self.marks if mark.findings]
        self.counts = Counter(mark.kind for mark in self.marks if mark.end)
        self.body = render_draft(self.draft.text, self.marks)
        self.digests = digests.of(result)
        cited = (citation.names[:MOST_FACTS] for mark in self.marks for citation in mark.citations())
        names = dict.fromkeys(chain.from_iterable(cited))
        self.evidence = {name: self._evidence(f"{id}-fact-{at}", name) for at, name in enumerate(names)}
        self._line_ends = [match.end() for match in re.finditer(r"\r\n?|\n", self.draft.text)]

    def text(self, mark: Mark) -> str:
        return self.draft.text[mark.start : mark.end]

    def place(self, mark: Mark) -> str:
        if not mark.end:
            return "whole draft"
        if place := self.draft.place_at(mark.start):
            return place.name or (f"line {place.line}" if place.line else "")
        return f"line {bisect_right(self._line_ends, mark.start) + 1}"

    def _evidence(self, id: str, name: str) -> Evidence:
        source, sources = _SOURCE.fullmatch(name), self.draft.sources
        passage = sources[int(source[1])] if source and int(source[1]) < len(sources) else None
        return Evidence(id, name, self.result.facts.get(name), passage)
