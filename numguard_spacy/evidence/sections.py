"""Where a section ends if its rows are not indented, which only their names and figures can tell."""

import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, filterfalse, takewhile

from numguard_spacy.evidence.figures import first_value, shown_figures
from numguard_spacy.evidence.steps import Heading, heading_of
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.evidence.totals import is_sum_of
from numguard_spacy.quantities.headings import is_money, unit_named
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import LISTS, NUMBER, folded, opens_total, words_of
from numguard_spacy.tables.frame import RowPath, Step
from numguard_spacy.tables.names import split_size

_SIZES = re.compile(r", N$| \(N\)$")
_REMARK = re.compile(r"(?i)^(?:note|nb|source)s?: \w|\bnot (?:shown|comparable)\b")
_MOST_CATEGORIES = 30  # rows: a longer section is a list, and no one variable
_MOST_ROWS = 150  # a longer table with names that recur is a list of records
_MOST_PARTS = 2000  # rows that a total is held against
_SUMMED = 2  # columns
_CENT = Decimal("0.01")
_ROUNDING = Decimal("0.5")  # of a percentage that is shown whole


@dataclass(slots=True)
class _Run:
    """The rows of one section so far."""

    rows: list[int] = field(default_factory=list)
    names: list[Heading] = field(default_factory=list)
    has_ended: bool = False
    is_summed: bool = False  # by a row under any name, or none


class Sections:
    """Takes "Sex" off the path of "BMI, mean (SD)", which only stands below "Female" and "Male"."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._runs: dict[Step, _Run] = {}
        self._parts: list[tuple[tuple[Step, ...], int]] = []  # the rows so far, with their sections
        self._block: Step | None = None  # the last row of group sizes
        self.sizes: dict[int, int] | None = None  # its figures, by column
        if table.header_rows[1:] and table.stub_columns and self._sizes(last := table.header_rows[-1]):
            self._block = Step(last, table.stub_columns[0], table.text(last, table.stub_columns[0]))

    def trimmed(self, row: int, path: RowPath) -> RowPath:
        """A row's path without the section that has ended above it. Rows must come in order."""
        if any(map(_is_remark, path.sections)):
            path = path._replace(sections=tuple(filterfalse(_is_remark, path.sections)))
        if path.sections and path.stubs and folded(path.stubs[-1].text) in LISTS["totals"]:
            path = self._widened(row, path)
        elif path.sections and path.stubs and not opens_total(path.stubs[-1].text):
            self._parts.append((path.sections, row))
        if len(path.stubs) == 1 and not path.sections:
            return self._in_block(row, path)
        if path.is_indented and self._outgrows_parent(row, path):
            return path._replace(sections=path.sections[:-1], is_indented=False)
        if path.sections and not path.stubs and (run := self._runs.get(path.sections[-1])):
            run.is_summed |= is_sum_of(self._table, row, run.rows)
        if path.is_indented or len(path.stubs) != 1:
            return path
        section, text = path.sections[-1], path.stubs[0].text
        run, name = self._runs.setdefault(section, _Run()), heading_of(text, "label")
        stated = heading_of(section.text, "label")
        if not run.has_ended and not path.continues and len(run.rows) < _MOST_CATEGORIES:
            may_end = bool(run.rows and name.name) and not opens_total(text) and not self.recurs(text)
            run.has_ended = may_end and (
                (run.is_summed and section not in self._totalled)
                or _is_other_variable(name, stated, run.names, self._are_counts(run))
                or _is_bottom_line(name.name, [stated, *run.names])
                or (folded(text) not in LISTS["remainders"] and self._is_complete(run, row))
            )
            run.is_summed |= is_sum_of(self._table, row, run.rows)
            run.rows.append(row)
            run.names.append(name)
        if not run.has_ended:
            return path
        if stated.said.measure.scale == 1 and not is_money(stated.said.measure.unit):
            return path._replace(sections=path.sections[:-1])
        scale = section._replace(text=section.text.replace(stated.name, "", 1))  # which holds on
        return path._replace(sections=(*path.sections[:-1], scale))

    @cached_property
    def _totalled(self) -> set[Step]:
        """The sections that a row named "Total" closes, so that an earlier sum is only of some rows."""
        paths = (path for _, path in self._table.row_paths() if path.sections and path.stubs)
        return {path.sections[-1] for path in paths if self._closes(path.sections[-1], path.stubs[-1].text)}

    @staticmethod
    def _closes(section: Step, name: str) -> bool:
        return opens_total(name) and {*words_of(name)[1:]} <= {*words_of(section.text)}

    def _widened(self, row: int, path: RowPath) -> RowPath:
        """The path of a total, without the sections that it sums together with those above them."""
        if (
            self._table.follows_gap(row)
            and row == self._table.body_rows[-1]
            and not self.recurs(path.stubs[-1].text)
        ):
            return path._replace(sections=())
        columns = [at for at in self._table.value_columns[:_SUMMED] if any(self._values(row, at))]
        for depth in range(len(path.sections), -1, -1) if columns and len(self._parts) <= _MOST_PARTS else ():
            rows = [each for sections, each in self._parts if sections[:depth] == path.sections[:depth]]
            sums = (sum(sum(self._values(each, at)[:1]) for each in rows) for at in columns)
            if all(
                abs(total - self._values(row, at)[0]) < _CENT for total, at in zip(sums, columns, strict=True)
            ):
                return path._replace(sections=path.sections[:depth])
        return path

    def _outgrows_parent(self, row: int, path: RowPath) -> bool:
        """Whether an indented row is the sum of those above it, as accounts set a result, and so no part."""
        table, parent = self._table, path.sections[-1].row
        if parent != row - 1 or NUMBER not in table.kinds[parent]:
            return False
        above = list(
            takewhile(lambda each: NUMBER in table.kinds[each], range(parent, -1, -1)[:_MOST_CATEGORIES])
        )
        lines = [
            [first_value(table, each, at) or 0 for each in (row, *above)]
            for at in table.value_columns[:_SUMMED]
        ]
        return all(own and own in list(accumulate(others))[1:] for own, *others in lines)

    def _in_block(self, row: int, path: RowPath) -> RowPath:
        """Put a name that recurs under the row that opens its block, such as "Week 52 | N=101 | N=104"."""
        own = path.stubs[0]
        if sizes := self._sizes(row, own.text):
            self._block, self.sizes = own, sizes
        elif self._block and self._block.text and self.recurs(own.text):
            return path._replace(sections=(self._block._replace(text=_SIZES.sub("", self._block.text)),))
        elif owner := self._owners.get(row):
            return path._replace(sections=(owner,))
        return path

    @cached_property
    def _owners(self) -> dict[int, Step]:
        """For each name that recurs, the last row above it that does not, if that tells them apart."""
        table, owners, owner = self._table, {}, None
        if len(table.stub_columns) != 1 or len(table.body_rows) > _MOST_ROWS:
            return {}
        for row in table.body_rows:
            name = Step(row, table.stub_columns[0], table.text(row, table.stub_columns[0]))
            if name.text and not self.recurs(name.text):
                owner = name
            elif owner and name.text and heading_of(name.text, "label").name:
                owners[row] = owner
        names = {row: table.text(row, owner.column) for row, owner in owners.items()}
        blocks = Counter(owners.values())
        if len(blocks) < 2 or len({(owners[row], folded(name)) for row, name in names.items()}) < len(names):
            return {}
        # One name may as well stand among both the assets and the liabilities.
        are_lists = min(blocks.values()) > 1 or all(
            heading_of(name, "label").statistics or folded(name) in LISTS["remainders"]
            for name in names.values()
        )
        are_names = not any(
            opens_total(each.text) or heading_of(each.text, "dated label").time != NO_TIME for each in blocks
        )
        return owners if are_lists and are_names else {}

    def _sizes(self, row: int, name: str = "") -> dict[int, int]:
        table = self._table
        if not (_SIZES.search(name) or any("=" in table.text(row, at) for at in table.value_columns[:1])):
            return {}
        prefix = "N=" * bool(_SIZES.search(name))
        found = {at: split_size(prefix + table.text(row, at)) for at in table.value_columns}
        return {at: size for at, (rest, size) in found.items() if size and not rest}

    def recurs(self, name: str) -> bool:
        """Whether several rows have a name, so that each needs what stands above it."""
        return self._counts[folded(name)] > 1

    @cached_property
    def _counts(self) -> Counter[str]:
        table = self._table
        return Counter(
            folded(table.text(row, at)) for row in table.body_rows for at in table.stub_columns[:1]
        )

    def _values(self, row: int, column: int) -> list[Decimal]:
        is_number = self._table.kind(row, column) == NUMBER
        figures = shown_figures(self._table, row, column) if is_number else ()
        return [each.value for each in figures if each.value is not None and each.role in ("", "second")]

    def _are_counts(self, run: _Run) -> bool:
        cells = [self._values(row, at) for row in run.rows for at in self._table.value_columns[:1]]
        return len(cells) > 1 and all(values and "." not in str(values[0]) for values in cells)

    def _is_complete(self, run: _Run, row: int) -> bool:
        """Whether the rows so far add up to 100% in each of the first columns, and `row` would add more."""
        columns = self._table.value_columns[:2]
        cells = [[self._values(each, at) for each in run.rows] for at in columns]
        filled = [[values[-1] for values in column] for column in cells if all(column)]
        if len(run.rows) < 2 or not filled or not any(any(self._values(row, at)) for at in columns):
            return False
        return all(map(_add_up, filled))


def _is_remark(section: Step) -> bool:
    """Whether a line among the rows is a note such as "June is not shown", and heads none of them."""
    return _REMARK.search(section.text) is not None and not section.text.endswith(":")


def _is_bottom_line(name: str, above: list[Heading]) -> bool:
    """Whether a row is like "Gross operating profit", and so the result of those above it."""
    text = f" {folded(name)}"
    ending = max((each for each in LISTS["bottom_lines"] if text.endswith(f" {each}")), key=len, default=None)
    return ending is not None and (
        ending == text[1:] or not any(ending in folded(each.name) for each in above)
    )


def _add_up(shares: list[Decimal]) -> bool:
    """Whether some figures make 100, give or take their rounding."""
    slack = (_ROUNDING.scaleb(min(0, int(each.as_tuple().exponent))) for each in shares if each)
    return abs(sum(shares, Decimal(-100))) <= sum(slack, Decimal(0))


def _notation(heading: Heading) -> str:
    """How a heading says that its figures are written: as counts, in a unit, as averages, or not at all."""
    unit, first = heading.said.measure.unit, "".join(heading.statistics[:1])
    if first == "count" or heading.statistics[:2] == ("%", "count"):
        return "counts"
    if unit and unit_named(unit).kind not in ("money", "count"):
        return unit
    return "averages" if first in ("mean", "median") else ""


def _is_other_variable(name: Heading, section: Heading, above: list[Heading], are_counts: bool) -> bool:
    """Whether a row states a notation that does not go with its section's, or with the rows `above` it."""
    own, stated = _notation(name), _notation(section)
    if not own or section.time.dated:
        return False
    if stated == "counts":
        return own not in ("counts", "%")
    if stated not in ("", "averages") and own not in (stated, "averages", "%"):
        return True
    are_bare = not any(map(_notation, above))
    return not any(each.name for each in above) or (are_bare and are_counts)
