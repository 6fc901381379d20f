"""Cuts a grid into tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from numguard_spacy.document import Cell, Grid
from numguard_spacy.tables.abreast import side_by_side
from numguard_spacy.tables.cells import (
    AFFIX,
    AMOUNT,
    EMPTY,
    FIGURES,
    LISTS,
    MARK,
    NAMES,
    NUMBER,
    TIME,
    WORDS,
    YEAR,
    folded,
    is_flag,
    is_notation,
    kinds_of_all,
    lacks_year,
    names_time,
    text_of,
    words_of,
)
from numguard_spacy.tables.columns import sort_columns
from numguard_spacy.tables.leads import lift_titles, read_lead
from numguard_spacy.tables.serials import are_serials
from numguard_spacy.tables.sheet import DEEPEST_HEADER, Sheet
from numguard_spacy.tables.table import Table
from numguard_spacy.tables.time_forms import LAST_PROJECTED

_NAMED_FIGURE = re.compile(r"[^\W\d]{2,} ?[=:] ?\d|\d[^=]*\(\d[^=]*\)$")  # "Men = 29", "1 h 5 m (9 m)"
_BARE = re.compile(r"(?s)\d(?:.*\d)?|[$£€] ?(?:19|20)\d\d")  # as a heading may be: "50", "$ 2023"
_EARLIEST = 1950  # year that heads one or two columns further down a table
_LEAST_RATINGS = 4
_MOST_SEARCHED = 2000  # rows
_LOOK_AHEAD = 12  # rows: sections and units may stand between a header and its first figures
_LONGEST_FIELD_NAME = 60  # characters


def find_tables(grid: Grid) -> list[Table]:
    """The tables of a grid, in reading order. A sheet of prose has none."""
    left, *others = side_by_side(grid, _with_times(grid, _without_indexes(grid, kinds_of_all(grid.rows))))
    tables = list(_Cutter(left).tables())
    titles = [*tables[0].sheet_titles, *tables[0].titles] if tables and others else []
    for part in others:  # the lines above all of a sheet's tables hold for each
        top = next(row for row, kinds in enumerate(part.kinds) if kinds)
        shared = [line for row in range(min(top, DEEPEST_HEADER)) if (line := left.line(row)) in titles]
        for table in _Cutter(part).tables():
            table.sheet_titles = [*shared, *table.sheet_titles]
            tables.append(table)
    return tables


def _without_indexes(grid: Grid, kinds: list[str]) -> list[str]:
    """A grid's kinds, without the numbers from 0 that a data frame writes around a table's own header."""

    def is_counting(cells: Sequence[Cell | str]) -> bool:
        return len(cells) > 1 and all(text_of(cell) == str(at) for at, cell in enumerate(cells))

    if len(kinds) < 3 or NUMBER in kinds[1][1:] or kinds[0][:2] != EMPTY + NUMBER:
        return kinds
    index = [cell for row in grid.rows[1:] for cell in row[:1]]
    if not (is_counting(grid.rows[0][1:]) and is_counting(index)):
        return kinds
    return ["", *((EMPTY + each[1:]).rstrip() for each in kinds[1:])]


def _with_times(grid: Grid, kinds: list[str]) -> list[str]:
    """A grid's kinds, with the times that look like numbers: unformatted dates, and a projection's end."""
    for row, (above, own) in enumerate(pairwise(["", *kinds[:_MOST_SEARCHED]])):
        if own.endswith(2 * YEAR + NUMBER) and text_of(grid.rows[row][len(own) - 1]) == LAST_PROJECTED:
            kinds[row] = own[:-1] + YEAR
        columns = [at for at, kind in enumerate(own) if kind == NUMBER and NUMBER not in above]
        is_headed = all(above[at : at + 1].strip() for at in columns)
        if not is_headed and are_serials(text_of(grid.rows[row][at]) for at in columns):
            kinds[row] = own.replace(NUMBER, TIME)
    return kinds


class _Cutter:
    """Goes down a grid. What stands between two rows of figures opens a new table, or joins the body."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._kinds = sheet, sheet.kinds
        self._found: list[Table] = []
        self._leads: list[list[int]] = []  # the rows above each table's first figures
        self._body: list[int] = []  # of the open table
        self._shapes: set[str] = set()  # the kinds of the open table's rows of figures

    def tables(self) -> Iterator[Table]:
        waiting: list[int] = []
        for row, kinds in enumerate(self._kinds):
            if not waiting and kinds in self._shapes and NUMBER in kinds:
                self._body.append(row)
            elif self._has_figures(row, waiting):
                self._add(row, waiting)
                waiting = []
            elif kinds:
                waiting.append(row)
        if self._found:
            self._close(waiting)
        else:
            self._open_list(waiting)
        for before, table, lead in zip([None, *self._found], self._found, self._leads, strict=False):
            read_lead(self._sheet, table, lead, before)
            sort_columns(table)
            lift_titles(table)
            if (rows := table.body_rows) and rows[-1] - rows[0] == len(rows) - 1:
                table.body_rows = range(rows[0], rows[-1] + 1)  # a million numbers less to hold
        self._body = []
        return (table for table in self._found if table.body_rows)

    def _has_figures(self, row: int, waiting: list[int]) -> bool:
        figures = self._sheet.columns(row, FIGURES)
        if not figures or self._sheet.is_key_and_value(row) or self._sheet.numbers_columns(row):
            return False
        sheet = self._sheet
        if self._is_new_scale(row):
            return False
        if all(lacks_year(sheet.text(row, at)) for at in figures) or self._heads_next(row, figures):
            return False
        is_opening = not self._found or sheet.follows_gap(row) or bool(waiting)
        if is_opening and all(sheet.cell(row, column).is_heading for column in figures):
            return False
        ahead = islice(range(row + 1, len(self._kinds)), _LOOK_AHEAD)
        below = [at for each in ahead for at in sheet.columns(each, NUMBER)]
        if (dated := sheet.spanning_time(row)) and sheet.is_across(row, dated, set(below)):
            return False
        named = {at for each in waiting[-DEEPEST_HEADER:] for at in sheet.columns(each, NAMES + AFFIX)}
        is_unnamed = sheet.kind(row, sheet.left) == EMPTY
        is_bare = not self._found and named.isdisjoint(figures) and len(named) < 2  # nothing heads it yet
        if (
            not self._found
            and is_unnamed
            and sheet.text(row, figures[0]) == "(1)"
            and row + 1 < len(self._kinds)
        ):
            return False
        if not below:
            return bool(self._found) or not is_unnamed or NUMBER in self._kinds[row]
        if numbers := sheet.columns(row, NUMBER):
            are_bare = all(_BARE.fullmatch(sheet.text(row, at)) for at in numbers)
            has_headings = are_bare and not set(sheet.columns(row, WORDS)).isdisjoint(below)
            words = [at for at in sheet.columns(row, WORDS + AMOUNT) if at in below]
            if not self._found and len(words) > len(numbers) * (1 if is_unnamed else 3):
                return False
            if not self._found and is_unnamed and waiting and self._go_round(row, numbers):
                return False
            is_series = is_opening and (self._is_series(row, numbers) or self._are_levels(row, numbers))
            return not (
                (is_bare and (has_headings or is_series or (is_unnamed and sheet.is_named(row + 1))))
                or (is_series and (is_unnamed or sheet.text(row, sheet.left) == "1") and not self._found)
            )
        if len(set(sheet.columns(row, WORDS)).intersection(below)) > len(figures):
            return False
        if min(below) > max(figures) or self._next_is_alike(row):
            return not is_bare
        if not self._found:
            return not (is_bare or is_unnamed or self._completes_header(row, figures, waiting))
        times = sheet.columns(row, YEAR + TIME)
        if (not is_unnamed or WORDS in self._kinds[row]) and self._are_counts(row):
            return True
        if len(times) > 2 and self._is_series(row, times):
            return False
        is_dated = len(times) > 1 and (self._is_series(row, times) or sheet.kind(row, times[0]) == TIME)
        is_headed = any(sheet.columns(each, WORDS + TIME) for each in waiting[-2:])
        if not times:
            return not (is_unnamed and is_headed)
        return not (is_unnamed or is_headed or (is_dated and is_opening) or self._repeats(row))

    def _is_new_scale(self, row: int) -> bool:
        """Whether a row among the figures counts from 1 over other columns, as a survey's ratings do."""
        numbers = self._sheet.columns(row, NUMBER)
        if not self._found or len(numbers) < _LEAST_RATINGS or self._kinds[row] == self._kinds[row - 1]:
            return False
        is_counting = self._sheet.text(row, numbers[0]) == "1" and self._is_series(row, numbers)
        return (
            is_counting
            and self._kinds[row + 1 : row + 2] == [self._kinds[row]]
            and bool(self._kinds[row - 1].count(NUMBER))
        )

    def _are_counts(self, row: int) -> bool:
        """Whether figures only look like years: those of "n | 2041 | 2029", or ones far from any report's."""
        sheet = self._sheet
        years = [int(text) for at in sheet.columns(row, YEAR) if (text := sheet.text(row, at)).isdecimal()]
        is_sized = words_of(sheet.text(row, sheet.left))[-1:] in (("n",), ("number",), ("count",))
        return bool(years) and (
            is_sized or (min(years) < _EARLIEST and not self._repeats(row) and len(years) < 3)
        )

    def _heads_next(self, row: int, figures: list[int]) -> bool:
        """Whether a row of years or dates is the top of a header, since a row of names is next."""
        sheet, below = self._sheet, row + 1
        if NUMBER in self._kinds[row] or below == len(self._kinds) or sheet.columns(below, FIGURES):
            return False
        is_merged = all(sheet.cell(row, at).columns > 1 for at in figures)
        is_opening = sheet.follows_gap(row) if self._found else is_merged
        return is_opening and len(sheet.columns(below, WORDS + MARK)) > len(figures)

    def _next_is_alike(self, row: int) -> bool:
        """Whether a row of years or dates is one of many, and so no header."""
        return self._kinds[row + 1 : row + 3] == [self._kinds[row]] * 2 and self._sheet.is_named(row)

    def _is_series(self, row: int, columns: Sequence[int]) -> bool:
        """Whether whole numbers go up or down by ones, as years and the numbers of columns do."""
        texts = [self._sheet.text(row, column).strip("()") for column in columns]
        if not all(text.isdecimal() and len(text) <= 4 for text in texts):
            return False
        steps = {int(second) - int(first) for first, second in pairwise(texts)}
        return steps <= {1, -1} and len(texts) > 1 if len(texts[0]) == 4 else steps == {1} and len(texts) > 2

    def _go_round(self, row: int, columns: Sequence[int]) -> bool:
        """Whether whole numbers come round again, as the levels under several headings do: 0, 1, 0, 1."""
        texts = [self._sheet.text(row, column) for column in columns]
        size = len(set(texts))
        return (
            1 < size < len(texts)
            and texts == texts[:size] * (len(texts) // size)
            and all(map(str.isdecimal, texts))
        )

    def _are_levels(self, row: int, columns: Sequence[int]) -> bool:
        """Whether a first row has thresholds or, in a document, rising whole numbers such as doses."""
        texts = [self._sheet.text(row, column) for column in columns]
        if not self._found and texts[2:] and all(text[0] in "<>≤≥" for text in texts):
            return True
        if row or self._sheet.grid.is_sheet or len(texts) < 3 or not all(map(str.isdecimal, texts)):
            return False
        return all((len(first), first) < (len(second), second) for first, second in pairwise(texts))

    def _completes_header(self, row: int, figures: list[int], waiting: list[int]) -> bool:
        """Whether a named row of years or amounts is the last of a header, and not the first of a body."""
        sheet = self._sheet
        above = next((each for each in reversed(waiting) if sheet.columns(each, NAMES)), None)
        if above is None or sheet.follows_gap(row):
            return above is None or not set(figures) <= set(sheet.columns(above, NAMES))
        stub = sheet.text(row, sheet.left)
        is_bare = is_notation(stub) or folded(stub) in LISTS["own_period"]  # "Fiscal year | 2026 | 2025"
        if any(sheet.kind(above, column) == EMPTY for column in figures) or is_bare:
            return True
        if sheet.kind(row, figures[0]) == AMOUNT or sheet.is_named(above):
            return False
        return names_time(f"{stub} {sheet.text(above, figures[0])}") or (
            len(figures) > 2 and self._is_series(row, figures)
        )

    def _repeats(self, row: int) -> bool:
        """Whether a row is one of those above the open table, as on each page of a long one."""
        kinds, lead = self._kinds[row], self._leads[-1][-DEEPEST_HEADER:]
        return any(
            self._kinds[each] == kinds and self._sheet.texts(each) == self._sheet.texts(row) for each in lead
        )

    def _add(self, row: int, waiting: list[int]) -> None:
        headers = [each for each in waiting if self._is_header(each, row)] if self._found else []
        if headers and all(self._repeats(each) for each in waiting if each <= headers[-1]):
            waiting, headers = [each for each in waiting if each > headers[-1]], []
        if headers or not self._found:
            attached = []
            while (
                self._found
                and not self._sheet.follows_gap(waiting[0])
                and self._ends_table(waiting, headers[0])
            ):
                attached.append(waiting.pop(0))
            if self._found:
                self._close(attached)
            self._body = []
            self._found.append(Table(self._sheet.grid, self._kinds, body_rows=self._body))
            self._leads.append(waiting)
            self._shapes, waiting = set(), []
        self._body += [*waiting, row]
        self._shapes.add(self._kinds[row])

    def _ends_table(self, waiting: list[int], header: int) -> bool:
        first = waiting[0]
        return first < header and not all(self._kinds[first:header][:DEEPEST_HEADER])

    def _is_header(self, row: int, first: int) -> bool:
        """Whether a row among the figures heads the row `first`, and is no row of text, units or flags."""
        sheet = self._sheet
        if (len(sheet.filled(row)) > 1 and self._repeats(row)) or self._is_new_scale(row):
            return True
        if sheet.kind(row, sheet.left) == sheet.kind(self._body[-1], sheet.left) == NUMBER:
            return False  # a section, among rows that are all numbered
        numbers = sheet.columns(first, NUMBER + YEAR + AMOUNT)
        known = {at for kinds in self._shapes for at, kind in enumerate(kinds) if kind != EMPTY}
        is_wider = any(at not in known for at in sheet.columns(row, NAMES) if at in numbers)
        if is_wider and len(sheet.filled(row)) > 1 and sheet.is_named(row) and len(self._leads[-1]) < 2:
            return True  # the rows so far were a preamble
        names = [at for at in sheet.columns(row, NAMES) if numbers and at >= numbers[0] - 1]
        over = [at for at in names if at in numbers or sheet.cell(row, at).columns > 1 or at not in known]
        if not over or len(sheet.filled(row)) < 2 - (sheet.kind(row, over[0]) == YEAR):
            return False
        if self._repeats(row):
            return True
        if all(_NAMED_FIGURE.match(sheet.text(row, at)) for at in over):
            return False
        is_dated = any(sheet.kind(row, at) in YEAR + TIME for at in over)
        if not sheet.is_named(row):
            return not all(is_flag(sheet.text(row, at)) or is_notation(sheet.text(row, at)) for at in over)
        is_one_word = not is_dated and len(over) > 2 and len({sheet.text(row, at) for at in over}) == 1
        if is_one_word or any(self._has_above(row, at) for at in sheet.columns(row, WORDS)):
            return False
        is_apart = not all(self._kinds[self._found[-1].body_rows[-1] : row])
        is_marked = all(sheet.cell(row, at).is_heading or sheet.cell(row, at).is_bold for at in over)
        is_titled = row - 1 > self._found[-1].body_rows[-1] and len(set(sheet.texts(row))) > len(over) > 1
        return 2 * len(over) >= len(numbers) and (is_apart or is_dated or is_marked or is_titled)

    def _has_above(self, row: int, column: int) -> bool:
        """Whether a text is a category that the rows above have too, and so no heading."""
        text, rows = self._sheet.text(row, column), self._body[-4 * _LOOK_AHEAD :]
        return sum(self._sheet.text(each, column) == text for each in rows) > 1

    def _close(self, rows: list[int]) -> None:
        table = self._found[-1]
        for row in rows:
            is_row = len(self._sheet.filled(row)) > 1 or self._sheet.texts(row)[0].replace("_", "").isalnum()
            if is_row and not table.notes and not self._sheet.follows_gap(row):
                self._body.append(row)
            else:
                table.notes.append(self._sheet.line(row))

    def _open_list(self, rows: list[int]) -> None:
        """Take rows with no figure at all for records, if the widest stands over them like field names."""
        width = max((len(self._sheet.filled(row)) for row in rows), default=0)
        at = next((at for at, row in enumerate(rows) if len(self._sheet.filled(row)) == width), 0)
        if width < 3 - self._sheet.grid.is_sheet or len(rows) <= at + 2:
            return
        names = self._sheet.texts(rows[at])
        is_full = 2 * sum(len(self._sheet.filled(row)) == width for row in rows[at:]) > len(rows) - at
        if is_full and all(
            len(name) < _LONGEST_FIELD_NAME and not name.lower().endswith((":", " ended")) for name in names
        ):
            body = [row for row in rows[at + 1 :] if self._sheet.texts(row) != names]
            titles = [self._sheet.line(row) for row in rows[:at]]
            table = Table(self._sheet.grid, self._kinds, titles, header_rows=[rows[at]], body_rows=body)
            self._found.append(table)
            self._leads.append([])
