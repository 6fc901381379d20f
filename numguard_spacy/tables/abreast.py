"""Parts the tables that stand side by side in a grid."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from numguard_spacy.document import Grid
from numguard_spacy.tables.cells import EMPTY, NUMBER, TIME, WORDS, YEAR
from numguard_spacy.tables.columns import tally_of
from numguard_spacy.tables.sheet import DEEPEST_HEADER, Sheet

_NAME_BEFORE_NUMBER = re.compile(f"(?<=[{EMPTY}{NUMBER}])[{WORDS}{TIME}{YEAR}](?=.*{NUMBER})")
_SAMPLE = 200  # rows
_LEAST_ROWS = 5  # with a gap, at the top
_MOST_PARTS = 100  # each costs a pass over the grid


def side_by_side(grid: Grid, kinds: list[str]) -> list[Sheet]:
    """A grid, once for each stretch of rows and columns that has names and figures of its own."""
    shapes, left = set(kinds), Sheet(grid, kinds)
    first = min((shape.index(NUMBER) for shape in shapes if NUMBER in shape), default=0)
    edges = {found.start() for shape in shapes for found in _NAME_BEFORE_NUMBER.finditer(shape, first + 1)}
    blocks = [range(*run.span()) for run in re.finditer(b"\1+", bytes(map(bool, kinds)))] if edges else []
    parts: list[Sheet] = []
    edges = {edge - _is_numbered(left, edge) for edge in edges} - {left.left}
    for edge in sorted(edges, reverse=True)[:_MOST_PARTS]:
        for rows in list(_stretches(left, blocks, edge))[: _MOST_PARTS - len(parts)][::-1]:
            own = [(EMPTY * edge + each[edge:]).rstrip() for each in kinds[rows]]
            parts.append(Sheet(grid, [""] * rows.start + own + [""] * (len(kinds) - rows.stop)))
            kinds[rows] = [each[:edge].rstrip() for each in kinds[rows]]
    return [left, *reversed(parts)]


def _is_numbered(sheet: Sheet, edge: int) -> bool:
    """Whether a column of names has its own numbers before it, as in "No. | Name | Score | No. | Name"."""
    for row in range(min(len(sheet.kinds), DEEPEST_HEADER)):
        first, again = ([sheet.text(row, at), sheet.text(row, at + 1)] for at in (sheet.left, edge - 1))
        if all(first) and first == again and NUMBER not in sheet.kinds[row]:
            return True
    return False


def _stretches(sheet: Sheet, blocks: list[range], edge: int) -> Iterator[slice]:
    """The rows in which another table starts at a column. Empty rows part them from tables that cross it."""

    def is_parted(rows: range) -> bool:
        return any(test(sheet, rows, edge) for test in (_has_gap, _starts_again, _ends_apart))

    for run in (list(run) for is_open, run in groupby(blocks, is_parted) if is_open):
        kinds = sheet.kinds[rows := slice(run[0].start, run[-1].stop)]
        top = next((each[edge:] for each in kinds if each[edge:]), "")
        if (NUMBER not in top or run == blocks) and _has_two_tables(Counter(kinds), edge):
            yield rows
        elif run[1:]:  # a table above may have figures where this one has names
            headed = (block for block in run if NUMBER not in sheet.kinds[block[0]])
            yield from (each for block in headed for each in _stretches(sheet, [block], edge))


def _has_gap(sheet: Sheet, rows: range, edge: int) -> bool:
    """Whether the column before an edge is empty, but for a wider table further down on the left."""
    if all(sheet.kind(row, edge - 1) == EMPTY for row in rows):
        return True
    named = [row for row in rows[:_SAMPLE] if sheet.kind(row, edge) != EMPTY]
    gaps = [sheet.kind(row, edge - 1) == EMPTY for row in named]
    are_names = all(sheet.kind(row, edge) != NUMBER for row in named)
    return len(gaps) > _LEAST_ROWS and all(gaps[:_LEAST_ROWS]) and are_names and 2 * sum(gaps) > len(gaps)


def _starts_again(sheet: Sheet, rows: range, edge: int) -> bool:
    """Whether a header repeats itself with no gap, as in "Income | Amount | Expense | Amount"."""
    for row in rows[:DEEPEST_HEADER]:
        if NUMBER in sheet.kinds[row]:
            break
        texts = [sheet.text(row, at) for at in range(len(sheet.kinds[row]))]
        own = texts[edge:]
        if own[1:] and all(own) and len(set(own)) == len(own) and own[1:] == texts[:edge][1 - len(own) :]:
            return True
    return False


def _ends_apart(sheet: Sheet, rows: range, edge: int) -> bool:
    """Whether the rows on the right go on below the last on the left, or have a title and end sooner."""
    if not sheet.grid.is_sheet or len(rows) > _SAMPLE:
        return False
    sides = "".join(_sides(sheet.kinds[row], sheet.start, edge) for row in rows if NUMBER in sheet.kinds[row])
    is_titled = sheet.filled(rows[0]) == [sheet.left, edge]
    return re.fullmatch("bb+(?:r+|l+)" if is_titled else "bb+r+", sides) is not None


def _sides(kinds: str, start: int, edge: int) -> str:
    """Whether a row has names and figures on the left, on the right or on both sides: "l", "r" or "b"."""
    has_left = NUMBER in kinds[start:edge]
    if not kinds[edge:]:
        return "l" if has_left else "?"
    if kinds[edge] not in WORDS + TIME + YEAR:
        return "?"
    return "b" if has_left else "?" if kinds[:edge].strip() else "r"


def _has_two_tables(shapes: Counter[str], edge: int) -> bool:
    columns = tally_of(shapes)
    numbers = [at for at, column in enumerate(columns) if column[NUMBER] > column[WORDS]]
    if not numbers or not numbers[0] < edge < numbers[-1]:
        return False
    names = columns[edge + (edge in numbers)]
    return names[WORDS] + names[TIME] + names[YEAR] > max(1, names.total() // 2)
