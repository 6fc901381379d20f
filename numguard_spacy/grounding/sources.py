"""The bodies of evidence: facts, their sentences, passages and prompts. Each is read when first needed."""

import re
from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import starmap
from operator import attrgetter

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.candidates.records import has_numbers
from numguard_spacy.grounding.events import Events, FactEvents
from numguard_spacy.grounding.indexing import add_facts
from numguard_spacy.grounding.judge import Judge
from numguard_spacy.grounding.measures import is_a_length
from numguard_spacy.grounding.passages import FactSentence
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.prose.library import Library
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.prose_events import ProseEvents
from numguard_spacy.grounding.quotes import Quotes
from numguard_spacy.grounding.rows.focus import with_focus
from numguard_spacy.grounding.rows.judge import RowJudge
from numguard_spacy.grounding.rows.ledger import Ledger
from numguard_spacy.grounding.rows.parallels import with_parallels
from numguard_spacy.grounding.timetables import WEEKDAYS, with_weekdays
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import ONE, Quantity, Reading, Stretch
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain
from numguard_spacy.text.words import stem

_BOUND = re.compile(r"(?:[<>]=?|[≤≥]) ?[$£€]?[\d.,]{1,20} ?%?$")
_MILLION = Decimal(1_000_000)
_SPANS = ("hour", "day", "week", "month", "year")
_start = attrgetter("start")
_TWO_NUMBERS = re.compile(r"\d[\d.,]*+\D++\d")


class Faceted:
    """The facts that have facets, or nothing but a value."""

    is_prompt = False

    def __init__(self, facts: FactSet, reader: Reader) -> None:
        self.index = FactIndex(facts.aliases)
        worded = [fact for fact in facts if fact.sentence]
        bounds = {fact.name: (fact, bound) for fact in worded if (bound := _bound_of(fact, reader))}
        plain = (fact for fact in facts if not fact.sentence or (fact.label and fact.name not in bounds))
        add_facts(self.index, [*plain, *starmap(_at_bound, bounds.values())], reader)
        for series in self.index.series if bounds else ():
            for entry in series.entries:
                entry.fact, entry.written = bounds.get(entry.fact.name, (entry.fact, None))
        self._judge = Judge(self.index, facts)
        self._facts, self.ledger = facts, Ledger(self.index)
        self._rows = RowJudge(self._judge.source, self.ledger, facts)
        texts = [
            (fact.sentence or "", fact) for fact in worded if fact.name not in bounds and _says_more(fact)
        ]
        self.sentences = Sentences(texts, facts, reader)

    def judge(self, layout: Layout, reading: Reading, calendar: Calendar) -> list[Verdict]:
        verdicts = self._verdicts(layout, reading, calendar)
        doubted = {each.claim.start for each in verdicts if each.problem}
        metres = {q.start for q in reading.quantities if q.start in doubted and _may_be_millions(q, layout)}
        if not metres:
            return verdicts
        quantities = [_in_millions(each) if each.start in metres else each for each in reading.quantities]
        again = self._verdicts(layout, replace(reading, quantities=quantities), calendar)
        mended = {each.claim.start: each for each in again if each.facts and not each.problem}
        return [mended.get(each.claim.start, each) if each.problem else each for each in verdicts]

    def _verdicts(self, layout: Layout, reading: Reading, calendar: Calendar) -> list[Verdict]:
        dated = with_weekdays(layout.text, self._without_events(reading), self._days_called)
        verdicts = self._rows(self._judge(layout, dated, calendar), layout, reading)
        for review in (with_parallels, with_focus) if self.ledger.series else ():
            verdicts = list(map(_unless_vetoed, verdicts, review(verdicts, self.ledger, self._facts)))
        return verdicts

    def _without_events(self, reading: Reading) -> Reading:
        """In "$500 is due on 15 May", a date that the facts give to an event is not the figure's period."""
        dated = (each for each in reading.times if each.grain in ("day", "month") and each.count == 1)
        events = {each.start: each for each in dated if self._is_an_event(each)}
        if not events:
            return reading
        silent = [Stretch(each.start, each.end, "reference") for each in events.values()]
        times = [each for each in reading.times if each.start not in events]
        return replace(reading, times=times, non_claims=sorted(reading.non_claims + silent))

    def _is_an_event(self, when: When) -> bool:
        years = self._event_years.get((when.index, when.day), ())
        return bool(years) and (when.year is None or when.year in years)

    @cached_property
    def _event_years(self) -> dict[tuple[int | None, int | None], set[int]]:
        """By month and day, the dates that bound no period. By month alone, those that are near none."""
        found: dict[tuple[int | None, int | None], set[int]] = {}
        days = {entry.value for entry in self.index.dates if isinstance(entry.value, date)}
        periods = self.periods if days else ()
        edges = {edge for period in periods for edge in (period.first, period.last, period.last + 1)}
        ends = [date.fromordinal(edge) for period in periods for edge in (period.first, period.last)]
        months = {(end.year, end.month) for end in ends}
        for day in (each for each in days if each.toordinal() not in edges):
            found.setdefault((day.month, day.day), set()).add(day.year)
            if (day.year, day.month) not in months:
                found.setdefault((day.month, None), set()).add(day.year)
        return found

    def _days_called(self, weekday: str) -> list[date]:
        """The days with figures that a weekday may mean, unless it is a name in the facts."""
        return [] if stem(weekday) in self.index.by_term else self._days.get(weekday, [])

    @cached_property
    def _days(self) -> dict[str, list[date]]:
        days: dict[str, list[date]] = {}
        for day in sorted(date.fromordinal(period.first) for period in self.periods if period.days == 1):
            days.setdefault(WEEKDAYS[day.weekday()], []).append(day)
        return days

    @property
    def has_figures(self) -> bool:
        """Whether there is more to it than names, dates and the lengths of lists."""
        return any(has_numbers(each) and not is_a_length(each) for each in self.index.series)

    @cached_property
    def events(self) -> Events:
        return FactEvents(self.index)

    @cached_property
    def periods(self) -> set[Period]:
        return {entry.period for series in self.index.series for entry in series.entries if entry.period}


class Worded:
    """Some texts, each with the fact that its numbers go by."""

    def __init__(
        self, texts: Sequence[tuple[str, Fact]], facts: FactSet, reader: Reader, is_prompt: bool = False
    ) -> None:
        self.texts, self.is_prompt = texts, is_prompt
        self._facts, self._reader = facts, reader

    @cached_property
    def library(self) -> Library:
        return Library(Text(Layout(Plain(text)), self._read, owner) for text, owner in self.texts)

    def _read(self, layout: Layout) -> Reading:
        """The "At 28 days" of a passage supports a draft's "after 28 days", so it is a number too."""
        reading = self._reader.read(layout)
        for start, end, word, value in reading.labels:
            if value is not None and word in _SPANS and layout.text.startswith(f" {word}", end):
                insort(
                    reading.quantities,
                    Quantity(start, end, value, ONE, self._reader.unit(f"{word}s")),
                    key=_start,
                )
        return reading

    @cached_property
    def events(self) -> Events:
        return ProseEvents(self.library)

    @cached_property
    def periods(self) -> set[Period]:
        times = (when for text in self.library.texts for when in text.reading.times)
        return {period for when in times if (period := when.resolve(None))}

    @cached_property
    def quotes(self) -> Quotes:
        return Quotes(self.library.texts)


class Sentences(Worded):
    """The facts' own sentences. They are made to a pattern, and so are judged as facts are."""

    @cached_property
    def _sentences(self) -> list[FactSentence]:
        return [FactSentence(text, owner, self._reader) for text, owner in self.texts]

    @cached_property
    def library(self) -> Library:
        return Library(self._sentences)

    @cached_property
    def judge(self) -> Judge:
        index = FactIndex(self._facts.aliases)
        for sentence in self._sentences:
            sentence.add_numbers(index)
        return Judge(index, self._facts)


Source = Faceted | Worded

# The facts that were last given with passages. Drafts often bring passages of their own to the same facts.
_LAST: list[tuple[FactSet, Reader, Faceted]] = []


def faceted(facts: FactSet, reader: Reader) -> Faceted:
    for other, own_reader, found in _LAST[:]:
        if other.facts is facts.facts and own_reader is reader and _settings(other) == _settings(facts):
            return found
    found = Faceted(facts, reader)
    if facts.passages and facts.facts:
        _LAST[:] = [(facts, reader, found)]
    return found


def _may_be_millions(quantity: Quantity, layout: Layout) -> bool:
    """Only the evidence can tell "rose to 1.5m" from "1.5m high"."""
    return quantity.tail == 1 and layout.text[quantity.end] == "m"


def _in_millions(quantity: Quantity) -> Quantity:
    value, step = quantity.value * _MILLION, quantity.step * _MILLION
    return replace(quantity, value=value, step=step, unit=None, scale=_MILLION)


def _unless_vetoed(first: Verdict, second: Verdict) -> Verdict:
    """A second opinion cannot bring back a fact that the words rule out."""
    is_the_same = second.status in ("grounded", "derived") and second.facts[:1] == first.facts[:1]
    return first if first.veto and is_the_same else second


def passages(facts: FactSet, reader: Reader) -> Iterator[Worded]:
    """The passages, and then the prompts."""
    for is_prompt in (False, True):
        texts = [
            (passage.text, Fact(passage.name or f"sources[{at}]", None))
            for at, passage in enumerate(facts.passages)
            if passage.is_prompt == is_prompt
        ]
        yield Worded(texts, facts, reader, is_prompt)


def _settings(facts: FactSet) -> object:
    return facts.aliases, facts.abs_tol, facts.rel_tol, facts.period, facts.fiscal_year_end


def _says_more(fact: Fact) -> bool:
    """Whether a fact's sentence has something that its facets and its value do not."""
    return not fact.label or fact.value is None or bool(_TWO_NUMBERS.search(fact.sentence or ""))


def _bound_of(fact: Fact, reader: Reader) -> Quantity | None:
    """The bound that a fact has for a value, such as "<0.001"."""
    if fact.value is not None or not (fact.label or fact.about):
        return None
    bound = _BOUND.search(fact.sentence or "")
    return next(iter(reader.read(Layout(f"It is {bound[0]}.")).quantities), None) if bound else None


def _at_bound(fact: Fact, bound: Quantity) -> Fact:
    return replace(fact, value=bound.value, unit=bound.unit.name if bound.unit else fact.unit)
