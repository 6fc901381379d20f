"""The facts in the cells of one table."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.axes import Axes
from numguard_spacy.evidence.cell_settings import Settings
from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.dates import day_of, order_of_dates
from numguard_spacy.evidence.figures import CLOCK, settled_mark, stored_figure
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.values import Value, Values, written
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.origin import LeftOut
from numguard_spacy.tables.cells import (
    AFFIX,
    EFFECT,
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

_ADVERSE = re.compile(r"([^-−(]*\d%?) ?\(?(?:A|U|[Aa]dv|[Uu]nfav)\)?")  # "1.2 A", beside "0.4 F"
_SAMPLE = 200  # cells
_ALTERNATIVES = re.compile(r"(?<![\w/])[^\W\d_]+(?:(?: ?/ ?|:| : )[^\W\d_]+)+")
_BETWEEN_ALTERNATIVES = re.compile(r" ?[/:] ?(?![^(]*\))")  # outside brackets
_NUMBER_AMONG_WORDS = re.compile(r"(?<![\w-])\d.*[^\W\d]|[^\W\d][ =:]+\d")
_NO_FIGURE = EMPTY + MISSING + AFFIX + MARK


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
        self.decimal_marks = {at: self._decimal_mark(at) for at in self._table.value_columns}

    def _decimal_mark(self, column: int) -> str | None:
        """A column of a sheet may have its own, but in a document one that differs has a slip in it."""
        file = self._context.file
        own = settled_mark(self._table.sample(column)[:_SAMPLE], file.decimal_mark)
        is_odd = file.decimal_mark and own != file.decimal_mark and not self._table.grid.is_sheet
        return file.mending.decimal_mark or (None if is_odd else own)

    @cached_property
    def _worded_columns(self) -> set[int]:
        """The columns in which a word is no slip: any in a document, and in a sheet those with many."""
        table, rows = self._table, self._table.body_rows[:_SAMPLE]
        counts = {at: sum(table.kind(row, at) == WORDS for row in rows) for at in table.value_columns}
        return {
            at for at, count in counts.items() if not table.grid.is_sheet or count > max(2, len(rows) / 4)
        }

    def facts(self, row: Row, at: int, column: Meaning) -> list[Fact]:
        """The facts of one cell. If it cannot be read, it is left out."""
        if (kind := self._table.kinds[row.at][at : at + 1]) in _NO_FIGURE:
            return []
        meaning = row.meaning
        setting = self._settings.of(meaning, at, row.path.band)
        about = (
            {**meaning.about, **column.about, **setting.about}
            if column.about or setting.about
            else meaning.about
        )
        if meaning.label and column.label:
            about = about | {"row": meaning.label}
        origin = self._context.origin(row.at, at, row.number)
        blank = Fact.unchecked(None, None, column.label or meaning.label, setting.period, about, origin)
        try:
            return self._read(row, at, kind, setting.values, blank)
        except InputError as error:
            self._context.left_out.append(LeftOut(f"cell {origin.cell}", str(error)))
            return []

    def _read(self, row: Row, at: int, kind: str, values: Values, blank: Fact) -> list[Fact]:
        cell, continues = self._table.grid.rows[row.at][at], row.path.continues
        stored = None if isinstance(cell, str) else cell.value
        if not isinstance(cell, str) and isinstance(stored, Decimal):
            return _facts(blank, values.of([stored_figure(cell)], continues))
        text, mark = self._table.figure(row.at, at), self.decimal_marks[at]
        if row.line is not None:
            text = "".join(text.splitlines()[row.line : row.line + 1]).strip()
            if kinds_of([text]) in ("", MISSING):
                return []
        if blank.about.get("scenario", "").startswith("variance") and (adverse := _ADVERSE.fullmatch(text)):
            text = f"-{adverse[1]}"
        if stored is None and ("/" in text or ":" in text):
            listed = [
                (each, written(piece, mark, values, continues)) for each, piece in _alternatives(blank, text)
            ]
            if listed and all(found for _, found in listed):
                return [fact for each, found in listed for fact in _facts(each, found)]
        if kind == NUMBER and text[:1].isalpha() and (effect := EFFECT.match(text)):
            text, blank.about = text[effect.end() :], {**blank.about, "part": effect[1]}
        if kind == TIME and (day := self._day(stored, text, at)):
            blank.value = day
            return [blank]
        return _facts(blank, written(text, mark, values, continues)) or self._worded(text, at, blank)

    def _day(self, value: object, text: str, at: int) -> date | None:
        if isinstance(value, date):
            return value
        day = day_of(text, self._context.file.day_first)
        return day or day_of(text, order_of_dates(self._table.sample(at)[:_SAMPLE]))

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


def _facts(blank: Fact, values: Sequence[Value]) -> list[Fact]:
    facts: list[Fact] = []
    about = blank.about
    for value, unit, statistic, ending, bound in values:
        facts.append(fact := _copy(blank) if facts else blank)
        fact.value, fact.unit, fact.name = value, unit, ending
        fact.about = {**about, "statistic": statistic} if statistic else about
        if value is None:
            fact.sentence = " ".join(filter(None, (*fact.about.values(), fact.label, bound)))
    return facts


def _alternatives(blank: Fact, text: str) -> Iterator[tuple[Fact, str]]:
    """A fact for each figure of "12/8", under "Sex (male/female)". With no such label, 8 is an "out of"."""
    pieces = _BETWEEN_ALTERNATIVES.split(text)
    for match in _ALTERNATIVES.finditer(blank.label or ""):
        names = _BETWEEN_ALTERNATIVES.split(match[0])
        if len(names) == len(pieces) and {"n", "N", "total"}.isdisjoint(names):
            label = without(match.string, *match.span())
            for name, piece in zip(names, pieces, strict=True):
                fact = _copy(blank)
                fact.label, fact.about = label or name, {**blank.about, **({"part": name} if label else {})}
                yield fact, piece
            return
