"""What the readers of spreadsheets share: limits, and cells made from stored values and styles."""

import math
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from numguard_spacy.document import Cell, Document, Grid, Skipped
from numguard_spacy.errors import InputError
from numguard_spacy.readers.number_formats import shown
from numguard_spacy.text.runs import scripted

MAX_ROWS = 2_000_000  # twice what Excel holds
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 50_000_000
TOO_WIDE = f"there are over {MAX_COLUMNS:,} columns, which is the limit"
UNCALCULATED = "#N/A"  # stands for a formula with no saved value, since an empty cell may mean "as above"

_SPACES_IN_INDENT = 3  # Excel's step is as wide as three spaces
_NAMED_CELLS = 3  # in a message

Row = Sequence[Cell | str]


class Style(NamedTuple):
    number_format: str | None = None  # as Excel writes it
    indent: float = 0
    is_bold: bool = False
    is_raised: bool = False


class Merge(NamedTuple):
    """Merged cells, from a row and a column counted from 0."""

    row: int
    column: int
    rows: int
    columns: int


PLAIN = Style()


def marked(parts: Iterable[tuple[str, bool]]) -> str:
    """A text from its parts, each raised or not. A footnote's mark must not join the figure before it."""
    text = ""
    for is_raised, group in groupby(parts, key=lambda part: part[1]):
        part = "".join(written for written, _ in group)
        mark = part.strip()
        text += part.replace(mark, scripted(mark, "super", text[-4:])) if is_raised and mark else part
    return text


def text_cell(written: str, style: Style = PLAIN) -> Cell | str:
    """A cell of text. Spaces before words indent them; those before a figure only align it."""
    text, indent = written.strip(), style.indent
    if written[:1].isspace() and text.lower() != text.upper():
        indent += (len(written) - len(written.lstrip())) / _SPACES_IN_INDENT
    return Cell(text, indent=indent, is_bold=style.is_bold) if text and (indent or style.is_bold) else text


def stored_cell(stored: object, style: Style) -> Cell | str:
    """A cell with the value that a workbook stores, and the text that its number format shows."""
    value: Decimal | date
    if style.is_raised and isinstance(stored, str | int | float):
        return marked([(str(stored).removesuffix(".0"), True)]).strip()
    if isinstance(stored, bool):
        return str(stored).upper()
    if isinstance(stored, int):
        value = Decimal(stored)
    elif isinstance(stored, float) and math.isfinite(stored):
        value = Decimal(f"{stored:.15g}")  # Excel shows 15 digits, which hide the noise of binary arithmetic
    elif isinstance(stored, date):
        value = stored.date() if isinstance(stored, datetime) else stored
    else:
        return "" if stored is None else text_cell(str(stored), style)
    number_format = None if style.number_format in ("General", "GENERAL", "@") else style.number_format
    return Cell(shown(value, number_format), value, number_format, 1, 1, style.indent, style.is_bold)


def bounded(rows: Iterable[Row]) -> list[Row]:
    """Rows without their last empty cells, and without the last empty rows, within the limits."""
    kept: list[Row] = []
    budget = MAX_CELLS
    for row in rows:
        end = len(row)
        budget -= end
        while end and not row[end - 1]:
            end -= 1
        if end > MAX_COLUMNS:
            raise InputError(f"row {len(kept) + 1}: {TOO_WIDE}")
        if budget < 0 or len(kept) >= MAX_ROWS:
            raise InputError(
                f"a sheet is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. Split it."
            )
        kept.append(row[:end])
    while kept and not kept[-1]:
        kept.pop()
    return kept


def add_sheet(document: Document, name: str, rows: Iterable[Row], merges: Iterable[Merge] = ()) -> None:
    """Add a sheet. What a merge covers is emptied, since no reader of the sheet sees it."""
    kept = bounded(rows)
    width, budget = max(map(len, kept), default=0), MAX_CELLS
    for top, left, height, span in merges:
        if top >= len(kept) or left >= len(kept[top]) or not (first := kept[top][left]):
            continue
        height, span = max(1, min(height, len(kept) - top)), max(1, min(span, width - left))
        if (budget := budget - height * span) < 0:
            raise InputError(f"sheet {name!r}: its merged cells overlap")
        for index in range(top, top + height):
            row = kept[index]
            kept[index] = row = row if isinstance(row, list) else list(row)
            row[left : left + span] = [""] * len(row[left : left + span])
            if index == top:
                cell = Cell(first) if isinstance(first, str) else first
                row[left] = cell._replace(rows=height, columns=span)
    document.blocks.append(Grid(kept, name, is_sheet=True))


def hidden(name: str) -> Skipped:
    return Skipped(f"sheet {name!r}", "a hidden sheet")


def uncalculated(name: str, addresses: Sequence[str]) -> Skipped:
    cells = ", ".join(addresses[:_NAMED_CELLS])
    if len(addresses) > _NAMED_CELLS:
        cells += f" and {len(addresses) - _NAMED_CELLS:,} more"
    return Skipped(
        f"sheet {name!r}, {'cells' if len(addresses) > 1 else 'cell'} {cells}",
        "a formula with no saved value (recalculate the file in a spreadsheet program, and save it)",
    )
