"""What a Doc stores. Our objects become plain data only when it is saved or sent to a worker."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span
from srsly.msgpack import msgpack_encoders

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.fact import FIELDS
from numguard_spacy.files import dump_json, parse_json
from numguard_spacy.pipeline.settings import as_fact_set
from numguard_spacy.quantities.period import Period
from numguard_spacy.report import Finding, Number, Report

# Keys of `Doc.user_data`. Saved Docs hold them, so their forms must stay readable.
FACTS_KEY = "numguard.facts"  # a FactSet, saved as JSON
HITS_KEY = "numguard.phrases"  # a row for each Hit
PERIOD_KEY = "numguard.period"
REPORT_KEY = "numguard.report"  # a Report, saved as its findings in JSON and a row for each Number
SUPPORT_KEY = "numguard.support"  # a row for each grounded claim: start, end and its Fact, saved as JSON
IMPLIED_KEY = "numguard.implied"  # whether grounding has added spans of its own

_OTHER_FIELDS = tuple(name for name in FIELDS if name != "value")
_ENCODED: WeakKeyDictionary[FactSet, str] = WeakKeyDictionary()  # one set on many Docs is encoded once


@msgpack_encoders.register("numguard")  # type: ignore[untyped-decorator]
def _encode(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    match value:
        case FactSet():
            return _ENCODED.get(value) or _ENCODED.setdefault(value, dump_json(value.to_dict()))
        case Fact():
            return dump_json(value.to_dict())
        case Report():
            findings = json.dumps([finding.to_dict() for finding in value.findings], default=str)
            return [findings, json.loads(json.dumps(value.numbers, default=str))]
    return chain(value) if chain else value


def own_facts(doc: Doc) -> FactSet | None:
    if isinstance(facts := doc.user_data.get(FACTS_KEY), str):
        facts = doc.user_data[FACTS_KEY] = _parsed_facts(facts)
    return facts


@lru_cache(maxsize=4)  # so that a worker indexes the facts of many Docs once
def _parsed_facts(text: str) -> FactSet:
    return FactSet.from_dict(parse_json(text))


def store_facts(doc: Doc, value: Any) -> None:
    doc.user_data[FACTS_KEY] = None if value is None else as_fact_set(value)


def own_period(doc: Doc) -> str | None:
    return doc.user_data.get(PERIOD_KEY)


def store_period(doc: Doc, period: str | int | date | Period | None) -> None:
    doc.user_data[PERIOD_KEY] = None if period is None else str(period)


def report_on(doc: Doc) -> Report | None:
    if isinstance(report := doc.user_data.get(REPORT_KEY), list | tuple):
        findings = (Finding(**finding) for finding in json.loads(report[0]))
        numbers = (Number(*row) for row in json.loads(json.dumps(report[1])))
        report = doc.user_data[REPORT_KEY] = Report(tuple(findings), tuple(map(_frozen, numbers)))
    return report


def _frozen(number: Number) -> Number:
    return Number._make(tuple(item) if isinstance(item, list) else item for item in number)


def claim_at(span: Span) -> Number | None:
    report = report_on(span.doc)
    number: Number | None = _row_in(span, report.numbers) if report else None
    return number


def fact_at(span: Span) -> Fact | None:
    match _row_in(span, span.doc.user_data.get(SUPPORT_KEY, ())):
        case [_, _, Fact() as fact]:
            return fact
        case [_, _, str(text)]:
            return Fact.from_dict(parse_json(text))
        case [_, _, value, others]:  # as Docs were first saved
            return Fact(value=value, **dict(zip(_OTHER_FIELDS, others, strict=False)))
    return None


def _row_in(span: Span, rows: Sequence[Any]) -> Any:
    """The first of some rows in reading order, each opening with its offsets, that a span overlaps."""
    at = bisect_right(rows, span.start_char, key=lambda row: row[1])
    return rows[at] if at < len(rows) and rows[at][0] < span.end_char else None
