"""A table's facts: each cell's, with the fields and the sizes that its row and column give."""

import re
from collections.abc import Iterator
from decimal import Decimal

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.axes import Axes, Meaning
from numguard_spacy.evidence.bulk import LEAST_ROWS, bulk_facts
from numguard_spacy.evidence.cell_facts import CellReader
from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.figures import figures_in
from numguard_spacy.evidence.naming import first_name
from numguard_spacy.evidence.steps import heading_of
from numguard_spacy.evidence.times import combined, times_in
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.origin import LeftOut
from numguard_spacy.quantities.headings import unit_named
from numguard_spacy.tables.cells import NUMBER, TIME, kinds_of
from numguard_spacy.tables.names import is_total
from numguard_spacy.tables.table import RowPath

_LONGEST_NAME = 100  # characters: a numbered list of longer texts holds notes, and not records
_SAMPLE = 200  # rows
_TABLE_NUMBER = re.compile(r"(?i)^(?:table|tab\.|exhibit|figure|listing)[ _]?[\w.-]*\d[\w.]*[ :.–—-]*")
_SOURCE_SEPARATOR = re.compile(r"[;,|]")

_ROLE_KEYS = frozenset(["statistic", "scenario", "span", "time"])


class Interpreter:
    """Turns one table into facts. What cannot be read goes to its context's `left_out`."""

    def __init__(self, context: TableContext) -> None:
        self._context, self._table = context, context.table
        self.axes = Axes(context)
        self._cells = CellReader(context, self.axes)
        self._subject = next(filter(None, map(_subject, context.subjects)), None)
        self._holds_records = self._is_flat()
        self._sized: set[tuple[int, int]] = set()
        self.given_names: set[str] = set()  # by a `name` column
        self._width = self._header_width()
        rows = [row for _, (_, _, row) in zip(range(_SAMPLE), self.axes.rows(), strict=False)]
        axes = (rows, self.axes.columns(None).values())
        if any(axis and all(any(each.said.basis for each in one.roles) for one in axis) for axis in axes):
            if context.measure.scale > 1 and not any("except" in title.lower() for title in context.titles):
                self._cells.ignore_bases()

    def _is_flat(self) -> bool:
        """Whether each row is one record, so that rows can be counted and summed."""
        table = self._table
        is_dated = any(table.kind(table.body_rows[0], at) == TIME for at in table.stub_columns)
        if len(table.header_rows) != 1 or (self.axes.has_row_labels and not (self.axes.is_long or is_dated)):
            return False
        if "name" in self.axes.roles.values() or not (table.grid.is_sheet or len(table.body_rows) > 2):
            return False
        edges = {*table.body_rows[:_SAMPLE], *table.body_rows[-_SAMPLE:]}
        names = (
            table.text(row, at) for row in edges for at in table.stub_columns[: 1 if self.axes.is_long else 3]
        )
        paths = (path for _, (_, path) in zip(range(_SAMPLE), table.row_paths(), strict=False))
        return not any(map(_is_sum, names)) and not any(path.sections or path.continues for path in paths)

    def _header_width(self) -> int | None:
        """The width that no row may pass, in a flat file where a stray comma would split a number."""
        table = self._table
        if table.grid.name or not table.grid.is_sheet or len(table.header_rows) != 1:
            return None
        header = table.header_rows[0]
        width = len(table.grid.rows[header])
        return width if len(table.kinds[header]) == width and len(table.kinds[header].strip()) > 1 else None

    def __iter__(self) -> Iterator[Fact]:
        """The facts, named as if no other had their name."""
        yield from (self._named(fact, "n") for fact in self._cells.sizes())
        table = self._table
        if len(table.body_rows) >= LEAST_ROWS and table.is_plain and self._cells.are_alike_at_any_size():
            yield from bulk_facts(table, self.axes, self._read_plain)
        else:
            for index, path, row in self.axes.rows():
                lines = list(self._stacked(index, path))
                for line, each in enumerate(lines):
                    yield from self._read(index, each, self.axes.row(each), line)
                yield from () if lines else self._read(index, path, row)

    def _stacked(self, index: int, path: RowPath) -> Iterator[RowPath]:
        """A path for each line of a row whose cells stack several figures, as its name or the corner lists them."""
        table = self._table
        depth = max((table.text(index, at).count("\n") + 1 for at in table.value_columns), default=1)
        if depth == 1 or not path.stubs:
            return
        own = path.stubs[-1]
        names = own.text.splitlines()
        corner = "\n".join(table.text(row, own.column) for row in table.header_rows).strip().splitlines()
        if len(names) < depth <= len(corner):
            names = [" ".join(names), *corner[-depth:]]
        if len(names) - depth in (0, 1) and all(heading_of(name, "label").has_role for name in names[-1:]):
            sections = (*path.sections, *(own._replace(text=name) for name in names[:-depth]))
            for name in names[-depth:]:
                yield path._replace(sections=sections, stubs=(*path.stubs[:-1], own._replace(text=name)))

    def _read_plain(self, index: int) -> list[Fact]:
        path = self._table.plain_path(index)
        return list(self._read(index, path, self.axes.row(path)))

    def _read(self, index: int, path: RowPath, row: Meaning, line: int | None = None) -> Iterator[Fact]:
        if reason := self._fault(index, row):
            self._context.left_out.append(LeftOut(f"row {index + 1}", reason))
            return
        number = index + 1 if self._holds_records else None
        yield from (self._named(fact, "n") for fact in self._row_sizes(path, row))
        is_empty = True
        for at, column in self.axes.columns(path.band).items():
            for fact in self._cells.facts(index, row, at, path.band, number, path.continues, line):
                is_empty = False
                if not fact.label and _ROLE_KEYS.issuperset(fact.about) and not row.fields:
                    fact.label = self._subject
                yield self._named(fact, column.word, row)
        if (
            is_empty
            and (self.axes.is_long or (self._holds_records and path.stubs))
            and not self._is_prose(path)
        ):
            yield self._named(self._empty(index, row, number), "row", row)

    def _named(self, fact: Fact, word: str, row: Meaning | None = None) -> Fact:
        """Name a fact. `word` stands in for a label that it lacks."""
        if row and row.fields:
            self._add_fields(fact, row)
        if row and row.fields and (name := row.fields.get("name")):
            statistic = "" if "statistic" in row.about else fact.about.get("statistic", "")
            fact.name = "_".join(filter(None, (name, fact.name or statistic)))
            self.given_names.add(fact.name)
        else:
            fact.name = first_name(fact, word)
        return fact

    def _is_prose(self, path: RowPath) -> bool:
        return len(path.stubs) < 3 and any(len(step.text) > _LONGEST_NAME for step in path.stubs)

    def _fault(self, index: int, row: Meaning) -> str | None:
        table = self._table
        if (
            self._width
            and len(table.kinds[index]) > self._width
            and len(table.grid.rows[index]) > self._width
        ):
            cell = table.text(index, self._width)
            return f"{brief(cell)} stands under no heading. Put quotes around a value with a comma."
        unit = next((each.said.measure.unit for each in row.roles if each.said.measure.unit), None)
        if row.fields and unit and kinds_of([unit]) == NUMBER:
            return f"the unit {brief(unit)} is a number. Put quotes around a value with a comma."
        return None

    def _row_sizes(self, path: RowPath, row: Meaning) -> Iterator[Fact]:
        """The facts of "(n=24)" in a row's name or its section's."""
        if any(each.size is not None for each in (*row.roles, *row.outer)):
            for step in (*path.sections, *path.stubs):
                heading = heading_of(step.text, "label")
                if heading.size is not None and step[:2] not in self._sized:
                    self._sized.add(step[:2])
                    about = {self.axes.keys.get(step.column, "row"): heading.name} if heading.name else {}
                    yield self._cells.size(heading, about, None, step.row, step.column)

    def _empty(self, index: int, row: Meaning, number: int | None) -> Fact:
        """The fact of a record that has no figure."""
        table = self._table
        at = table.value_columns[0] if self.axes.is_long else table.stub_columns[0]
        times = tuple(each.time for each in row.roles)
        period = combined(times, self._context.file.fiscal_year_end)[0]
        unit = next((each.said.measure.unit for each in row.roles if each.said.measure.unit), None)
        origin = self._cells.origin(index, at, number)
        return Fact.unchecked(None, unit, row.label, str(period) if period else None, row.about, origin)

    def _add_fields(self, fact: Fact, row: Meaning) -> None:
        """Add the fields that a long table has columns for."""
        fields = row.fields or {}
        if "name" in fields:
            stated = next((each.said.measure.unit for each in row.roles if each.said.measure.unit), None)
            if stated and fact.unit and not _agree(stated, fact.unit):
                raise InputError(
                    f"fact {brief(fields['name'])} is in {brief(fact.unit)}, but its unit is {brief(stated)}"
                )
        fact.sentence = fields.get("sentence") or fact.sentence
        fact.query = fields.get("query")
        names = (
            name.strip(" '\"") for name in _SOURCE_SEPARATOR.split(fields.get("source_ids", "").strip("[]"))
        )
        fact.source_ids = tuple(filter(None, names))
        size = (figures_in(fields["sample_size"], ".") or [None])[0] if "sample_size" in fields else None
        if size and isinstance(size.value, Decimal) and size.value >= 0:
            fact.sample_size = int(size.value)


def _is_sum(name: str) -> bool:
    return is_total(name, "-") or name.lower().endswith(" total")


def _agree(first: str, second: str) -> bool:
    one, other = unit_named(first), unit_named(second)
    return one.kind == other.kind and (one.kind != "money" or not one.currencies.isdisjoint(other.currencies))


def _subject(title: str) -> str | None:
    """What a title says its figures are of: "Revenue", for "Table 2. Revenue by region, 2026"."""
    text = _TABLE_NUMBER.sub("", title)
    for _, start, end, _ in reversed(times_in(text)):
        text = text[:start] + text[end:]
    return heading_of(re.split(r"(?i),? by ", text)[0].strip(" ,:.-–"), "label").name[:200] or None
