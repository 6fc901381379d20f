"""Turns the lines above a table's body into rows of headings: wrapped ones joined, and wide ones spanning."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from math import inf

from numguard_spacy.document import Cell
from numguard_spacy.readers.aligned_rows import wrapped
from numguard_spacy.readers.boxes import Box, Columns, Extent, Line
from numguard_spacy.text.runs import cell_of

_OFF_CENTRE = 1.5  # font sizes that a heading may stand from the middle of its columns
_MAX_REACH = 30  # columns to each side of a heading
_SCALE_NOTE = re.compile(r"(?i)\(.*\bin .*(?:thousands|illions).*\)")  # for all columns, wherever it stands
_DAY = re.compile(r"\d\d?,")
_GROUP_SIZE = re.compile(r"[Nn] ?= ?[\d,]+")


@dataclass(slots=True)
class _Heading:
    """A column's heading, or that of a group of headings."""

    extent: Extent
    boxes: list[Box] = field(default_factory=list)  # from the top down
    children: list["_Heading"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(box.text for box in self.boxes)

    @property
    def width(self) -> int:
        return sum(child.width for child in self.children) or 1

    @property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children if child.boxes), default=0)


def heading_rows(lines: Sequence[Line], columns: Columns) -> tuple[list[list[Cell | str]], Columns]:
    """The headings in all lines but the last, and the columns with those that only a heading shows."""
    if len(lines) < 2:
        return [], columns
    columns = _with_empty_columns(max(lines[:-1], key=lambda line: len(line.boxes)), columns)
    headings = [_Heading(extent) for extent in columns.extents]
    notes = [
        line for line in lines[1:-1] if len(line.boxes) == 1 and _SCALE_NOTE.fullmatch(line.boxes[0].text)
    ]
    for line, below in reversed(list(pairwise(lines))):
        headings = headings if line in notes else _under(line, below, headings)
    depth = max(heading.depth for heading in headings)
    rows: list[list[Cell | str]] = [[""] * len(columns) for _ in range(depth)]
    _write(headings, rows, 0)
    rows += [["", cell_of(line.boxes[0].runs, 1, len(columns) - 1)] for line in notes]
    return rows, columns


def _with_empty_columns(line: Line, columns: Columns) -> Columns:
    """The columns, and one for each heading that stands over nothing and has no column left for it."""
    taken = {columns.nearest(box) for box in line.boxes if columns.covered(box)}
    last = columns.extents[-1].right
    empty = {box for box in line.boxes if not columns.covered(box) and columns.nearest(box) in taken}
    empty |= set([box for box in line.boxes if box.left > last][1:])
    for before, box in pairwise(line.boxes):  # a wide gap may stand within a heading
        is_walled = any(before.right < wall < box.left for wall in line.walls)
        is_rest = box.text[0] == "(" and box.left - before.right < _OFF_CENTRE * box.size
        if not is_walled and (line.walls or is_rest):
            empty -= {before, box}
    return Columns(sorted([*columns.extents, *(Extent(box.left, box.right) for box in empty)]))


def _write(headings: Sequence[_Heading], rows: list[list[Cell | str]], column: int) -> None:
    for heading in headings:
        if heading.boxes:
            height = 1 if heading.depth > 1 else len(rows)
            rows[0][column] = cell_of(wrapped(heading.boxes), height, heading.width)
        _write(heading.children, rows[1:], column)
        column += heading.width


def _under(line: Line, below: Line, headings: list[_Heading]) -> list[_Heading]:
    """The top headings, once a line is put over them. A box joins one heading, or groups several."""
    result: list[_Heading] = []
    done = 0
    for box, span in zip(line.boxes, _spans(line, below, headings), strict=True):
        if span.stop <= done:  # the rest of the heading before it
            result[-1].boxes[0] = result[-1].boxes[0].followed_by(box)
            continue
        start = max(span.start, done)
        result += headings[done:start]
        group, done = headings[start : span.stop], span.stop
        if len(group) > 1:
            extents = _with_their_text(headings[max(0, start - 1) : done + 1]).extents[min(start, 1) :]
            group = [_Heading(Extent(extents[0].left, extents[len(group) - 1].right), [], group)]
        group[0].boxes.insert(0, box)
        result += group
    return result + headings[done:]


def _spans(line: Line, below: Line, headings: list[_Heading]) -> list[range]:
    """The headings that each box of a line stands over, by the surest sign that there is."""
    boxes = line.boxes
    columns = _with_their_text(headings)
    if len(boxes) == len(headings) and columns.nearest(boxes[0]) == 0:
        return [range(at, at + 1) for at in range(len(boxes))]
    own = [_touched(box, columns, headings) for box in boxes]
    groups = _repeated_groups(boxes, own, headings) or _equal_groups(boxes, own, columns, headings)
    # A rule that is drawn in a piece for each column says only that each column is under some heading.
    is_dashed = len(set(below.rules)) >= len(headings) - 1 > 1 and not line.walls
    is_dashed = is_dashed and all(heading.boxes for heading in headings[1:])
    spans: list[range] = []
    for index, box in enumerate(boxes):
        ruled, is_alone = (range(len(columns)), False) if is_dashed else _ruled(box, line, below, columns)
        start = max(spans[-1].stop if spans else 1, ruled.start)
        stop = min([ruled.stop, *(span.start for span in own[index + 1 : index + 2])])
        if _DAY.fullmatch(headings[own[index].start].text):  # the heading's own last line
            spans.append(own[index][:1])
        elif is_alone or index in groups:
            spans.append(ruled if is_alone else groups[index])
        else:
            is_wide = is_dashed or len(own[index]) > 1 or len(ruled) < len(headings) - 1
            spans.append(_centred(box, own[index], range(start, stop), columns) if is_wide else own[index])
    return spans


def _with_their_text(headings: list[_Heading]) -> Columns:
    """The headings' extents, widened by their own text as far as the next heading lets them."""
    extents: list[Extent] = []
    for heading, following in zip_longest(headings, headings[1:]):
        parts = [heading.extent, *heading.boxes]
        left, right = min(part.left for part in parts), max(part.right for part in parts)
        left = max(left, extents[-1].right) if extents else left
        extents.append(Extent(left, min(right, following.extent.left) if following else right))
    return Columns(extents)


def _touched(box: Box, columns: Columns, headings: list[_Heading]) -> range:
    """The headings that a box reaches over, or the two that it stands between if both have their text."""
    span, nearest = columns.covered(box), columns.nearest(box)
    if len(span) > 1:
        return range(1) if box.left <= columns.extents[0].middle else span  # the first column's may be long
    left, right = columns.extents[nearest]
    is_flush = min(abs(box.left - left), abs(box.right - right)) < box.size / 2
    pair = range(nearest - 1, nearest + 1) if box.middle < left else range(nearest, nearest + 2)
    if not (is_flush or left <= box.middle <= right) and pair.start > 0 and pair.stop <= len(headings):
        return pair if all(headings[at].boxes for at in pair) else range(nearest, nearest + 1)
    return range(nearest, nearest + 1)


def _ruled(box: Box, line: Line, below: Line, columns: Columns) -> tuple[range, bool]:
    """The columns between the walls around a box, or over its underline, and whether it has them alone."""
    pieces = [rule for rule in below.rules if rule.left < box.right and box.left < rule.right]
    extents = [Extent(min(pieces).left, max(rule.right for rule in pieces))] if pieces else []
    if line.walls and (len(line.walls) > 2 or len(line.boxes) > 1):
        at, walls = bisect_left(line.walls, box.middle), [-inf, *line.walls, inf]
        extents.insert(0, Extent(walls[at], walls[at + 1]))
    for extent in extents:
        inside = [other for other in line.boxes if extent.left <= other.middle <= extent.right]
        if box in inside and (span := columns.within(extent)) and len(span) < len(columns):
            return span, len(inside) == 1
    return range(len(columns)), False


def _repeated_groups(boxes: Sequence[Box], own: list[range], headings: list[_Heading]) -> dict[int, range]:
    """Where headings come round again ("n", "%", "n", "%"), the round that each box stands over."""
    texts = [_GROUP_SIZE.sub("", heading.text) for heading in headings]
    first = next((at for at, text in enumerate(texts) if at and text and text in texts[at + 1 :]), None)
    if first is None:
        return {}
    starts = [at for at, text in enumerate(texts) if at >= first and text == texts[first]]
    last = starts[-1] + 1
    while last < len(texts) and texts[last] in texts[first : starts[-1]]:
        last += 1
    rounds = [range(start, stop) for start, stop in pairwise([*starts, last])]
    found: dict[int, range] = {}
    for span in rounds:
        over = [index for index in range(len(boxes)) if own[index].start in span and own[index][-1] in span]
        if len(over) != 1 or len(span) < 2:
            return {}
        found[over[0]] = span
    is_wrapped = len({boxes[index].text for index in found}) == 1  # "Standard" over each "Error"
    return {} if is_wrapped else found


def _equal_groups(
    boxes: Sequence[Box], own: list[range], columns: Columns, headings: list[_Heading]
) -> dict[int, range]:
    """Where boxes stand in the middle of equal groups of the headed columns, the group of each."""
    indexes = [index for index in range(len(boxes)) if own[index].start > 0]
    first = 1 + max((at for at, heading in enumerate(headings) if not heading.boxes), default=0)
    if len(indexes) < 2 or first == len(headings) or (len(headings) - first) % len(indexes):
        return {}
    size = (len(headings) - first) // len(indexes)
    groups = {index: range(first + size * at, first + size * (at + 1)) for at, index in enumerate(indexes)}
    return groups if all(_is_centred(boxes[index], span, columns) for index, span in groups.items()) else {}


def _centred(box: Box, own: range, room: range, columns: Columns) -> range:
    """The most headings within the room that a box stands in the middle of."""
    starts = range(max(min(room.start, own.start), own.start - _MAX_REACH), own.start + 1)
    stops = range(own.stop, min(max(room.stop, own.stop), own.stop + _MAX_REACH) + 1)
    spans = (range(start, stop) for start in starts for stop in stops)
    return max((span for span in spans if _is_centred(box, span, columns)), key=len, default=own)


def _is_centred(box: Box, span: range, columns: Columns) -> bool:
    middle = (columns.extents[span[0]].left + columns.extents[span[-1]].right) / 2
    return abs(box.middle - middle) < _OFF_CENTRE * box.size
