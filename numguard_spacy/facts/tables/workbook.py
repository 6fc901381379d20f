"""Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from io import BytesIO
from typing import Any

from numguard_spacy.errors import InputError, needs_extra
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.tables.cells import Cell, Figure, typed
from numguard_spacy.facts.tables.grid import MAX_CELLS, MAX_COLUMNS, TOO_WIDE, Row, Table, find_tables, row_of
from numguard_spacy.facts.tables.naming import table_facts
from numguard_spacy.facts.tables.words import Measure, unit_named
from numguard_spacy.files import open_archive
from numguard_spacy.quantities.unit_table import CURRENCY_SIGNS

MAX_ROWS = 1_048_576  # as in Excel

# openpyxl's streaming mode tells neither which cells have formulas nor which are merged.
_FORMULA = re.compile(rb'<(?:\w{1,9}:)?c r="([A-Z]{1,3}\d{1,7})"[^<>]*+>\s*+<(?:\w{1,9}:)?f[ >/]')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_LITERALS = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\[\]]*\]')
_CURRENCY = re.compile(
    rf'\[\$([^-\]]{{1,4}})|"\s?([A-Z]{{3}})\s?"|(?<![\[_])([A-Z]{{0,2}}[{CURRENCY_SIGNS}])'
)


def workbook_facts(data: bytes, notes: list[str]) -> list[Fact]:
    with needs_extra("xlsx", "Reading Excel files"):
        from openpyxl import load_workbook

    tables: list[Table] = []
    with open_archive(data, "XLSX") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions that it would not keep
        settings = b"".join(
            archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml")
        )
        with closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
            sheets: list[Any] = book.worksheets
            for sheet in sheets:
                if sheet.sheet_state != "visible":
                    notes.append(f"Not read: sheet {sheet.title!r} is hidden")
                    continue
                xml = archive.read(sheet._worksheet_path)
                found = list(find_tables(list(_rows(sheet, xml, bool(_UNCALCULATED.search(settings))))))
                if not found:
                    notes.append(f"Not read: sheet {sheet.title!r} has no table")
                for table in found:
                    table.sheet = sheet.title if len(sheets) > 1 else ""
                tables += found
    return table_facts(tables, None, notes)


def _rows(sheet: Any, xml: bytes, is_uncalculated: bool) -> Iterator[Row]:
    from openpyxl.utils import column_index_from_string

    formulas = {reference.decode() for reference in _FORMULA.findall(xml)}
    merged = {
        (int(top), column_index_from_string(column.decode()) - 1): int(bottom)
        for column, top, bottom in _MERGED.findall(xml)
    }
    hanging: dict[int, tuple[int, Cell]] = {}  # by column: a merged name's last row, and the name
    budget = MAX_CELLS
    sheet.reset_dimensions()  # the stated ones are often wrong
    for number, row in enumerate(sheet.iter_rows(), 1):
        budget -= len(row)
        if len(row) > MAX_COLUMNS:
            raise InputError(TOO_WIDE)
        if number > MAX_ROWS or budget < 0:
            raise InputError(f"a sheet is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        for cell in row if formulas else ():
            # Programs that cannot calculate save no value or a zero, and ask Excel to calculate on opening.
            is_unset = cell.data_type == "n" and (cell.value is None or (is_uncalculated and cell.value == 0))
            if is_unset and getattr(cell, "coordinate", None) in formulas:
                raise InputError(
                    f"sheet {sheet.title!r}, cell {cell.coordinate}: the formula has no saved value. "
                    "Open the file in a spreadsheet program, recalculate and save it."
                )
        cells = [_cell(cell) for cell in row]
        for column, cell in enumerate(cells if merged else ()):
            if cell is None and hanging.get(column, (0,))[0] >= number:
                cells[column] = hanging[column][1]
            elif (number, column) in merged:
                hanging[column] = (merged[number, column], cell)
        if filled := row_of(number, cells):
            yield filled


def _cell(cell: Any) -> Cell:
    """A cell's value, with the unit or the grain that its format shows."""
    value = cell.value
    if value is None or isinstance(value, str):
        return typed(value or "")
    if isinstance(value, date):
        shown = _LITERALS.sub("", cell.number_format).lower()
        if "y" in shown and "d" not in shown:
            return value.strftime("%Y-%m" if "m" in shown else "%Y")
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    unit, shift = _shown_as(cell.number_format)
    # Excel shows 15 digits, which hide the noise of binary arithmetic.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}").scaleb(shift)
    return Figure(number, Measure(unit)) if unit else number


@lru_cache(maxsize=256)
def _shown_as(number_format: str) -> tuple[str | None, int]:
    """The unit that a number format shows, and by how many places it moves the decimal point."""
    if "%" in number_format:
        return "%", 2 if "%" in _LITERALS.sub("", number_format) else 0
    currency = _CURRENCY.search(number_format)
    unit = currency[currency.lastindex or 0].strip() if currency else None
    return unit if unit and unit_named(unit).kind == "money" else None, 0
