"""Operands and results."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.entries import Entry, by_name
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.verdict import Expected
from numguard_spacy.quantities.quantity import ZERO, Unit
from numguard_spacy.quantities.units import convert, fits
from numguard_spacy.quantities.writing import write
from numguard_spacy.text.words import stem_set

Operation = Literal["difference", "change", "ratio", "share", "rest", "total", "mean"]

MOST_OPERANDS = (
    6  # with more to choose from, the sentence has not bound them, and any number could be derived
)
POINTS = Unit("pp", "points")
_AVERAGES = stem_set(lexicon.load("words")["averages"])
_LONGEST_SUM = 8  # terms that a formula spells out


class Figure(NamedTuple):
    """A fact's value, or the sum of several."""

    value: Decimal
    unit: Unit | None
    entries: tuple[Entry, ...]

    @classmethod
    def of(cls, entry: Entry) -> "Figure":
        return cls(entry.value, entry.unit, (entry,))

    @classmethod
    def sum_of(cls, entries: Iterable[Entry]) -> "Figure":
        ordered = by_name(entries)
        unit = ordered[0].unit
        return cls(
            sum((in_unit(entry.value, entry.unit, unit) for entry in ordered), ZERO), unit, tuple(ordered)
        )

    @property
    def is_rate(self) -> bool:
        return self.unit is not None and self.unit.kind == "percent"


@dataclass(slots=True, eq=False)
class Peer:
    """A neighbouring number, with the figures that it states or, if it is wrong, should state."""

    binding: Binding
    figures: tuple[Figure, ...]
    is_stated: bool

    @property
    def is_level(self) -> bool:
        """Whether it is a figure in its own right, and no base, change or denominator."""
        binding = self.binding
        return not binding.is_base and binding.change != "sure" and binding.relation != "out of"


@dataclass(eq=False)
class Derived:
    """The result of one operation."""

    operation: Operation
    value: Decimal
    unit: Unit | None
    operands: tuple[Figure, ...]
    is_reversible: bool = False  # the text does not say which operand comes first

    @classmethod
    def difference(cls, new: Figure, old: Figure, is_reversible: bool = False) -> "Derived":
        unit = (
            POINTS
            if new.is_rate
            else new.unit and new.unit._replace(offset=ZERO)
            if new.unit and new.unit.offset
            else new.unit
        )
        return cls(
            "difference", new.value - in_unit(old.value, old.unit, new.unit), unit, (new, old), is_reversible
        )

    @cached_property
    def expected(self) -> Expected:
        facts = {entry.fact.name: entry.fact for figure in self.operands for entry in figure.entries}
        return Expected(
            self.value,
            self.unit,
            tuple(facts.values()),
            f"{self._working()} = {write(self.value, self.unit)}",
        )

    def _working(self) -> str:
        first, second, *_ = *map(_term, self.operands), ""
        match self.operation:
            case "difference":
                return f"{first} − {second}"
            case "change":
                return f"({first} − {second}) ÷ {second}"
            case "rest":
                return f"{second or 100} − {first}"
            case "total":
                return first[1:-1]
            case "mean":
                return f"{first} ÷ {len(self.operands[0].entries)}"
        return f"{first} ÷ {second}"


def _term(figure: Figure) -> str:
    entries = figure.entries
    terms = [write(in_unit(entry.value, entry.unit, figure.unit)) for entry in entries[:_LONGEST_SUM]]
    if len(entries) > _LONGEST_SUM:
        terms.append(f"… {len(entries) - _LONGEST_SUM} more")
    if len(entries) == 1:  # a remainder is one figure, though it is no fact's
        return write(figure.value) if figure.value >= 0 else f"({write(figure.value)})"
    return f"({' + '.join(terms)})"


def in_unit(value: Decimal, source: Unit | None, target: Unit | None) -> Decimal:
    is_convertible = source is not target and source and target and fits(target, source)
    return convert(value, source, target) if is_convertible and source and target else value


def comparable(one: Unit | None, two: Unit | None) -> bool:
    return one is two or one is None or two is None or fits(one, two)


def is_average(entry: Entry) -> bool:
    """Whether a fact is a mean or a rate by its name, and so is neither summed nor a share of a sum."""
    return not _AVERAGES.isdisjoint(entry.label.words) and not entry.label.is_sole


def are_parts(entries: Iterable[Entry]) -> bool:
    """Whether some facts are distinct parts of one measure, and so can be added."""
    entries = list(entries)
    kinds = {(e.label, e.unit, *e.place.facets, e.period and e.period.grain) for e in entries}
    return (
        len(entries) > 1
        and len(kinds) == 1
        and bool(entries[0].label.words)
        and not entries[0].place.is_spread
    )
