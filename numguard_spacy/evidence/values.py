"""The values that a cell's figures stand for, by the notation that its headings state."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy.errors import InputError
from numguard_spacy.evidence.figures import figures_in
from numguard_spacy.evidence.fractions import Form
from numguard_spacy.facts.fact import exact_number
from numguard_spacy.quantities.headings import NO_MEASURE, Measure
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.scaling import Look, Said, settle
from numguard_spacy.quantities.statistics import SPREADS, Figure, Part, parts_of
from numguard_spacy.quantities.vocabulary import EXACT

_LETTER = re.compile(r"(?<=\d) [a-z]$")  # under "%", "5 y" has a footnote's mark and is no five years


class Notation(NamedTuple):
    """All that a cell's row, column and titles say of how its figures are written."""

    statistics: tuple[tuple[str, ...], ...]  # of each heading, the nearest first
    size: int | None
    rows: tuple[Said, ...]
    columns: tuple[Said, ...]
    shared: Measure
    is_in_points: bool  # a percentage is the difference between two others
    counts_events: bool
    is_aside: bool  # brackets around the one figure set it beside another, and are no minus sign
    needs_spread: bool  # under "mean ± SD", a lone whole number is a count
    percent_form: Form  # how figures with no percent sign of their own are written under "%"


class Value(NamedTuple):
    """A figure in full. A bound such as "<0.001" has only its text."""

    value: Decimal | None
    unit: str | None
    statistic: str
    ending: str  # of its fact's name
    bound: str


class _Reading(NamedTuple):
    """All of a figure's value but its digits."""

    scale: Decimal
    unit: str | None
    statistic: str
    ending: str

    def of(self, shown: Decimal) -> Value:
        value = exact_number("the value", shown if self.scale == 1 else _scaled(shown, self.scale))
        return Value(value, self.unit, self.statistic, self.ending, "")


class Values:
    """Reads cells in one notation. `continues` says that a row holds more of the one above."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self.are_percentages = any(each.measure.unit == "%" for each in notation.columns)
        self._measures: dict[Look, Measure] = {}
        self._lone: dict[tuple[object, ...], _Reading] = {}  # of the cells with one figure, by how it looks

    def of(self, figures: Sequence[Figure], continues: bool) -> list[Value]:
        shown, measure, role, _, is_bracketed, shown_in = figures[0]
        if len(figures) == 1 and shown is not None and not is_bracketed:
            if (
                reading := self._lone.get(key := (Look.of(shown, measure), shown < 0, role, shown_in))
            ) is None:
                [part] = parts = self._parts(figures, continues)
                reading = self._lone[key] = self._reading(shown, part, parts)
            return [reading.of(shown)]
        if figures[2:] and figures[2].role == "after":
            raise InputError("it has several figures, and its headings do not say what each is")
        parts = self._parts(figures, continues)
        return [self._value(part, parts) for part in parts]

    def _parts(self, figures: Sequence[Figure], continues: bool) -> list[Part]:
        first, notation = figures[0], self._notation
        if first.is_bracketed and first.value is not None and (continues or notation.is_aside):
            first = first._replace(value=abs(first.value))
            figures = [first]
            if continues and first.measure.unit != "%":
                named = (name for each in notation.statistics for name in each if name in SPREADS)
                return [Part(first, next(named, "spread"))]
        if notation.counts_events:
            return [Part(first, "events", is_count=True)]
        if notation.needs_spread and len(figures) == 1 and "." not in str(first.value):
            return [Part(first)]
        return parts_of(figures, notation.statistics, notation.size)

    def _value(self, part: Part, parts: Sequence[Part]) -> Value:
        figure = part.figure
        if figure.value is None:
            return Value(None, figure.measure.unit, part.statistic, _ending(part), figure.bound)
        return self._reading(figure.value, part, parts).of(figure.value)

    def _reading(self, shown: Decimal, part: Part, parts: Sequence[Part]) -> _Reading:
        figure, (unit, scale, _) = part.figure, self._measure(shown, part, parts)
        if figure.shown_in != 1:  # the stored value is in full, unless the headings scale what is shown
            scale = scale / figure.shown_in if figure.shown_in and scale > 1 else ONE
        return _Reading(scale, unit, part.statistic, _ending(part))

    def _measure(self, value: Decimal, part: Part, parts: Sequence[Part]) -> Measure:
        own, main, notation = part.figure.measure, parts[0], self._notation
        if own == NO_MEASURE and not (part.is_count or main.is_count):
            own = main.figure.measure
        if (settled := self._measures.get(look := Look.of(value, own))) is None:
            settled = self._measures[look] = settle(look, notation.rows, notation.columns, notation.shared)
        if (measure := part.held(settled)).unit != "%":
            return measure
        has_spread = any(each.statistic in (*SPREADS, "spread") for each in parts[1:])
        if has_spread and not own.unit and notation.rows[0].measure.unit != "%":
            return NO_MEASURE  # a "(%)" further off is for the counts among the means
        form = "percent" if own.unit else notation.percent_form
        if form == "either":
            return NO_MEASURE
        return Measure("pp" if notation.is_in_points else "%", ONE * 100 if form == "fraction" else ONE)


values_in = lru_cache(maxsize=1024)(Values)  # one for all the columns and tables that have a notation


@lru_cache(maxsize=16384)
def written(text: str, mark: str | None, values: Values, continues: bool) -> Sequence[Value]:
    """The values of a cell's text, which has none unless it holds only figures."""
    figures = figures_in(_LETTER.sub("", text) if values.are_percentages else text, mark)
    return values.of(figures, continues) if figures else ()


def _ending(part: Part) -> str:
    return "pct" if part.is_share else "out_of" if part.figure.role == "after" and part.is_count else ""


def _scaled(value: Decimal, scale: Decimal) -> Decimal:
    scaled = EXACT.multiply(value, scale)
    return Decimal(int(scaled)) if scaled == int(scaled) else Decimal(f"{scaled:f}".rstrip("0"))
