"""A figure: one fact's value, or the result of arithmetic on figures, with its working."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Protocol

from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ONE, Unit
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.units import convert, fits
from numguard_spacy.quantities.writing import write

PERCENT = Unit("%", "percent")
POINTS = Unit("pp", "points")
MULTIPLE = Unit("×", "multiple")
_ROUND = 2  # digits
_READER = Reader()
_DAYS = _READER.unit("days")

_LARGEST_SHARE = 1000  # percent; a larger one is of two unlike things
_NEGLIGIBLE = Decimal("0.01")
_LONGEST_SUM = 8  # terms that a formula spells out
MOST_ENTRIES = 50  # that a result names, so that a share of 6,000 rows does not list them all


Move = Callable[[Series], Series | None]


class Formula(Protocol):
    """Gives a figure for any period, and can be moved to another subject or scenario."""

    def at(self, period: Period | None) -> "Figure | None": ...

    def moved(self, move: Move) -> "Formula | None": ...


@dataclass(slots=True, eq=False)
class Figure:
    value: Decimal
    unit: Unit | None
    entries: tuple[Entry, ...]
    period: Period | None
    working: Callable[[], str] | None = None  # None for a fact's own value
    is_change: bool = False
    is_unordered: bool = False  # a gap between two subjects, of which the text puts neither first
    source: Formula | None = None  # that gave it, and that the next figure of a text may go on with

    @classmethod
    def of(cls, entry: Entry) -> "Figure | None":
        value = entry.value
        return cls(value, entry.series.unit, (entry,), entry.period) if isinstance(value, Decimal) else None

    @property
    def formula(self) -> str | None:
        return self.working and f"{self.working()} = {write(self.value, self.unit)}"

    def in_unit(self, unit: Unit | None) -> Decimal | None:
        """Its value in another figure's unit, or None if the two cannot be compared."""
        own = self.unit
        if own == unit:
            return self.value
        if own is None or unit is None or own.kind == unit.kind == "count":
            is_plain = all(each is None or each.kind != "percent" for each in (own, unit))
            return (
                self.value * (own.factor if own else ONE) / (unit.factor if unit else ONE)
                if is_plain
                else None
            )
        return convert(self.value, own, unit) if fits(own, unit) else None


Join = Callable[[Figure, Figure], Figure | None]


def has_decimals(value: Decimal) -> bool:
    return value != value.to_integral_value()  # `% 1` fails on a value of over 28 digits


def _term(value: Decimal) -> str:
    return write(value) if value >= 0 else f"({write(value)})"


def _joined(*figures: Figure) -> tuple[Entry, ...]:
    return tuple([entry for figure in figures for entry in figure.entries][:MOST_ENTRIES])


def total(figures: Sequence[Figure], period: Period | None, is_mean: bool = False) -> Figure | None:
    unit = figures[0].unit
    values = [value for figure in figures if (value := figure.in_unit(unit)) is not None]
    if len(values) < len(figures):
        return None

    def working() -> str:
        terms = (
            " + ".join(map(_term, values))
            if len(values) <= _LONGEST_SUM
            else f"the sum of {len(values):,} values"
        )
        return f"({terms}) ÷ {len(values):,}" if is_mean else terms

    value = sum(values, Decimal(0)) / (len(values) if is_mean else 1)
    return Figure(value, unit, _joined(*figures[:MOST_ENTRIES]), period, working)


def median(figures: Sequence[Figure], period: Period | None) -> Figure:
    ordered, count = sorted(figures, key=lambda figure: figure.value), len(figures)
    value = (ordered[(count - 1) // 2].value + ordered[count // 2].value) / 2
    entries = _joined(*figures[:MOST_ENTRIES])
    return Figure(value, figures[0].unit, entries, period, lambda: f"the median of {count:,} values")


def counted(count: int, what: str, entries: Sequence[Entry], period: Period | None) -> Figure:
    return Figure(Decimal(count), None, tuple(entries[:MOST_ENTRIES]), period, lambda: f"the count of {what}")


def difference(one: Figure, two: Figure, is_change: bool = True) -> Figure | None:
    if (base := two.in_unit(one.unit)) is None:
        return None
    unit, value = one.unit, one.value
    if is_change and unit and unit.kind == "percent":  # which may be stored as a fraction
        unit, value, base = POINTS, value * unit.factor, base * unit.factor
    return Figure(
        value - base,
        unit,
        _joined(one, two),
        one.period,
        lambda: f"{_term(value)} − {_term(base)}",
        is_change,
    )


def in_points(one: Figure, two: Figure) -> Figure | None:
    """A table of rates often leaves out their % sign."""
    is_a_rate = one.unit is two.unit is None and has_decimals(one.value)
    return (
        difference(replace(one, unit=PERCENT), replace(two, unit=PERCENT))
        if is_a_rate
        else difference(one, two)
    )


def rest(whole: Figure, part: Figure) -> Figure | None:
    return difference(whole, part, is_change=False)


def less_cost(income: Figure, cost: Figure) -> Figure | None:
    """A cost may be stored with either sign."""
    return rest(income, replace(cost, value=abs(cost.value)))


def are_comparable(one: Figure, two: Figure) -> bool:
    """Whether the smaller counts beside the larger. If not, their sum only restates that one."""
    small, large = sorted((abs(one.value), abs(two.in_unit(one.unit) or Decimal(0))))
    return small >= large * _NEGLIGIBLE


def both(one: Figure, two: Figure) -> Figure | None:
    return total([one, two], one.period)


def growth(one: Figure, two: Figure) -> Figure | None:
    if not (base := two.in_unit(one.unit)):
        return None

    def working() -> str:
        return f"({_term(one.value)} − {_term(base)}) ÷ {write(abs(base))}"

    return Figure(100 * (one.value - base) / abs(base), PERCENT, _joined(one, two), one.period, working, True)


def compound_growth(one: Figure, two: Figure, days: float = 365.25) -> Figure | None:
    """The growth in each of the years, or other lengths of time, between two figures."""
    base = two.in_unit(one.unit)
    steps = round((one.period.last - two.period.last) / days) if one.period and two.period else 0
    if not base or steps < 1 or one.value / base <= 0:
        return None

    def working() -> str:
        return f"({_term(one.value)} ÷ {_term(base)})^(1/{steps}) − 1"

    value = 100 * ((one.value / base) ** (ONE / steps) - 1)
    return Figure(value, PERCENT, _joined(one, two), one.period, working, True)


def quotient(
    one: Figure, two: Figure, unit: Unit | None, per: Decimal = ONE, is_like: bool = True
) -> Figure | None:
    """A share or a multiple of a figure in a like unit. In any other unit, a rate by `per` of the other."""
    is_like = is_like and unit in (PERCENT, MULTIPLE)
    base = two.in_unit(one.unit) if is_like else two.value * (two.unit.factor if two.unit else ONE)
    if not base:
        return None
    value = one.value / base * (100 if is_like and unit == PERCENT else per)
    if is_like and unit == PERCENT and abs(value) > _LARGEST_SHARE:
        return None
    scale = "" if per == ONE else f" × {write(per)}"
    return Figure(
        value, unit, _joined(one, two), one.period, lambda: f"{_term(one.value)} ÷ {_term(base)}{scale}"
    )


def share(part: Figure, whole: Figure) -> Figure | None:
    return quotient(part, whole, PERCENT)


def multiple(one: Figure, two: Figure) -> Figure | None:
    return quotient(one, two, MULTIPLE)


def rate(one: Figure, two: Figure, per: Decimal = ONE) -> Figure | None:
    """Tonnes by hectares are in a unit of their own. Money by anything is still money."""
    names = [unit.name for unit in (one.unit, two.unit) if unit and unit.kind not in ("money", "count")]
    if len(names) == 2 and per == ONE and "/" in (unit := _READER.unit("/".join(names))).kind:
        return quotient(one, replace(two, unit=None), unit, is_like=False)
    return quotient(one, two, one.unit, per, is_like=False)


def unit_named(name: str) -> Unit:
    return _READER.unit(name)


def as_number(figure: Figure, unit: Unit | None) -> Figure | None:
    """How many of a unit it is."""
    value = figure.in_unit(unit)
    return None if value is None else replace(figure, value=value, unit=None)


def is_round(value: Decimal) -> bool:
    """Whether it has so few digits that it may well be the sum of some others by chance."""
    return len(value.normalize().as_tuple().digits) <= _ROUND


def times(one: Figure, two: Figure) -> Figure | None:
    """A multiple as a bare number: a risk ratio, or the months that some cash will last."""
    found = multiple(one, two)
    return found and replace(found, unit=None)


def portion(amount: Figure, percentage: Figure) -> Figure | None:
    value = percentage.in_unit(PERCENT)
    return None if value is None else product(amount, replace(percentage, value=value / 100))


def number_needed(one: Figure, two: Figure) -> Figure | None:
    """How many it takes for the gap between two percentages to make one."""
    if not (gap := difference(one, two)) or gap.value <= 0:
        return None
    return Figure(100 / gap.value, None, gap.entries, gap.period, lambda: f"100 ÷ {_term(gap.value)}")


def product(one: Figure, two: Figure) -> Figure:
    """A price times a quantity."""
    return Figure(
        one.value * two.value,
        one.unit,
        _joined(one, two),
        one.period,
        lambda: f"{_term(one.value)} × {_term(two.value)}",
    )


def days_between(later: Entry, earlier: Entry) -> Figure | None:
    end, start = later.value, earlier.value
    if not (isinstance(end, date) and isinstance(start, date) and start < end):
        return None
    return Figure(
        Decimal((end - start).days), _DAYS, (later, earlier), None, lambda: f"{end} − {start}", True, True
    )


def in_percent(fraction: Figure) -> Figure:
    value = fraction.value
    return Figure(100 * value, PERCENT, fraction.entries, fraction.period, lambda: f"{_term(value)} × 100")


def scaled(figure: Figure, times: int, over: int = 1) -> Figure:
    step = " ".join(f"{sign} {by}" for sign, by in (("×", times), ("÷", over)) if by != 1)
    return Figure(
        figure.value * times / over,
        figure.unit,
        figure.entries,
        figure.period,
        lambda: f"{_term(figure.value)} {step}",
        figure.is_change,
    )


def complement(figure: Figure) -> Figure | None:
    if (share := figure.in_unit(PERCENT)) is None:
        return None
    return Figure(
        100 - share, PERCENT, figure.entries, figure.period, lambda: f"100% − {write(share, PERCENT)}"
    )


def excess(ratio: Figure) -> Figure:
    """A ratio of 0.64 as a fall of 36%."""
    return Figure(
        100 * (ratio.value - 1),
        PERCENT,
        ratio.entries,
        ratio.period,
        lambda: f"{_term(ratio.value)} − 1",
        True,
    )
