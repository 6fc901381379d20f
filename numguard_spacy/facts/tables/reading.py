"""Turns long and wide tables into facts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import MAXYEAR

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.tables.cell_facts import CellFacts, Context
from numguard_spacy.facts.tables.cells import (
    Cell,
    Notation,
    is_missing,
    is_number,
    text_of,
)
from numguard_spacy.facts.tables.columns import Column, is_part_of_year, part_of_year, read_columns
from numguard_spacy.facts.tables.grid import Row, Table
from numguard_spacy.facts.tables.words import (
    NO_MEASURE,
    Heading,
    Measure,
    heading_of,
    is_p_value,
    is_total,
    measure_of,
    period_of,
    serial_day,
    statistic_of,
    unit_named,
)
from numguard_spacy.quantities.period import Grain, Period
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS

_GRAINS: dict[str, Grain] = {"year": "year", "quarter": "quarter", "month": "month"}
_SOURCE_SEPARATOR = re.compile(r"[;,|]")
_YEAR = re.compile(r"\b(?:FY ?)?((?:19|20)\d\d)\b")


@dataclass(slots=True)
class Found:
    """A fact that may still lack its name, with what would tell it from a twin."""

    fact: Fact
    is_named: bool
    table: Table
    row: int
    section: str
    is_size: bool = False  # a heading's "(N=24)"


class TableReader:
    """Reads one table. `proofs` gathers what the file's cells show of its notation."""

    def __init__(self, table: Table, proofs: dict[str, str], usual_mark: str | None) -> None:
        self.table = table
        self.columns = read_columns(table)
        self.is_long = any(column.role == "value" for column in self.columns)
        self.values = [column for column in self.columns if column.role in ("value", "figures")]
        self._keys = [column for column in self.columns if column.role not in ("value", "figures", "note")]
        self._notations = {
            column.index: Notation((row.at(column.index) for row in table.rows), proofs, usual_mark)
            for column in self.columns
            if column.role in ("value", "figures", "period", "sample_size")
        }
        self._is_verbatim = any(column.role == "name" for column in self.columns)  # as the JSON form is
        self._shared = NO_MEASURE
        self._year: str | None = None
        if self.values and not self.is_long:
            self._read_surroundings()
        self._has_label = any(column.role == "label" for column in self._keys)
        self._periods: dict[str, str] = {}
        self._above = self._pivoted()

    def _read_surroundings(self) -> None:
        """Take a scale and a year from the title, and see whether the rows name the measures."""
        corner = [column.title for column in self._keys[:1]]
        for text in (*self.table.titles, *corner):
            measure = measure_of(text.strip("()")) or heading_of(text).measure
            if measure.scale > 1 or (
                text in corner and unit_named(measure.unit or "").kind in ("money", "percent")
            ):
                self._shared = measure
        years = {year for title in self.table.titles for year in _YEAR.findall(title)}
        self._year = years.pop() if len(years) == 1 else None
        facets = [column for column in self._keys if column.role == "facet"]
        if facets and all(key.role != "label" for key in self._keys) and self._names_measures(facets[-1]):
            facets[-1].role = "label"

    def _names_measures(self, key: Column) -> bool:
        levels = [level for column in self.values for level in column.levels]
        if any(level.size is not None for level in levels):
            return True
        if any(level.name and level.measure != NO_MEASURE for level in levels):
            return False
        names = [heading_of(text_of(cell), is_column=False) for cell in key.sample]
        if any(name.measure != NO_MEASURE or name.second for name in names):
            return True
        units_vary = all(len(set(map(_sign_of, column.sample))) > 1 for column in self.values)
        if key.word and key.word != "name":
            return units_vary and len(self.values) > 1
        return units_vary or any(level.period or is_part_of_year(level.name) for level in levels)

    def _pivoted(self) -> dict[int, Cell]:
        """The outer columns that give each name once, and leave it to hold for the rows below."""
        outer = [key for key in self._keys if key.role in ("facet", "period", "part of year", "label")][:-1]
        if self.is_long or not self.table.is_typed:
            return {}
        return {
            key.index: None
            for key in outer
            if max(Counter(map(text_of, key.sample)).values(), default=0) == 1
        }

    def __iter__(self) -> Iterator[Found]:
        contexts = [(column, self._column_context(column)) for column in self.values]
        for column, context in contexts:
            for size in (level.size for level in column.levels if level.size is not None):
                fact = Fact("n", size, label="n", period=context.period, about=context.about)
                yield Found(fact, False, self.table, self.table.header_row, "", is_size=True)
        facts_in = CellFacts(self.is_long, len(self.values) > 1, self._shared, self._year)
        section, over = "", Heading()
        for row in self.table.rows:
            if all(map(is_missing, row.cells)):
                continue
            if self._is_caption(row):
                section = text_of(row.filled[0])
                over = heading_of(section, is_column=False)
                continue
            place = ""
            try:
                own = self._row_context(row)
                if own.label and not self.is_long:
                    over = _under_section(own, over)
                for column, context in contexts:
                    if (cell := row.at(column.index)) is None and not self.is_long:
                        continue
                    place = "" if self.is_long else column.title
                    for fact in facts_in(cell, self._notations[column.index], own, context):
                        yield Found(fact, "name" in own.fields, self.table, row.number, section)
            except InputError as error:
                place = place and f", column {brief(place)}"
                raise InputError(f"{self.table.place(row.number)}{place}: {error}") from None

    def _is_caption(self, row: Row) -> bool:
        """Whether a row only heads a section, or is a remark under the table."""
        if len(filled := row.filled) > 1 or type(filled[0]) is not str or not self.table.is_typed:
            return False
        is_value = any(column.index == len(row.cells) - 1 for column in self.values)
        return not is_value and not (self.is_long and " " not in filled[0])

    def _column_context(self, column: Column) -> Context:
        context, names = Context(), []
        for level in column.levels:
            context.period = context.period or level.period
            context.measure = level.measure if level.measure != NO_MEASURE else context.measure
            context.second = level.second or context.second
            context.size = level.size or context.size
            if self._has_label and not self.is_long and is_p_value(level.name):
                context.is_p_value = True
            elif level.name and not self.is_long and not is_total(level.name):
                names.append(level.name)
        for name in [name for name in names if is_part_of_year(name)]:
            names.remove(name)
            context.fields["part"] = name
        if names and not self._has_label:
            context.label = names.pop()
        context.about = dict(zip(("group", "subgroup"), names, strict=False))
        return context

    def _row_context(self, row: Row) -> Context:
        context = Context()
        for column in self._keys:
            cell, role = row.at(column.index), column.role
            if column.index in self._above:
                cell = self._above[column.index] = self._above[column.index] if cell is None else cell
            if role == "name":
                context.fields[role] = text_of(cell)
            elif cell is None:
                continue
            elif role == "facet":
                self._add_facet(context, column, text_of(cell))
            elif role == "label":
                name = (
                    Heading(text_of(cell))
                    if self._is_verbatim
                    else heading_of(text_of(cell), is_column=False)
                )
                context.label = None if is_total(name.name) and not self.is_long else name.name
                context.second = name.second
                context.measure = name.measure if name.measure != NO_MEASURE else context.measure
            elif not is_missing(cell):
                self._add_field(context, column, cell)
        return context

    def _add_facet(self, context: Context, column: Column, text: str) -> None:
        if is_total(text, column.key) or text.lower() in ("n/a", "-", "–", "—", "null", "nan"):
            return
        if not self.is_long:
            if text.lower().endswith(" total"):  # a pivot table's subtotal
                text = text[: -len(" total")]
            if text.isdigit() and column.word:
                text = f"{column.title} {text}"
        context.about[column.key] = text

    def _add_field(self, context: Context, column: Column, cell: Cell) -> None:
        role = column.role
        if role == "period":
            context.period = self._period(column, text_of(cell))
        elif role == "part of year":
            if not is_total(text_of(cell)):
                context.fields["part"] = part_of_year(text_of(cell), column.word)
        elif role == "unit":
            if not measure_of(text_of(cell)) and text_of(cell)[-1:].isdigit() and is_number(cell):
                raise InputError(
                    f"the unit {brief(cell)} is a number. Put quotes around a value with a comma."
                )
            stated = None if self.is_long else measure_of(text_of(cell))
            context.measure = stated or Measure(text_of(cell))
        elif role == "about":
            if not isinstance(cell, Mapping):
                cell = {"about": cell}
            context.about |= cell
        elif role == "source_ids" and type(cell) is str:
            names = (name.strip(" '\"") for name in _SOURCE_SEPARATOR.split(cell.strip("[]")))
            context.fields[role] = [name for name in names if name]
        elif role == "sample_size":
            context.fields[role] = self._notations[column.index].figures(cell)[0].value
        else:
            context.fields[role] = cell if isinstance(cell, list | tuple) else text_of(cell)

    def _period(self, column: Column, text: str) -> str | None:
        if (known := self._periods.get(text)) or is_total(text):
            return known
        # Databases and spreadsheets hold a month as one of its days.
        day = self._notations[column.index].day(text) or serial_day(text)
        grain = _GRAINS.get(column.word, "day") if day and day.year < MAXYEAR else "day"
        period = Period.on(day).within(grain) if day else period_of(text)
        return self._periods.setdefault(text, str(period or text))


def _under_section(row: Context, section: Heading) -> Heading:
    """Complete "Mean (SD)" under "Age (years)", or "Male" under "Sex, n (%)". Gives what still holds."""
    if section.name and (statistic := statistic_of(row.label or "")):
        row.label = f"{section.name}, {statistic}"
        if row.measure == NO_MEASURE and statistic.lower() != "n":
            row.measure = section.measure
    elif row.second or row.measure != NO_MEASURE:
        return Heading()  # a row that describes itself stands outside the section
    else:
        row.second = section.second
    return section


def _sign_of(cell: Cell) -> str:
    """The percent or currency sign that a cell shows."""
    return "".join(sign for sign in f"%{CURRENCY_SIGNS}" if sign in text_of(cell))
