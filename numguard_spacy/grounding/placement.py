"""Whether the text gives a number to the fact that has its value, or to another."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from numguard_spacy.facts.index import Entry, FactIndex, by_name
from numguard_spacy.grounding.bonds import HEADING, INHERITED, LATER, OWN, SENTENCE, Bond, Bonds
from numguard_spacy.grounding.claims import Claim
from numguard_spacy.grounding.mentions import CACHE_SIZE, NOTHING, VAGUE, Mention
from numguard_spacy.quantities.quantity import ONE, ZERO, Unit
from numguard_spacy.quantities.units import fits

Entries = frozenset[Entry]

FEW = 24  # facts that are quicker to try one by one than to look up by value
_PICKS_A_PART = frozenset({"key", "pronoun", "highest", "lowest", "rest", "range", "per", "that", "some", "mean"})
_LONGER_OR_PART = frozenset({"highest", "lowest", "span", "range", "total", "per", "mean"})
_P_VALUE = frozenset({"p", "pvalue", "pval", "significanc"})
_POINTS = ("point", "points", "pt", "pts")


class Pool(NamedTuple):
    """The entries whose unit fits one way of writing a number."""

    units: tuple[Unit | None, ...]
    entries: Entries


class Placement:
    """Chooses among the facts of one index."""

    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._pools: dict[tuple[Unit | None, ...], Pool] = {}
        self._pool = lru_cache(CACHE_SIZE)(self._make_pool)
        self.select = lru_cache(CACHE_SIZE)(self._select)
        self.both = lru_cache(CACHE_SIZE)(frozenset.intersection)

    def pool(self, claim: Claim) -> Pool:
        unit, quantity = claim.interval.unit, claim.quantity
        if quantity.is_p_value:
            return self._p_values
        if unit:
            return self._pool(unit, "")
        if quantity.form == "multiple":
            return self._pool(None, "ratio")
        if quantity.noun:
            return self._pool(None, "points" if quantity.noun.lower() in _POINTS else "noun")
        # "19 had an event" is a count; "churn was 3.1" can only be the rate.
        return self._pool(None, "any" if quantity.step < 1 or "share" in claim.cues else "whole")

    @cached_property
    def _p_values(self) -> Pool:
        """The facts that are called p-values or, with none so called, those that could be."""
        units = self._pool(None, "noun").units
        possible = [entry for unit in units for entry in self._index.between(unit, ZERO, ONE) if entry.value % 1 or not unit]
        called = [entry for entry in possible if any(not _P_VALUE.isdisjoint(name.words) for name in (entry.label, *entry.place.subjects))]
        return Pool(units, frozenset(called or possible))

    @cached_property
    def pool_of_all(self) -> Entries:
        return self._shared_pool(tuple(self._index.by_unit)).entries

    def pool_of(self, unit: Unit | None) -> Entries:
        return self._shared_pool((unit,)).entries

    def _make_pool(self, written: Unit | None, bare: str) -> Pool:
        return self._shared_pool(tuple(unit for unit in self._index.by_unit if _fits(written, bare, unit)))

    def _shared_pool(self, units: tuple[Unit | None, ...]) -> Pool:
        if units not in self._pools:
            self._pools[units] = Pool(units, frozenset(chain.from_iterable(map(self._index.by_unit.__getitem__, units))))
        return self._pools[units]

    def _select(self, entries: Entries, bonds: Bonds) -> Entries:
        """The entries that the bonds point to: each narrows them, unless it would leave none."""
        for _, tier in groupby(sorted(bonds, key=_selection_order), _selection_order):
            entries = self._narrow(entries, [each.mention for each in tier])
        for each in bonds:
            if each.mention.exact is not each.mention.entries:
                entries = self.both(entries, each.mention.exact) or entries
        return entries

    def _narrow(self, entries: Entries, mentions: list[Mention]) -> Entries:
        """Mentions that rank alike: what they share, or else what any of them fits."""
        fitting = [found for mention in mentions if (found := self.both(entries, mention.entries))]
        if len(fitting) < 2:
            return fitting[0] if fitting else entries
        merged: list[Entries] = []
        for found in fitting:
            for i, other in enumerate(merged):
                merged[i] = other & found or other
            if not any(other <= found for other in merged):
                merged.append(found)
        return NOTHING.union(*merged)

    def supporters(self, claim: Claim, taken: set[Entry], anywhere: bool = False) -> tuple[Entry, ...]:
        """The entries with the claim's value that the text does not speak against."""
        pool = self.pool(claim)
        if anywhere:
            found: Iterable[Entry] = self.with_value(claim, pool)
        elif len(selected := self.select(pool.entries, claim.bonds)) > FEW:
            found = self.with_value(claim, pool, selected)
        else:
            found = [entry for entry in selected if claim.interval.holds_size(entry.value, entry.unit)]
        return tuple(entry for entry in found if not self.objection(entry, claim, pool.entries, taken))

    def with_value(self, claim: Claim, pool: Pool, among: Entries | None = None) -> Entries:
        """The entries with the claim's value, of either sign; of very many, those that fit the text best."""
        stated = claim.interval
        ends = {(stated.low, stated.high), (-stated.high, -stated.low)}
        found = frozenset(
            chain.from_iterable(
                self._index.between(unit, stated.stored(low, unit), stated.stored(high, unit))
                for unit in pool.units
                for low, high in ends
            )
        )
        found &= pool.entries if among is None else among
        for each in claim.bonds:
            if len(found) > 4 * FEW:
                found = found & each.mention.entries or found
        return found

    def objection(self, entry: Entry, claim: Claim, pool: Entries, taken: set[Entry]) -> Bond | bool:
        """The bond that speaks against an entry, True if only the lack of one does, or else False."""
        bonds = claim.bonds
        held = [each for each in bonds if entry in each.mention.entries]
        if len(held) < len(bonds):
            for each in bonds:
                if each.strength >= SENTENCE and entry in each.mention.denied:
                    return each
                if each.hold != "weak" and each not in held and self._refutes(each, entry, held, claim, pool, taken):
                    return each
        for each in held:
            if entry not in each.mention.exact and each.hold != "weak" and self._is_meant_exactly(each, entry, held, claim, pool, taken):
                return each
        if "stranger" in claim.cues and entry.place.subjects and not any(each.mention.kind == "subject" and (each.strength >= LATER or each.hold == "firm") for each in held):
            return True
        return bool(entry.place.subjects) and self._is_only_a_part(entry, held, claim)

    def _refutes(
        self, bond: Bond, entry: Entry, held: list[Bond], claim: Claim, pool: Entries, taken: set[Entry]
    ) -> bool:
        """Whether a mention that does not fit the entry names another, which fits all that the entry does."""
        mention = bond.mention
        floor = HEADING if bond.strength == LATER else min(bond.strength, SENTENCE if mention.is_whole else LATER)
        stronger = [each.mention for each in held if each.strength >= floor and not (each.mention.is_total and mention.is_whole and each.mention.keys & mention.keys and len(each.mention.words) > 1)]
        if mention.kind == "period":
            return self._is_another_period(bond, entry, stronger)
        rivals = self.both(pool, mention.entries)
        if mention.kind == "subject":
            has_key = not mention.keys.isdisjoint(entry.place.facets)
            if not has_key and (bond.hold == "soft" or not entry.label.text and entry.label.words):
                return False
            named = any(other.keys & mention.keys for other in stronger)
            if mention.words <= entry.label.words and not any(entry.place.facets[key].words <= entry.label.words for key in mention.keys & entry.place.facets.keys()):
                return False  # the label accounts for the word
            if has_key and mention.is_whole and bond.strength >= INHERITED and not named and not self._is_nested(mention, entry):
                return True
            if entry.label.text:
                rivals = self.both(rivals, entry.label.entries)
        elif entry.label is self._index.unlabelled:
            return False
        elif mention.is_word:
            stronger = [other for other in stronger if other.is_firm or not other.is_word]
        if (not mention.is_whole or mention.kind == "subject") and mention.words <= entry.label.words.union(*(f.words for f in entry.place.subjects)) and not (mention.is_whole and named is False and False):
            if not mention.is_whole or named or not has_key:
                return False
        for other in stronger:
            rivals = self.both(rivals, other.entries)
        said = {word for each in claim.bonds for word in each.mention.words}
        if mention.kind == "label":
            if bond.strength < SENTENCE or claim.relation == "out of":
                for each in held:
                    rivals = self.both(rivals, each.mention.entries) or rivals
                return not rivals <= taken
            named = any(other.kind == "label" and not other.is_noun for other in stronger)
            if mention.is_word and not named:  # one shared word is chance, unless it is much of a sentence
                return any(2 * len(said & rival.label.words) >= len(rival.label.words) or len(said & rival.label.words) > 1 for rival in rivals)
            if mention.is_whole and not named and bond.strength >= OWN and not mention.is_noun:
                return bool(self.both(pool, mention.entries))
            if not mention.is_whole and not mention.is_word:
                return any(self._is_better(rival, entry, said) for rival in rivals)
            return bool(rivals)
        return any(_same_kind(rival, entry) and (mention.is_whole and len(rival.place.subjects - entry.place.subjects) == 1 or self._is_better(rival, entry, said)) for rival in rivals)

    def _is_nested(self, mention: Mention, entry: Entry) -> bool:
        """Whether a subject is a heading over others in some facts, so that it need not exclude the entry's."""
        return len(mention.keys) > 1

    def _is_better(self, rival: Entry, entry: Entry, said: set[str]) -> bool:
        """Whether the text has more of what sets the rival apart than of what sets the entry apart."""
        own, other = _words(entry), _words(rival)
        theirs, ours = other - own - VAGUE or other - own, own - other - VAGUE or own - other
        gained, lost = len(theirs & said), len(ours & said)
        return gained > lost and (gained * COVER >= len(theirs) or gained > 1)

    def _is_another_period(self, bond: Bond, entry: Entry, stronger: list[Mention]) -> bool:
        if any(other.kind == "period" for other in stronger):
            return False
        own, period = entry.period, bond.mention.period
        if own is None:
            return bond.strength >= SENTENCE and not entry.label.text and any(
                len(entry.label.words & rival.label.words) >= len(entry.label.words) / 2 > 0 and rival.unit == entry.unit
                for rival in self.select(bond.mention.entries, tuple(Bond(m, OWN, "firm") for m in stronger))
            )
        if bond.strength >= INHERITED or (period and own.grain == period.grain and own.last < period.first):
            return True
        return not bond.mention.entries.isdisjoint(entry.label.by_place[entry.place])

    def _is_meant_exactly(
        self, bond: Bond, entry: Entry, held: list[Bond], claim: Claim, pool: Entries, taken: set[Entry]
    ) -> bool:
        """Whether a name that the entry only contains, or a period that it only overlaps, is another's outright."""
        mention = bond.mention
        if any(entry in each.mention.exact and each.mention.keys == mention.keys and each.mention.is_whole and not each.mention.is_noun for each in held):
            return False
        if mention.kind == "period":
            return _LONGER_OR_PART.isdisjoint(claim.cues) and not mention.exact.isdisjoint(entry.label.by_place[entry.place])
        if mention.is_noun and not (claim.is_plain and bond.strength >= SENTENCE):
            return False
        rivals = self.both(pool, mention.exact)
        for each in held:
            if each.strength >= min(bond.strength, INHERITED) or each.mention.kind == "label":
                rivals = self.both(rivals, each.mention.entries)
        if mention.kind == "subject":
            rivals = frozenset(rival for rival in self.both(rivals, entry.label.entries) if _same_kind(rival, entry) and len(rival.place.subjects - entry.place.subjects) <= 1)
        if claim.is_base and bond.strength < OWN + 1 and mention not in claim.others and claim.partner:
            return False
        return not rivals <= taken

    def _is_only_a_part(self, entry: Entry, held: list[Bond], claim: Claim) -> bool:
        """Whether the text names a measure and no subject, where the facts have that measure's total."""
        if claim.is_base or claim.relation or (not claim.is_plain and not RELAX) or not _PICKS_A_PART.isdisjoint(claim.cues):
            return False
        named = {key for each in held for key in each.mention.keys}
        facets = entry.place.facets
        if named.issuperset(facets) or not any(e.mention.kind == "label" and e.strength >= INHERITED for e in held):
            return False
        kept = {key: facet for key, facet in facets.items() if key in named or facet not in entry.place.subjects}
        total = self._index.place_of(kept)
        return total is not entry.place and any(
            other.period == entry.period and other.unit == entry.unit for other in entry.label.by_place.get(total, ())
        )

    def likeliest(self, entries: Entries, claim: Claim) -> Entry:
        """The one of some entries that the text fits best."""
        return by_name(self._select(entries, claim.bonds))[0]


def _selection_order(bond: Bond) -> tuple[bool, int]:
    return bond.hold == "weak" and bond.strength < SENTENCE or not bond.mention.is_firm, -min(bond.strength, SENTENCE)


def _fits(written: Unit | None, bare: str, stored: Unit | None) -> bool:
    if stored is None:
        return True
    if bare == "ratio":
        return stored.name.lower() in ("x", "×", "times", "ratio", "multiple", "fold")
    if written:  # a unit that the reader does not know is a count, and may hold one that it does: "bed days"
        return fits(written, stored) or (
            stored.kind == "count" and written.kind not in ("percent", "money") and _holds(stored.name, written.name)
        )
    if stored.kind in ("percent", "points"):
        return bare == "any" or (bare == "points" and stored.kind == "points")
    return stored.kind != "money" or bare in ("any", "whole")


def _holds(name: str, part: str) -> bool:
    return not name.isalpha() or part.lower().rstrip("s") in name.lower()


import os
COVER = float(os.environ.get("COVER",3)); RELAX=int(os.environ.get("RELAX",0))


def _words(entry: Entry) -> frozenset[str]:
    return entry.label.words.union(*(facet.words for facet in entry.place.subjects))


def _same_kind(one: Entry, two: Entry) -> bool:
    return (one.unit and one.unit.kind) == (two.unit and two.unit.kind)
