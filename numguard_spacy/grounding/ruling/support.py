"""The facts that support a number directly."""

from collections.abc import Set
from typing import NamedTuple

from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import SENTENCE, SHARED
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import NOTHING, Entries
from numguard_spacy.grounding.placing.objections import Objections
from numguard_spacy.grounding.placing.pools import Pool
from numguard_spacy.grounding.placing.selection import FEW, Selection
from numguard_spacy.grounding.ruling.claim import Claim
from numguard_spacy.text.words import stem

_SMALL = 50  # a whole number up to this is some fact's value by chance
_SHORTEST_SERIES = 4  # facts; with fewer, a range's ends are two figures, each rounded as usual
_CHANCE_LABELS = 3  # measures that share a value, from which on meeting it proves nothing


class Selected(NamedTuple):
    pool: Pool  # the facts in a number's unit
    pointed: Pool  # those that its words point to
    few: list[Entry] | None  # the same in order, if they are few


class Support:
    def __init__(self, selection: Selection) -> None:
        self.selection, self._against = selection, Objections(selection).against
        self.selected = memo(self._selected)

    def _selected(self, binding: Binding) -> Selected:
        pool = self.selection.pools.of(binding)
        entries = self.selection.narrowed(pool.entries, binding.bonds)
        return Selected(pool, Pool(pool.units, entries), by_name(entries) if len(entries) <= FEW else None)

    def in_place(self, binding: Binding, stated: Interval, taken: Set[Entry]) -> tuple[Entry, ...]:
        """The facts that the text points to, if they have the value. Earlier numbers state `taken`."""
        pool, selected, few = self.selected(binding)
        found = (
            few if few is not None else by_name(self.selection.with_value(stated, selected, binding.bonds))
        )
        return tuple(
            [
                e
                for e in found
                if stated.holds_size(e.value, e.unit) and self._against(e, binding, pool.entries) <= taken
            ]
        )

    def anywhere(self, binding: Binding, stated: Interval, taken: Set[Entry] = NOTHING) -> tuple[Entry, ...]:
        """The facts with the value that the text does not speak against."""
        pool = self.selected(binding).pool
        found = self.selection.with_value(stated, pool, binding.bonds)
        return tuple(
            by_name(entry for entry in found if self._against(entry, binding, pool.entries) <= taken)
        )

    def as_outer_bound(self, claim: Claim) -> tuple[Entry, ...]:
        """The end of a series, where its range is rounded outwards: "from 20 to 28" for 20.6."""
        selected = self.selected(claim.binding)
        held = tuple(each for each in claim.binding.bonds if each.hold != "weak")  # a hint may be of one end
        wider = self.selection.narrowed(selected.pool.entries, held)
        return _outer_ends(claim, selected.pointed.entries) or _outer_ends(claim, wider)

    def admits(self, entry: Entry, binding: Binding, pool: Pool | None = None) -> bool:
        return not self._against(entry, binding, (pool or self.selected(binding).pool).entries)

    def is_chance(self, claim: Claim) -> bool:
        """Whether a small count of something that no fact counts has only met the same number elsewhere."""
        quantity, binding, entries = claim.quantity, claim.binding, claim.entries
        if quantity.step != 1 or quantity.value > _SMALL or claim.is_confirmed or binding.shape.is_size:
            return False
        if not all(entry.label.text for entry in entries):
            return False
        if quantity.noun and stem(quantity.noun) in self.selection.index.labels.by_word:
            return False
        if binding.is_paired and "cell" not in binding.cues and _is_the_subjects_own(entries, binding):
            return False
        needs_naming = quantity.noun or binding.is_paired
        for mention, strength, hold in binding.bonds:
            counts = strength >= SENTENCE or hold != "weak" or not needs_naming
            if counts and mention.kind == "label" and not mention.entries.isdisjoint(entries):
                return False
        sharing = self.selection.with_value(claim.interval, self.selected(binding).pool, ())
        return binding.is_paired or len({entry.label for entry in sharing}) >= _CHANCE_LABELS

    def is_not_of_each(self, claim: Claim) -> bool:
        """Whether "in each region" is said of a value that only some have."""
        binding = claim.binding
        if binding.shape.is_hedged or "mean" in binding.cues:
            return False
        parts = (
            self.selected(binding).few
            if any(not m.is_whole for m in binding.mentions("subject", SENTENCE))
            else ()
        )
        return not all(claim.interval.holds(part.value, part.unit) for part in parts or ())

    def outdone_by(self, claim: Claim) -> tuple[Entry, ...]:
        """The true extreme, where the text gives a measure's highest or lowest and the number is not it."""
        binding, own = claim.binding, claim.entries[0]
        cues = binding.cues
        if ("highest" in cues) == ("lowest" in cues) or "rank" in cues or binding.change or binding.is_base:
            return ()
        if not own.label.text or not any(
            own in mention.entries for mention in binding.mentions("label", SENTENCE)
        ):
            return ()
        # A subject named anywhere near says whose figure it is, and the number may be that subject's alone.
        if binding.mentions("subject") or "pronoun" in cues or not binding.is_plain:
            return ()
        field = self.selection.both(self.selected(binding).pointed.entries, own.label.entries)
        rivals = by_name(
            e for e in field if e.unit == own.unit and e.place.facets.keys() == own.place.facets.keys()
        )
        extreme = (max if "highest" in cues else min)(rivals, key=lambda entry: abs(entry.value), default=own)
        is_whole = (
            any(not entry.place.subjects for entry in claim.entries) and len({e.period for e in rivals}) < 2
        )
        return () if is_whole or claim.interval.holds_size(extreme.value, extreme.unit) else (extreme,)


def _is_the_subjects_own(entries: tuple[Entry, ...], binding: Binding) -> bool:
    """Whether a number has one fact, which is about just the subject that it stands beside."""
    entry, *others = entries
    is_named = any(entry in mention.exact for mention in binding.mentions("subject", SHARED))
    return is_named and not others and len(entry.place.subjects) == 1


def _outer_ends(claim: Claim, entries: Entries) -> tuple[Entry, ...]:
    quantity, stated, series = claim.quantity, claim.interval, by_name(entries)
    if len(series) < _SHORTEST_SERIES or len({entry.label for entry in series}) > 1:
        return ()
    values = {entry: stated.own(entry.value, entry.unit) for entry in series}
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    ends = ((low, values[low] - quantity.value), (high, quantity.value - values[high]))
    return tuple(entry for entry, inside in ends if 0 <= inside < quantity.step)
