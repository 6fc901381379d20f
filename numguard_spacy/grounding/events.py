"""Whether the evidence gives a date, a clock time or a label to the event that a draft gives it to."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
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
from numguard_spacy.grounding.restating import WORDS
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.timetables import Slot
from numguard_spacy.quantities.labels import LABELS
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.words import stem_set

_MARGIN = WEIGHTS["decision"]["margin"]
_MOST_AGREEING = 60
_YEARS = range(1500, 2200)
_YEAR_KEYS, _DATE_KEYS = (stem_set(" ".join(WORDS[name])) for name in ("year_keys", "date_keys"))
_SURE_WORDS = {
    False: 0.9,
    True: 1.9,
}  # that select a fact, and a sentence, which has more words to match by chance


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

    def opinion(self, detail: Detail, claim_of: Callable[[], Claim], is_needed: bool) -> Opinion:
        """`claim_of` parses the detail's sentence, which is not always needed."""
        if detail.kind not in self.kinds:
            return Opinion([])
        same = self._by_part.get((detail.kind, detail.finest, detail.parts[detail.finest]), ())
        agreeing = list(islice((event for event in same if detail.agrees(event.parts)), _MOST_AGREEING))
        if timetable := self._by_weekday(detail, agreeing):
            return timetable
        if agreeing and not is_needed and agreeing[0].series.is_prose:
            return Opinion(agreeing, is_named=True)
        claim = claim_of()
        if not is_needed and any(token.quantity for token in (*claim.before, *claim.after)):
            return Opinion([])  # it says which figure is meant
        scorer = Scorer(claim, self.index)
        ranked = best_series(self.index, self.finder, scorer, self.kinds[detail.kind])
        near = [
            e
            for score, series in ranked
            if score > ranked[0][0] - _MARGIN
            for e in self._by_series[detail.kind][series]
        ]
        if found := [event for event in near if detail.agrees(event.parts)]:
            return Opinion(found[:_MOST_AGREEING], _is_named(found[0].series, scorer))
        agreeing.sort(key=lambda event: -_score(event.series, scorer))
        floor = _score(agreeing[0].series, scorer) if agreeing else 0
        is_sure = (
            near and near[0].parts[detail.finest] is not None and _is_clear(near[0].series, scorer, floor)
        )
        if is_sure and all(event.parts == near[0].parts for event in near):
            return Opinion(agreeing, selected=near[0])
        return Opinion(agreeing, bool(agreeing) and agreeing[0].series.is_prose)

    def _by_weekday(self, detail: Detail, agreeing: list[Event]) -> Opinion | None:
        """A time that is given for some days of the week must hold on each of them."""
        edge = detail.slot.edge
        days = [self._by_day.get(day, [])[:_MOST_AGREEING] for day in sorted(detail.slot.days)]
        if not any(event.slot.edge for events in days for event in events):
            return None
        days = [[e for e in events if None in (edge, e.slot.edge) or edge == e.slot.edge] for events in days]
        failing = [events for events in days if not any(detail.agrees(event.parts) for event in events)]
        rivals = [event for events in failing for event in events if event.slot.edge]
        if not rivals and all(failing):
            return Opinion(agreeing, is_named=bool(agreeing))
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
        for detail in details_in(prose.layout, prose.reading):
            claim = claim_at(detail, prose.discourse, prose.parses, prose.layout)
            series, fact = prose.series_of(claim, index), prose.fact_in(claim.sentence)
            series.entries.append(Entry(fact, None, series, None))
            events.append(Event(detail.kind, detail.parts, detail.slot, fact, series))
    index.finish()
    return Events(index, events)


def claim_at(detail: Detail, discourse: Discourse, parses: dict[Sentence, Parse], layout: Layout) -> Claim:
    """What a number would be about, in a detail's place."""
    parse = parses[layout.sentence_at(detail.span.start)]
    at = bisect(parse.tokens, detail.span.start, key=attrgetter("start"))
    return discourse.claim_at(parse, parse.tokens[max(0, at - 1)])


def _score(series: Series, scorer: Scorer) -> float:
    return sum(each.weight for each in scorer.evidence(series))


def _is_named(series: Series, scorer: Scorer) -> bool:
    """Whether a text says anything of a fact's names. A row's own date has none that it could say."""
    label = series.facets.get(LABEL)
    is_anonymous = series.is_prose or label is None or label.terms <= _DATE_KEYS
    return is_anonymous or any(scorer.coverage(name) for name in (*series.names, *series.context))


def _is_clear(series: Series, scorer: Scorer, rival: float) -> bool:
    label = series.facets.get(LABEL)
    own = sum(
        each.weight
        for each in scorer.evidence(series)
        if each.feature in ("named (phrase)", "named (cell)", "named (list)")
    )
    if series.is_prose:
        return own >= _SURE_WORDS[True] and _score(series, scorer) - rival >= _SURE_WORDS[True]
    is_said = label is not None and not label.terms <= _DATE_KEYS and scorer.is_said(label)
    return is_said and _score(series, scorer) >= _SURE_WORDS[False]
