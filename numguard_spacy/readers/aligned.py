"""Finds the tables among lines of positioned text, as a PDF or a printed listing has them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from numguard_spacy.document import Grid
from numguard_spacy.readers.aligned_headings import heading_rows
from numguard_spacy.readers.aligned_rows import body_rows
from numguard_spacy.readers.boxes import Box, Columns, Extent, Line, is_datum, is_figure

# Distances are in font sizes. Lines of a listing are 1.2 apart.
_CLOSE = 2.3  # padded rows are nearer than this, and lines with an empty one between are not
_UNDER_RULE = 2.5  # leaves room for a rule
_RULED = 3.7  # leaves room for a rule and an empty line
_APART = 5.0  # lines further apart are not in one table
_ABOVE_BODY = 8.0  # empty rows may stand under the headings
_OFF_CENTRE = 1.5
_TITLE_SIZE = 1.3
_FULL_RULE = 0.85  # of the table's width
_MAX_LONE_LINES = 5  # in a row: sections and the lines of a long label
_MAX_HEADING_LINES = 14
_RECENT_LINES = 60  # a page of a listing
_PROSE_WORDS = 7  # in a line of running text
_ALIGNED_SHARE = 0.7  # of a table's lines keep out of the gutter between two columns
_STAMP = re.compile(
    r"(?:\d:\d\d.*[A-Za-z]{3}.* \d{4}|[A-Za-z]{3}.* \d{4},? \d\d?:[\d:]+(?: [AP]M)?) \d{1,3}$"
)
_TITLE = re.compile(r"(?:table|listing|exhibit)\W{1,2}[A-Z]?\d", re.IGNORECASE)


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


def _is_page_top(line: Line, index: int) -> bool:
    """Whether a line with wide gaps is a title, or the time of printing beside the page's number."""
    text = " ".join(box.text for box in line.boxes)
    return bool(not index and _STAMP.search(text)) or (bool(_TITLE.match(text)) and not _has_data(line))


def _stretches(lines: Sequence[Line]) -> Iterator[list[int]]:
    """The indexes of the lines with several boxes, in a list for each table that they may be."""
    stretch: list[int] = []
    data: Line | None = None  # the stretch's last line of figures
    seen: deque[Line] = deque(maxlen=_RECENT_LINES)
    for index, line in enumerate(lines):
        if len(line.boxes) < 2 or _is_page_top(line, index):
            continue
        if stretch and not _goes_on(lines[stretch[-1] : index + 1], data, seen):
            yield stretch
            stretch, data = [], None
            seen.clear()
        stretch.append(index)
        seen.append(line)
        data = line if _has_data(line) else data
    if stretch:
        yield stretch


def _goes_on(lines: Sequence[Line], data: Line | None, seen: Iterable[Line]) -> bool:
    """Whether the first and the last of some lines are in one table, with the lone boxes between."""
    first, *between, last = lines
    drop = max(below.drop(above) for above, below in pairwise(lines))
    if (len(between) > _MAX_LONE_LINES and not _is_one_list(lines)) or drop > (
        _APART if data else _ABOVE_BODY
    ):
        return False
    edge = max(first.boxes[1].left, last.boxes[1].left)
    lone = [line.boxes[0] for line in between]
    crossing = sum(box.left <= first.boxes[0].right < edge < box.right for box in lone)
    if crossing > _has_data(last):  # one may be a section's name
        return False
    if data is None:
        return True
    figures = _figures(data)
    straddling = [box for box in last.boxes if len(figures.covered(box)) > 1]
    if any(len(box.text.split()) >= _PROSE_WORDS for box in straddling):
        return False
    if _has_data(last) and drop > _CLOSE:
        own = _figures(last)
        is_under = any(own.covered(box) for line in seen for box in line.boxes[1:])
        return is_under and not straddling and all(len(own.covered(box)) < 2 for box in data.boxes)
    over = [box.text for box in last.boxes[1:] if figures.covered(box)] or [last.boxes[-1].text]
    is_headings = not _has_data(last) and all(text[:4].isdigit() or not is_figure(text) for text in over)
    is_ruled_off = any(line.rules for line in lines[1:]) and (not data.rules or last.walls != data.walls)
    return not (is_headings and (drop > _CLOSE or crossing or is_ruled_off))


def _is_one_list(lines: Sequence[Line]) -> bool:
    """Whether names with no figure follow closely on one another, between two like rows of figures."""
    first, last = lines[0], lines[-1]
    is_flush = all(abs(line.boxes[0].left - first.boxes[0].left) < 1 for line in lines[1:-1])
    is_close = all(below.drop(above) < _CLOSE for above, below in pairwise(lines))
    is_narrow = all(line.boxes[0].right < first.boxes[1].left for line in lines)
    is_under = _has_data(first) and _has_data(last) and abs(first.boxes[-1].right - last.boxes[-1].right) < 1
    return is_flush and is_close and is_narrow and is_under


def _figures(line: Line) -> Columns:
    return Columns(Extent(box.left, box.right) for box in line.boxes[1:] if is_figure(box.text))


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
    floor, stop = max(floor, start - _MAX_HEADING_LINES), _body_stop(lines, stretch[-1], columns)
    above = [_split(line, columns, line is not lines[start - 1]) for line in lines[floor:start]]
    rows = [_split(line, columns) if _has_data(line) else line for line in lines[start:stop]]
    headings = above[_heading_top([*above, rows[0]], columns, extent) :]
    if len(body) < 2 and all(len(line.boxes) < 2 for line in headings):
        return None
    columns = Columns.of_text(body, [line.boxes for line in headings])
    if not _is_table(rows, headings if len(body) < 2 else [], columns):
        return None
    header, columns = heading_rows([*headings, rows[0]], columns)
    return Table(range(start - len(headings), stop), Grid([*header, *body_rows(rows, columns)]))


def _split(line: Line, columns: Columns, may_span: bool = False) -> Line:
    return replace(line, boxes=[part for box in line.boxes for part in columns.split(box, may_span)])


def _body_start(lines: Sequence[Line], stretch: list[int], data: list[int]) -> int:
    """The first line under the headings, which may be a section's name or a row of words."""
    reach = min(stretch[-1], stretch[0] + _MAX_HEADING_LINES)
    first = data[0] if data and data[0] <= reach else None
    row = lines[first or stretch[-1]].boxes
    ruled = [
        index
        for index in range(stretch[0] + 1, (reach if first is None else first) + 1)
        if lines[index].is_ruled(row[0].middle) or len(lines[index].rules) >= len(row) - 1 > 1
    ]
    if first is None:
        return ruled[0] if ruled else stretch[0] + 1
    start = first
    while start and _is_empty_row(above := lines[start - 1].boxes) and above[0].left < row[0].right:
        start -= 1
    if start < stretch[0] and not (start and _is_lone_heading(lines[start - 1], lines[start], lines[first])):
        start = stretch[0]  # with no heading over them, lone lines are titles
    closing = [index for index in ruled if index >= start]
    under_leaves = [index for index in ruled if len(lines[index - 1].boxes) >= len(row) - 1]
    return (closing or under_leaves[:1] * (len(ruled) < 3) or [start])[0]


def _is_empty_row(boxes: Sequence[Box]) -> bool:
    """Whether a line has only a name, or a name and dashes."""
    return all(box.text in ("-", "–", "—", "..", "...") for box in boxes[1:])


def _is_lone_heading(line: Line, below: Line, data: Line) -> bool:
    """Whether a line of one box heads the first line of figures, with only sections between them."""
    box, figure = line.boxes[0], data.boxes[-1]
    is_over = abs(box.right - figure.right) < box.size and below.drop(line) < _CLOSE
    return len(line.boxes) == 1 and (is_over or data.drop(line) < _APART)


def _heading_top(lines: Sequence[Line], columns: Columns, extent: Extent) -> int:
    """The first line of the headings over the last line. Titles, notes on the unit and prose are none."""

    def full_rules(line: Line) -> list[Extent]:
        width = _FULL_RULE * (extent.right - extent.left)
        return [rule for rule in line.rules if rule.right - rule.left > width]

    top, has_leaves = len(lines) - 1, False
    for index in reversed(range(top)):
        line, below = lines[index], lines[index + 1]
        box, is_lone = line.boxes[0], len(line.boxes) == 1
        over, under = full_rules(line), full_rules(below)
        in_stub = box.left < columns.extents[0].right
        frames = (extent, *over, *under)
        is_centred = is_lone and any(
            abs(box.middle - each.middle) < _OFF_CENTRE * box.size for each in frames
        )
        is_divided = any(extent.left < wall < extent.right for wall in line.walls)
        reach = _RULED if below.rules or is_divided else _CLOSE
        if not has_leaves or (below.rules and not in_stub and not under):
            reach = _ABOVE_BODY
        is_wide = box.right > columns.extents[1].middle or len(box.text.split()) >= _PROSE_WORDS
        is_apart = (is_lone and in_stub and is_wide) or (is_lone and box.size > _TITLE_SIZE * lines[-1].size)
        is_title = (
            has_leaves and under and not is_divided and (in_stub or is_centred or (is_lone and not over))
        )
        if below.drop(line) > reach or is_apart or is_title or _TITLE.match(box.text):
            break
        has_leaves = has_leaves or not is_lone or (len(columns.covered(box)) == 1 and not in_stub)
        is_note = [each.text[0] + each.text[-1] == "()" for each in line.boxes] in ([True], [False, True])
        is_underlined = below.rules and not under
        is_doubtful = is_note or (is_lone and (in_stub or is_centred or not has_leaves))
        if not is_doubtful or is_underlined or is_divided or (has_leaves and over and not under):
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
        is_closed = any(
            below.rules and below.drop(line) < _UNDER_RULE for below in lines[stop + 1 : stop + 2]
        )
        if not (box.text[0].islower() or is_closed or line.walls or columns.covered(box)[0] > 0):
            break
        stop += 1
    return stop


def _is_table(body: Sequence[Line], headings: Sequence[Line], columns: Columns) -> bool:
    """Whether lines are a table, and not running text with wide gaps, or in two columns."""
    rows = [line.boxes for line in body if len(line.boxes) > 1]
    aligned = sum(
        len({columns.nearest(box) for box in boxes if len(columns.covered(box)) < 2}) > 1 for boxes in rows
    )
    if aligned < _ALIGNED_SHARE * len(rows):
        return False
    rows += [line.boxes for line in headings if len(line.boxes) > 1]
    wordy = sum(any(len(box.text.split()) >= _PROSE_WORDS for box in boxes) for boxes in rows)
    is_prose, data = 2 * wordy >= len(rows), sum(map(_has_data, body))
    gutter = max(right.left - left.right for left, right in pairwise(columns.extents)) / body[0].size
    is_ruled = any(line.rules for line in body)
    if (data and (not is_prose or 2 * data > len(rows))) or (is_ruled and any(line.walls for line in body)):
        return True
    return not is_prose and gutter > 1 and (is_ruled or len(rows) > 2)
