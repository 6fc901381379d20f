"""What a figure is set against: an earlier one, another subject's, or its whole."""

from collections.abc import Callable

from numguard_spacy import lexicon
from numguard_spacy.facts.entries import Entry, Facet, Place, by_name
from numguard_spacy.grounding.deriving.figures import MOST_OPERANDS, Figure, comparable
from numguard_spacy.grounding.matching import PERCENT
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import TARGETS, Entries, Mention
from numguard_spacy.grounding.placing.selection import FEW, Selection
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stem_set

_STARTS = stem_set(lexicon.load("words")["starts"])


class Counterparts:
    def __init__(self, selection: Selection) -> None:
        self._index, self._both = selection.index, selection.both
        self.named = memo(self._named)
        self.earlier = memo(_earlier)
        self._sum_over = memo(self._summed)
        self._starts, self._targets = memo(_starts), memo(_targets)
        self._largest = memo(_largest)

    def _named(self, figure: Figure, mention: Mention) -> list[Figure]:
        """The figure with one facet changed to what a mention names."""
        own = figure.entries[0].period
        if mention.relative and own:  # it counts from the figure's period, or else from the report's
            periods = filter(None, (mention.relative.resolve(own), mention.period))
            return next(filter(None, (_in_period(figure, period) for period in periods)), [])[:1]
        if mention.period:
            return _in_period(figure, mention.period)
        if mention.kind == "period":
            return _moved(figure, lambda entry: _before(entry, mention.entries))
        return _moved(figure, lambda entry: self._closest(entry, mention))

    def opposite(self, figure: Figure, most: int) -> list[Figure]:
        """The figures for the other subjects, where its measure has no more than `most`."""
        entry = figure.entries[0]
        place = entry.place
        found: list[Figure] = []
        for key, facet in place.facets.items():
            if len(values := entry.label.split_by[key]) <= most and facet in place.subjects:
                places = (self._index.place_of({**place.facets, key: other}) for other in values - {facet})
                found += map(Figure.of, by_name(other for each in places for other in entry.at(each)))
        return found

    def yardsticks(self, figure: Figure) -> list[Figure]:
        """What a figure may be set against without a word: its value at the start, and its target."""
        entry = figure.entries[0]
        place, words = entry.place, entry.label.words
        starts = (
            {**place.facets, key: value}
            for key in place.facets
            for value in self._starts(entry.label, key)
            if value is not place.facets[key]
        )
        found = [other for facets in starts for other in entry.at(self._index.place_of(facets))]
        found += (
            other
            for other in self._targets(place)
            if other.period in (entry.period, None) and not words.isdisjoint(other.label.words)
        )
        return list(map(Figure.of, by_name(found)[:MOST_OPERANDS])) if len(figure.entries) == 1 else []

    def actuals(self, figure: Figure) -> list[Figure]:
        """What has been reached of a target, at the latest."""
        target = figure.entries[0]
        words = target.label.words - TARGETS
        found = [e for e in target.place.members if e.label.words == words and e.label is not target.label]
        own = [entry for entry in found if entry.period == target.period] or by_name(found)
        return (
            [Figure.of(max(own, key=lambda entry: entry.period.last if entry.period else 0))] if own else []
        )

    def as_rate(self, figure: Figure) -> Figure | None:
        """A count as a percentage of its population."""
        for whole in self.population(figure):
            return (
                Figure(100 * figure.value / whole.value, PERCENT, figure.entries[:1])
                if figure.value >= 0
                else None
            )
        return None

    def wholes(self, figure: Figure) -> list[Figure]:
        """The totals that the figure is a part of: stated, or summed over one facet."""
        entry, found = figure.entries[0], []
        for key, facet in entry.place.facets.items():
            if facet in entry.place.subjects:
                rest = {other: value for other, value in entry.place.facets.items() if other != key}
                stated = by_name(entry.at(self._index.place_of(rest)))
                found += [Figure.of(stated[0])] if stated else self._sums(entry, rest, key)
        return found

    def breakdowns(self, total: Entry) -> list[Figure]:
        """The sums that a total is broken down into, one for each facet."""
        keys = sorted(total.label.split_by.keys() - total.place.facets.keys())
        return [figure for key in keys for figure in self._sums(total, total.place.facets, key)]

    def _sums(self, like: Entry, facets: dict[str, Facet], key: str) -> list[Figure]:
        return self._sum_over(like.label, like.unit, like.period, frozenset(facets.items()), key)

    def _summed(
        self,
        label: Facet,
        unit: Unit | None,
        period: Period | None,
        facets: frozenset[tuple[str, Facet]],
        key: str,
    ) -> list[Figure]:
        places = (self._index.place_of({**dict(facets), key: value}) for value in label.split_by[key])
        series = (label.by_place.get(place, ()) for place in places if place)
        parts = [
            entry for entries in series for entry in entries if entry.period == period and entry.unit == unit
        ]
        return [Figure.sum_of(parts)] if len(parts) > 1 else []

    def population(self, figure: Figure) -> list[Figure]:
        """The largest count of the same things at the same place: those that a count is out of."""
        entry = figure.entries[0]
        if entry.unit and entry.unit.kind != "count":
            return []
        largest = Figure.sum_of(
            {self._largest(each.place, each.unit, each.period) for each in figure.entries}
        )
        return [largest] if largest.value > figure.value else []

    def _closest(self, entry: Entry, mention: Mention) -> list[Entry]:
        """The facts that a mention fits which are most like an entry."""
        found = mention.entries
        if mention.kind == "subject" and not mention.is_word:
            found = self._both(found, entry.label.entries)
        for facet in entry.place.facets.values() if len(found) > FEW else ():
            found = self._both(found, facet.entries) or found
        likeness = {
            other: (
                comparable(entry.unit, other.unit),
                other.unit == entry.unit,
                other.period in (entry.period, None),
                other.place.is_spread == entry.place.is_spread,
                mention.is_whole and not mention.is_noun and other in mention.exact,
                len(other.label.words & entry.label.words),
                -len(other.place.subjects ^ entry.place.subjects),
                -len(other.label.words ^ entry.label.words),
            )
            for other in found
            if other is not entry and (other.period in (entry.period, None) or other.label is not entry.label)
        }
        best = max(likeness.values(), default=None)
        return [other for other, like in likeness.items() if like == best]


def _starts(label: Facet, key: str) -> list[Facet]:
    return [value for value in label.split_by[key] if not _STARTS.isdisjoint(value.words)]


def _targets(place: Place) -> list[Entry]:
    return [entry for entry in place.members if not TARGETS.isdisjoint(entry.label.words)]


def _largest(place: Place, unit: Unit | None, period: Period | None) -> Entry:
    counts = (entry for entry in place.members if entry.unit == unit and entry.period in (period, None))
    return max(by_name(counts), key=lambda entry: entry.value)


def _earlier(figure: Figure) -> list[Figure]:
    """The figure in the period before, then a year before."""
    own = figure.entries[0].period
    return (
        list(dict.fromkeys(_moved(figure, _before) + _in_period(figure, own.shift(-1, "year"))))
        if own
        else []
    )


def _moved(figure: Figure, move: Callable[[Entry], list[Entry]]) -> list[Figure]:
    """A figure with each of its facts replaced by the one that `move` finds."""
    if len(figure.entries) == 1:
        found = move(figure.entries[0])
        return list(map(Figure.of, by_name(found))) if len(found) <= MOST_OPERANDS else []
    moved = set()
    for entry in figure.entries:
        if len(found := move(entry)) != 1:
            return []
        moved.add(found[0])
    return [Figure.sum_of(moved)]


def _series(entry: Entry) -> list[tuple[Period, Entry]]:
    others = (other for other in entry.label.by_place[entry.place] if other is not entry)
    return [(other.period, other) for other in others if other.period and comparable(entry.unit, other.unit)]


def _in_period(figure: Figure, period: Period) -> list[Figure]:
    def move(entry: Entry) -> list[Entry]:
        series = [(own, other) for own, other in _series(entry) if own.overlaps(period)]
        # September set against "last year" is last September.
        same_time = entry.period and entry.period.shift(period.year - entry.period.year, "year")
        exact = [other for own, other in series if own == period] or [
            other for own, other in series if own == same_time
        ]
        return exact or [other for _, other in series]

    return _moved(figure, move)


def _before(entry: Entry, among: Entries | None = None) -> list[Entry]:
    """The latest earlier entries of a series, of the same length of period if there are any."""
    now = entry.period
    ranks = {
        other: (own.grain == now.grain, own.last)
        for own, other in _series(entry)
        if now and own.last < now.first and (among is None or other in among)
    }
    best = max(ranks.values(), default=None)
    return [other for other, rank in ranks.items() if rank == best]
