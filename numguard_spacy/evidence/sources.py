"""What people are shown of the files behind a fact set."""

import re
from bisect import bisect_left
from typing import NamedTuple

from numguard_spacy.document import Cell
from numguard_spacy.evidence.context import column_letters
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.origin import Origin, SourceTable
from numguard_spacy.tables.cells import text_of

_ADDRESS = re.compile(r"([A-Z]{1,4})(\d{1,9})")


class Excerpt(NamedTuple):
    """A table's header and the rows around one cell, as the file shows them."""

    title: str
    rows: list[list[str]]
    header_rows: int
    row: int  # the cell's place in `rows`
    column: int
    header_columns: int  # how many of the first columns name the rows
    row_numbers: list[int]
    column_letters: list[str]


def excerpt(facts: FactSet, origin: Origin, around: int = 3) -> Excerpt | None:
    """The table of a fact's cell, with `around` rows on each side. JSON and saved facts have none."""
    if not (address := _ADDRESS.fullmatch(origin.cell)):
        return None
    row = int(address[2]) - 1
    tables = (
        table
        for table in facts.tables
        if table.grid and table[:3] == (origin.file, origin.table, origin.title)
    )
    holding = (
        table
        for table in tables
        if min([*table.header_rows, table.body_rows[0]]) <= row <= table.body_rows[-1]
    )
    return next(filter(None, (_cut(table, row, address[1], around) for table in holding)), None)


def _cut(table: SourceTable, row: int, letters: str, around: int) -> Excerpt | None:
    assert table.grid
    at = bisect_left(table.body_rows, row)
    indexes = [*table.header_rows, *table.body_rows[max(0, at - around) : at + around + 1]]
    cells = [table.grid.rows[index] for index in indexes]
    filled = sorted({column for each in cells for column, cell in enumerate(each) if text_of(cell)})
    columns = [column for column in filled if column in table.columns]
    names = list(map(column_letters, columns))
    if row not in indexes or letters not in names:
        return None
    rows = [[_shown(each[column]) if column < len(each) else "" for column in columns] for each in cells]
    stubs = next((n for n, column in enumerate(columns) if column not in table.stub_columns), len(columns))
    place = indexes.index(row), names.index(letters)
    return Excerpt(
        table.title, rows, len(table.header_rows), *place, stubs, [each + 1 for each in indexes], names
    )


def _shown(cell: Cell | str) -> str:
    return " ".join(text_of(cell).split())


def left_out_line(facts: FactSet) -> str | None:
    """One line on the parts of the evidence that gave no fact, or None if there are none."""
    parts = [(table, part) for table in facts.tables for part in table.left_out]
    if not parts:
        return None
    table, part = parts[0]
    first = ", ".join(filter(None, (table.file, table.table, str(part)))).rstrip(".")
    more = f", and {len(parts) - 1:,} more" if len(parts) > 1 else ""
    return f"Left out of the evidence: {first}{more}. `numguard-spacy facts show` lists what was read."
