"""Each row's path: its sections, its parents by indent, and its own names."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from numguard_spacy import lexicon
from numguard_spacy.tables.cells import (
    AMOUNT,
    EMPTY,
    FIGURES,
    LISTS,
    MARK,
    MISSING,
    NUMBER,
    TIME,
    YEAR,
    folded,
    is_flag,
    is_notation,
    opens_total,
    words_of,
)
from numguard_spacy.tables.frame import Frame, RowPath, Step
from numguard_spacy.tables.headers import is_band

_SAMPLE = 500  # rows
_LEAST_INDENT = 3  # points: less is padding
_SLIP = 0.5  # of a level: among indents that are typed, one space more or less makes none
_SERIALS_IN = 5  # rows: if fewer than one in so many has no number, those are totals and sections
_OPENING = 10  # rows: a column that is empty for so long has only occasional names
_LIST = 40  # rows
_LEAST_BLANK = 3  # rows together: two at the margin may be a section and its first part
_DEEPEST = 8  # levels of sections
_MEASURE_HEADINGS = frozenset(lexicon.entries(lexicon.load("tables")["synonyms"]["label"]))
_INDENTS = " \t\u00a0\u2002\u2003\u3000.•·"


@dataclass(slots=True)
class _Parent:
    step: Step
    indent: float
    is_section: bool  # it has no figures
    has_rows: bool = False
    is_flat: bool = False  # its rows are not indented
    is_outer: bool = False  # another section stands straight under it


def row_paths(table: Frame, ditto: bool) -> Iterator[tuple[int, RowPath]]:
    """The path of each row that is no section and no band."""
    leading = table.leading_columns
    dittoed = [column for column in leading[:-1] if ditto and _is_given_once(table, column)]
    outline, band, above = _Outline(_totalled(table), _inner_totals(table)), None, RowPath()
    alternates = _alternates(table)
    held: dict[int, tuple[Step, int]] = {}  # a name from above, and the row before which it holds
    for index, row in enumerate(table.body_rows):
        filled = _filled(table, row)
        if (dated := table.spanning_time(row)) and table.is_across(row, dated, table.value_columns):
            outline.open(Step(row, dated, table.text(row, dated)), -2, True)
            continue
        names = [column for column in filled if column in leading]
        has_figures = any(table.kind(row, column) in FIGURES for column in filled if column not in leading)
        if names and names[0] in dittoed:
            outline.close_right_of(names[0])
            if (
                names[1:] and names == filled and _is_section(table, index, filled[1:])
            ):  # a group, and its first section
                held = {names[0]: (Step(row, names[0], table.text(row, names[0])), row + 1)}
                names = filled = filled[1:]
        if not has_figures and table.value_columns:
            is_like_band = band is not None and table.kinds[band] == table.kinds[row] and bool(names)
            if is_like_band or (is_band(table, row) and (not names or _states_unit(table, index, filled))):
                band = row
                if names:  # a section that states its unit
                    outline.open(Step(row, names[0], table.text(row, names[0])), -1, False)
                continue
            if _is_section(table, index, filled) and not _is_left_blank(table, index, filled[0]):
                step = Step(row, filled[0], table.text(row, filled[0]))
                held = {at: each for at, each in held.items() if at < filled[0] and names}
                if filled[0] in dittoed:
                    held[filled[0]] = step, row + 1
                else:
                    is_next_too = _is_section(table, index + 1, None)
                    outline.open(step, _level(table, index, filled[0]) if names else -1, is_next_too)
                continue
        if _is_grand_total(table, index, names):
            held = {}
        stubs = []
        for column in table.stub_columns:
            if column in filled:
                stubs.append(step := Step(row, column, table.text(row, column)))
                if column in leading:
                    held = {at: each for at, each in held.items() if at < column or each[1] > row}
                held[column] = step, row + table.cell(row, column).rows
            elif column in held and (row < held[column][1] or (column in dittoed and names[-1:] > [column])):
                stubs.append(held[column][0])
        if not names and leading and above.stubs and (alternates or _continues(table, row, filled)):
            yield row, above._replace(continues=True)
            continue
        own = next((step for step in stubs if step.row == row and step.column in leading), None)
        is_outlined = own is not None and own.column not in dittoed
        sections = (
            outline.place(own, _indent(table, row, own.column), _is_lone(table, index, own))
            if own and is_outlined
            else outline.steps()
        )
        if has_figures and own and _has_only_test(table, row):
            outline.head_next()
        is_indented = (
            own is not None
            and bool(sections)
            and _indent(table, *own[:2]) > _indent(table, *sections[-1][:2])
        )
        yield row, (above := RowPath(sections, tuple(stubs), band, is_indented))


def _states_unit(table: Frame, index: int, filled: list[int]) -> bool:
    """Whether a named row of notation heads others, as "Average staff | No. | No." does."""
    texts = {table.text(table.body_rows[index], at) for at in filled[1:]}
    return len(filled) == 2 or (len(texts) == 1 and bool(table.body_rows[index + 1 : index + 2]))


def _is_grand_total(table: Frame, index: int, names: list[int]) -> bool:
    """Whether the last row is a total of all groups, since no group above has a row of its name."""
    if not 0 < index == len(table.body_rows) - 1 or len(names) != 1:
        return False
    name = folded(table.text(table.body_rows[-1], names[0]))
    others = (folded(table.text(row, names[0])) for row in table.body_rows[-_SAMPLE:-1])
    is_of_all = (
        name.startswith("all ")
        and "other" not in name
        and table.kind(table.body_rows[-2], table.left) == NUMBER
    )
    return (name.rstrip(":") in ("total", "grand total") or is_of_all) and name not in others


def _filled(table: Frame, row: int) -> list[int]:
    """A row's filled cells, without the number that a data frame gives to every row."""
    filled = table.filled(row)
    first = min((*table.stub_columns[:1], *table.value_columns[:1]), default=0)
    return filled[1:] if filled[1:] and filled[0] < first else filled


def _summed(total: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(total)[1:] if word not in ("for", "of"))


def _totalled(table: Frame) -> set[tuple[str, ...]]:
    """The words of each section that has a total under its own name."""
    names = (table.text(row, at) for at in table.leading_columns[-1:] for row in table.body_rows[:_SAMPLE])
    return {_summed(name) for name in names if name[:5].lower() == "total"}


def _inner_totals(table: Frame) -> set[int]:
    """The rows such as "Total hours" that stand amid a list which comes again, and so close no section."""
    rows = table.body_rows[:_SAMPLE] if table.leading_columns else []
    names = [table.text(row, table.leading_columns[-1]) if NUMBER in table.kinds[row] else "" for row in rows]
    pairs = list(pairwise(names))
    counts = Counter(pairs)
    return {
        row
        for row, pair in zip(rows, pairs, strict=False)
        if all(pair) and counts[pair] > 1 and _summed(pair[0]) and not opens_total(pair[1])
    }


class _Outline:
    """The sections and parents that are open."""

    def __init__(self, totalled: set[tuple[str, ...]], inner: set[int]) -> None:
        self._totalled, self._inner = totalled, inner
        self._open: list[_Parent] = []

    def steps(self) -> tuple[Step, ...]:
        return tuple(parent.step for parent in self._open if parent.is_section)

    def open(self, step: Step, indent: float, is_outer: bool) -> None:
        while self._open and self._ends_at_section(self._open[-1], indent, is_outer):
            self._open.pop()
        self._open = [*self._open[-_DEEPEST:], _Parent(step, indent, True, is_outer=is_outer)]

    def close_right_of(self, column: int) -> None:
        self._open = [each for each in self._open if each.step.column <= column or each.indent < 0]

    @staticmethod
    def _ends_at_section(parent: _Parent, indent: float, is_outer: bool) -> bool:
        if parent.indent != indent:
            return parent.indent > indent
        return not parent.is_outer or (is_outer and parent.has_rows)

    def place(self, step: Step, indent: float, is_lone: bool) -> tuple[Step, ...]:
        """The parents of a row of figures, which may become one itself."""
        is_total = opens_total(step.text) or words_of(step.text)[-1:] == ("total",)
        while self._open and (last := self._open[-1]).indent + _SLIP * (last.indent >= 1) >= indent:
            is_first = last.is_section and not last.has_rows
            if last.is_section and (is_first or last.is_flat or last.is_outer):
                last.is_flat = True
                break
            if last.is_section and is_total and folded(step.text).strip(":") in ("total", "subtotal"):
                break
            self._open.pop()
        is_closing = (
            is_total and bool(self._open) and self._open[-1].has_rows | (not self._open[-1].is_section)
        )
        while is_closing and self._open and not (last := self._open[-1]).is_section:
            if last.has_rows and not words_of(step.text)[1:]:
                break
            self._open.pop()
        if is_lone and self._open and not self._open[-1].is_section and not self._open[-1].has_rows:
            self._open.pop()  # accounts indent a result under the last of its parts
        steps = tuple(parent.step for parent in self._open)
        for parent in self._open:
            parent.has_rows = True
        if not is_closing and LISTS["operators"].isdisjoint(words_of(step.text)[:1]):
            self._open = [*self._open[-_DEEPEST:], _Parent(step, indent, False)]
        elif (
            is_closing and self._open and self._open[-1].is_section and self._is_summed(self._open[-1], step)
        ):
            self._open.pop()
        return steps

    def _is_summed(self, section: _Parent, total: Step) -> bool:
        words, name = _summed(total.text), words_of(section.step.text)
        return not (section.is_outer or name in self._totalled or total.row in self._inner) or set(
            words
        ) <= set(name)

    def head_next(self) -> None:
        """Make the last row a section, although it has a figure."""
        if self._open and not self._open[-1].is_section:
            last = self._open.pop()
            self.open(last.step, last.indent, False)


def _indent(table: Frame, row: int, column: int) -> float:
    cell = table.cell(row, column)
    indent = cell.indent or len(cell.text) - len(cell.text.lstrip(_INDENTS))
    return indent if table.grid.is_sheet or not cell.indent else round(indent / _LEAST_INDENT)


def _level(table: Frame, index: int, column: int) -> float:
    """A section's indent. One that is centred stands no further in than its first row."""
    row, below = table.body_rows[index : index + 2]
    is_over_row = table.kind(below, column) != EMPTY and NUMBER in table.kinds[below]
    return min(_indent(table, each, column) for each in ((row, below) if is_over_row else (row,)))


def _is_lone(table: Frame, index: int, name: Step) -> bool:
    """Whether a row is a result, such as "Net sales", with no sibling below it."""
    below = table.body_rows[index + 1 : index + 2]
    if below and _indent(table, below[0], name.column) >= _indent(table, *name[:2]):
        return False
    return not LISTS["results"].isdisjoint(words_of(name.text)[:1])


def _is_given_once(table: Frame, column: int) -> bool:
    """Whether a column leaves a name to hold for the rows below, as a pivot table does."""
    texts = [table.text(row, column) for row in table.body_rows[:_SAMPLE]]
    are_serials = _SERIALS_IN * texts.count("") < len(texts) and "".join(texts).isdecimal()
    named = len(list(takewhile(bool, texts)))
    is_list = named > max(2, len(texts) / 2) and not any(texts[named:])  # with "Average" and the like below
    return (
        "" in texts
        and not is_list
        and any(texts[:_OPENING])
        and not are_serials
        and not any(first and first == second for first, second in pairwise(texts))
    )


def _is_section(table: Frame, index: int, filled: list[int] | None) -> bool:
    """Whether a row only heads those below it, and is not a record whose figures are missing."""
    if index + 1 >= len(table.body_rows):
        return False
    row, below = table.body_rows[index : index + 2]
    filled = [
        at
        for at in filled or _filled(table, row)
        if table.kind(row, at) != MISSING or at in table.value_columns
    ]
    if len(filled) != 1 or table.kind(row, column := filled[0]) in MISSING + MARK:
        return False
    if column not in table.stub_columns:
        return table.kind(row, column) not in NUMBER + YEAR + AMOUNT and not is_flag(table.text(row, column))
    text, cell, heading = table.text(row, column), table.cell(row, column), table.heading(column)
    if text[0] == "(" and text[1:2].islower() and text[-1] == ")" and index and not is_notation(text):
        return False  # more of the name above
    if table.kind(row, column) == TIME and table.kind(below, column) == TIME and index:
        return False
    return folded(heading) != "name" and (
        index == 0
        or len(table.stub_columns) > 1
        or len(table.header_rows) > 1
        or is_notation(heading)
        or folded(heading) in _MEASURE_HEADINGS
        or not table.grid.is_sheet
        or len(_filled(table, table.body_rows[0])) == 1
        or text.endswith(":")
        or cell.is_bold
        or not table.kinds[row - 1]
        or _indent(table, below, column) > _indent(table, row, column)
    )


def _is_left_blank(table: Frame, index: int, column: int) -> bool:
    """Whether a name with no figure is one of several in a list, such as accounts that were not used."""
    rows, row = table.body_rows, table.body_rows[index]

    def is_alike(other: int) -> bool:
        has_name = table.kind(other, column) != EMPTY and table.cell(other, column).is_bold == cell.is_bold
        return (
            has_name
            and _indent(table, other, column) == indent
            and not table.text(other, column).endswith(":")
        )

    cell, indent = table.cell(row, column), _indent(table, row, column)
    sides = [
        list(takewhile(is_alike, each))
        for each in (rows[max(0, index - _LIST) : index][::-1], rows[index : index + _LIST])
    ]
    blank = sum(len(list(takewhile(lambda each: len(table.filled(each)) == 1, side))) for side in sides)
    is_amid = all(any(NUMBER in table.kinds[each] for each in side) for side in sides)
    return is_amid and blank >= _LEAST_BLANK - (indent > 0)


def _continues(table: Frame, row: int, filled: list[int]) -> bool:
    cells = [(table.figure(row, at), table.cell(row, at)) for at in filled if table.kind(row, at) in FIGURES]
    marked = (text[0] in "([" or "%" in f"{text}{cell.number_format}" for text, cell in cells)
    return bool(cells) and all(marked) and table.kind(row - 1, filled[-1]) != EMPTY


def _alternates(table: Frame) -> bool:
    """Whether every other row has no name, as where a row of percentages follows each of counts."""
    rows = [table.kinds[row] for row in table.body_rows[:_SAMPLE]] if table.leading_columns else []
    edge = max(table.leading_columns, default=0) + 1
    pairs = list(zip(rows[::2], rows[1::2], strict=False))
    return len(pairs) > 2 and all(
        named[:edge].strip() and NUMBER in named and not rest[:edge].strip() and NUMBER in rest
        for named, rest in pairs
    )


def _has_only_test(table: Frame, row: int) -> bool:
    """Whether a row's only figures are the p-values of the rows under it."""
    own = [column for column in table.value_columns if table.kind(row, column) != EMPTY]
    is_sparse = 0 < len(own) < len(table.value_columns) - 1
    return is_sparse and all(_is_of_tests(table, column) for column in own)


def _is_of_tests(table: Frame, column: int) -> bool:
    return any(words_of(table.text(row, column))[:1] == ("p",) for row in table.header_rows)
