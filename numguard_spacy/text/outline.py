"""The structure of a text: where its headings, paragraphs, list items and cells are."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from numguard_spacy.document import Cell, Grid


class Slot(NamedTuple):
    """Where a cell's text is, with what its `Cell` says of it."""

    start: int
    end: int
    rows: int = 1
    columns: int = 1
    indent: float = 0
    is_bold: bool = False
    is_heading: bool = False

    @classmethod
    def of(cls, cell: Cell | str, start: int, end: int) -> "Slot":
        if isinstance(cell, str):
            return cls(start, end)
        return cls(start, end, cell.rows, cell.columns, cell.indent, cell.is_bold, cell.is_heading)


class Block(NamedTuple):
    """A stretch of text without its markers. A caption is that of the table after it."""

    start: int
    end: int
    kind: Literal["heading", "prose", "item", "caption", "table"] = "prose"
    level: int = 0  # a heading's, from 1; or the indent of an item, or of a block within an item
    rows: Sequence[Sequence[Slot]] = ()


Outline = Sequence[Block]


def moved(outline: Outline, move: Callable[[int], int]) -> list[Block]:
    """An outline with each offset passed through `move`."""
    return [
        Block(
            move(start),
            move(end),
            kind,
            level,
            rows and [[Slot(move(slot.start), move(slot.end), *slot[2:]) for slot in row] for row in rows],
        )
        for start, end, kind, level, rows in outline
    ]


def table_of(rows: Sequence[Sequence[Slot | None]]) -> Block:
    """A table from the cells that have text. Each empty one stands where the cell before it ends."""
    start = end = next(slot.start for row in rows for slot in row if slot)
    filled: list[list[Slot]] = []
    for row in rows:
        filled.append([])
        for slot in row:
            left, end = max(slot.start, end) if slot else end, max(slot.end, end) if slot else end
            filled[-1].append(slot._replace(start=left, end=end) if slot else Slot(end, end))
    return Block(start, end, "table", 0, filled)


def grid_of(text: str, rows: Sequence[Sequence[Slot]]) -> Grid:
    """A table of a text, as a reader would give it."""
    return Grid(
        [
            [Cell(text[slot.start : slot.end].replace("\\|", "|"), None, None, *slot[2:]) for slot in row]
            for row in rows
        ]
    )


def to_data(outline: Outline) -> list[Any]:
    """An outline as plain lists, which a Doc can carry."""
    return [[*block[:4], [[list(slot) for slot in row] for row in block.rows]] for block in outline]


def from_data(data: Sequence[Any]) -> list[Block]:
    return [
        Block(start, end, kind, level, [[Slot(*slot) for slot in row] for row in rows])
        for start, end, kind, level, rows in data
    ]
