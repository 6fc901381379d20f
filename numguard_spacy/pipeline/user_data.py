"""What a Doc stores: only plain data, which survives workers, DocBin and `to_bytes`."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from spacy.tokens import Doc, Span

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.fact import FIELDS
from numguard_spacy.files import dump_json, parse_json
from numguard_spacy.pipeline.analysis import notes_on
from numguard_spacy.pipeline.settings import as_fact_set
from numguard_spacy.quantities.period import Period
from numguard_spacy.report import Finding, Number, Report

T = TypeVar("T")

# Keys of `Doc.user_data`. Saved Docs hold them, so their forms must stay readable.
FACTS_KEY = "numguard.facts"  # a fact set as JSON
HITS_KEY = "numguard.phrases"  # a row for each Hit
PERIOD_KEY = "numguard.period"
REPORT_KEY = "numguard.report"  # the findings as JSON, and a row for each Number
SUPPORT_KEY = "numguard.support"  # a row for each grounded claim: start, end, its fact's value and fields
IMPLIED_KEY = "numguard.implied"  # whether grounding has added spans of its own

_OTHER_FIELDS = tuple(name for name in FIELDS if name != "value")
_other_fields = attrgetter(*_OTHER_FIELDS)

# One fact set on many Docs is encoded once, and decoded to one object, so that it is indexed once.
_ENCODED: WeakKeyDictionary[FactSet, str] = WeakKeyDictionary()
_DECODED: WeakValueDictionary[str, FactSet] = WeakValueDictionary()


def own_facts(doc: Doc) -> FactSet | None:
    return _decoded(doc, FACTS_KEY, _facts_in)


def store_facts(doc: Doc, value: Any) -> None:
    if value is None:
        doc.user_data.pop(FACTS_KEY, None)
        return
    facts = as_fact_set(value)
    if (text := _ENCODED.get(facts)) is None:
        text = _ENCODED[facts] = dump_json(facts.to_dict())
    known = _DECODED.setdefault(text, facts)
    # The same data given anew for each Doc becomes one set, with one index.
    _store(doc, FACTS_KEY, text, facts if facts is value else known)


def own_period(doc: Doc) -> str | None:
    period: str | None = doc.user_data.get(PERIOD_KEY)
    return period


def store_period(doc: Doc, period: str | int | date | Period | None) -> None:
    doc.user_data[PERIOD_KEY] = None if period is None else str(period)


def report_on(doc: Doc) -> Report | None:
    return _decoded(doc, REPORT_KEY, _parsed_report)


def store_report(doc: Doc, report: Report, support: Sequence[tuple[int, int, Fact]]) -> None:
    findings = [finding.to_dict() for finding in report.findings]
    stored = json.dumps(findings, default=str) if findings else "[]", list(map(tuple, report.numbers))
    _store(doc, REPORT_KEY, stored, report)
    doc.user_data[SUPPORT_KEY] = [
        (start, end, None if fact.value is None else str(fact.value), _other_fields(fact))
        for start, end, fact in support
    ]


def claim_at(span: Span) -> Number | None:
    report = report_on(span.doc)
    number: Number | None = _row_in(span, report.numbers) if report else None
    return number


def fact_at(span: Span) -> Fact | None:
    if (row := _row_in(span, span.doc.user_data.get(SUPPORT_KEY, ()))) is None:
        return None
    return Fact(value=row[2], **dict(zip(_OTHER_FIELDS, row[3], strict=False)))


def _store(doc: Doc, key: str, stored: object, value: object) -> None:
    doc.user_data[key] = stored
    notes_on(doc).decoded[key] = stored, value


def _decoded(doc: Doc, key: str, decode: Callable[[Any], T]) -> T | None:
    if (stored := doc.user_data.get(key)) is None:
        return None
    cache = notes_on(doc).decoded
    if key not in cache or cache[key][0] is not stored:
        cache[key] = stored, decode(stored)
    value: T = cache[key][1]
    return value


def _facts_in(text: str) -> FactSet:
    known = _DECODED.get(text)
    return _parsed_facts(text) if known is None else known


@lru_cache(maxsize=4)  # a worker's Docs die batch by batch, and their facts should outlast them
def _parsed_facts(text: str) -> FactSet:
    facts = _DECODED[text] = FactSet.from_dict(parse_json(text))
    return facts


def _parsed_report(stored: Any) -> Report:
    findings, rows = stored
    numbers = (Number(*row) for row in rows)
    return Report(
        tuple(Finding(**finding) for finding in json.loads(findings)),
        tuple(number._replace(facts=tuple(number.facts)) for number in numbers),
    )


def _row_in(span: Span, rows: Sequence[Any]) -> Any:
    """The first of some rows in reading order, each opening with its offsets, that a span overlaps."""
    at = bisect_right(rows, span.start_char, key=lambda row: row[1])
    return rows[at] if at < len(rows) and rows[at][0] < span.end_char else None
