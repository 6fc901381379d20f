"""Turns the lines of a table's body into rows, with the lines of a wrapped cell joined."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from numguard_spacy.document import Cell
from numguard_spacy.readers.boxes import Box, Columns, Line, is_figure
from numguard_spacy.text.runs import GAP, Run, cell_of

_TIGHTER = 0.88  # than rows are the lines of one cell, where cells are padded
_ALIKE = 0.97  # of a distance, for rounding
_NEXT_LINE = 1.6  # font sizes, at most, from one line of a cell to the next
_OVERLAPPING = 0.9  # font sizes: nearer lines are in one row, whose cells are centred in its height
_LONG_LABEL = 10  # font sizes: a shorter line wrapped only if the next column left it no room
_OPEN_END = re.compile(r"(?:\w-|[,/&]|\b(?i:and|or|of|in|for|to|the|by|from|with|on|at))$|\([^)]*$")


@dataclass(slots=True)
class _Row:
    """The boxes in each column, and the lines that they stand on."""

    cells: dict[int, list[Box]]
    first: Line
    last: Line

    @property
    def figures(self) -> set[int]:
        return {column for column, boxes in self.cells.items() if column and is_figure(boxes[0].text)}

    @property
    def is_ruled(self) -> bool:
        """Whether a rule stands over its figures, or over its words if it has none."""
        return any(self.first.is_ruled(self.cells[at][0].middle) for at in self.figures or self.cells)


def wrapped(boxes: Sequence[Box]) -> list[Run]:
    """The runs of a cell's lines. The break stays after a hyphen, which may be the word's own."""
    runs = list(boxes[0].runs)
    for above, box in pairwise(boxes):
        runs += [Run("\n") if above.text.endswith("-") else GAP, *box.runs]
    return runs


def body_rows(lines: Sequence[Line], columns: Columns) -> list[list[Cell | str]]:
    rows = _Wrapping([_placed(line, columns) for line in lines], columns).joined()
    heights = _merged_cells(rows, columns)
    margin = min(row.first.boxes[0].left for row in rows)
    is_flush = _is_flush_left([row.cells[0][0] for row in rows if 0 in row.cells])
    written: list[list[Cell | str]] = []
    for index, row in enumerate(rows):
        written.append([""] * (max(row.cells, default=-1) + 1))
        for column, boxes in row.cells.items():
            is_label = column == 0 and is_flush and boxes[0].left < columns.extents[0].right
            indent = round(boxes[0].left - margin) if is_label else 0
            written[-1][column] = cell_of(wrapped(boxes), heights.get((index, column), 1), 1, indent)
    return written


def _placed(line: Line, columns: Columns) -> _Row:
    cells: dict[int, list[Box]] = {}
    for box in line.boxes:
        span = columns.covered(box)
        is_label = len(span) > 1 and not is_figure(box.text)
        column = span[0] if is_label else columns.nearest(box)
        if len(line.boxes) == 1 and len(span) > 1 and is_label:
            column = 0  # the name of a section, set across the table
        cells[column] = [cells[column][0].followed_by(box) if column in cells else box]
    return _Row(cells, line, line)


def _is_flush_left(labels: Sequence[Box]) -> bool:
    """Whether labels start from the left, so that a later start is an indent."""
    lefts = {round(box.left) for box in labels}
    return len(lefts) <= min(
        len({round(box.right) for box in labels}), len({round(box.middle) for box in labels})
    )


def _is_long(label: Box) -> bool:
    return label.right - label.left > _LONG_LABEL * label.size


class _Wrapping:
    """Tells the lines of a wrapped cell from rows of their own, by what the whole table does."""

    def __init__(self, lines: list[_Row], columns: Columns) -> None:
        self._lines, self._columns = lines, columns
        pairs = [(above, row) for above, row in pairwise(lines) if above.figures & row.figures]
        pitch = median([row.first.drop(above.first) for above, row in pairs] or [0])
        labelled = [
            row.first.drop(above.first) for above, row in pairs if 0 in above.cells and 0 in row.cells
        ]
        # Totals may have room around them, so lines must also be nearer than any two rows of figures are.
        self._wrapped_drop = min(_TIGHTER * pitch, _ALIKE * min(labelled, default=pitch))
        ruled = [row for row in lines[1:] if all(row.first.is_ruled(box.middle) for box in row.first.boxes)]
        filled = [row for row in lines[1:] if row.figures] or lines[1:]
        is_unruled = any(not row.is_ruled for _, row in pairs if 0 in row.cells)
        self._rules_each_row = len(ruled) >= max(2, len(filled) / 2) and not is_unruled
        full = [self._is_full(*pair) for pair in pairwise(lines)]
        lone = {at for at, row in enumerate(lines) if set(row.cells) == {0}}
        # One long name may be a section's, but several that end at one margin have wrapped there.
        brimming = {at for at, is_full in enumerate(full) if is_full and _is_long(lines[at].cells[0][-1])}
        self._has_margin = sum(at in lone or at + 1 in lone for at in brimming) > 1
        self._are_figures_low = False  # a name has wrapped above its figures
        self._sections = {  # where the labels start that surely are sections
            round(lines[at].first.boxes[0].left)
            for at in lone
            if not (at and full[at - 1]) and not (self._has_margin and at in brimming)
        }

    def joined(self) -> list[_Row]:
        rows: list[_Row] = []
        for line, after in pairwise([*self._lines, None]):
            assert line
            if rows and self._goes_on(rows[-1], line, after):
                self._are_figures_low |= bool(line.figures) and not rows[-1].figures
                for column, boxes in line.cells.items():
                    rows[-1].cells.setdefault(column, []).extend(boxes)
                rows[-1].last = line.last
            else:
                rows.append(line)
        return rows

    def _is_full(self, above: _Row, line: _Row) -> bool:
        """Whether a label had no room for the first word of the one below."""
        if 0 not in above.cells or 0 not in line.cells or line.first.drop(above.last) > _NEXT_LINE:
            return False
        label, below = above.cells[0][-1], line.cells[0][0]
        runs_on = (" " in label.text or not line.figures) and (
            below.text[0].islower() or below.text[0] == "("
        )
        stub, following = self._columns.extents[:2]
        return label.would_overflow(below, stub.right if _is_long(label) or runs_on else following.left)

    def _goes_on(self, row: _Row, line: _Row, after: _Row | None) -> bool:
        drop = line.first.drop(row.last)
        if line.is_ruled or drop > _NEXT_LINE or self._is_centred(row) or self._is_centred(line):
            return False
        if shared := row.figures & line.figures:  # only what is cut at a comma, or before or in brackets
            is_rest = shared < row.figures and all(boxes[0].text[0] == "(" for boxes in line.cells.values())
            return is_rest or all(_OPEN_END.search(row.cells[column][-1].text) for column in shared)
        are_labelled = 0 in row.cells and 0 in line.cells
        if are_labelled and row.cells[0][-1].text.endswith(":") and line.figures:
            return False
        if self._rules_each_row or drop < max(self._wrapped_drop, _OVERLAPPING):
            return True
        if 0 not in line.cells:
            return set(row.cells) == {0} or (not line.figures and line.cells.keys() <= row.cells.keys())
        are_rows = len(row.cells) > 1 and len(line.cells) > 1 and (line.figures or not row.figures)
        return are_labelled and not are_rows and self._is_one_label(row, line, after)

    def _is_centred(self, row: _Row) -> bool:
        """Whether a row is a section's name or a note that is set over the figures."""
        return 0 in row.cells and len(row.cells) == 1 and row.cells[0][0].left > self._columns.extents[1].left

    def _is_one_label(self, row: _Row, line: _Row, after: _Row | None) -> bool:
        above, label = row.cells[0][-1], line.cells[0][0]
        if (
            above.text.endswith(":")
            or above.is_bold != label.is_bold
            or label.left < row.cells[0][0].left - 1
        ):
            return False
        if _OPEN_END.search(above.text):
            return True
        opens_anew = label.text[0].isupper() and above.text.split()[-1].islower()
        if opens_anew or not self._is_full(row, line):
            return False
        following = after.first.boxes[0] if after else None
        has_sibling = following and abs(following.left - label.left) < 1 < label.left - row.cells[0][0].left
        if line.figures:  # under a label with no figures, which may be a section
            is_hanging = label.left > row.cells[0][0].left + 1
            return not has_sibling and (is_hanging or label.text[0].islower() or self._has_margin)
        is_long = after is not None and _is_long(label) and self._is_full(line, after)
        if row.figures and self._are_figures_low and is_long and label.text[0].isupper():
            return False  # the first line of the next name
        is_section = label.text.endswith(":") or round(label.left) in self._sections
        return label.text[0].islower() or label.text[0] == "(" or not is_section


def _merged_cells(rows: list[_Row], columns: Columns) -> dict[tuple[int, int], int]:
    """Move a cell that rules set beside several rows up to the first. Gives each such cell's height."""
    heights = {}
    for column, extent in enumerate(columns.extents):
        tops = [index for index, row in enumerate(rows) if not index or row.first.is_ruled(extent.middle)]
        for top, stop in pairwise([*tops, len(rows)]):
            band = rows[top:stop]
            holders = [row for row in band if column in row.cells]
            boxes = [box for row in holders for box in row.cells[column]]
            is_divided = (
                len(tops) > 1 and len(band) > 1 and all(row.is_ruled and row.first.walls for row in band[1:])
            )
            steps = [(below.baseline - above.baseline) / below.size for above, below in pairwise(boxes)]
            is_wrapped = all(step < _NEXT_LINE for step in steps) and len(holders) <= max(1, len(band) - 1)
            if boxes and is_divided and (len(holders) == 1 or (is_wrapped and not is_figure(boxes[0].text))):
                for row in holders:
                    del row.cells[column]
                band[0].cells[column], heights[top, column] = boxes, len(band)
    return heights
