"""The figures that a sentence binds, for a derived number to be worked out from."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from numguard_spacy.facts.index import Entry, FactIndex, by_name
from numguard_spacy.grounding.bonds import CARRIED, INHERITED, LATER, SENTENCE, Bond, Bonds
from numguard_spacy.grounding.claims import Claim
from numguard_spacy.grounding.mentions import NOTHING, Mention
from numguard_spacy.grounding.placement import Entries, Placement
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.units import convert, fits

MOST_OPERANDS = 6  # with more to choose from, the sentence has not bound them, and any number could be derived


class Figure(NamedTuple):
    """A fact's value, or the sum of several."""

    value: Decimal
    unit: Unit | None
    entries: tuple[Entry, ...]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Figure":
        first, *rest = ordered = by_name(entries)
        value = first.value + sum(in_unit(entry.value, entry.unit, first.unit) for entry in rest)
        return cls(value, first.unit, tuple(ordered))


def in_unit(value: Decimal, source: Unit | None, target: Unit | None) -> Decimal:
    return convert(value, source, target) if source and target and source is not target and fits(target, source) else value


def comparable(one: Unit | None, two: Unit | None) -> bool:
    return one is two or one is None or two is None or fits(one, two)


class Operands:
    """Finds operands among the facts of one index."""

    def __init__(self, index: FactIndex, placement: Placement) -> None:
        self._index, self._placement = index, placement

    def selections(self, claim: Claim, skip: Mention | None = None) -> list[Entries]:
        """For each measure that the claim may be about, the facts at its subjects and period."""
        bonds = [each for each in claim.bonds if each.mention not in claim.others and each.mention is not skip]
        labels = [each for each in bonds if each.mention.kind == "label"]
        rest = tuple(each for each in bonds if each.mention.kind != "label")
        found = []
        for entries, naming in self._measures(labels):
            firm = tuple(each for each in rest if each.hold == "firm" or each.strength >= SENTENCE)
            fresh = tuple(each for each in rest if each.mention.kind != "period" or each.strength != CARRIED)
            for placing in dict.fromkeys((rest, firm, fresh)):
                selected = self._placement.select(entries, (*naming, *placing))
                if selected and all(self._admits(selected, each, placing) for each in placing):
                    found.append(self._totals_first(selected, placing))
        if not claim.is_plain and not any(each.strength >= INHERITED and each.mention.is_firm for each in labels):
            # A measure named in other words may be any of the few that the subject and period have.
            selected = self._totals_first(self._placement.select(self._placement.pool_of_all, rest), rest)
            if len(selected) <= 2 * MOST_OPERANDS:
                found += [frozenset({entry}) for entry in by_name(selected)]
        return list(dict.fromkeys(found))

    def _measures(self, labels: list[Bond]) -> list[tuple[Entries, Bonds]]:
        if not labels:
            return [(label.entries, ()) for label in self._index.sole_label()]
        # The nearest mentions, and those further off until one is a whole name.
        sure = next((each for each in labels if each.mention.is_whole and each.hold != "weak" and not each.mention.is_noun), None)
        floor = min(sure.strength, SENTENCE) if sure else 0
        near = [each for each in labels if each.strength >= floor][:MOST_OPERANDS]
        if any(each.mention.is_word for each in near):
            return [(self._placement.select(near[0].mention.entries, tuple(labels)), ())] + [
                (self._placement.select(each.mention.entries, tuple(labels)), ()) for each in near[1:MOST_OPERANDS]
            ]
        found: list[tuple[Entries, Bonds]] = []
        for each in near:
            found.append((each.mention.entries, tuple(other for other in labels if other.strength >= min(each.strength, INHERITED) or other is each)))
            found.append((each.mention.exact, ()))
        return found

    def _admits(self, selected: Entries, bond: Bond, bonds: Bonds) -> bool:
        """Whether a selection has the subject or period that the text insists on."""
        mention = bond.mention
        if bond.hold != "firm" or (bond.strength < INHERITED and mention.kind == "subject"):
            return True
        alternatives = (each.mention for each in bonds if each.mention.kind == mention.kind)
        if any(not selected.isdisjoint(other.entries) for other in alternatives):
            return True
        entry = next(iter(selected))
        if mention.kind == "period":
            return all(each.period is None for each in selected) or bond.strength < LATER
        return mention.keys.isdisjoint(entry.label.split_by)

    def _totals_first(self, selected: Entries, bonds: Bonds) -> Entries:
        """Of a total and its parts, the total, unless the text names a part."""
        if len(selected) < 2:
            return selected
        named = NOTHING.union(*(self._placement.both(selected, each.mention.entries) for each in bonds if each.mention.kind == "subject"))
        centres = [entry for entry in selected if not entry.place.is_spread] or list(selected)
        keys = {key for each in bonds for key in each.mention.keys}
        depth = {entry: sum(key not in keys and facet in entry.place.subjects for key, facet in entry.place.facets.items()) for entry in centres}
        least = min(depth.values())
        del named
        return frozenset(entry for entry in centres if depth[entry] == least)

    def figures(self, claim: Claim, neighbours: list[Claim], skip: Mention | None = None) -> list[Figure]:
        """What the claim may be a change, share or multiple of."""
        selections = self.selections(claim, skip)
        found = [figure for selected in selections for figure in _figures(selected, claim)]
        names_measure = any(each.mention.kind == "label" and each.strength >= SENTENCE and each.mention.is_firm and each.mention is not skip and each.mention not in claim.others for each in claim.bonds)
        for other in neighbours:
            if other.figure and (other is claim.previous or not names_measure):
                found.append(other.figure)
            if not other.is_base and 0 < len(other.entries) <= MOST_OPERANDS and other.change != "sure":
                found += (Figure.of([entry]) for entry in other.entries if self._suits(entry, claim, names_measure and bool(selections), skip))
        return list(dict.fromkeys(found))

    def _suits(self, entry: Entry, claim: Claim, by_label: bool, skip: Mention | None) -> bool:
        """Whether a neighbour's fact is about what the claim is about."""
        for kind in ("subject", "label") if by_label else ("subject",):
            named = [each.mention for each in claim.bonds if each.mention.kind == kind and each.strength >= INHERITED and each.mention not in claim.others and each.mention is not skip and not each.mention.is_noun]
            if kind == "subject":
                named = [mention for mention in named if mention.is_firm and not mention.keys.isdisjoint(entry.label.split_by)]
            if named and not any(entry in mention.entries for mention in named):
                return False
        return True

    def counterparts(self, figure: Figure, mention: Mention) -> list[Figure]:
        """The figure with one facet changed to what a mention names."""
        if mention.relative and (period := figure.entries[0].period):
            periods = dict.fromkeys(filter(None, (mention.relative.resolve(period), mention.period)))
            return [moved for each in periods for moved in self._moved(figure, lambda e, p=each: _in_period(e, p))][:1]
        if mention.kind == "period":
            return self._moved(figure, lambda e: _in_period(e, mention.period) if mention.period else _before(e, mention.entries))
        return self._moved(figure, lambda entry: self._closest(entry, mention))

    def earlier(self, figure: Figure) -> list[Figure]:
        """The figure in the period before, then a year before."""
        found = self._moved(figure, _before)
        found += self._moved(figure, lambda entry: _in_period(entry, entry.period.shift(-1, "year")) if entry.period else [])
        return list(dict.fromkeys(found))

    def opposite(self, figure: Figure) -> list[Figure]:
        """The figure for the other subject, where its measure has just two."""
        entry = figure.entries[0]
        found = []
        for key, facet in entry.place.facets.items():
            values = self._index.by_key[key]
            parts = [value for value in values[:4] if not value.is_total and value is not facet]
            if len(values) <= 3 and len(parts) == 1 and facet in entry.place.subjects:
                place = self._index.place_of({**entry.place.facets, key: parts[0]})
                found += [Figure.of([other]) for other in _at(entry, place)]
        return found

    def wholes(self, figure: Figure) -> Iterator[Figure]:
        """The totals that the figure is a part of: stated, or summed over one facet."""
        entry = figure.entries[0]
        for key, facet in entry.place.facets.items():
            if facet not in entry.place.subjects:
                continue
            rest = {other: value for other, value in entry.place.facets.items() if other != key}
            if stated := _at(entry, self._index.place_of(rest)):
                yield Figure.of(stated[:1])
                continue
            places = (self._index.place_of({**rest, key: value}) for value in self._index.by_key[key])
            if len(parts := [part for place in places for part in _at(entry, place)]) > 1:
                yield Figure.of(parts)

    def parts(self, total: Entry) -> Iterator[Figure]:
        """The sums that a total is broken down into, one for each facet."""
        for key in sorted(total.label.split_by - total.place.facets.keys()):
            places = (self._index.place_of({**total.place.facets, key: value}) for value in self._index.by_key[key])
            if len(found := [part for place in places for part in _at(total, place)]) > 1:
                yield Figure.of(found)

    def population(self, figure: Figure) -> list[Figure]:
        """The largest count of the same things at the same place: those that a count is out of."""
        entry = figure.entries[0]
        if entry.unit and entry.unit.kind != "count":
            return []
        counts = [
            other
            for other in islice(entry.place.members, 2000)
            if other.unit == entry.unit and other.period in (entry.period, None) and other.value > entry.value
        ]
        return [Figure.of([max(by_name(counts), key=lambda other: other.value)])] if counts else []

    def _closest(self, entry: Entry, mention: Mention) -> list[Entry]:
        """The facts that a mention fits which are most like an entry."""
        both = self._placement.both
        found = mention.entries
        if mention.kind == "subject":
            found = both(found, entry.label.entries)
        found = frozenset(other for other in found if other is not entry and other.period in (entry.period, None) or (mention.kind == "label" and other is not entry and other.label is not entry.label))
        if not found:
            return []

        def likeness(other: Entry) -> tuple[object, ...]:
            return (
                comparable(entry.unit, other.unit),
                other.unit == entry.unit,
                other.period in (entry.period, None),
                other.place.is_spread == entry.place.is_spread,
                other in mention.exact and mention.is_whole and not mention.is_noun,
                len(other.label.words & entry.label.words),
                -len(other.place.subjects ^ entry.place.subjects),
                -len(other.label.words ^ entry.label.words),
            )

        best = max(map(likeness, found))
        return [other for other in found if likeness(other) == best]

    def _moved(self, figure: Figure, move) -> list[Figure]:  # type: ignore[no-untyped-def]
        targets = [move(entry) for entry in figure.entries]
        if len(targets) == 1:
            return [Figure.of([entry]) for entry in by_name(targets[0])] if len(targets[0]) <= MOST_OPERANDS else []
        if all(len(found) == 1 for found in targets):
            return [Figure.of({found[0] for found in targets})]
        return []


def _figures(selected: Entries, claim: Claim) -> list[Figure]:
    """Each selected fact, and their sum where they are the parts of one measure."""
    found: list[Figure] = []
    by_period: dict[Period | None, list[Entry]] = {}
    for entry in selected:
        by_period.setdefault(entry.period, []).append(entry)
    if not any(each.mention.kind == "period" and each.hold != "weak" for each in claim.bonds):
        latest = sorted(by_period, key=lambda period: period.last if period else 0, reverse=True)
        by_period = {period: by_period[period] for period in latest[:3]}
    elif is_additive(selected):
        found.append(Figure.of(selected))
    if len(by_period) > MOST_OPERANDS:
        return found
    singles = []
    for period in sorted(by_period, key=lambda period: (period.last, period.first) if period else (0, 0), reverse=True):
        entries = by_period[period]
        if len(entries) <= MOST_OPERANDS:
            singles += [Figure.of([entry]) for entry in by_name(entries)]
        if is_additive(entries):
            found.append(Figure.of(entries))
    names_subject = any(each.mention.kind == "subject" for each in claim.bonds)
    return singles + found if names_subject or len(by_period) > 1 else found + singles


def is_additive(entries: Iterable[Entry]) -> bool:
    """Whether some facts are distinct parts of one measure."""
    entries = list(entries)
    shapes = {(entry.label, entry.unit, frozenset(entry.place.facets), entry.period and entry.period.grain) for entry in entries}
    return len(entries) > 1 and len(shapes) == 1 and bool(entries[0].label.words) and not entries[0].place.is_spread


def _at(entry: Entry, place: object) -> list[Entry]:
    """The entry's measure and period at another place."""
    found = entry.label.by_place.get(place, ())  # type: ignore[call-overload]
    return [other for other in found if other.period == entry.period and other.unit == entry.unit]


def _series(entry: Entry) -> list[Entry]:
    return [other for other in entry.label.by_place[entry.place] if other.period and other is not entry and comparable(entry.unit, other.unit)]


def _in_period(entry: Entry, period: Period) -> list[Entry]:
    series = [other for other in _series(entry) if other.period and other.period.overlaps(period)]
    exact = [other for other in series if other.period == period]
    if not exact and entry.period and len(series) > 1:  # September against "last year"
        shifted = entry.period.shift(period.year - entry.period.year, "year")
        exact = [other for other in series if other.period == shifted]
    return exact or series


def _before(entry: Entry, among: Entries | None = None) -> list[Entry]:
    own = entry.period
    earlier = [
        (other.period.grain == own.grain, other.period.last, other)
        for other in _series(entry)
        if own and other.period and other.period.last < own.first and (among is None or other in among)
    ]
    best = max((rank[:2] for rank in earlier), default=None)
    return [rank[2] for rank in earlier if rank[:2] == best]
