"""Whether a number, as written, states a value."""

from decimal import Decimal
from math import log2
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.quantities.quantity import ONE, ZERO, Quantity, Unit
from numguard_spacy.quantities.units import convert, fits

_MULTIPLES = frozenset(lexicon.entries(lexicon.load("words")["multiples"]))
_HALF, _TENTH, _TWENTIETH = Decimal("0.5"), Decimal("0.1"), Decimal("0.05")
_ROUGHLY_A_TENTH = Decimal("0.115")  # of the number written: a tenth of the fact, with a little to spare
_A_QUARTER = Decimal("0.25")  # the most that one written digit can excuse: "under 3%" for 2.6, not for 2.1
_HAIR = Decimal("1e-18")  # turns a closed end of an interval into an open one
_THREE_DIGITS = 100  # from here on, trailing zeros are rounding: 85,200 but not 15,000


class Interval(NamedTuple):
    """The values that a number states, both ends included, in its own unit."""

    low: Decimal
    high: Decimal
    unit: Unit | None

    @property
    def bits(self) -> float:
        """How unlikely it is to hold a value by chance."""
        return log2(1 + float((abs(self.low) + abs(self.high)) / (self.high - self.low or _HAIR)))

    def states(self, figure: Figure) -> bool:
        """Whether it holds a figure's size. One from a sentence is no more exact than it is written there."""
        return self.holds_size(figure.value, figure.unit)

    def holds(self, value: Decimal, unit: Unit | None) -> bool:
        return self.low <= self.own(value, unit) <= self.high

    def holds_size(self, value: Decimal, unit: Unit | None) -> bool:
        """Whether it holds a value with either sign."""
        low, high, own_unit = self
        if unit is not own_unit:
            value = self.own(value, unit)
        return low <= value <= high or low <= -value <= high

    def own(self, value: Decimal, unit: Unit | None) -> Decimal:
        """A stored value in the written unit."""
        own = self.unit
        if (
            unit is None
            or unit is own
            or (
                unit.factor is ONE
                and (own is None or own.factor is ONE)
                and not unit.offset
                and not (own and own.offset)
            )
        ):
            return value
        if own is None or not fits(own, unit):
            return value * unit.factor if unit.kind in ("count", "money") else value
        return convert(value, unit, own)

    def stored(self, value: Decimal, unit: Unit | None) -> Decimal:
        """A written value in a stored unit."""
        if unit is None:
            return value
        if self.unit is None or not fits(self.unit, unit):
            return value / unit.factor if unit.kind in ("count", "money") else value
        return convert(value, self.unit, unit)


def states_unit(written: Unit | None, kind: str, stored: Unit | None) -> bool:
    """Whether a number with some unit, or of some kind, can state a figure with another. No unit fits any."""
    if stored is None:
        return True
    if written:
        return fits(written, stored)
    return (kind == "multiple") == (stored.kind == "multiple" or stored.name.lower() in _MULTIPLES) or (
        kind == "bare" and stored.kind != "multiple"
    )


def written_unit(quantity: Quantity) -> Unit | None:
    """A quantity's unit. "A quarter of" is a percentage."""
    is_part = quantity.form == "fraction" and quantity.unit is None and abs(quantity.value) < 1
    return PERCENT if is_part else quantity.unit


def interval(quantity: Quantity, facts: FactSet) -> Interval:
    """The values that a quantity states, by its precision, its hedge and the fact set's tolerances."""
    value, unit, form = quantity.value, quantity.unit, quantity.form
    if quantity.span:
        return Interval(quantity.span[0], quantity.span[1] - _HAIR, unit)
    in_words = form == "fraction" or (form == "multiple" and quantity.step >= ONE)
    if in_words and (unit := written_unit(quantity)) is PERCENT:
        value *= 100
    below = above = abs(value) * _TWENTIETH if in_words else _rounding(quantity)
    if quantity.bound != "exact":
        below, above = _hedged(quantity, value, below, in_words)
    if facts.abs_tol or facts.rel_tol:
        slack = max(facts.abs_tol or ZERO, abs(value) * (facts.rel_tol or ZERO))
        below, above = max(below, slack), max(above, slack)
    return Interval(value - below, value + above, unit)


def _rounding(quantity: Quantity) -> Decimal:
    """How far from a number a value may be, and still round to it."""
    step = quantity.step
    if step == quantity.scale:  # no decimals
        written = abs(quantity.value / step)
        if written >= 10 * _THREE_DIGITS and written / (last := _last_digit(written)) >= _THREE_DIGITS:
            return step * last * _HALF
        if step > ONE and written < 10:
            return min(step * _HALF, step * written * _TENTH)
    return step * _HALF


def _hedged(quantity: Quantity, value: Decimal, rounding: Decimal, in_words: bool) -> tuple[Decimal, Decimal]:
    """How far below and above a hedged number a value may be."""
    bound, size = quantity.bound, abs(value)
    if bound == "about":
        reach = size * _TENTH if in_words else max(rounding, min(_last_digit(size), size * _TENTH))
        return reach, reach
    is_above = bound in ("over", "at least") or (bound == "nearly" and value < 0)
    reach = max(size * _ROUGHLY_A_TENTH, min(rounding, size * _A_QUARTER))
    if in_words and is_above and quantity.form == "multiple":
        reach = size  # what tripled has "more than doubled"
    if quantity.step == ONE and not quantity.unit and bound in ("over", "under"):
        reach = max(reach, ONE)  # no count is nearer to "under 5" than 4
    if quantity.is_p_value:
        reach, rounding = 1 - size if is_above else size, ZERO
    edge = -size * _HAIR if bound in ("over", "under") else ZERO if bound == "nearly" else rounding
    return (edge, reach) if is_above else (reach, edge)


def _last_digit(size: Decimal) -> Decimal:
    """The place value of the last digit that is not zero."""
    return ONE.scaleb(int(size.normalize().as_tuple().exponent))
