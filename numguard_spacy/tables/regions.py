"""Cuts a grid into tables, and each table into titles, header, body and notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from sys import intern

from numguard_spacy.document import Grid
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
    is_flag,
    is_notation,
    kinds_of,
    names_time,
    words_of,
)
from numguard_spacy.tables.columns import side_by_side, sort_columns
from numguard_spacy.tables.table import Table

_LOOK_AHEAD = 12  # rows: sections and units may stand between a header and its first figures
_DEEPEST_HEADER = 12  # rows
_MOST_TITLE_CELLS = 3
_LONGEST_FIELD_NAME = 60  # characters
_FOOTNOTE = re.compile(r"[*†‡¹²³⁴-⁹]|[(\[]\w[)\]]|\d ?[A-Z]")


def find_tables(grid: Grid) -> list[Table]:
    """The tables of a grid, in reading order. A sheet of prose has none."""
    kinds = [intern(kinds_of(row)) for row in grid.rows]
    return [table for part in side_by_side(kinds) for table in _Cutter(grid, part).tables()]


class _Cutter:
    """Goes down a grid. The rows between two rows of figures either open a new table or belong to the body."""

    def __init__(self, grid: Grid, kinds: list[str]) -> None:
        self._all = Table(grid, kinds)
        self._kinds = kinds
        self._left = min((len(each) - len(each.lstrip()) for each in set(kinds) if each), default=0)
        self._start = self._left + (max(map(len, kinds), default=0) > self._left + 1)  # where figures may be
        self._found: list[Table] = []
        self._leads: list[list[int]] = []  # the rows above each table's first figures
        self._shapes: set[str] = set()  # the kinds of the open table's rows of figures

    def tables(self) -> Iterator[Table]:
        waiting: list[int] = []
        for row, kinds in enumerate(self._kinds):
            if not waiting and kinds in self._shapes and NUMBER in kinds:
                self._found[-1].body_rows.append(row)
            elif self._has_figures(row, waiting):
                self._add(row, waiting)
                waiting = []
            elif kinds:
                waiting.append(row)
        if self._found:
            self._close(waiting)
        else:
            self._open_list(waiting)
        for table, lead in zip(self._found, self._leads, strict=True):
            self._read_lead(table, lead)
        self._share_titles()
        return (table for table in self._found if table.body_rows)

    def _columns(self, row: int, kinds: str) -> list[int]:
        return [at for at, kind in enumerate(self._kinds[row]) if kind in kinds and at >= self._start]

    def _follows_gap(self, row: int) -> bool:
        return row == 0 or not self._kinds[row - 1]

    def _has_figures(self, row: int, waiting: list[int]) -> bool:
        figures = self._columns(row, FIGURES)
        if not figures or self._is_key_and_value(row):
            return False
        table = self._all
        is_opening = not self._found or self._follows_gap(row) or bool(waiting)
        if is_opening and all(table.cell(row, column).is_heading for column in figures):
            return False
        ahead = islice(range(row + 1, len(self._kinds)), _LOOK_AHEAD)
        below = [at for each in ahead for at in self._columns(each, NUMBER)]
        named = {at for each in waiting[-_DEEPEST_HEADER:] for at in self._columns(each, NAMES + AFFIX)}
        is_unnamed = table.kind(row, self._left) == EMPTY
        is_bare = not self._found and named.isdisjoint(figures) and len(named) < 2  # nothing heads it yet
        if not below:
            return bool(self._found) or not is_unnamed or NUMBER in self._kinds[row]
        if numbers := self._columns(row, NUMBER):
            has_headings = not set(self._columns(row, WORDS)).isdisjoint(below)
            is_series = self._is_series(row, numbers) and is_opening
            return not (
                (is_bare and (has_headings or is_series or (is_unnamed and self._names_rows(row + 1))))
                or (is_series and (is_unnamed or table.text(row, self._left) == "1") and not self._found)
                or (is_unnamed and not self._found and table.text(row, numbers[0]) == "(1)")
            )
        if min(below) > max(figures) or self._next_is_alike(row):
            return not is_bare
        if not self._found:
            return not (is_bare or is_unnamed or self._completes_header(row, figures, waiting))
        times = self._columns(row, YEAR + TIME)
        is_dated = len(times) > 1 and (self._is_series(row, times) or table.kind(row, times[0]) == TIME)
        is_headed = any(self._columns(each, WORDS + TIME) for each in waiting[-2:])
        if not times:
            return not (is_unnamed and is_headed)
        return not (is_unnamed or is_headed or (is_dated and is_opening) or self._repeats(row))

    def _is_key_and_value(self, row: int) -> bool:
        """Whether a row is like "Region: | North", which a preamble is made of."""
        kinds = self._kinds[row].replace(EMPTY, "")
        return len(kinds) == 2 and kinds[1] in WORDS + AMOUNT + MARK and self._texts(row)[0].endswith(":")

    def _names_rows(self, row: int) -> bool:
        return self._all.kind(row, self._left) != EMPTY

    def _next_is_alike(self, row: int) -> bool:
        """Whether a row of years or dates is one of many, and so no header."""
        return self._kinds[row + 1 : row + 3] == [self._kinds[row]] * 2 and self._names_rows(row)

    def _is_series(self, row: int, columns: Sequence[int]) -> bool:
        """Whether whole numbers go up or down by ones, as years and the numbers of columns do."""
        texts = [self._all.text(row, column).strip("()") for column in columns]
        if not all(text.isdecimal() and len(text) <= 4 for text in texts):
            return False
        steps = {int(second) - int(first) for first, second in pairwise(texts)}
        return steps <= {1, -1} and len(texts) > 1 if len(texts[0]) == 4 else steps == {1} and len(texts) > 2

    def _completes_header(self, row: int, figures: list[int], waiting: list[int]) -> bool:
        """Whether a named row of years or amounts is the last of a header, and not the first of a body."""
        table = self._all
        above = next((each for each in reversed(waiting) if self._columns(each, NAMES)), None)
        if above is None or self._follows_gap(row):
            return above is None or not set(figures) <= set(self._columns(above, NAMES))
        stub = table.text(row, self._left)
        if any(table.kind(above, column) == EMPTY for column in figures) or is_notation(stub):
            return True
        if table.kind(row, figures[0]) == AMOUNT or self._names_rows(above):
            return False
        return names_time(f"{stub} {table.text(above, figures[0])}") or self._is_series(row, figures)

    def _texts(self, row: int) -> list[str]:
        return [self._all.text(row, column) for column in self._all.filled(row)]

    def _repeats(self, row: int) -> bool:
        """Whether a row is one of those above the open table, as on each page of a long one."""
        kinds, lead = self._kinds[row], self._leads[-1][-_DEEPEST_HEADER:]
        return any(self._kinds[each] == kinds and self._texts(each) == self._texts(row) for each in lead)

    def _add(self, row: int, waiting: list[int]) -> None:
        headers = [each for each in waiting if self._is_header(each, row)] if self._found else []
        if headers and all(self._repeats(each) for each in waiting if each <= headers[-1]):
            waiting, headers = [each for each in waiting if each > headers[-1]], []
        if headers or not self._found:
            attached = []
            while self._found and not self._follows_gap(waiting[0]) and self._ends_table(waiting, headers[0]):
                attached.append(waiting.pop(0))
            if self._found:
                self._close(attached)
            self._found.append(Table(self._all.grid, self._kinds))
            self._leads.append(waiting)
            self._shapes, waiting = set(), []
        self._found[-1].body_rows += [*waiting, row]
        self._shapes.add(self._kinds[row])

    def _ends_table(self, waiting: list[int], header: int) -> bool:
        first = waiting[0]
        return first < header and not all(self._kinds[first:header][:_DEEPEST_HEADER])

    def _is_header(self, row: int, first: int) -> bool:
        """Whether a row among the figures heads the row `first`, and is no row of text, units or flags."""
        table = self._all
        numbers = self._columns(first, NUMBER + YEAR + AMOUNT)
        known = {at for kinds in self._shapes for at, kind in enumerate(kinds) if kind != EMPTY}
        if any(at not in known for at in self._columns(row, NAMES) if at in numbers):
            if len(table.filled(row)) > 1 and self._names_rows(row) and len(self._leads[-1]) < 2:
                return True
        names = [at for at in self._columns(row, NAMES) if numbers and at >= numbers[0] - 1]
        over = [at for at in names if at in numbers or table.cell(row, at).columns > 1 or at not in known]
        if not over or len(table.filled(row)) < 2 - (table.kind(row, over[0]) == YEAR):
            return False
        if self._repeats(row):
            return True
        is_dated = any(table.kind(row, at) in YEAR + TIME for at in over)
        if not self._names_rows(row):
            return not all(is_flag(table.text(row, at)) or is_notation(table.text(row, at)) for at in over)
        is_apart = not all(self._kinds[self._found[-1].body_rows[-1] : row])
        is_marked = all(table.cell(row, at).is_heading or table.cell(row, at).is_bold for at in over)
        is_titled = row - 1 > self._found[-1].body_rows[-1] and len(set(self._texts(row))) > len(over) > 1
        return 2 * len(over) >= len(numbers) and (is_apart or is_dated or is_marked or is_titled)

    def _close(self, rows: list[int]) -> None:
        table = self._found[-1]
        for row in rows:
            is_row = len(self._all.filled(row)) > 1 or self._texts(row)[0].replace("_", "").isalnum()
            if is_row and not table.notes and not self._follows_gap(row):
                table.body_rows.append(row)
            else:
                table.notes.append(" ".join(self._texts(row)))

    def _open_list(self, rows: list[int]) -> None:
        """Take rows with no figure at all for records, if the widest stands over them like field names."""
        width = max((len(self._all.filled(row)) for row in rows), default=0)
        at = next((at for at, row in enumerate(rows) if len(self._all.filled(row)) == width), 0)
        if width < 3 - self._all.grid.is_sheet or len(rows) <= at + 2:
            return
        names = self._texts(rows[at])
        is_full = 2 * sum(len(self._all.filled(row)) == width for row in rows[at:]) > len(rows) - at
        if is_full and all(
            len(name) < _LONGEST_FIELD_NAME and not name.lower().endswith((":", " ended")) for name in names
        ):
            titles = [" ".join(self._texts(row)) for row in rows[:at]]
            table = Table(
                self._all.grid, self._kinds, titles, header_rows=[rows[at]], body_rows=rows[at + 1 :]
            )
            self._found.append(table)
            self._leads.append([])

    def _read_lead(self, table: Table, lead: list[int]) -> None:
        """Sort the rows above a table's first figures into titles, header and the top of its body."""
        shapes = {self._kinds[row] for row in table.body_rows}
        firsts = [
            found.start() for kinds in shapes if (found := re.compile("[ny]").search(kinds, self._start))
        ]
        start = min(firsts, default=self._start)
        if any(kinds[start - 1 : start] == AFFIX for kinds in shapes):
            start -= 1
        is_pairs = all(
            kinds.strip() in (WORDS + TIME, WORDS * 2) for kinds in shapes
        )  # a cover's keys and values
        header = [] if is_pairs and len(table.body_rows) < 3 else self._header(lead, start)
        last = self._kinds[header[-1]] if header[1:] else ""
        if (
            last.replace(EMPTY, "") in (WORDS, WORDS * 2)
            and last[start:].count(WORDS) == 1
            and last in shapes
        ):
            header.pop()  # the first of the sections that stand among the figures
        if header[1:] and self._is_lone(header[0]) and self._is_title(header[0], start):
            header.pop(0)
        if header:
            table.header_rows = [row for row in lead if header[0] <= row <= header[-1]]
            table.body_rows[:0] = [row for row in lead if row > header[-1]]
        above = [row for row in lead if not header or row < header[0]]
        gap = max((row for row in [*above, *header[:1]] if self._follows_gap(row)), default=0)
        for row in above:
            text = " ".join(self._texts(row))
            if (
                len(self._all.filled(row)) > _MOST_TITLE_CELLS
            ):  # what it says of scale may hold for one column only
                table.notes.append(text)
            elif table is self._found[0]:
                (table.sheet_titles if row < gap else table.titles).append(text)
            elif _FOOTNOTE.match(text) or LISTS["notes"].intersection(words_of(text)[:1]):
                self._found[self._found.index(table) - 1].notes.append(text)
            else:
                table.titles.append(text)
        sort_columns(table)

    def _is_lone(self, row: int) -> bool:
        return self._kinds[row].strip() == WORDS and not self._names_rows(row)

    def _is_title(self, row: int, start: int) -> bool:
        """Whether a lone cell over all the figures is a title, and not their period or unit."""
        [column], [text] = self._all.filled(row), self._texts(row)
        is_wide = column <= start and self._all.cell(row, column).columns in (
            1,
            len(self._kinds[row + 1]) - column,
        )
        return is_wide and len(words_of(text)) > 3 and not is_notation(text) and not names_time(text)

    def _header(self, lead: list[int], start: int) -> list[int]:
        """The rows that head the columns from `start` on."""
        table = self._all

        def heads(row: int) -> bool:
            filled = table.filled(row)
            reach = start - (len(filled) > 1 and table.cell(row, filled[-1]).columns > 1)
            return any(kind in NAMES + NUMBER + AFFIX for kind in self._kinds[row][reach:])

        rows = [row for row in lead if heads(row) and not self._is_key_and_value(row)]
        while len(rows) > 1 and self._is_text_row(rows[-1], rows[:-1][-_DEEPEST_HEADER:], start):
            rows.pop()
        header = rows[-1:]
        for row in reversed(rows[:-1][-_DEEPEST_HEADER:]):
            is_apart = table.grid.is_sheet and not all(self._kinds[row : header[0]])
            names = self._columns(row, NAMES + NUMBER)
            is_lone = len(table.filled(row)) == 1 and len(table.filled(header[0])) > 1
            is_pair = self._names_rows(row) and len(names) == 1
            is_headed = any(self._columns(each, NAMES) and len(table.filled(each)) > 1 for each in header)
            if (
                is_apart
                and is_headed
                and (is_lone or (self._names_rows(row) and (len(names) < 3 or self._names_rows(header[0]))))
            ):
                break
            if is_pair and (table.text(row, self._left).endswith(":") or names[0] < start):
                break
            if (
                self._names_rows(row)
                and self._is_whole(header, start)
                and not self._spans_columns(row, start)
            ):
                break
            header.insert(0, row)
        return header

    def _is_whole(self, header: list[int], start: int) -> bool:
        """Whether the top row of a header names its rows and each of its columns, and so needs none above."""
        table, top = self._all, header[0]
        texts = [table.text(top, at) for at in range(start, len(self._kinds[top]))]
        is_distinct = all(texts) and len(set(texts)) == len(texts) and not all(map(is_notation, texts))
        return is_distinct and self._names_rows(top) and not set(self._kinds[top][start:]) <= {YEAR, TIME}

    def _spans_columns(self, row: int, start: int) -> bool:
        table = self._all
        own = [at for at in table.filled(row) if at >= start]
        return not table.grid.is_sheet or bool(table.grid.name) or any(b - a > 1 for a, b in pairwise(own))

    def _is_text_row(self, row: int, above: list[int], start: int) -> bool:
        """Whether a row with words among the figures stands under a header that is complete without it."""
        table = self._all
        own = [at for at in table.filled(row) if at >= start]
        if not self._names_rows(row) or all(is_notation(table.text(row, at)) for at in own):
            return False
        if any(table.kind(row, at) in YEAR + TIME for at in own):
            return False
        if set(self._kinds[row][self._left :]) == {WORDS} and table.grid.is_sheet:
            return False
        width = len(self._kinds[row])
        return any(
            EMPTY not in self._kinds[each][self._left :]
            and len(self._kinds[each]) >= max(width, self._left + 3)
            for each in above
        )

    def _share_titles(self) -> None:
        for before, table in pairwise(self._found):
            table.sheet_titles = before.sheet_titles
            if not before.header_rows:  # a preamble of keys and values
                pairs = (" ".join(self._texts(row)) for row in before.body_rows[:_DEEPEST_HEADER])
                table.sheet_titles = [*before.sheet_titles, *before.titles, *pairs]
            elif not table.titles:
                table.titles = before.titles
