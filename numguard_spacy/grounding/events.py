"""Whether the evidence gives a date, a clock time or a label to the event that a draft gives it to."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex, mask_of
from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.details import DATE, Detail, Parts, details_in
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.passages import Prose
from numguard_spacy.grounding.restating import WORDS, outdoes
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.timetables import Slot
from numguard_spacy.quantities.labels import LABELS
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.words import stem_set

_MARGIN = WEIGHTS["leeway"]["any rival"]
_MOST_EVENTS = 60  # with one value, or of one series, that are weighed
_YEARS = range(1500, 2200)
_YEAR_KEYS, _DATE_KEYS = (stem_set(" ".join(WORDS[name])) for name in ("year_keys", "date_keys"))
_SURE_SCORE = 0.5  # from which words may select an event
_SURE_WORDS = 1.7  # in a detail's own phrase, which select a sentence though they leave most of it unsaid


class Event(NamedTuple):
    """A detail that the evidence states."""

    kind: str
    parts: Parts
    slot: Slot
    fact: Fact
    series: Series


class Opinion(NamedTuple):
    """What one body of evidence says about a detail."""

    agreeing: list[Event]  # those with its value, the likeliest first
    is_named: bool = False  # the words allow the first of them
    selected: Event | None = None  # another, which the words clearly select
    nearest: Event | None = None  # another, which holds for some of what the words say


class Events:
    """The events of one index, by their value and by their series."""

    def __init__(self, index: FactIndex, events: Iterable[Event]) -> None:
        self.index = index
        self._by_part: dict[tuple[str, int, object], list[Event]] = {}
        self._by_series: dict[str, dict[Series, list[Event]]] = {}
        self._by_day: dict[int, list[Event]] = {}
        for event in events:
            self._by_series.setdefault(event.kind, {}).setdefault(event.series, []).append(event)
            for at, part in enumerate(event.parts):
                self._by_part.setdefault((event.kind, at, part), []).append(event)
            for day in event.slot.days:
                self._by_day.setdefault(day, []).append(event)

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.index)

    @cached_property
    def kinds(self) -> dict[str, int]:
        """The series that have events of each kind."""
        return {kind: mask_of([series.id for series in found]) for kind, found in self._by_series.items()}

    def opinions(self, details: list[Detail], layout: Layout, reading: Reading) -> list[Opinion]:
        found = {
            at: self._by_weekday(detail) for at, detail in enumerate(details) if detail.kind in self.kinds
        }
        rest = [at for at, opinion in found.items() if opinion is None]
        blocks = {layout.sentence_at(details[at].span.start).block for at in rest}
        excerpt = layout.excerpt(sentence for sentence in layout.sentences if sentence.block in blocks)
        discourse = Discourse(excerpt, reading, self.index, self.finder) if rest else None
        for at, claim in zip(
            rest,
            _claims_at([details[at] for at in rest], layout, discourse) if discourse else (),
            strict=True,
        ):
            found[at] = self._by_words(details[at], claim)
        return [found.get(at) or Opinion([]) for at in range(len(details))]

    def _agreeing(self, detail: Detail) -> list[Event]:
        same = self._by_part.get((detail.kind, detail.finest, detail.parts[detail.finest]), ())
        return list(islice((event for event in same if detail.agrees(event.parts)), _MOST_EVENTS))

    def _by_words(self, detail: Detail, claim: Claim) -> Opinion:
        if not detail.is_exact and any(token.quantity for token in (*claim.before, *claim.after)):
            return Opinion([])  # it says which figure is meant
        scorer, agreeing = Scorer(claim, self.index), self._agreeing(detail)
        ranked = best_series(self.index, self.finder, scorer, self.kinds[detail.kind])
        best = [series for score, series in ranked if score > ranked[0][0] - _MARGIN]
        best = [s for s in best if not (s.is_prose and outdoes(scorer.evidence(best[0]), scorer.evidence(s)))]
        near = [event for series in best for event in self._by_series[detail.kind][series][-_MOST_EVENTS:]]
        if found := [e for e in near if detail.agrees(e.parts)] or [e for e in agreeing if e.series in best]:
            return Opinion(found, _is_named(found[0].series, scorer))
        agreeing.sort(key=lambda event: -sum(each.weight for each in scorer.evidence(event.series)))
        is_sure = (
            near and near[0].parts[detail.finest] is not None and all(e.parts == near[0].parts for e in near)
        )
        if is_sure and _is_selected(near[0].series, agreeing, scorer):
            return Opinion(agreeing, selected=near[0])
        return Opinion(agreeing, bool(agreeing) and agreeing[0].series.is_prose)

    def _by_weekday(self, detail: Detail) -> Opinion | None:
        """A time that is given for some days of the week must hold on each of them."""
        edge = detail.slot.edge
        days = [self._by_day.get(day, [])[:_MOST_EVENTS] for day in sorted(detail.slot.days)]
        agreeing = self._agreeing(detail)
        is_elsewhere = days and agreeing and all(event.slot.days for event in agreeing)
        if not (is_elsewhere or any(event.slot.edge for events in days for event in events)):
            return None
        days = [[e for e in events if None in (edge, e.slot.edge) or edge == e.slot.edge] for events in days]
        failing = [events for events in days if not any(detail.agrees(event.parts) for event in events)]
        rivals = [event for events in failing for event in events if event.slot.edge]
        if not rivals and all(failing) and len(failing) < len(days):
            return Opinion(agreeing, is_named=True)
        is_sure = len(failing) == len(days) and len({event.parts for event in rivals}) == 1
        return Opinion([], selected=rivals[0]) if is_sure else Opinion([], nearest=next(iter(rivals), None))


def events_of_facts(index: FactIndex) -> Events:
    return Events(index, (event for series in index.series for event in _events_in(series)))


def _events_in(series: Series) -> Iterator[Event]:
    """Dates, and the numbers that a label such as "year founded" or "onset day" makes details of."""
    label = series.facets.get(LABEL)
    words = label.text.casefold().replace("_", " ").split() if label and not series.unit else [""]
    kind = next((word for word in (words[-1], words[0]) if word in LABELS), None)
    is_year = bool(label and not series.unit and not _YEAR_KEYS.isdisjoint(label.terms))
    for entry in series.entries:
        value = entry.value
        if isinstance(value, date):
            yield Event(DATE, (value.year, value.month, value.day), Slot(), entry.fact, series)
        elif (kind or is_year) and isinstance(value, Decimal) and value == int(value):
            if is_year and int(value) in _YEARS:
                yield Event(DATE, (int(value), None, None), Slot(), entry.fact, series)
            elif kind:
                yield Event(kind, (str(int(value)),), Slot(), entry.fact, series)


def events_of_prose(passages: Iterable[Prose], index: FactIndex) -> Events:
    """`index` is empty, and gets the words of each event."""
    events = []
    for prose in passages:
        if details := list(details_in(prose.layout, prose.reading)):
            discourse = prose.discourse(prose.layout.sentence_at(detail.span.start) for detail in details)
            for detail, claim in zip(details, _claims_at(details, prose.layout, discourse), strict=True):
                series, fact = prose.series_of(claim, index), prose.fact_in(claim.sentence)
                series.entries.append(Entry(fact, None, series, None))
                events.append(Event(detail.kind, detail.parts, detail.slot, fact, series))
    index.finish()
    return Events(index, events)


def _claims_at(details: list[Detail], layout: Layout, discourse: Discourse) -> Iterator[Claim]:
    """What a number would be about, in each detail's place."""
    list(discourse)  # which gives each sentence its context
    for detail in details:
        parse = discourse.parse(layout.sentence_at(detail.span.start))
        at = bisect(parse.tokens, detail.span.start, key=attrgetter("start"))
        claim, span = discourse.claim_at(parse, parse.tokens[max(0, at - 1)]), detail.span
        claim.attached = [
            each for each in claim.attached if not span.start <= each.mention.words[0].start < span.end
        ]
        yield claim


def _is_named(series: Series, scorer: Scorer) -> bool:
    """Whether a text says anything of a fact's names. A row's own date has none that it could say."""
    label = series.facets.get(LABEL)
    is_anonymous = series.is_prose or label is None or label.terms <= _DATE_KEYS
    return is_anonymous or any(scorer.coverage(name) for name in (*series.names, *series.context))


def _is_selected(series: Series, agreeing: list[Event], scorer: Scorer) -> bool:
    """Whether the words clearly mean a series, and none of the events that have the detail's value."""
    label, evidence = series.facets.get(LABEL), scorer.evidence(series)
    if label is None or label.terms <= _DATE_KEYS or sum(each.weight for each in evidence) < _SURE_SCORE:
        return False
    if not series.is_prose:
        return scorer.is_said(label)
    words = sum(each.weight for each in evidence if each.feature == "named (phrase)")
    is_said = words >= _SURE_WORDS or (words >= _SURE_SCORE and scorer.is_said(label))
    return is_said and all(outdoes(evidence, scorer.evidence(event.series)) for event in agreeing)
