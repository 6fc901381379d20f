"""Which columns name a table's rows, and which hold its figures."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from numguard_spacy.tables.cells import (
    AMOUNT,
    EMPTY,
    LISTS,
    MARK,
    NUMBER,
    TIME,
    WORDS,
    YEAR,
    folded,
    names_time,
    opens_total,
    words_of,
)
from numguard_spacy.tables.table import Table

_SAMPLE = 200  # rows whose text is looked at
_TIME_PARTS = frozenset(
    ["year", "yr", "fy", "quarter", "qtr", "month", "week", "day", "date", "period", "time"]
)


def _tally(shapes: Counter[str]) -> list[Counter[str]]:
    """How many cells of each kind each column has."""
    columns: list[Counter[str]] = [Counter() for _ in range(max(map(len, shapes), default=0))]
    for kinds, count in shapes.items():
        for column, kind in zip(columns, kinds, strict=False):
            if kind != EMPTY:
                column[kind] += count
    return columns


def side_by_side(kinds: list[str]) -> Iterator[list[str]]:
    """A grid's kinds, once for each stretch of columns that has names and figures of its own."""
    columns = _tally(Counter(kinds))
    numbers = [at for at, column in enumerate(columns) if column[NUMBER] > column[WORDS]]
    cuts = [0]
    for at, column in enumerate(columns[1:], 1):
        is_stub = not columns[at - 1] and column[WORDS] + column[TIME] > max(1, column.total() // 2)
        if is_stub and any(cuts[-1] < each < at for each in numbers) and numbers[-1] > at:
            cuts.append(at)
    if len(cuts) == 1:
        yield kinds
        return
    for start, end in pairwise([*cuts, len(columns)]):
        yield [(EMPTY * start + each[start:end]).rstrip() for each in kinds]


def sort_columns(table: Table) -> None:
    """Set a table's stub columns and value columns."""
    shapes = Counter(map(table.kinds.__getitem__, table.body_rows))
    rows = Counter({kinds: count for kinds, count in shapes.items() if len(kinds.strip()) > 1}) or shapes
    tallies = _tally(rows)
    with_numbers = _tally(Counter({kinds: count for kinds, count in rows.items() if NUMBER in kinds}))
    filled = [at for at, tally in enumerate(tallies) if tally]
    figures = [
        at
        for at, tally in enumerate(with_numbers)
        if tally[NUMBER] and tally[NUMBER] + tally[YEAR] + tally[AMOUNT] >= tally[WORDS] + tally[TIME]
    ]
    first = next((at for at in figures if at > filled[0]), None)
    for at in filled:
        tally = tallies[at]
        is_leading = at == filled[0] or (first is not None and at < first)
        if at in figures:
            is_stub = len(filled) > 1 and _numbers_are_names(table, at, at == filled[0])
        elif tally[WORDS] + tally[MARK] > tally[YEAR] + tally[TIME] + tally[AMOUNT]:
            is_stub = bool(tally[WORDS] or is_leading or (table.heading(at) and not table.header_rows[1:]))
            if not is_stub:
                continue  # flags beside the figures
        elif tally[YEAR] > tally[TIME] + tally[AMOUNT]:
            words = words_of(table.heading(at))
            is_stub = at == filled[0] or not words or not (LISTS["times"] | LISTS["years"]).isdisjoint(words)
            is_stub = is_stub and (is_leading or bool(words))
        elif tally[TIME] > tally[AMOUNT] and not _holds_days(table, at):
            is_stub = True
        elif tally[TIME] > tally[AMOUNT]:
            is_stub = (
                at == filled[0] or names_time(table.heading(at)) or (is_leading and not table.heading(at))
            )
        elif tally[AMOUNT]:
            is_stub = is_leading or _is_time_part(table.heading(at))
        elif LISTS["unit_headings"].intersection(words_of(table.heading(at))[:1]):
            is_stub = True
        elif not table.heading(at) or at == filled[0]:
            continue
        else:
            is_stub = False
        (table.stub_columns if is_stub else table.value_columns).append(at)


def _holds_days(table: Table, column: int) -> bool:
    row = next(row for row in table.body_rows if table.kind(row, column) == TIME)
    return len(re.findall(r"\d+|[A-Za-z]{3,}", table.text(row, column))) > 2


def _is_time_part(heading: str) -> bool:
    words = words_of(heading)
    return (
        not heading[-1:].isdigit()
        and 0 < len(words) <= 2
        and words[-1] in _TIME_PARTS
        and LISTS["times"].issuperset(words[:-1])
    )


def _is_numbering(words: tuple[str, ...], is_first: bool) -> bool:
    """Whether a heading is like "Invoice no."."""
    return len(words) == 2 and words[1] in ("no", "number") and (is_first or words[0] in LISTS["ordinals"])


def _numbers_are_names(table: Table, column: int, is_first: bool) -> bool:
    """Whether a column of numbers holds ids, codes or the numbers of months."""
    heading = table.heading(column)
    words = words_of(heading)
    rows = table.body_rows[:: len(table.body_rows) // _SAMPLE + 1]
    texts = [table.text(row, column) for row in rows if table.kind(row, column) in NUMBER + YEAR]
    if LISTS["identifiers"].intersection(words[-1:]) and words[-1] != "ref":
        return True
    if not all(text.isdecimal() for text in texts):
        return is_first and (not heading or _is_time_part(heading) or "ref" in words)
    if any(len(text) > 1 and text[0] == "0" for text in texts):
        return True
    years = sum(table.kind(row, column) == YEAR for row in rows)
    if 2 * years > len(texts) and not (LISTS["years"] | {"year"}).isdisjoint(words):
        return True
    if not heading and table.header_rows and not any(table.kind(row, column) != EMPTY for row in rows[:1]):
        if column - 1 in table.stub_columns and not any(
            table.cell(row, column - 1).columns > 1 for row in table.header_rows
        ):
            return all(
                table.kind(row, column + 1) != EMPTY for row in rows if table.kind(row, column) != EMPTY
            )
    is_early = all(at in table.stub_columns or not table.heading(at) for at in range(column))
    if _is_time_part(heading) and words[-1] != "time" and not table.header_rows[1:]:
        return is_early or words[-1] != "day"
    if is_early and (folded(heading) in LISTS["ordinals"] or _is_numbering(words, is_first)):
        return is_first or folded(heading) not in ("age", "dose", "index", "rank")
    if not is_first:  # but small numbers may run through their values under each name that is given once
        is_inner = is_early and 2 * sum(table.kind(row, column - 1) == EMPTY for row in rows) > len(rows)
        return (
            is_inner
            and all(len(text) < 3 for text in texts)
            and 2 * len(set(texts)) <= len(texts) > 3
            and bool(
                table.value_columns == []
                and column - 1 in table.stub_columns
                and len(table.kinds[rows[0]]) > column + 2
            )
        )
    numbers = [int(text[:18]) for text in texts]
    is_counting = len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(numbers))
    has_total = any(opens_total(table.text(row, column)) for row in table.body_rows[-1:])
    return not heading or is_counting or has_total or names_time(heading)
