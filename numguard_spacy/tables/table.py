"""One table of a grid, with the path of each cell."""

from collections.abc import Iterator
from functools import cached_property

from numguard_spacy.tables.frame import Frame, RowPath, Step
from numguard_spacy.tables.headers import column_paths
from numguard_spacy.tables.rows import row_paths


class Table(Frame):
    """A table's regions, and the headings of its rows and columns."""

    def column_path(self, column: int) -> list[Step]:
        """A column's headings, from the top down."""
        return self._column_paths.get(column, [])

    def row_path(self, row: int) -> list[Step]:
        """A row's sections and parents, and then its own names."""
        path = self._row_paths.get(row, RowPath())
        return [*path.sections, *path.stubs]

    def row_paths(self, *, ditto: bool = True) -> Iterator[tuple[int, RowPath]]:
        """Each row that is no section or band, with its path. Without `ditto`, an empty name is no name."""
        return row_paths(self, ditto)

    @cached_property
    def _column_paths(self) -> dict[int, list[Step]]:
        return column_paths(self)

    @cached_property
    def _row_paths(self) -> dict[int, RowPath]:
        return dict(self.row_paths())
