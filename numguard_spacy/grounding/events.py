"""Whether the evidence gives a date, a clock time or a label to the event that a draft gives it to."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy.facts import Fact
from numguard_spacy.facts.index import FactIndex, mask_of
from numguard_spacy.facts.names import term_weight
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.search import best_series
from numguard_spacy.grounding.details import DATE, Detail, Parts
from numguard_spacy.grounding.mentions import Finder
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.restating import WORDS
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.timetables import Slot
from numguard_spacy.quantities.labels import LABELS
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.words import stem_set

_MARGIN = 0.5  # by which one series must outscore another, for the words to mean only the first
MOST_EVENTS = 60  # with one value, or of one series, that are weighed
_YEARS = range(1500, 2200)
_YEAR_KEYS, _DATE_KEYS, _FORMER = (
    stem_set(" ".join(WORDS[name])) for name in ("year_keys", "date_keys", "former")
)
_SURE_SCORE = 0.5  # from which words may select an event


class Event(NamedTuple):
    """A detail that the evidence states."""

    kind: str
    parts: Parts
    slot: Slot
    fact: Fact


class Opinion(NamedTuple):
    """What one body of evidence says about a detail."""

    agreeing: list[Event]  # those with its value, the likeliest first
    is_named: bool = False  # the words allow the first of them
    selected: Event | None = None  # another, which the words clearly select
    nearest: Event | None = None  # another, which holds for some of what the words say


class Events(ABC):
    """The events of one body of evidence, by their value."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.kinds: set[str] = set()
        self._by_part: dict[tuple[str, int, object], list[Event]] = {}
        self._by_day: dict[int, list[Event]] = {}
        for event in events:
            self.kinds.add(event.kind)
            for at, part in enumerate(event.parts):
                self._by_part.setdefault((event.kind, at, part), []).append(event)
            for day in event.slot.days:
                self._by_day.setdefault(day, []).append(event)

    def opinions(self, details: list[Detail], draft: Text) -> list[Opinion]:
        found = {at: self._by_weekday(each) for at, each in enumerate(details) if each.kind in self.kinds}
        if rest := [at for at, opinion in found.items() if opinion is None]:
            found.update(zip(rest, self.by_words([details[at] for at in rest], draft), strict=True))
        return [found.get(at) or Opinion([]) for at in range(len(details))]

    @abstractmethod
    def by_words(self, details: list[Detail], draft: Text) -> Iterator[Opinion]:
        """An opinion on each detail, from the words around it."""

    def agreeing(self, detail: Detail) -> list[Event]:
        same = self._by_part.get((detail.kind, detail.finest, detail.parts[detail.finest]), ())
        return list(islice((event for event in same if detail.agrees(event.parts)), MOST_EVENTS))

    def _by_weekday(self, detail: Detail) -> Opinion | None:
        """A time that is given for some days of the week must hold on each of them."""
        edge = detail.slot.edge
        days = [self._by_day.get(day, [])[:MOST_EVENTS] for day in sorted(detail.slot.days)]
        agreeing = self.agreeing(detail)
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


class FactEvents(Events):
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._by_series: dict[str, dict[Series, list[Event]]] = {}
        self._series: dict[int, Series] = {}  # by the id of the event
        events = [(series, event) for series in index.series for event in _events_in(series)]
        for series, event in events:
            self._by_series.setdefault(event.kind, {}).setdefault(series, []).append(event)
            self._series[id(event)] = series
        self._masks = {
            kind: mask_of([series.id for series in found]) for kind, found in self._by_series.items()
        }
        super().__init__(event for _, event in events)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._index)

    def by_words(self, details: list[Detail], draft: Text) -> Iterator[Opinion]:
        layout = draft.layout
        blocks = {layout.sentence_at(detail.span.start).block for detail in details}
        excerpt = layout.excerpt(sentence for sentence in layout.sentences if sentence.block in blocks)
        discourse = Discourse(excerpt, draft.reading, self._index, self._finder)
        return map(self._opinion, details, _claims_at(details, layout, discourse))

    def _opinion(self, detail: Detail, claim: Claim) -> Opinion:
        if not detail.is_exact and any(token.quantity for token in (*claim.before, *claim.after)):
            return Opinion([])  # it says which figure is meant
        scorer, agreeing, series_of = Scorer(claim, self._index), self.agreeing(detail), self._series
        if agreeing and all(_is_outdated(series_of[id(event)], claim) for event in agreeing):
            return Opinion([])
        ranked = best_series(self._index, self._finder, scorer, self._masks[detail.kind])
        best = [series for score, series in ranked if score > ranked[0][0] - _MARGIN]
        best = [series for series in best if _is_in_phrase(series, scorer)] or best
        near = [event for series in best for event in self._by_series[detail.kind][series][-MOST_EVENTS:]]
        found = [e for e in near if detail.agrees(e.parts)] or [
            e for e in agreeing if series_of[id(e)] in best
        ]
        if found:
            return Opinion(found, _is_named(series_of[id(found[0])], scorer))
        agreeing.sort(key=lambda event: -sum(each.weight for each in scorer.evidence(series_of[id(event)])))
        is_sure = (
            near and near[0].parts[detail.finest] is not None and all(e.parts == near[0].parts for e in near)
        )
        return Opinion(agreeing, selected=near[0] if is_sure and _is_selected(best[0], scorer) else None)


def _events_in(series: Series) -> Iterator[Event]:
    """Dates, and the numbers that a label such as "year founded" or "onset day" makes details of."""
    label = series.facets.get(LABEL)
    kind = _kind_named(label.text) if label and not series.unit else None
    is_year = bool(label and not series.unit and not _YEAR_KEYS.isdisjoint(label.terms))
    for entry in series.entries:
        value = entry.value
        if isinstance(value, date):
            yield Event(DATE, (value.year, value.month, value.day), Slot(), entry.fact)
        elif (kind or is_year) and isinstance(value, Decimal) and value == int(value):
            if is_year and int(value) in _YEARS:
                yield Event(DATE, (int(value), None, None), Slot(), entry.fact)
            elif kind:
                yield Event(kind, (str(int(value)),), Slot(), entry.fact)


@lru_cache(maxsize=4096)
def _kind_named(label: str) -> str | None:
    words = label.casefold().replace("_", " ").split()
    head = words[: words.index("of")] if "of" in words[1:] else words  # "study day of onset"
    return next((word for word in (words[-1], words[0], head[-1]) if word in LABELS), None)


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


def _is_outdated(series: Series, claim: Claim) -> bool:
    """An original date is not the one that holds "now"."""
    label = series.facets.get(LABEL)
    return bool(label and label.terms & _FORMER and "now" in claim.cues and not claim.is_base)


def _is_named(series: Series, scorer: Scorer) -> bool:
    """Whether a text says anything of a fact's names. A row's own date has none that it could say."""
    label = series.facets.get(LABEL)
    is_anonymous = label is None or label.terms <= _DATE_KEYS
    return is_anonymous or any(scorer.coverage(name) for name in (*series.names, *series.context))


def _is_in_phrase(series: Series, scorer: Scorer) -> bool:
    """Whether a date's own phrase names a series' event. "Due on" says "due date"."""
    label = series.facets.get(LABEL)
    said = {term for word in scorer.words if word.position in OWN for term in word.token.terms}
    event = label.terms - _DATE_KEYS if label else frozenset()
    return bool(event) and said.issuperset([term for term in event if term_weight(term) == 1] or event)


def _is_selected(series: Series, scorer: Scorer) -> bool:
    """Whether the words clearly mean a series."""
    label, score = series.facets.get(LABEL), sum(each.weight for each in scorer.evidence(series))
    if label is None or label.terms <= _DATE_KEYS or score < _SURE_SCORE:
        return False
    return scorer.is_said(label) or _is_in_phrase(series, scorer)
