"""Sorts the rows above a table's first figures into titles, header and the top of its body."""

import re
from itertools import pairwise

from numguard_spacy.tables.cells import (
    AFFIX,
    EMPTY,
    LISTS,
    NAMES,
    NUMBER,
    TIME,
    WORDS,
    YEAR,
    folded,
    is_notation,
    names_time,
    words_of,
)
from numguard_spacy.tables.frame import Frame
from numguard_spacy.tables.sheet import DEEPEST_HEADER, Sheet

_MOST_TITLE_CELLS = 3  # what a row of more says of scale may hold for one column only
_MOST_IN_KEY = 3  # words: "Unit of measure"
_LONGEST_HEADING = 100  # characters
_TOP = 4  # rows, in which a link may stand
_SAMPLE = 200  # rows
_FOOTNOTE = re.compile(r"[*†‡¹²³⁴-⁹]|[(\[]\w[)\]]|\d ?[A-Z]")
_SCALE_NOTE = re.compile(  # "Thousand tonnes", which publishers set at the top right
    r"(?i)\(?(?:in )?(?:(?:[a-z]{0,3}[$£€] ?|[a-z]{3} )?(?:thousand|million|billion)s?\b.{0,30}"
    r"|[$£€] ?(?:m|bn|['’]?000))\)?"
)
_FIGURE = re.compile(f"[{NUMBER}{YEAR}]")


def read_lead(sheet: Sheet, table: Frame, lead: list[int], before: Frame | None) -> None:
    """Set a table's header and titles. Footnotes among the rows belong to the table `before` it."""
    header = _Lead(sheet, table).header(lead)
    if header:
        table.header_rows = [row for row in lead if header[0] <= row <= header[-1]]
        table.body_rows = [*(row for row in lead if row > header[-1]), *table.body_rows]
    above = [row for row in lead if not header or row < header[0]]
    while not header and above[1:] and _is_like_section(sheet, table, above[-1]):
        table.body_rows = [above.pop(), *table.body_rows]
    gap = max((row for row in [*above, *header[:1]] if sheet.follows_gap(row)), default=0)
    for row in above:
        texts = [each for each in sheet.texts(row) if folded(each) not in LISTS["links"]]
        is_pair = len(texts) == 2 and texts[0][-1].isalpha() and len(words_of(texts[0])) <= _MOST_IN_KEY
        text = (": " if is_pair and sheet.kinds[row].lstrip()[0] == WORDS else " ").join(texts)
        if len(sheet.filled(row)) > _MOST_TITLE_CELLS:
            table.notes.append(text)
        elif not before:
            (table.sheet_titles if row < gap else table.titles).append(text)
        elif _FOOTNOTE.match(text) or LISTS["notes"].intersection(words_of(text)[:1]):
            before.notes.append(text)
        else:
            table.titles.append(text)
    if before and _repeats_last_heading(sheet, table, before):
        table.header_rows = [*before.header_rows[:-1], *table.header_rows]
    if before and before.header_rows:
        table.sheet_titles, table.titles = before.sheet_titles, table.titles or before.titles
    elif before:  # a preamble of keys and values
        pairs = [
            sheet.line(row) for row in before.body_rows[:DEEPEST_HEADER] if NUMBER not in sheet.kinds[row]
        ]
        table.sheet_titles = [*before.sheet_titles, *before.titles, *pairs][: 2 * DEEPEST_HEADER]


def _repeats_last_heading(sheet: Sheet, table: Frame, before: Frame) -> bool:
    """Whether a header is only the undated last row of the one above, whose years then hold for it too."""
    if len(table.header_rows) != 1 or len(before.header_rows) < 2 or any(map(_dates, table.titles)):
        return False
    *upper, last = before.header_rows
    own, other = (
        [sheet.text(row, at) for at in before.value_columns] for row in (table.header_rows[0], last)
    )
    is_yearly = any(all(sheet.kind(row, at) == YEAR for at in before.value_columns) for row in upper)
    return is_yearly and own == other and not any(map(is_notation, own)) and YEAR not in sheet.kinds[last]


def _dates(title: str) -> bool:
    return names_time(title) or any(map(str.isdigit, title))


def lift_titles(table: Frame) -> None:
    """Make titles of the texts in a header that head no column, once the columns are known."""
    if not table.value_columns:
        return
    first, last = table.value_columns[0], table.value_columns[-1]
    while table.grid.is_sheet and table.header_rows[1:]:  # over the names, where helper columns come first
        filled = table.filled(table.header_rows[0])
        if len(filled) != 1 or filled[0] not in table.stub_columns[1:] or filled[0] > last:
            break
        table.titles.append(table.line(table.header_rows.pop(0)))
    for row in table.header_rows[:-1]:
        if len(own := [at for at in table.filled(row) if at >= first]) > 1:
            break
        for at in own:
            if (
                first < at
                and last < at + table.cell(row, at).columns
                and _SCALE_NOTE.fullmatch(table.text(row, at))
            ):
                table.titles.append(table.text(row, at))


def _is_like_section(sheet: Sheet, table: Frame, row: int) -> bool:
    """Whether a line above a table with no header is written as the sections further down are."""

    def style(at: int) -> tuple[object, ...]:
        cell = sheet.cell(at, sheet.filled(at)[0])
        return sheet.kinds[at], cell.is_bold, cell.columns, cell.text.isupper(), cell.text.endswith(":")

    is_name = sheet.kinds[row].strip() == WORDS and not any(map(str.isdigit, sheet.line(row)))
    return (
        is_name and not is_notation(sheet.line(row)) and style(row) in map(style, table.body_rows[:_SAMPLE])
    )


class _Lead:
    """Finds the header, going up from the figures."""

    def __init__(self, sheet: Sheet, table: Frame) -> None:
        self._sheet, self._kinds, self._table = sheet, sheet.kinds, table
        self._shapes = set(map(sheet.kinds.__getitem__, table.body_rows))
        firsts = (_FIGURE.search(kinds, sheet.start) for kinds in self._shapes)
        start = min((found.start() for found in firsts if found), default=sheet.start)
        self._start = start - any(kinds[start - 1 : start] == AFFIX for kinds in self._shapes)

    def header(self, lead: list[int]) -> list[int]:
        are_pairs = all(kinds.strip() in (WORDS + TIME, WORDS * 2) for kinds in self._shapes)
        if are_pairs and len(self._table.body_rows) < 3:  # a cover's keys and values
            return []
        rows = [row for row in lead if self._heads(row) and not self._sheet.is_key_and_value(row)]
        while len(rows) > 1 and self._is_text_row(rows[-1], rows[-1 - DEEPEST_HEADER : -1]):
            rows.pop()
        header = rows[-1:]
        for row in reversed(rows[-1 - DEEPEST_HEADER : -1]):
            if self._stands_apart(row, header):
                break
            header.insert(0, row)
        if header[1:] and self._is_first_section(header[-1]):
            header.pop()
        header += [row for row in lead if header and row == header[-1] + 1 and self._heads_names(row)]
        remark = max(
            (row for row in lead if header and row < header[-1] and self._is_remark(row)), default=-1
        )
        header = [row for row in header if row > remark]
        return header[1:] if header[1:] and self._is_title(header[0]) else header

    def _heads_names(self, row: int) -> bool:
        """Whether a row heads each of several columns of names, below the headings of the figures."""
        kinds, first = self._kinds[row], self._table.body_rows[0]
        is_alike = kinds.strip() == WORDS * len(kinds.strip()) and self._kinds[first].startswith(kinds)
        return is_alike and len(kinds) == self._start and kinds.count(WORDS) > 1 and first == row + 1

    def _is_remark(self, row: int) -> bool:
        """Whether a row is one text that is too long to head anything."""
        return self._kinds[row].strip() == WORDS and len(self._sheet.line(row)) > _LONGEST_HEADING

    def _heads(self, row: int) -> bool:
        """Whether a row has words over the figures."""
        filled = self._sheet.filled(row)
        if row < _TOP and len(filled) < 3 and folded(self._sheet.texts(row)[-1]) in LISTS["links"]:
            return False
        reach = self._start - (len(filled) > 1 and self._sheet.cell(row, filled[-1]).columns > 1)
        return any(kind in NAMES + NUMBER + AFFIX for kind in self._kinds[row][reach:])

    def _is_text_row(self, row: int, above: list[int]) -> bool:
        """Whether a row with words among the figures stands under a header that is complete without it."""
        sheet, kinds = self._sheet, self._kinds[row]
        own = [at for at in sheet.filled(row) if at >= self._start]
        if sheet.numbers_columns(row):
            return False
        if not sheet.is_named(row) or all(is_notation(sheet.text(row, at)) for at in own):
            return False
        if any(kinds[at] in YEAR + TIME for at in own):
            return False
        if set(kinds[sheet.left :]) == {WORDS} and sheet.grid.is_sheet:
            return False
        width = max(len(kinds), sheet.left + 3)
        return any(
            EMPTY not in self._kinds[each][sheet.left :] and len(self._kinds[each]) >= width for each in above
        )

    def _stands_apart(self, row: int, header: list[int]) -> bool:
        """Whether a row above the header so far is a title or a preamble."""
        sheet, top = self._sheet, header[0]
        names, is_named = sheet.columns(row, NAMES + NUMBER), sheet.is_named(row)
        is_lone = len(sheet.filled(row)) == 1 and len(sheet.filled(top)) > 1
        has_gap = sheet.grid.is_sheet and not all(self._kinds[row:top])
        if any(map(sheet.is_key_and_value, range(row + 1, top)[:DEEPEST_HEADER])):
            return True
        is_headed = any(sheet.columns(each, NAMES) and len(sheet.filled(each)) > 1 for each in header)
        if has_gap and is_headed and (is_lone or (is_named and (len(names) < 3 or sheet.is_named(top)))):
            return True
        if (
            is_named
            and len(names) == 1
            and (sheet.text(row, sheet.left).endswith(":") or names[0] < self._start)
        ):
            return True
        return is_named and self._is_complete(top) and self._may_be_split_line(row)

    def _is_complete(self, row: int) -> bool:
        """Whether a header row names its rows and each of its columns, and so needs none above it."""
        kinds = self._kinds[row]
        texts = [self._sheet.text(row, at) for at in range(self._start, len(kinds))]
        is_distinct = all(texts) and len(set(texts)) == len(texts) and not all(map(is_notation, texts))
        return is_distinct and self._sheet.is_named(row) and not set(kinds[self._start :]) <= {YEAR, TIME}

    def _may_be_split_line(self, row: int) -> bool:
        """Whether a row may be a line of a CSV file that its commas have cut up."""
        own = [at for at in self._sheet.filled(row) if at >= self._start]
        grid = self._sheet.grid
        return grid.is_sheet and not grid.name and all(second - first == 1 for first, second in pairwise(own))

    def _is_first_section(self, row: int) -> bool:
        """Whether a row has one text over the figures, as rows further down have too."""
        kinds = self._kinds[row]
        is_sparse = kinds.replace(EMPTY, "") in (WORDS, WORDS * 2) and kinds[self._start :].count(WORDS) == 1
        return is_sparse and kinds in self._shapes

    def _is_title(self, row: int) -> bool:
        """Whether a lone cell over all the figures is a title, and not their period or unit."""
        sheet = self._sheet
        if self._kinds[row].strip() != WORDS or sheet.is_named(row):
            return False
        column, text = sheet.filled(row)[0], sheet.line(row)
        is_wide = column <= self._start and sheet.cell(row, column).columns in (
            1,
            len(self._kinds[row + 1]) - column,
        )
        return is_wide and len(words_of(text)) > 3 and not is_notation(text) and not names_time(text)
