"""Which cells of a draft's table head which, by the interpreter that reads the tables of the evidence."""

from collections.abc import Sequence

from numguard_spacy.document import Grid
from numguard_spacy.tables import Table, find_tables

Address = tuple[int, int]  # a row and a column


class Headings:
    """The paths of a grid's cells. Where no table is found, the first row and column head the rest."""

    def __init__(self, grid: Grid) -> None:
        self._tables: dict[int, list[Table]] = {}  # by row; several may stand side by side
        tables = find_tables(grid)
        for table in tables:
            for row in (*table.header_rows, *table.body_rows):
                self._tables.setdefault(row, []).append(table)
        top = min(self._tables, default=0)
        self.header_rows = min(table.body_rows[0] for table in tables) if tables else 1
        if tables and tables[0].header_rows:
            self.header_rows = tables[0].header_rows[-1] + 1
        # A title within the grid stands over every column.
        self._titles = [
            (row, column) for row in range(top) for column in (tables[0].filled(row) if tables else ())
        ]

    def of(self, row: int, column: int) -> tuple[Sequence[Address], Sequence[Address]]:
        """The cells that name a cell's row, outermost first, and those that name its column, top down."""
        if not self._tables:
            return [(row, 0)] if column else [], [(0, column)] if row else []
        if not (tables := self._tables.get(row)):  # a title or a note
            return [], []
        table = next(
            (each for each in tables[:-1] if column <= max(each.value_columns, default=0)), tables[-1]
        )
        is_name = column in table.stub_columns
        across = [
            step[:2] for step in table.row_path(row) if step.row < row or step.column < column or not is_name
        ]
        down = [step[:2] for step in table.column_path(column) if step.row < row]
        return across, self._titles + down
