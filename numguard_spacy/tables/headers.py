"""Each column's path: which columns a heading stands over."""

import re
from bisect import bisect_left
from itertools import chain, groupby, pairwise

from numguard_spacy.tables.cells import (
    AFFIX,
    AMOUNT,
    EMPTY,
    MARK,
    MISSING,
    NUMBER,
    TIME,
    WORDS,
    YEAR,
    is_notation,
    names_time,
)
from numguard_spacy.tables.frame import Frame, Step

_SAMPLE = 500  # rows
_LEAST_WRAPPED = 3  # rows: two are more often a heading over its columns
_OF_ALL = re.compile(r"(?i)\bend(?:ed|ing)\b|\bas (?:of|at)\b|\bfiscal\b|\d,$|thousands|millions|billions")


def column_paths(table: Frame) -> dict[int, list[Step]]:
    """The headings of each value column, from the top down."""
    rows = [row for row in table.header_rows if not _only_letters_columns(table, row)]
    paths = _wrapped(table, rows) or _stacked(table, rows)
    are_alike = len({tuple(step.text for step in path) for path in paths.values()}) == 1 < len(paths)
    return _stacked(table, table.header_rows) if are_alike and rows != table.header_rows else paths


def _stacked(table: Frame, rows: list[int]) -> dict[int, list[Step]]:
    paths: dict[int, list[Step]] = {column: [] for column in table.value_columns}
    is_merged = _is_merged(table, rows)
    named = [row for row in rows if _headings(table, row) and not is_band(table, row)]
    for row in rows:
        below = next((each for each in named if each > row), None)
        if is_band(table, row) and named:
            covered = _over_times(table, row, below) | band_steps(table, row)
        elif _is_written_out(table, row) or (is_merged and (_headings(table, row)[1:] or _spans(table, row))):
            covered = _spans(table, row) | _own(table, row)
            if below is not None and not _is_written_out(table, row):  # some may be merged, and some not
                covered = _over_repeats(table, row, _headings(table, row), below) | covered
        else:
            covered = _spread(table, row, below, paths)
        for column, step in covered.items():
            paths[column].append(step)
    return paths


def _over_times(table: Frame, row: int, below: int | None) -> dict[int, Step]:
    """The columns of headings such as "Index" and "Percent change", each over its own periods."""
    headings = _headings(table, row)
    if below is None or len(headings) < 2 or _spans(table, row):
        return {}
    filled = _fill_right(table, row, headings)
    return {at: step for at, step in filled.items() if table.kind(below, at) in YEAR + TIME + AMOUNT}


def _is_merged(table: Frame, rows: list[int]) -> bool:
    return any(table.cell(row, at).columns > 1 for row in rows for at in _headings(table, row))


def _is_written_out(table: Frame, row: int) -> bool:
    """Whether each heading of a row is repeated over its columns, so that an empty cell continues none."""
    runs = [
        len(list(run)) for text, run in groupby(table.text(row, at) for at in table.value_columns) if text
    ]
    return len(runs) > 1 and min(runs) > 1


def _wrapped(table: Frame, rows: list[int]) -> dict[int, list[Step]] | None:
    """One heading for each column, in a header whose names are typed a word or two to a row."""
    if len(rows) < _LEAST_WRAPPED or _is_merged(table, rows) or not table.value_columns:
        return None
    for row in rows:
        has_times = not set(table.kinds[row][table.value_columns[0] :]).isdisjoint(YEAR + TIME + NUMBER)
        if has_times or _is_written_out(table, row) or is_band(table, row):
            return None
    stacks = {at: [row for row in rows if table.text(row, at)] for at in table.value_columns}
    texts = {at: " ".join(table.text(row, at) for row in stack) for at, stack in stacks.items()}
    # Each name stands on the last row, and most of its words have a neighbour, so that they span nothing.
    are_standing = all(stack == rows[-len(stack) :] for stack in stacks.values())
    have_neighbours = [row in stacks[after] for at, after in pairwise(stacks) for row in stacks[at][:-1]]
    is_dense = 2 * sum(have_neighbours) > len(have_neighbours) >= len(stacks)
    is_ragged = len(set(map(len, stacks.values()))) > 1
    if not (are_standing and is_dense and is_ragged) or len(set(texts.values())) < len(texts):
        return None
    return {at: [Step(rows[-1], at, text)] for at, text in texts.items()}


def is_band(table: Frame, row: int) -> bool:
    """Whether a row gives only the units of the figures under it."""
    columns = _headings(table, row)
    return bool(columns) and all(is_notation(table.text(row, at)) for at in columns)


def band_steps(table: Frame, row: int) -> dict[int, Step]:
    """The unit that a band gives to each column. One that is given once holds to the right."""
    headings = _headings(table, row)
    own = _spans(table, row) | _own(table, row)
    texts = [table.text(row, at) for at in headings]
    is_sparse = len(set(texts)) == len(texts) and len(texts[0]) > 2
    # Under the last of several measures, a scale is that one's alone.
    is_of_last = len(table.value_columns) > 2 and headings == table.value_columns[-1:]
    is_of_last &= not any(table.kind(at, headings[0]) in YEAR + TIME for at in table.header_rows)
    if len(headings) == 1 and _OF_ALL.search(texts[0]) and not is_of_last:
        return dict.fromkeys(table.value_columns, Step(row, headings[0], texts[0]))
    if _spans(table, row) or not (is_sparse or len(own) < len(headings)):
        return own
    return _fill_right(table, row, headings) if headings[0] <= table.value_columns[0] else own


def _headings(table: Frame, row: int) -> list[int]:
    """The filled cells of a row that may head figures."""
    if not table.value_columns:
        return []
    first = table.value_columns[0]
    edge = max((at for at in table.stub_columns if at < first), default=-1)
    return [
        at
        for at in table.filled(row)
        if at > edge
        and at not in table.stub_columns
        and (table.kind(row, at) != MISSING or any(map(str.isalpha, table.text(row, at))))
    ]


def _only_letters_columns(table: Frame, row: int) -> bool:
    """Whether a row under the headings only letters the columns, for significance tests, or numbers them."""
    if table.numbers_columns(row):
        return True
    texts = [table.text(row, at).strip("()") for at in _headings(table, row)]
    if texts and all(table.text(row, at) == f"({n})" for n, at in enumerate(_headings(table, row), 1)):
        return len(table.header_rows) > 1
    if row == table.header_rows[0] or len(texts) < 2 or len(set(texts)) < len(texts):
        return False
    above = [
        at
        for at in table.value_columns
        if any(table.text(each, at) for each in table.header_rows if each < row)
    ]
    is_lettered = all(table.kind(row, at) == MARK for at in _headings(table, row)) and texts == sorted(texts)
    is_numbered = all(text.isdecimal() and len(text) < 4 for text in texts)
    return (
        (is_lettered or is_numbered)
        and len(above) >= len(texts)
        and texts[0] in ("A", "B", "a", "b", "1", "2")
    )


def _own(table: Frame, row: int) -> dict[int, Step]:
    values = set(table.value_columns)
    return {at: Step(row, at, table.text(row, at)) for at in _headings(table, row) if at in values}


def _spans(table: Frame, row: int) -> dict[int, Step]:
    values = table.value_columns
    return {
        column: Step(row, at, table.text(row, at))
        for at in _headings(table, row)
        if (width := table.cell(row, at).columns) > 1
        for column in values[bisect_left(values, at) : bisect_left(values, at + width)]
    }


def _fill_right(table: Frame, row: int, headings: list[int]) -> dict[int, Step]:
    steps = [Step(row, at, table.text(row, at)) for at in headings]
    return {
        column: steps[index - 1]
        for column in table.value_columns
        if (index := bisect_left(headings, column + 1))
    }


def _spread(table: Frame, row: int, below: int | None, paths: dict[int, list[Step]]) -> dict[int, Step]:
    """The columns of headings that are not merged: an empty cell continues the one to its left."""
    headings = _headings(table, row)
    if not headings or (below is not None and _is_past_figures(table, row, headings[0])):
        return {}
    if (
        below is None
        and len(headings) == 1
        and headings[0] <= table.value_columns[0]
        and row > table.header_rows[0]
    ):
        return _fill_right(table, row, headings)
    is_last = len(table.value_columns) > 2 and headings == table.value_columns[-1:]
    if (
        below is not None
        and is_last
        and (names_time(table.text(row, headings[0])) or table.kind(row, headings[0]) in YEAR + TIME)
    ):
        return dict.fromkeys(table.value_columns, Step(row, headings[0], table.text(row, headings[0])))
    above = [each for each in table.header_rows if each < row]
    beside = next(reversed(above), None) if below is None else below
    if beside is not None and (grouped := _over_repeats(table, row, headings, beside)):
        return grouped
    later = [each for each in table.header_rows if each > row]
    filled = _fill_right(table, row, headings)
    shapes = set(map(table.kinds.__getitem__, chain(table.header_rows, table.body_rows[:_SAMPLE])))
    used = {at for kinds in shapes for at, kind in enumerate(kinds) if kind != EMPTY}
    gaps = [at for at in range(table.value_columns[-1]) if at not in used]
    signs = {at for kinds in shapes for at, kind in enumerate(kinds) if kind == AFFIX and at - 1 in gaps}
    covered = {}
    for column, step in filled.items():
        owner = paths.get(step.column)
        own = (column, column - 1) if column - 1 in signs else (column,)  # a heading may stand over the "$"
        is_headed_below = any(table.kind(each, at) != EMPTY for each in later for at in own)
        is_sibling = owner is None or owner[-1:] == paths[column][-1:]
        is_apart = owner is not None and bisect_left(gaps, step.column) < bisect_left(gaps, column)
        if is_apart and not is_headed_below:
            continue
        if step.column == column or (is_sibling and (is_headed_below or not table.heading(column))):
            covered[column] = step
    if below is not None:
        _trim_last(table, row, headings, covered)
        first = Step(row, headings[0], table.text(row, headings[0]))
        if _OF_ALL.search(first.text) or (
            names_time(first.text) and table.kind(row, first.column) not in YEAR + TIME
        ):
            dated = (at for at in table.value_columns if table.kind(below, at) in YEAR + TIME)
            covered |= {at: first for at in dated if at < first.column}
    return covered


def _is_past_figures(table: Frame, row: int, column: int) -> bool:
    """Whether a heading such as "Five-year trend" has nothing under it or after it, since it heads charts."""
    is_named = table.kind(row, column) == WORDS and not _OF_ALL.search(table.text(row, column))
    return is_named and max(map(len, table.shapes)) <= column


def _over_repeats(table: Frame, row: int, headings: list[int], below: int) -> dict[int, Step]:
    """One heading for each round of a row that repeats itself, wherever over or under it that stands."""
    columns = [at for at in table.value_columns if table.kind(below, at) != EMPTY]
    size = len(columns) // max(1, len(headings))
    texts = [table.text(below, at) for at in columns[: size * len(headings)]]
    if len(headings) < 2 or size < 2 or texts != texts[:size] * len(headings):
        return {}
    rounds = [columns[start : start + size] for start in range(0, len(texts), size)]
    if not all(each[0] - 1 <= at <= each[-1] for at, each in zip(headings, rounds, strict=True)):
        return {}
    steps = [Step(row, at, table.text(row, at)) for at in headings]
    starts = [min(each[0], at) for each, at in zip(rounds, headings, strict=True)]
    end = rounds[-1][-1] + starts[1] - rounds[0][-1]
    rest = (table.text(below, at).partition("(")[0] for at in columns[len(texts) :])
    if all(map(names_time, rest)):  # one more, such as "Prior year"
        end = max(end, columns[-1] + 1)
    return {at: steps[bisect_left(starts, at + 1) - 1] for at in table.value_columns if starts[0] <= at < end}


def _trim_last(table: Frame, row: int, headings: list[int], covered: dict[int, Step]) -> None:
    """Keep the last of like headings as narrow as the others, so that it leaves a "Change" column alone."""
    widths = [sum(step.column == at for step in covered.values()) for at in headings[-3:]]
    are_times = all(table.kind(row, at) in YEAR + TIME for at in headings)
    if len(set(widths[:-1])) == 1 and (are_times or widths[0] > 1) and widths[-1] - widths[0] in (1, 2):
        last = [column for column, step in covered.items() if step.column == headings[-1]]
        before = {table.heading(at) for at in covered if at < headings[-1]}
        for column in last[widths[0] :]:
            text = table.heading(column)
            if (
                not names_time(text.partition("(")[0])
                and text not in before
                and (are_times or not is_notation(text))
            ):
                del covered[column]
