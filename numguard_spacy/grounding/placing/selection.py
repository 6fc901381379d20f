"""The facts that some bonds point to."""

from collections.abc import Callable
from itertools import chain, groupby

from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.binding.bonds import SENTENCE, Bond, Bonds
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import NOTHING, Entries
from numguard_spacy.grounding.placing.pools import Pool, Pools

FEW = 24  # facts that are quicker to try one by one than to look up by value
_MANY = 4 * FEW  # facts with one value, beyond which only those that fit the text best are considered


class Selection:
    """Selects among the facts of one index."""

    def __init__(self, index: FactIndex) -> None:
        self.index, self.pools = index, Pools(index)
        self.both: Callable[[Entries, Entries], Entries] = memo(frozenset.__and__)
        self.narrowed = memo(self._narrowed)
        self.totals_first = memo(_totals_first)

    def _narrowed(
        self, entries: Entries, bonds: Bonds, both: Callable[[Entries, Entries], Entries] | None = None
    ) -> Entries:
        """Each bond narrows the entries, strongest first, unless it would leave none."""
        both = both or self.both
        for _, tier in groupby(sorted(bonds, key=_rank), _rank):
            fitting = [found for each in tier if (found := both(entries, each.mention.entries))]
            if fitting:
                entries = fitting[0] if len(fitting) == 1 else self._agreed(fitting, both)
        for mention, _, _ in bonds:
            if mention.exact is not mention.entries:
                entries = both(entries, mention.exact) or entries
        return entries

    @staticmethod
    def _agreed(fitting: list[Entries], both: Callable[[Entries, Entries], Entries]) -> Entries:
        """Of mentions that rank alike: what they share, or else what any of them fits."""
        merged: list[Entries] = []
        for found in fitting:
            shared = [both(other, found) for other in merged]
            merged = [common or other for common, other in zip(shared, merged, strict=True)] + [found] * (
                not any(shared)
            )
        return merged[0] if len(merged) == 1 else NOTHING.union(*merged)

    def with_value(self, stated: Interval, among: Pool, bonds: Bonds) -> Entries:
        """The entries that have a value, with either sign."""
        ends = ((stated.low, stated.high), (-stated.high, -stated.low))
        slices = (
            self.index.between(unit, stated.stored(low, unit), stated.stored(high, unit))
            for unit in among.units
            for low, high in ends
        )
        found = among.entries.intersection(chain.from_iterable(slices))
        for mention, _, _ in bonds:
            if len(found) > _MANY:
                found = found & mention.entries or found
        return found

    def likeliest(self, entries: Entries, bonds: Bonds) -> Entry:
        """The one that the text fits best. Sets found by value do not recur, so they are not remembered."""
        return by_name(self._narrowed(entries, bonds, frozenset.__and__))[0]


def _rank(bond: Bond) -> tuple[bool, int]:
    is_hint = not bond.mention.is_firm or (bond.hold == "weak" and bond.strength < SENTENCE)
    return is_hint, -min(bond.strength, SENTENCE)


def _totals_first(entries: Entries, named: frozenset[str]) -> Entries:
    """Of a total and its parts, the total, unless the parts' key is named; and a mean, not its spread."""
    if len(entries) < 2:
        return entries
    places = {entry.place for entry in entries}
    depth = {
        place: (
            place.is_spread,
            sum(key not in named and facet in place.subjects for key, facet in place.facets.items()),
        )
        for place in places
    }
    least = min(depth.values())
    return frozenset([entry for entry in entries if depth[entry.place] == least])


def keys_of(bonds: Bonds) -> frozenset[str]:
    return frozenset([key for each in bonds for key in each.mention.keys])
