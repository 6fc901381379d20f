"""Finds the tables on a sheet, among titles, notes and empty rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from numguard_spacy.facts.tables.cells import Cell, is_missing, is_number, text_of
from numguard_spacy.facts.tables.words import ROLES, WORDS, folded, heading_of, measure_of, period_of

MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 50_000_000  # rows times columns
TOO_WIDE = f"there are over {MAX_COLUMNS:,} columns, which is the limit"

_SEARCHED_ROWS = 200  # for the header
_YEAR = re.compile(r"(?:19|20)\d\d")


class Row(NamedTuple):
    """A row that is not empty, without its last empty cells. `number` is the one that a spreadsheet shows."""

    number: int
    cells: Sequence[Cell]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else None

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell is not None]


@dataclass(slots=True)
class Table:
    """Rows under a header. Each column has a heading for each row of the header."""

    headings: list[list[str]]
    rows: list[Row] = field(default_factory=list)
    header_row: int = 0
    titles: list[str] = field(default_factory=list)
    sheet: str = ""  # in a file of several
    is_typed: bool = True  # by a person, who leaves a cell empty to mean "as above"

    def place(self, row: int) -> str:
        return f"sheet {self.sheet!r}, row {row}" if self.sheet else f"row {row}"


def row_of(number: int, cells: list[Cell]) -> Row | None:
    while cells and cells[-1] is None:
        cells.pop()
    return Row(number, cells) if cells else None


def _names_value(heading: Cell) -> bool:
    """Whether a heading is that of a long table's value column."""
    return type(heading) is str and ROLES.get(folded(heading_of(heading).name)) == "value"


def find_tables(rows: list[Row]) -> Iterator[Table]:
    index, top = _find_header(rows), 0
    while index is not None:
        table, start = _open_table(rows, index, top)
        header, index, top = rows[index], None, start  # `top` is the row after the last that holds data
        for position in range(start, len(rows)):
            row, above = rows[position], rows[top - 1]
            if row.number > above.number + 1 and top > start and _starts_table(row, above, header):
                index = position
                break
            if len(row.filled) > 1:
                top = position + 1
        # A header is repeated on each printed page.
        table.rows = [row for row in rows[start : top if index else None] if row.cells != header.cells]
        yield table


def _is_long_header(row: Row) -> bool:
    return len(row.filled) > 1 and any(map(_names_value, row.cells))


def _find_header(rows: list[Row]) -> int | None:
    first = rows[:_SEARCHED_ROWS]
    for index, (row, below) in enumerate(zip_longest(first, first[1:])):
        is_banner = below and len(below.cells) > len(row.cells) and _is_headings(below)
        if _is_long_header(row) and _is_headings(row) and not is_banner:
            return index
        if sum(map(is_number, row.cells)) > 1 and not _is_headings(row):
            break
    widths = Counter(len(row.cells) for row in first if any(map(is_number, row.cells)))
    widths = widths or Counter(len(row.cells) for row in first)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    candidates = [
        index
        for index, row in enumerate(first[:-1])
        if _is_headings(row) and (len(row.filled) > 1 or len(row.cells) == width)
    ]
    for index in candidates:
        own, below = len(first[index].cells), first[index + 1 : index + 3]
        if own >= width or sum(len(row.cells) == own and not _is_headings(row) for row in below) > 1:
            return index
    return min(candidates, default=None)  # its rows have too many cells, which is a fault to report


def _is_headings(row: Row) -> bool:
    """Whether a row holds no figure but years and doses, and does not read as "Exported: yesterday"."""
    filled = row.filled
    return not text_of(filled[0]).endswith(":") and not any(map(_is_datum, filled))


def _is_datum(cell: Cell) -> bool:
    if not is_number(cell):
        return False
    text = text_of(cell)
    is_named = type(cell) is str and text[0].isdigit() and text[-1].isalpha()  # "10 mg"
    return not (_YEAR.fullmatch(text) or is_named or (type(cell) is str and period_of(text)))


def _starts_table(row: Row, above: Row, header: Row) -> bool:
    """Whether a row after a gap is another table's header, and not a row whose figures are missing."""
    if row.cells == header.cells or _is_long_header(row):
        return True
    headings = row.filled[1:]
    if not headings or not _is_headings(row) or any(map(is_missing, headings)) or _is_long_header(header):
        return False
    years = [Decimal(text_of(cell)) for cell in headings if _YEAR.fullmatch(text_of(cell))]
    if years:
        return len(years) > 1 and all(abs(one - other) == 1 for one, other in pairwise(years))
    over_figures = [
        row.at(column) for column, cell in enumerate(above.cells[: len(row.cells)]) if is_number(cell)
    ]
    return len(over_figures) > 0 and all(cell is not None and not is_number(cell) for cell in over_figures)


def _open_table(rows: list[Row], index: int, top: int) -> tuple[Table, int]:
    """The table whose header includes a row, and the index of its first row of data."""
    levels, end = [rows[index]], index + 1
    if end + 1 < len(rows) and _stands_over(rows[index], rows[end]):
        levels.append(rows[end])
        end += 1
    elif index > top and len(rows[index - 1].cells) > 1 and _stands_over(rows[index - 1], rows[index]):
        index -= 1
        levels.insert(0, rows[index])
    width = max(len(level.cells) for level in levels)
    headings = [[text_of(level.at(column)) for level in levels] for column in range(width)]
    if len(levels) > 1 and not _is_units(levels[1]):
        for left, heading in islice(pairwise(headings), 1, None):  # a merged heading is in its first cell
            heading[0] = heading[0] or (left[0] if left[1] and heading[1] else "")
    titles = [" ".join(map(text_of, row.filled)) for row in rows[top:index]]
    return Table(headings, [], levels[-1].number, titles), end


def _stands_over(upper: Row, lower: Row) -> bool:
    """Whether two rows are one header: groups over their columns, or columns over their units."""
    if lower.number != upper.number + 1 or not (_is_headings(upper) and _is_headings(lower)):
        return False
    below = [text_of(cell) for cell in lower.cells[1:] if not is_missing(cell)]
    above = [text_of(upper.at(column)) for column in range(1, len(lower.cells))]
    has_groups = len(set(filter(None, above))) < len(above) and len(set(below)) < len(below)
    return _is_units(lower) or (has_groups and any(above) and not _is_long_header(upper))


def _is_units(row: Row) -> bool:
    units = [text_of(cell).strip("()[]") for cell in row.cells[1:] if not is_missing(cell)]
    return (
        bool(units)
        and folded(text_of(row.at(0))) in ("", "unit", "units")
        and all(measure_of(unit) or unit.lower() in WORDS["counts"] for unit in units)
    )
