"""Whether a number, as written, states a value."""

from decimal import Decimal
from typing import NamedTuple

from numguard_spacy.facts import FactSet
from numguard_spacy.quantities.quantity import ZERO, Quantity, Unit
from numguard_spacy.quantities.units import convert, fits

_HALF, _TENTH, _TWENTIETH = Decimal("0.5"), Decimal("0.1"), Decimal("0.05")
_ROUGHLY_A_TENTH = Decimal("0.115")  # of the number written; a tenth of the fact, with a little to spare
_A_QUARTER = Decimal("0.25")  # the most that one written digit can excuse: "under 3%" for 2.6, not for 2.1
_HAIR = Decimal("1e-18")  # turns a closed end of an interval into an open one
_ROUNDED_AFTER = 3  # digits, from which on trailing zeros are rounding: 85,200 but not 15,000
PERCENT = Unit("%", "percent")


class Interval(NamedTuple):
    """The values that a number states, both ends included, in its own unit."""

    low: Decimal
    high: Decimal
    unit: Unit | None

    def holds(self, value: Decimal, unit: Unit | None) -> bool:
        return self.low <= self.own(value, unit) <= self.high

    def holds_size(self, value: Decimal, unit: Unit | None) -> bool:
        """Whether it holds a value with either sign."""
        own = self.own(value, unit)
        return self.low <= own <= self.high or self.low <= -own <= self.high

    def own(self, value: Decimal, unit: Unit | None) -> Decimal:
        """A stored value in the written unit."""
        if unit is None or unit is self.unit:
            return value
        if self.unit is None or not fits(self.unit, unit):
            return value * unit.factor if unit.kind in ("count", "money") else value
        return convert(value, unit, self.unit)

    def stored(self, value: Decimal, unit: Unit | None) -> Decimal:
        """A written value in a stored unit."""
        if unit is None:
            return value
        if self.unit is None or not fits(self.unit, unit):
            return value / unit.factor if unit.kind in ("count", "money") else value
        return convert(value, self.unit, unit)


def interval(quantity: Quantity, facts: FactSet) -> Interval:
    """The values that a quantity states, by its precision, its hedge and the fact set's tolerances."""
    value, bound, unit = quantity.value, quantity.bound, quantity.unit
    size = abs(value)
    in_words = quantity.form in ("fraction", "multiple") and not (quantity.form == "multiple" and quantity.step < 1)
    if quantity.form == "fraction" and unit is None and size < 1:
        value, size, unit = 100 * value, 100 * size, PERCENT
    rounding = size * _TWENTIETH if in_words else _rounding(quantity, size)
    if bound == "exact":
        below = above = rounding
    elif bound == "about":
        below = above = size * _TENTH if in_words else max(rounding, min(_last_digit(size), size * _TENTH))
    else:
        reach = max(size * _ROUGHLY_A_TENTH, min(rounding, size * _A_QUARTER))
        if quantity.is_p_value:
            reach = size if bound in ("under", "at most") else 1 - size
        if bound == "nearly":
            bound = "at least" if value < 0 else "at most"
            rounding = ZERO
        edge = -size * _HAIR if bound in ("over", "under") else ZERO if quantity.is_p_value else rounding
        below, above = (edge, reach) if bound in ("over", "at least") else (reach, edge)
    if facts.abs_tol or facts.rel_tol:
        slack = max(facts.abs_tol or ZERO, size * (facts.rel_tol or ZERO))
        below, above = max(below, slack), max(above, slack)
    return Interval(value - below, value + above, unit)


def _rounding(quantity: Quantity, size: Decimal) -> Decimal:
    step = quantity.step
    if step == quantity.scale:  # no decimals
        written = size / step
        if written >= 10**_ROUNDED_AFTER and written / (last := _last_digit(written)) >= 10 ** (_ROUNDED_AFTER - 1):
            return step * last * _HALF
        if step > 1 and written < 10:
            return min(step * _HALF, size * _TENTH)
    return step * _HALF


def _last_digit(size: Decimal) -> Decimal:
    """The place value of the last digit that is not zero."""
    return Decimal(1).scaleb(int(size.normalize().as_tuple().exponent))
