"""The facts in the cells of one table."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.axes import Axes
from numguard_spacy.evidence.cell_settings import Setting, Settings
from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.figures import CLOCK, figures_in, settled_mark, stored_figure
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.roles import sample
from numguard_spacy.evidence.times import day_of, order_of_dates
from numguard_spacy.facts.fact import Fact, exact_number
from numguard_spacy.facts.origin import LeftOut
from numguard_spacy.quantities.headings import NO_MEASURE, Measure
from numguard_spacy.quantities.quantity import ONE
from numguard_spacy.quantities.scaling import Look
from numguard_spacy.quantities.statistics import SPREADS, Figure, Part, parts_of
from numguard_spacy.quantities.vocabulary import EXACT
from numguard_spacy.tables.cells import (
    AFFIX,
    EMPTY,
    LONGEST,
    MARK,
    MISSING,
    NUMBER,
    TIME,
    WORDS,
    is_flag,
    kinds_of,
)
from numguard_spacy.tables.frame import RowPath
from numguard_spacy.tables.names import without

_SAMPLE = 200  # cells
_ALTERNATIVES = re.compile(r"(?<![\w/])[^\W\d_]+(?:(?: ?/ ?|:| : )[^\W\d_]+)+")
_BETWEEN_ALTERNATIVES = re.compile(r" ?[/:] ?(?![^(]*\))")  # outside brackets
_NUMBER_AMONG_WORDS = re.compile(r"(?<![\w-])\d.*[^\W\d]|[^\W\d][ =:]+\d")
_WITH_SPREAD = (("mean", "SD"), ("mean", "SE"))
_NEVER_NEGATIVE = ("SD", "SE", "N", "p-value")


class Row(NamedTuple):
    """A row that is being read."""

    at: int
    path: RowPath
    meaning: Meaning
    number: int | None  # in a table of records
    line: int | None = None  # of cells that stack several figures


class CellReader:
    """Reads the cells of one table."""

    def __init__(self, context: TableContext, axes: Axes, settings: Settings) -> None:
        self._context, self._axes, self._settings, self._table = context, axes, settings, context.table
        file = context.file
        self.decimal_marks = {
            at: file.mending.decimal_mark
            or settled_mark(sample(self._table, at)[:_SAMPLE], file.decimal_mark)
            for at in self._table.value_columns
        }

    @cached_property
    def _worded_columns(self) -> set[int]:
        """The columns in which a word is no slip: any in a document, and in a sheet those with many."""
        table, rows = self._table, self._table.body_rows[:_SAMPLE]
        counts = {at: sum(table.kind(row, at) == WORDS for row in rows) for at in table.value_columns}
        return {
            at for at, count in counts.items() if not table.grid.is_sheet or count > max(2, len(rows) / 4)
        }

    def facts(self, row: Row, at: int) -> list[Fact]:
        """The facts of one cell. If it cannot be read, it is left out."""
        if self._table.kind(row.at, at) in (EMPTY, MISSING, AFFIX, MARK):
            return []
        meaning, column = row.meaning, self._axes.columns(row.path.band)[at]
        setting = self._settings.of(meaning, at, row.path.band)
        about = (
            meaning.about | column.about | setting.about if column.about or setting.about else meaning.about
        )
        if meaning.label and column.label:
            about = about | {"row": meaning.label}
        origin = self._context.origin(row.at, at, row.number)
        blank = Fact.unchecked(None, None, column.label or meaning.label, setting.period, about, origin)
        try:
            return self._read(row, at, setting, blank)
        except InputError as error:
            self._context.left_out.append(LeftOut(f"cell {origin.cell}", str(error)))
            return []

    def _read(self, row: Row, at: int, setting: Setting, blank: Fact) -> list[Fact]:
        table = self._table
        cell, text = table.cell(row.at, at), table.figure(row.at, at)
        if row.line is not None:
            text = "".join(text.splitlines()[row.line : row.line + 1]).strip()
            if kinds_of([text]) in ("", MISSING):
                return []
        marks, column = self.decimal_marks[at], self._axes.columns(row.path.band)[at]
        if cell.value is None and (listed := _alternatives(blank, text, marks)):
            return [fact for each, figures in listed for fact in _facts(each, figures, setting, row, column)]
        if table.kind(row.at, at) == TIME and (day := self._day(cell.value, text, at)):
            blank.value = day
            return [blank]
        figures = [stored_figure(cell)] if isinstance(cell.value, Decimal) else figures_in(text, marks)
        return _facts(blank, figures, setting, row, column) if figures else self._worded(text, at, blank)

    def _day(self, value: object, text: str, at: int) -> date | None:
        if isinstance(value, date):
            return value
        day = day_of(text, self._context.file.day_first)
        return day or day_of(text, order_of_dates(sample(self._table, at)[:_SAMPLE]))

    def _worded(self, text: str, at: int, fact: Fact) -> list[Fact]:
        """The fact of a cell that has its numbers among words, which are left to the reader of sentences."""
        text = " ".join(text.split())
        if not any(map(str.isdigit, text)) and (is_flag(text) or at in self._worded_columns):
            return []
        is_worded = len(text) <= LONGEST and (_NUMBER_AMONG_WORDS.search(text) or CLOCK.fullmatch(text))
        if not is_worded or kinds_of([text]) in (NUMBER, TIME):
            raise InputError(f"{brief(text)} is not a number or a date")
        fact.sentence = text
        return [fact]


def _copy(blank: Fact) -> Fact:
    return Fact.unchecked(None, None, blank.label, blank.period, blank.about, blank.origin)


def _facts(blank: Fact, figures: Sequence[Figure], setting: Setting, row: Row, column: Meaning) -> list[Fact]:
    if figures[2:] and figures[2].role == "after":
        raise InputError("it has several figures, and its headings do not say what each is")
    parts = _parts(figures, setting, row, column)
    return [_filled(_copy(blank) if parts[1:] else blank, part, parts, setting) for part in parts]


def _parts(figures: Sequence[Figure], setting: Setting, row: Row, column: Meaning) -> list[Part]:
    first = figures[0]
    if first.is_bracketed and first.value is not None and _is_aside(setting, row, column):
        first = first._replace(value=abs(first.value))
        figures = [first]
        if row.path.continues and first.measure.unit != "%":
            named = (name for each in setting.statistics for name in each if name in SPREADS)
            return [Part(first, next(named, "spread"))]
    if any(each.counts_events for each in column.roles[:1]):
        return [Part(first, "events", is_count=True)]
    parts = parts_of(figures, setting.statistics, setting.size)
    if len(parts) == 1 and _lacks_spread(first, row, column):
        return [Part(first)]
    return parts


def _lacks_spread(figure: Figure, row: Row, column: Meaning) -> bool:
    """Whether a lone whole number stands under "mean ± SD", and so is a count and no mean."""
    if not any(each.statistics[:2] in _WITH_SPREAD for each in column.roles) or "." in str(figure.value):
        return False
    return all(each.statistics in ((), ("count",)) for each in (*row.meaning.roles, *row.meaning.outer))


def _is_aside(setting: Setting, row: Row, column: Meaning) -> bool:
    """Whether the brackets around a cell's one figure set it beside another, and are no minus sign."""
    roles = (*row.meaning.roles, *column.roles)
    is_share = any(each.word in ("(%)", "[%]") for each in roles) and not any(each.scenario for each in roles)
    is_positive = any(each[0] in _NEVER_NEGATIVE for each in setting.statistics[:1])
    return row.path.continues or is_share or is_positive


def _filled(fact: Fact, part: Part, parts: Sequence[Part], setting: Setting) -> Fact:
    figure = part.figure
    if part.statistic:
        fact.about = {**fact.about, "statistic": part.statistic}
    fact.name = "pct" if part.is_share else "out_of" if figure.role == "after" else ""
    if figure.value is None:
        fact.unit = figure.measure.unit
        fact.sentence = " ".join(filter(None, (*fact.about.values(), fact.label, figure.bound)))
        return fact
    fact.unit, scale, _ = _measure(figure.value, part, parts, setting)
    if figure.shown_in != 1:  # the stored value is in full, unless the headings scale what is shown
        scale = scale / figure.shown_in if figure.shown_in and scale > 1 else ONE
    fact.value = exact_number("the value", figure.value if scale == 1 else _scaled(figure.value, scale))
    return fact


def _measure(value: Decimal, part: Part, parts: Sequence[Part], setting: Setting) -> Measure:
    own, main = part.figure.measure, parts[0]
    if own == NO_MEASURE and not (part.is_count or main.is_count):
        own = main.figure.measure
    measure = part.held(setting.measure(Look.of(value, own)))
    if measure.unit != "%":
        return measure
    has_spread = any(each.statistic in (*SPREADS, "spread") for each in parts[1:])
    if has_spread and not own.unit and setting.rows[0].measure.unit != "%":
        return NO_MEASURE  # a "(%)" further off is for the counts among the means
    return Measure("pp") if setting.is_in_points else measure


def _scaled(value: Decimal, scale: Decimal) -> Decimal:
    scaled = EXACT.multiply(value, scale)
    return Decimal(int(scaled)) if scaled == int(scaled) else Decimal(f"{scaled:f}".rstrip("0"))


def _alternatives(blank: Fact, text: str, mark: str | None) -> list[tuple[Fact, Sequence[Figure]]]:
    """A fact for each figure of "12/8", under "Sex (male/female)". With no such label, 8 is an "out of"."""
    if "/" not in text and ":" not in text:
        return []
    pieces = _BETWEEN_ALTERNATIVES.split(text)
    for match in _ALTERNATIVES.finditer(blank.label or ""):
        names = _BETWEEN_ALTERNATIVES.split(match[0])
        if len(names) != len(pieces) or {"n", "N", "total"}.intersection(names):
            continue
        label, found = without(match.string, *match.span()), []
        for name, piece in zip(names, pieces, strict=True):
            if not (figures := figures_in(piece, mark)):
                return []
            fact = _copy(blank)
            fact.label, fact.about = label or name, {**blank.about, **({"part": name} if label else {})}
            found.append((fact, figures))
        return found
    return []
