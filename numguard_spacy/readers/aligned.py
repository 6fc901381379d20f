"""Finds the tables among lines of positioned text, as a PDF or a printed listing has them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from numguard_spacy.document import Grid
from numguard_spacy.readers.aligned_headings import heading_rows
from numguard_spacy.readers.aligned_rows import body_rows
from numguard_spacy.readers.boxes import Columns, Extent, Line, is_datum, is_figure

# Distances are in font sizes. Lines of a listing are 1.2 apart.
_CLOSE = 2.3  # padded rows are nearer than this, and lines with an empty one between are not
_RULED = 3.7  # leaves room for a rule and an empty line
_APART = 5.0  # lines further apart are not in one table
_OFF_CENTRE = 1.5
_FULL_RULE = 0.85  # of the table's width
_MAX_LONE_LINES = 5  # in a row: sections and the lines of a long label
_MAX_HEADING_LINES = 14
_PROSE_WORDS = 7  # in a line of running text
_ALIGNED_SHARE = 0.7  # of a table's lines keep out of the gutter between two columns


class Table(NamedTuple):
    """A grid, and the indexes of the lines that it was made from."""

    lines: range
    grid: Grid


def find_tables(lines: Sequence[Line]) -> Iterator[Table]:
    """The tables among a page's lines, from the top down."""
    floor = 0
    for stretch in _stretches(lines):
        if table := _table(lines, stretch, floor):
            floor = table.lines.stop
            yield table


def _has_data(line: Line) -> bool:
    return any(is_datum(box.text) for box in line.boxes[1:])


def _stretches(lines: Sequence[Line]) -> Iterator[list[int]]:
    """The indexes of the lines with several boxes, in a list for each table that they may be."""
    stretch: list[int] = []
    data: Line | None = None  # the stretch's last line of figures
    for index, line in enumerate(lines):
        if len(line.boxes) < 2:
            continue
        if stretch and not _goes_on(lines[stretch[-1] : index + 1], data):
            yield stretch
            stretch, data = [], None
        stretch.append(index)
        data = line if _has_data(line) else data
    if stretch:
        yield stretch


def _goes_on(lines: Sequence[Line], data: Line | None) -> bool:
    """Whether the first and the last of some lines are in one table, with the lone boxes between."""
    first, *between, last = lines
    drops = [below.drop(above) for above, below in zip(lines, lines[1:], strict=False)]
    if len(between) > _MAX_LONE_LINES or max(drops) > _APART:
        return False
    edge = max(first.boxes[1].left, last.boxes[1].left)
    crossing = [
        line for line in between if line.boxes[0].left <= first.boxes[0].right < edge < line.boxes[0].right
    ]
    if len(crossing) > 1 or (crossing and not _has_data(last)):
        return False
    if data is None:
        return True
    figures = Columns(Extent(box.left, box.right) for box in data.boxes[1:] if is_figure(box.text))
    if _has_data(last):
        if len(figures.covered(last.boxes[0])) > 1 and not is_figure(last.boxes[0].text):
            return False
        return max(drops) < _CLOSE or any(figures.covered(box) for box in last.boxes[1:])
    over = [box.text for box in last.boxes[1:] if figures.covered(box)] or [last.boxes[-1].text]
    is_headings = not any(is_figure(text) and not text[:4].isdigit() for text in over)  # a year is a heading
    return not (is_headings and (max(drops) > _CLOSE or crossing or (last.rules and not data.rules)))


def _table(lines: Sequence[Line], stretch: list[int], floor: int) -> Table | None:
    data = [index for index in stretch if _has_data(lines[index])]
    start = _body_start(lines, stretch, data)
    body = [lines[index].boxes for index in stretch if index >= start]
    if not body:
        return None
    extent = Extent(min(boxes[0].left for boxes in body), max(boxes[-1].right for boxes in body))
    columns = Columns.of_text(body, [])
    if len(columns) < 2:
        return None
    top = _heading_top(lines, range(max(floor, start - _MAX_HEADING_LINES), start), columns, extent)
    stop = _body_stop(lines, stretch[-1], columns)
    headings = lines[top:start]
    if top == start and len(body) < 2:
        return None
    columns = Columns.of_text(body, [line.boxes for line in headings])
    if not _is_table(lines[start:stop], columns, bool(data)):
        return None
    header, columns = heading_rows(lines[top : start + 1], columns)
    return Table(range(top, stop), Grid([*header, *body_rows(lines[start:stop], columns)]))


def _body_start(lines: Sequence[Line], stretch: list[int], data: list[int]) -> int:
    """The first line under the headings, which may be a section's name."""
    first = data[0] if data and data[0] - stretch[0] <= _MAX_HEADING_LINES else None
    ruled = [
        index
        for index in range(stretch[0] + 1, min(first or stretch[-1], stretch[0] + _MAX_HEADING_LINES) + 1)
        if lines[index].is_ruled(lines[first or stretch[-1]].boxes[0].left + 1)
        or len(lines[index].rules) >= len(lines[index - 1].boxes) > 1 == len(lines[index].boxes)
    ]
    if first is None:
        return ruled[0] if ruled else stretch[0] + 1
    stub, start = lines[first].boxes[1].left, first
    while start > stretch[0] and start not in ruled:
        above = lines[start - 1].boxes
        if not (len(above) == 1 and above[0].left < lines[first].boxes[0].right < stub):
            break
        start -= 1
    # Under the rule that closes the headings may stand rows of words, before the first with a figure.
    closing = [
        index
        for index in ruled
        if index <= start and len(lines[index - 1].boxes) >= len(lines[first].boxes) - 1
    ]
    return closing[0] if closing and len(ruled) < 3 and start not in ruled else start


def _heading_top(lines: Sequence[Line], above: range, columns: Columns, extent: Extent) -> int:
    """The first line of the headings, which titles and prose are no part of."""

    def is_closed(line: Line) -> bool:
        return any(right - left > _FULL_RULE * (extent.right - extent.left) for left, right in line.rules)

    top, has_leaves = above.stop, False
    for index in reversed(above):
        line, below = lines[index], lines[index + 1]
        box, is_lone = line.boxes[0], len(line.boxes) == 1
        in_stub = box.left < columns.extents[0].right
        is_centred = is_lone and abs(box.middle - extent.middle) < _OFF_CENTRE * box.size
        reach = _APART if not has_leaves else _RULED if below.rules else _CLOSE
        if below.drop(line) > reach or (is_lone and in_stub and box.right > columns.extents[1].left):
            break
        if has_leaves and is_closed(below) and not line.walls and (is_lone or in_stub):
            if in_stub or is_centred or not is_closed(line):
                break
        has_leaves = has_leaves or not is_lone
        is_underlined = below.rules and not is_closed(below)
        is_doubtful = is_lone and (in_stub or is_centred or not has_leaves) and not is_underlined
        if not is_doubtful or (has_leaves and is_closed(line) and not is_closed(below)):
            top = index  # a doubtful line counts only under a sure one, or under the top rule
    return top


def _body_stop(lines: Sequence[Line], last: int, columns: Columns) -> int:
    """The line after the table, which is past those that only finish its last row."""
    stop = last + 1
    while stop < min(len(lines), last + _MAX_LONE_LINES):
        line, above = lines[stop], lines[stop - 1]
        box = line.boxes[0]
        if len(line.boxes) > 1 or line.rules or line.drop(above) > 1.35 or len(columns.covered(box)) != 1:
            break
        is_closed = stop + 1 < len(lines) and lines[stop + 1].rules
        if not (box.text[0].islower() or is_closed or line.walls or columns.covered(box)[0] > 0):
            break
        stop += 1
    return stop


def _is_table(body: Sequence[Line], columns: Columns, has_data: bool) -> bool:
    """Whether lines are a table, and not running text with wide gaps, or in two columns."""
    rows = [line.boxes for line in body if len(line.boxes) > 1]
    aligned = sum(
        len({columns.nearest(box) for box in boxes if len(columns.covered(box)) < 2}) > 1 for boxes in rows
    )
    if aligned < _ALIGNED_SHARE * len(rows):
        return False
    is_prose = 2 * sum(any(len(box.text.split()) >= _PROSE_WORDS for box in boxes) for boxes in rows) >= len(
        rows
    )
    return has_data or any(line.walls for line in body) or not is_prose
