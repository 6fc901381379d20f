"""One table of a grid, with the path of each cell."""

import re
from collections.abc import Iterator
from functools import cached_property

from numguard_spacy.tables.frame import SAMPLE, Frame, RowPath, Step
from numguard_spacy.tables.headers import column_paths
from numguard_spacy.tables.rows import row_paths

_MOST_NOTES = 8  # that may have been taken for the last rows
_FOOTNOTE_LETTER = re.compile(r"(?<=[A-Z]{2})[a-f]\b|(?<=[a-z)] )[a-f](?=$| ?[(,])")
_OPENS_FOOTNOTE = re.compile(r"[a-f][ .)]{0,2}[A-Z]")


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
        if len(self.body_rows) > SAMPLE:
            return row_paths(self, ditto)
        if (key := (ditto, *self.stub_columns, None, *self.value_columns)) not in self._walked:
            self._walked[key] = list(row_paths(self, ditto))
        return iter(self._walked[key])

    @cached_property
    def _walked(self) -> dict[tuple[int | None, ...], list[tuple[int, RowPath]]]:
        """The paths of a short table, for each way in which its columns have been sorted."""
        return {}

    def unmarked(self, text: str) -> str:
        """A heading without the letter of one of the table's footnotes, as in "Loss a" or "INRb"."""
        mark = _FOOTNOTE_LETTER.search(text) if self._footnote_letters else None
        return (
            text[: mark.start()] + text[mark.end() :] if mark and mark[0] in self._footnote_letters else text
        )

    @cached_property
    def _footnote_letters(self) -> set[str]:
        lines = (*self.notes, *map(self.line, self.body_rows[-_MOST_NOTES:]))
        return {line[0] for line in lines if _OPENS_FOOTNOTE.match(line)}

    @cached_property
    def _column_paths(self) -> dict[int, list[Step]]:
        return column_paths(self)

    @cached_property
    def _row_paths(self) -> dict[int, RowPath]:
        return dict(self.row_paths())
