"""The facts whose unit fits a number."""

from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.mention import Entries
from numguard_spacy.quantities.quantity import ONE, ZERO, Unit
from numguard_spacy.quantities.units import fits
from numguard_spacy.text.words import stem_set

# How a number with no unit is written: "19 patients", "1.2 points", "19", "3.1" or "twice".
Bare = Literal["counted", "points", "whole", "decimal", "multiple"]

_LEXICON = lexicon.load("words")
_P_VALUE = stem_set(_LEXICON["p_values"])
_POINTS = frozenset(lexicon.entries(_LEXICON["points"]))
_MULTIPLES = frozenset(lexicon.entries(_LEXICON["multiples"]))


class Pool(NamedTuple):
    units: tuple[Unit | None, ...]
    entries: Entries


class Pools:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self.of_units = memo(self._of_units)
        self._fitting = memo(self._fitting_units)

    def of(self, binding: Binding) -> Pool:
        return (
            self._p_values
            if binding.shape.is_p_value
            else self._fitting(binding.shape.unit, bareness(binding))
        )

    @cached_property
    def everything(self) -> Entries:
        return self.of_units(tuple(self._index.by_unit)).entries

    @cached_property
    def _p_values(self) -> Pool:
        """The facts that are called p-values or, with none so called, those that could be."""
        units = self._fitting(None, "counted").units
        small = (entry for unit in units for entry in self._index.between(unit, ZERO, ONE))
        possible = [entry for entry in small if entry.value % 1 or not entry.unit]
        return Pool(units, frozenset([e for e in possible if not _P_VALUE.isdisjoint(e.words)] or possible))

    def _fitting_units(self, written: Unit | None, bare: Bare) -> Pool:
        return self.of_units(tuple(unit for unit in self._index.by_unit if can_state(written, bare, unit)))

    def _of_units(self, units: tuple[Unit | None, ...]) -> Pool:
        return Pool(units, frozenset(chain.from_iterable(self._index.by_unit[unit] for unit in units)))


def bareness(binding: Binding) -> Bare:
    shape = binding.shape
    if shape.form == "multiple":
        return "multiple"
    if shape.noun:
        return "points" if shape.noun.lower() in _POINTS else "counted"
    return "decimal" if shape.has_decimals or "share" in binding.cues else "whole"


def can_state(written: Unit | None, bare: Bare, stored: Unit | None) -> bool:
    """Whether a number, as written, can be a figure in a stored unit."""
    if stored is None:
        return True
    if bare == "multiple":
        return stored.name.lower() in _MULTIPLES
    if written:
        # A unit that the reader does not know is a count, and may hold one that it does: "bed days".
        is_inside = not stored.name.isalpha() or written.name.lower().rstrip("s") in stored.name.lower()
        return fits(written, stored) or (
            stored.kind == "count" and written.kind not in ("percent", "money") and is_inside
        )
    if stored.kind in (
        "percent",
        "points",
    ):  # "19 had an event" is a count; "churn was 3.1" can only be the rate
        return bare == "decimal" or (bare == "points" and stored.kind == "points")
    if bare == "points":
        return stored.kind == "count"
    return stored.kind != "money" or bare in ("decimal", "whole")
