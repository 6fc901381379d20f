"""A table as markup has it, with boxes that span and nest, as a grid or as the text that it arranges."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from numguard_spacy.document import Cell, Grid, Paragraph
from numguard_spacy.errors import InputError
from numguard_spacy.text.runs import BREAK, GAP, TAB, Run, cell_of, join, text_of, trimmed

MAX_NESTING = 100
TOO_DEEP = f"it is nested over {MAX_NESTING} levels deep, which is the limit"
MAX_COLUMNS = 1000  # as in HTML
MAX_CELLS = 10_000_000  # of one table; 300 pages of dense tables have about 200,000
_TOO_LARGE = f"a table is over the limit of {MAX_CELLS:,} cells. Split it."

FIGURE = re.compile(r"(?!(?:19|20)\d\d$)\W{0,4}\d[^A-Za-z]*[A-Za-z]{0,2}")  # a year is a heading
_PREFIX = re.compile(r"\(?[A-Z]{0,2}[$£€¥₹]\(?|\(")
_SUFFIX = re.compile(r"\)?\s?%\)?|\)")
_MARKER = re.compile(r"[^\w\s]{1,3}|o|[(\[]\w{1,3}[)\]]|\w{1,3}[.)]")
_SPACER_POINTS = 10  # the indent that an empty cell before a row's name stands for
_PROSE = 200  # characters; a longer cell is a passage of several sentences
_TABBED_ROWS = 3  # fewer lines with tabs are no sign of a table


class Text(NamedTuple):
    """A paragraph whose runs are not yet joined, as it may turn out to be part of a cell."""

    runs: Sequence[Run]
    kind: Literal["heading", "prose", "item"] = "prose"
    level: int = 0
    indent: float = 0  # points


Content = list[Text | Grid]


@dataclass(slots=True)
class Box:
    """A cell with all that it holds. `rows` is 0 if it reaches the end of its group of rows."""

    content: Content = field(default_factory=list)
    columns: int = 1
    rows: int = 1
    is_heading: bool = False


@dataclass(slots=True)
class _Placed:
    row: int
    left: int
    right: int  # past its last column
    rows: int
    box: Box
    text: str


def finished(content: Iterable[Text | Grid]) -> list[Paragraph | Grid]:
    """Some content as the blocks of a document."""
    blocks: list[Paragraph | Grid] = []
    for block in _with_tabbed_tables(content):
        if isinstance(block, Grid):
            blocks.append(block)
        elif (joined := join(block.runs))[0]:
            blocks.append(Paragraph(joined[0], block.kind, block.level, joined[1]))
    return blocks


def table(groups: Sequence[Sequence[Sequence[Box]]], name: str = "", caption: Sequence[Run] = ()) -> Content:
    """A table from its groups of rows. One that only arranges the page gives its content instead."""
    placed = list(_place(groups))
    rows = [list(row) for _, row in groupby(placed, key=lambda each: each.row)]
    nested = [block for each in placed for block in each.box.content if isinstance(block, Grid)]
    if _arranges_page(rows, bool(nested)):
        return [Text(caption), *(block for row in rows for block in _row_content(row))]
    text, places = join(caption)
    cells = _grid([each for each in _with_signs_joined(rows) if each.text])
    return [Grid(cells, name, text, caption_places=places), *nested]


def _place(groups: Sequence[Sequence[Sequence[Box]]]) -> Iterator[_Placed]:
    """Each box that holds something, where a browser puts it. None spans past its group of rows."""
    first = 0
    for group in groups:
        hanging: dict[int, tuple[int, int]] = {}  # by first column: the row and the column past the box
        for row, boxes in enumerate(group):
            column = 0
            for box in boxes:
                while (above := hanging.get(column)) and above[0] > row:
                    column = above[1]
                if (row + 1) * column > MAX_CELLS:
                    raise InputError(_TOO_LARGE)
                right = column + min(box.columns, MAX_COLUMNS)
                rows = min(box.rows or len(group), len(group) - row)
                if rows > 1:
                    hanging[column] = (row + rows, right)
                if box.content:
                    text = " ".join(text_of(each.runs) for each in box.content if isinstance(each, Text))
                    if (text := text.strip()) or any(isinstance(each, Grid) for each in box.content):
                        yield _Placed(first + row, column, right, rows, box, text)
                column = right
        first += len(group)


def _arranges_page(rows: Sequence[Sequence[_Placed]], holds_tables: bool) -> bool:
    if sum(any(FIGURE.fullmatch(each.text) for each in row[1:] or row) for row in rows) > 1:
        return False
    blocks = (block for row in rows for each in row for block in each.box.content)
    if holds_tables or any(isinstance(block, Text) and block.kind == "heading" for block in blocks):
        return True
    if max(map(len, rows), default=0) == 2 and any(len(row[-1].text) > _PROSE for row in rows):
        return True  # a name beside each passage, as in a synopsis
    return all(len(row) == 1 or _is_list_item(row) for row in rows)


def _is_list_item(row: Sequence[_Placed]) -> bool:
    return len(row) == 2 and _MARKER.fullmatch(row[0].text) is not None and " " in row[1].text


def _row_content(row: Sequence[_Placed]) -> Content:
    content = [block for each in row for block in each.box.content]
    if _is_list_item(row) and all(isinstance(block, Text) for block in content):
        return [Text([*_runs(row[0].box), GAP, *_runs(row[1].box)])]
    return content


def _runs(box: Box) -> list[Run]:
    return [run for block in box.content if isinstance(block, Text) for run in (BREAK, *block.runs)][1:]


def _with_signs_joined(rows: list[list[_Placed]]) -> Iterator[_Placed]:
    """Boxes with each "$", "%" or ")" that has a column to itself joined to its figure."""
    signs = {id(each) for row in rows for each in row if each.right - each.left == 1 and _is_sign(each.text)}
    taken = {
        each.left for row in rows for each in row if each.right - each.left == 1 and id(each) not in signs
    }
    for row in rows:
        for left, right in pairwise(row) if signs else ():
            is_prefixed = id(left) in signs and left.left not in taken and _PREFIX.fullmatch(left.text)
            is_suffixed = id(right) in signs and right.left not in taken and _SUFFIX.fullmatch(right.text)
            if (
                (is_prefixed or is_suffixed)
                and left.right == right.left
                and not _is_sign(right.text if is_prefixed else left.text)
            ):
                runs = [*trimmed(_runs(left.box)), *trimmed(_runs(right.box))]
                right.box = Box([Text(runs)], is_heading=left.box.is_heading)
                right.left, right.text, left.text = left.left, left.text + right.text, ""
        yield from row


def _is_sign(text: str) -> bool:
    return len(text) < 5 and (_PREFIX.fullmatch(text) or _SUFFIX.fullmatch(text)) is not None


def _grid(placed: Sequence[_Placed]) -> list[Sequence[Cell | str]]:
    """Rows with the fewest columns that give each box one, which leaves out those that only make space."""
    if not placed:
        return []
    kept: list[int] = []
    for each in sorted(placed, key=lambda each: each.right):
        if not kept or kept[-1] < each.left:
            kept.append(each.right - 1)
    top, height = placed[0].row, placed[-1].row + 1 - placed[0].row
    if len(kept) * height > MAX_CELLS:
        raise InputError(_TOO_LARGE)
    rows: list[list[Cell | str]] = [[""] * len(kept) for _ in range(height)]
    for each in placed:
        column, row = bisect_left(kept, each.left), each.row - top
        first = next(block for block in each.box.content if isinstance(block, Text))
        indent = first.indent + (0 if column else _SPACER_POINTS * each.left)
        spans = min(each.rows, height - row), bisect_left(kept, each.right) - column
        rows[row][column] = cell_of(_runs(each.box), *spans, indent, each.box.is_heading)
    return list(rows)


def _with_tabbed_tables(content: Iterable[Text | Grid]) -> Iterator[Text | Grid]:
    """Content in which paragraphs that tabs set in columns are a table."""
    for is_tabbed, group in groupby(content, key=_is_tabbed):
        blocks = list(group)
        lines = [block for block in blocks if isinstance(block, Text)] if is_tabbed else []
        rows = [_tabbed_boxes(line) for line in lines] if len(lines) >= _TABBED_ROWS else []
        width = len(rows[-1]) if rows else 0
        if rows and len(rows[0]) == width - 1:  # nothing stands over the rows' names
            rows[0].insert(0, Box())
        if (
            width > 1
            and all(len(row) == width for row in rows)
            and FIGURE.fullmatch(text_of(_runs(rows[-1][-1])))
        ):
            yield from table([rows])
        else:
            yield from blocks


def _is_tabbed(block: Text | Grid) -> bool:
    return isinstance(block, Text) and block.kind == "prose" and any(run is TAB for run in block.runs)


def _tabbed_boxes(line: Text) -> list[Box]:
    parts = (list(runs) for _, runs in groupby(line.runs, key=lambda run: run is TAB))
    return [Box([Text(runs, indent=line.indent)]) for runs in parts if text_of(runs)]
