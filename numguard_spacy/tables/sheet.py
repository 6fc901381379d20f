"""A grid with the kind of each cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from numguard_spacy.document import Cell, Grid
from numguard_spacy.tables.cells import (
    AMOUNT,
    EMPTY,
    LISTS,
    MARK,
    NAMES,
    NUMBER,
    TIME,
    WORDS,
    lacks_year,
    text_of,
    words_of,
)

DEEPEST_HEADER = 12  # rows


@dataclass(eq=False)
class Sheet:
    """A grid, or those of its columns that stand apart from the others."""

    grid: Grid
    kinds: Sequence[str]  # of each row of the grid, and empty outside these columns

    def cell(self, row: int, column: int) -> Cell:
        cells = self.grid.rows[row]
        cell = cells[column] if column < len(cells) else ""
        return Cell(cell) if isinstance(cell, str) else cell

    def text(self, row: int, column: int) -> str:
        cells = self.grid.rows[row]
        return text_of(cells[column]) if column < len(cells) else ""

    def kind(self, row: int, column: int) -> str:
        return self.kinds[row][column : column + 1] or EMPTY

    def filled(self, row: int) -> list[int]:
        return [column for column, kind in enumerate(self.kinds[row]) if kind != EMPTY]

    def texts(self, row: int) -> list[str]:
        return [self.text(row, column) for column in self.filled(row)]

    def line(self, row: int) -> str:
        return " ".join(self.texts(row))

    @cached_property
    def left(self) -> int:
        """The first column that is in use."""
        return min((len(each) - len(each.lstrip()) for each in set(self.kinds) if each), default=0)

    @cached_property
    def start(self) -> int:
        """The first column that is taken to hold figures, and not the names of rows."""
        return self.left + (max(map(len, self.kinds), default=0) > self.left + 1)

    def columns(self, row: int, kinds: str) -> list[int]:
        """The columns from `start` on in which a row has a cell of one of some kinds."""
        return [at for at, kind in enumerate(self.kinds[row]) if kind in kinds and at >= self.start]

    def is_named(self, row: int) -> bool:
        return self.kind(row, self.left) != EMPTY

    def follows_gap(self, row: int) -> bool:
        return row == 0 or not self.kinds[row - 1]

    def spanning_time(self, row: int) -> int | None:
        """The column of a row's one date, if that is merged across columns and so heads them."""
        if TIME not in self.kinds[row] or len(own := self.columns(row, NAMES + NUMBER)) != 1:
            return None
        return own[0] if self.kind(row, own[0]) == TIME and self.cell(row, own[0]).columns > 1 else None

    def is_across(self, row: int, column: int, columns: Iterable[int]) -> bool:
        """Whether a cell is merged across several of some columns."""
        return sum(0 <= at - column < self.cell(row, column).columns for at in columns) > 1

    def numbers_columns(self, row: int) -> bool:
        """Whether a row numbers the columns, with formulas for some: "1 | 2 | 3 | 4 = 2 + 3"."""
        if self.text(row, self.left).strip("()") != "1":
            return False
        numbers = [text.partition("=")[0].strip("() ") for text in self.texts(row)]
        return "=" in self.line(row) and numbers == [str(at + 1) for at in range(len(numbers))]

    def is_key_and_value(self, row: int) -> bool:
        """Whether a row is like "Region: | North", which a preamble is made of."""
        kinds = self.kinds[row].replace(EMPTY, "")
        if len(kinds) != 2 or not (key := self.texts(row)[0]).endswith((":", "->")):
            return False
        is_of_file = not LISTS["issued"].isdisjoint(words_of(key))  # and so no fact, unlike "Start:"
        return kinds[1] in WORDS + AMOUNT + MARK or (
            kinds[1] == TIME and (is_of_file or lacks_year(self.texts(row)[1]))
        )
