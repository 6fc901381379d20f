"""A figure's unit and scale, from its cell and the headings over it."""

from datetime import date
from decimal import MAX_PREC, Context, Decimal

from numguard_spacy.facts.tables.cells import Figure
from numguard_spacy.facts.tables.words import NO_MEASURE, Measure, measure_of, unit_named
from numguard_spacy.quantities.units import fits
from numguard_spacy.quantities.vocabulary import SCALE_LETTERS

_EXACT = Context(prec=MAX_PREC)


def agree(unit: str, outer: Measure) -> bool:
    """Whether a cell's unit can stand under a heading's."""
    return outer.unit is None or fits(unit_named(unit), unit_named(outer.unit)) or _is_scale(unit, outer)


def in_full(figure: Figure, outer: Measure) -> tuple[Decimal | date, str | None]:
    """A figure's value with its scale applied, and its unit. What the cell says comes before its headings."""
    if isinstance(figure.value, date) or not figure.value.is_finite():
        return figure.value, None
    unit, scale = outer if figure.measure == NO_MEASURE else _combined(figure.measure, outer)
    if scale == 1:
        return figure.value, unit
    value = _EXACT.multiply(figure.value, scale)
    return value.to_integral_value() if value == value.to_integral_value() else value, unit


def _combined(own: Measure, outer: Measure) -> Measure:
    if own.unit and _is_scale(own.unit, outer):
        own = Measure(None, SCALE_LETTERS[own.unit])
    if own.unit and outer.unit and _is_same(own.unit, outer.unit):
        own = own._replace(unit=None)  # the heading may know more: "CAD" over "$5"
    if own.unit is None and own.scale == 1:
        return outer
    if own.unit is None:  # "5.2bn" under "$m" is not scaled twice
        return Measure(outer.unit and (measure_of(outer.unit) or outer).unit, own.scale)
    takes_scale = outer.unit is None and own.scale == 1 and unit_named(own.unit).kind in ("money", "count")
    return own._replace(scale=outer.scale) if takes_scale else own


def _is_same(unit: str, outer: str) -> bool:
    """Whether two spellings are one unit, a scale aside."""
    one, other = unit_named(unit), unit_named((measure_of(outer) or NO_MEASURE).unit or outer)
    return one.kind != "count" and fits(one, other) and one.factor == other.factor


def _is_scale(unit: str, outer: Measure) -> bool:
    """Whether the "m" of "5.2m" is millions, because its heading says money."""
    return unit in SCALE_LETTERS and outer.unit is not None and unit_named(outer.unit).kind == "money"
