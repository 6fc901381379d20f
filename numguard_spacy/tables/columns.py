"""Which columns name a table's rows, and which hold its figures."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from numguard_spacy.tables.cells import (
    AFFIX,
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
from numguard_spacy.tables.frame import Frame
from numguard_spacy.tables.names import cleaned

_BAND = re.compile(r"[<>≤≥] ?\d+ [^\W\d]|\d+ ?[-–] ?\d")  # "<500 m", "500-999 m"
_END = r"[$£€]?(\d[\d,]*(?:\.\d+)?)%?"
_RANGE = re.compile(rf"{_END} *(?:[-–]|to) *{_END}(?: [a-z]+)?")
_ASIDE = re.compile(r"\( *[\d.,]+%?\)|[\d.]+%")
_NUMBERED = re.compile(r"(?i)([^\W\d_]+?)[ _]?(?:no\.?|number|#)")  # "Store no."
_TO_DATE = re.compile(r"(?i)\bytd\b|to[ -]date")
_RUN = 20  # numbers that count up, for each that is out of turn
_SAMPLE = 200  # rows whose text is looked at
# The numbers that may stand for each part of a date, such as 9 or 202609 for a month.
_TIME_PARTS = {
    word: re.compile(pattern)
    for words, pattern in {
        "year yr fy": r"\d\d|(?:1[89]|20)\d\d(?:\d\d)?",
        "quarter qtr": r"[1-4]|\d{4}0?[1-4]",
        "month period": r"0?\d|1[0-3]|(?:19|20)\d\d[01]\d",
        "week": r"[0-5]?\d|(?:19|20)\d\d[0-5]\d",
        "day date time": r"[0-3]?\d|[3-5]\d{4}|(?:19|20)\d{6}",
    }.items()
    for word in words.split()
}


def tally_of(shapes: Counter[str]) -> list[Counter[str]]:
    """How many cells of each kind each column has."""
    columns: list[Counter[str]] = [Counter() for _ in range(max(map(len, shapes), default=0))]
    for kinds, count in shapes.items():
        for column, kind in zip(columns, kinds, strict=False):
            if kind != EMPTY:
                column[kind] += count
    return columns


def sort_columns(table: Frame) -> None:
    """Set a table's stub columns and value columns."""
    shapes = table.shapes
    rows = Counter({kinds: count for kinds, count in shapes.items() if len(kinds.strip()) > 1}) or shapes
    tallies = tally_of(rows)
    with_numbers = tally_of(Counter({kinds: count for kinds, count in rows.items() if NUMBER in kinds}))
    filled = [at for at, tally in enumerate(tallies) if tally]
    figures = [
        at
        for at, tally in enumerate(with_numbers)
        if tally[NUMBER] and tally[NUMBER] + tally[YEAR] + tally[AMOUNT] >= tally[WORDS] + tally[TIME]
    ]
    first = next((at for at in figures if at > filled[0]), None)
    has_day = False
    for at in filled:
        tally, heading, is_first = tallies[at], table.heading(at), at == filled[0]
        is_leading = is_first or (first is not None and at < first)
        is_stub: bool | None
        if at in figures or (tally[NUMBER] and not is_first and _is_dated(table, at)):
            is_stub = len(filled) > 1 and _numbers_are_names(table, at, is_first)
        elif tally[TIME] > max(tally[WORDS] + tally[MARK], tally[YEAR], tally[AMOUNT]) and _holds_days(
            table, at
        ):
            # A row has one date of its own, and its other dates are figures.
            is_own = names_time(heading) and LISTS["years"].isdisjoint(words_of(heading))
            is_stub = not has_day and (is_first or is_own or (is_leading and not heading))
            has_day |= is_stub
        elif not is_leading and _has_limits(table, at):
            is_stub = False
        else:
            is_stub = _are_names(table, at, tally, is_first, is_leading)
        if is_stub is not None:
            (table.stub_columns if is_stub else table.value_columns).append(at)
    table.completions = {
        low: high for low, high in pairwise(table.value_columns) if _is_rest(table, low, high)
    }
    taken = {at for low, high in table.completions.items() for at in range(low + 1, high + 1)}
    table.value_columns = [at for at in table.value_columns if at not in taken]
    table.stub_columns = [at for at in table.stub_columns if at not in taken]


def _is_rest(table: Frame, first: int, second: int) -> bool:
    """Whether a column with no heading completes the figures of another."""
    if table.heading(second) or not table.header_rows or len(table.body_rows) > _SAMPLE:
        return False
    rows = [row for row in table.body_rows if table.text(row, second)]
    return _is_range(table, rows, first, second) or _is_aside(table, rows, first, second)


def _is_aside(table: Frame, rows: list[int], first: int, second: int) -> bool:
    """Whether "(1.2)" is the spread or the share of the "14.5" before it, and no negative amount."""
    if any(table.cell(row, second).value is not None or table.text(row, first)[:1] in "(" for row in rows):
        return False
    shapes = [_ASIDE.fullmatch(table.text(row, second)) for row in rows]
    return all(shapes) and sum(each[0][0] == "(" for each in shapes if each) > 1


def _is_range(table: Frame, rows: list[int], low: int, high: int) -> bool:
    """Whether a column holds the upper ends of another, as "-15" is of "12"."""
    texts = (" ".join(table.text(row, at) for at in range(low, high + 1)) for row in rows)
    return all(
        ends and float(ends[1].replace(",", "")) <= float(ends[2].replace(",", ""))
        for ends in map(_RANGE.fullmatch, texts)
    )


def _are_names(
    table: Frame, column: int, tally: Counter[str], is_first: bool, is_leading: bool
) -> bool | None:
    """Whether a column with few plain numbers names the rows. None for one of mere signs or flags."""
    heading = table.heading(column)
    words = words_of(heading)
    if tally[WORDS] + tally[MARK] > tally[YEAR] + tally[TIME] + tally[AMOUNT]:
        return (
            bool(
                tally[WORDS] > tally[MARK] * (not heading)
                or is_leading
                or (heading and not table.header_rows[1:])
            )
            or None
        )
    if tally[YEAR] > tally[TIME] + tally[AMOUNT]:
        return is_first or (not (LISTS["times"] | LISTS["years"]).isdisjoint(words) if words else is_leading)
    if tally[AMOUNT] and not is_first and not LISTS["intervals"].isdisjoint(words) and "age" not in words:
        return False
    if tally[TIME] or tally[AMOUNT]:
        return tally[TIME] > tally[AMOUNT] or is_leading or _is_time_part(heading)
    is_of_currencies = is_first and tally[AFFIX] > 1 and all(map(str.isalpha, table.sample(column)))
    if LISTS["unit_headings"].intersection(words[:1]) or (
        is_of_currencies and len(set(table.sample(column))) > 1
    ):
        return True
    return False if heading and not is_first else None


def _has_limits(table: Frame, column: int) -> bool:
    """Whether most cells of a column are figures such as "below 5%" and "at least 3.0x"."""
    texts = [text for row in table.body_rows[:_SAMPLE] if (text := table.text(row, column))]
    is_plan = not LISTS["limits"].isdisjoint(words_of(table.heading(column))[-1:])
    return is_plan and 2 * sum(any(map(str.isdigit, text)) for text in texts) > len(texts)


def _is_dated(table: Frame, column: int) -> bool:
    """Whether a period heads a column, which then has figures however many of them are words."""
    return any(table.kind(row, column) in YEAR + TIME for row in table.header_rows[-1:])


def _holds_days(table: Frame, column: int) -> bool:
    row = next(row for row in table.body_rows if table.kind(row, column) == TIME)
    return len(re.findall(r"\d+|[A-Za-z]{3,}", table.text(row, column))) > 2


def _is_time_part(heading: str) -> bool:
    """Whether a heading is like "Month" or "Fiscal year", and not like "Week 4"."""
    words = words_of(heading)
    is_short = 0 < len(words) <= 2 and not heading[-1:].isdigit()
    return is_short and words[-1] in _TIME_PARTS and LISTS["times"].issuperset(words[:-1])


def _numbers_are_names(table: Frame, column: int, is_first: bool) -> bool:
    """Whether a column of numbers holds ids, codes or the numbers of months."""
    heading = cleaned(table.heading(column))
    if is_first and table.header_rows and _is_time_part(last := table.text(table.header_rows[-1], column)):
        heading = last  # titles may stand above it, beside the tops of the other headings
    words = words_of(heading)
    rows = table.body_rows[:: len(table.body_rows) // _SAMPLE + 1]
    texts = [table.text(row, column) for row in rows if table.kind(row, column) in NUMBER + YEAR]
    if LISTS["identifiers"].intersection(words[-1:]):
        return True
    if not all(text.isdecimal() for text in texts):
        return is_first and (not heading or _is_time_part(heading) or any(map(_BAND.match, texts)))
    years = sum(table.kind(row, column) == YEAR for row in rows)
    are_years = 2 * years > len(texts) and not (LISTS["years"] | {"year"}).isdisjoint(words)
    if are_years or any(len(text) > 1 and text[0] == "0" for text in texts):
        return True
    is_early = not table.value_columns
    is_span = not is_first and _TO_DATE.search(table.heading(column + 1))  # "Month | YTD"
    if _is_time_part(heading) and words[-1] != "time" and not (table.header_rows[1:] or is_span):
        are_parts = all(map(_TIME_PARTS[words[-1]].fullmatch, texts))
        is_year = words[-1] in ("year", "yr", "fy") and years > 0
        return is_first or (are_parts and (is_early or is_year or words[-1] in ("month", "quarter", "date")))
    if (numbered := _NUMBERED.fullmatch(heading)) and folded(numbered[1]) in LISTS["numbered"]:
        return True
    is_numbering = bool(numbered and (is_first or folded(numbered[1]) in LISTS["ordinals"]))
    if is_early and (is_numbering or folded(heading) in LISTS["ordinals"]):
        return is_first or folded(heading) not in LISTS["measured_ordinals"]
    if not is_first:
        return is_early and column - 1 in table.stub_columns and _are_levels(table, column, rows, texts)
    skips = sum(int(b[:18]) - int(a[:18]) != 1 for a, b in pairwise(texts))
    is_counting = len(texts) > 1 and skips <= len(texts) // _RUN
    return (
        not heading
        or is_counting
        or words[-1:] == ("item",)
        or opens_total(table.text(table.body_rows[-1], column))
        or names_time(heading)
    )


def _are_levels(table: Frame, column: int, rows: Sequence[int], texts: list[str]) -> bool:
    """Whether whole numbers are the levels of the names on their left, as in the terms of a model."""
    own = [row for row in rows if table.kind(row, column) != EMPTY]
    if any(len(table.kinds[row]) <= column + 1 for row in own):
        return False
    if not table.heading(column) and table.header_rows and table.kind(rows[0], column) == EMPTY:
        return all(table.cell(row, column - 1).columns == 1 for row in table.header_rows)
    is_inner = 2 * sum(table.kind(row, column - 1) == EMPTY for row in own) > len(own)
    return is_inner and len(texts) >= max(4, 2 * len(set(texts))) and all(len(text) < 3 for text in texts)
