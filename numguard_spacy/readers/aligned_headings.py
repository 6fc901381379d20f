"""Turns the lines above a table's body into rows of headings: wrapped ones joined, and wide ones spanning."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from numguard_spacy.document import Cell
from numguard_spacy.readers.aligned_rows import wrapped
from numguard_spacy.readers.boxes import Box, Columns, Extent, Line
from numguard_spacy.text.runs import cell_of

_OFF_CENTRE = 1.5  # font sizes that a heading may stand from the middle of its columns
_MAX_REACH = 30  # columns to each side of a heading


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
        return 1 + max((child.depth for child in self.children), default=0)


def heading_rows(lines: Sequence[Line], columns: Columns) -> tuple[list[list[Cell | str]], Columns]:
    """The headings in all but the last of some lines, and the columns with those that only a heading shows."""
    if len(lines) < 2:
        return [], columns
    columns = _with_empty_columns(max(lines[:-1], key=lambda line: len(line.boxes)), columns)
    headings = [_Heading(extent) for extent in columns.extents]
    for line, below in reversed(list(pairwise(lines))):
        headings = _under(line, below, headings)
    depth = max(heading.depth for heading in headings)
    rows: list[list[Cell | str]] = [[""] * len(columns) for _ in range(depth)]
    _write(headings, rows, 0)
    return rows, columns


def _with_empty_columns(line: Line, columns: Columns) -> Columns:
    if len(line.boxes) <= len(columns):
        return columns
    taken = {columns.nearest(box) for box in line.boxes if columns.covered(box)}
    empty = [box for box in line.boxes if not columns.covered(box) and columns.nearest(box) in taken]
    return Columns(sorted([*columns.extents, *(Extent(box.left, box.right) for box in empty)]))


def _write(headings: Sequence[_Heading], rows: list[list[Cell | str]], column: int) -> None:
    for heading in headings:
        if heading.boxes:
            height = 1 if heading.children else len(rows)
            rows[0][column] = cell_of(wrapped(heading.boxes), height, heading.width)
        _write(heading.children, rows[1:], column)
        column += heading.width


def _under(line: Line, below: Line, headings: list[_Heading]) -> list[_Heading]:
    """The top headings, once a line is put over them. A box over one goes on in it, and over more groups them."""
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
            group = [_Heading(Extent(group[0].extent.left, group[-1].extent.right), [], group)]
        group[0].boxes.insert(0, box)
        result += group
    return result + headings[done:]


def _spans(line: Line, below: Line, headings: list[_Heading]) -> list[range]:
    """The headings that each box of a line stands over, by the surest sign that there is."""
    columns = Columns(heading.extent for heading in headings)
    boxes = line.boxes
    if len(boxes) == len(headings):
        return [range(at, at + 1) for at in range(len(boxes))]
    own = [_touched(box, columns, headings) for box in boxes]
    groups = _repeated_groups(boxes, own, headings) or _equal_groups(boxes, own, headings)
    spans: list[range] = []
    for index, box in enumerate(boxes):
        room = range(
            spans[-1].stop if spans else 1, own[index + 1].start if index + 1 < len(own) else len(headings)
        )
        span = _ruled(box, line, below, columns) or groups.get(index)
        spans.append(
            span or (_centred(box, own[index], room, headings) if len(own[index]) > 1 else own[index])
        )
    return spans


def _touched(box: Box, columns: Columns, headings: list[_Heading]) -> range:
    """The headings that a box reaches over, or the two that it stands between if both have their text."""
    span, nearest = columns.covered(box), columns.nearest(box)
    if not span and 1 < span.start < len(headings):
        before, after = headings[span.start - 1], headings[span.start]
        is_wrapped = any(box.left < part.right and part.left < box.right for part in headings[nearest].boxes)
        if before.boxes and after.boxes and not is_wrapped:
            return range(span.start - 1, span.start + 1)
    if len(span) > 1 and span.start == 0 and box.left <= columns.extents[0].middle:
        return range(1)  # the first column's own heading, which is long
    return span if len(span) > 1 else range(nearest, nearest + 1)


def _ruled(box: Box, line: Line, below: Line, columns: Columns) -> range:
    """The columns between the walls around a box, or over the rule that underlines it alone."""
    at = bisect_left(line.walls, box.middle)
    extents = list(below.rules)
    if line.walls and (len(line.walls) > 2 or len(line.boxes) > 1):
        walls = [-1e9, *line.walls, 1e9]
        extents.insert(0, Extent(walls[at], walls[at + 1]))
    for extent in extents:
        if [other for other in line.boxes if extent.left <= other.middle <= extent.right] == [box]:
            span = columns.within(extent)
            if span and (span.start > 0 or len(span) == 1):
                return span
    return range(0)


def _repeated_groups(boxes: Sequence[Box], own: list[range], headings: list[_Heading]) -> dict[int, range]:
    """Where headings come round again ("n", "%", "n", "%"), the round that each box stands over."""
    texts = [heading.text for heading in headings]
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


def _equal_groups(boxes: Sequence[Box], own: list[range], headings: list[_Heading]) -> dict[int, range]:
    """Where boxes stand in the middle of equal groups of columns, the group of each."""
    indexes = [index for index in range(len(boxes)) if own[index].start > 0]
    if len(indexes) < 2 or (len(headings) - 1) % len(indexes) or not all(each.boxes for each in headings[1:]):
        return {}
    size = (len(headings) - 1) // len(indexes)
    groups = {index: range(1 + size * at, 1 + size * (at + 1)) for at, index in enumerate(indexes)}
    is_centred = all(_offset(boxes[index], span, headings) < _OFF_CENTRE for index, span in groups.items())
    return groups if is_centred else {}


def _centred(box: Box, own: range, room: range, headings: list[_Heading]) -> range:
    """The most headings within the room that a box stands in the middle of."""
    starts = range(max(min(room.start, own.start), own.start - _MAX_REACH), own.start + 1)
    stops = range(own.stop, min(max(room.stop, own.stop), own.stop + _MAX_REACH) + 1)
    spans = [range(start, stop) for start in starts for stop in stops]
    return max((span for span in spans if _offset(box, span, headings) < _OFF_CENTRE), key=len, default=own)


def _offset(box: Box, span: range, headings: list[_Heading]) -> float:
    first, last = headings[span[0]], headings[span[-1]]
    left = min([first.extent.left, *(part.left for part in first.boxes)])
    right = max([last.extent.right, *(part.right for part in last.boxes)])
    return abs(box.middle - (left + right) / 2) / box.size
