"""A table's facts: each cell's, with the fields and the sizes that its row and column give."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, pairwise

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.axes import Axes
from numguard_spacy.evidence.bulk import LEAST_ROWS, bulk_facts
from numguard_spacy.evidence.cell_facts import CellReader, Row
from numguard_spacy.evidence.cell_settings import Settings
from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.figures import figures_in
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.naming import first_name
from numguard_spacy.evidence.roles import FIELDS
from numguard_spacy.evidence.steps import heading_of
from numguard_spacy.evidence.stubs import NO_NAME
from numguard_spacy.evidence.times import combined
from numguard_spacy.evidence.titles import BY
from numguard_spacy.evidence.totals import ends_in_total
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.origin import LeftOut
from numguard_spacy.quantities.headings import unit_named
from numguard_spacy.tables.cells import NUMBER, TIME, kinds_of, opens_total
from numguard_spacy.tables.frame import RowPath, Step
from numguard_spacy.tables.names import is_total, share_of_size

_LONGEST_NAME = 100  # characters: a numbered list of longer texts holds notes, and not records
_SAMPLE = 200  # rows
_SPLIT_NUMBER = re.compile(r"\D{0,4}\d{1,3},\d{3}(?:\.\d+)?\)?")
_SOURCE_SEPARATOR = re.compile(r"[;,|]")

_ROLE_KEYS = frozenset(["statistic", "scenario", "span", "time"])


class Interpreter:
    """Turns one table into facts. What cannot be read goes to its context's `left_out`."""

    def __init__(self, context: TableContext) -> None:
        self._context, self._table = context, context.table
        self.axes = Axes(context)
        self._settings = Settings(context, self.axes)
        self._cells = CellReader(context, self.axes, self._settings)
        is_split = any(map(BY.search, context.subjects)) or ends_in_total(self._table)  # "Sales by region"
        self._is_breakdown = is_split and not self.axes.has_row_labels
        self._holds_records = self._is_flat()
        self._sized: set[tuple[int, int]] = set()
        self.given_names: set[str] = set()  # by a `name` column
        self._width = self._header_width()

    def _is_flat(self) -> bool:
        """Whether each row is one record, so that rows can be counted and summed."""
        table = self._table
        is_dated = any(table.kind(table.body_rows[0], at) == TIME for at in table.stub_columns)
        if len(table.header_rows) != 1 or (self.axes.has_row_labels and not (self.axes.is_long or is_dated)):
            return False
        if (
            self.axes.summing_row is not None
            or self.axes.movements
            or "name" in self.axes.roles.values()
            or not (table.grid.is_sheet or len(table.body_rows) > 2)
        ):
            return False
        edges = {*table.body_rows[:_SAMPLE], *table.body_rows[-_SAMPLE:]}
        names = (
            table.text(row, at) for row in edges for at in table.stub_columns[: 1 if self.axes.is_long else 3]
        )
        paths = (path for _, (_, path) in zip(range(_SAMPLE), table.row_paths(), strict=False))
        is_sum = _is_sum if table.grid.is_sheet else lambda name: _is_sum(name) or opens_total(name)
        return not any(map(is_sum, names)) and not any(path.sections or path.continues for path in paths)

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
        table = self._table
        is_alike = set(self._cells.decimal_marks.values()) <= {"."}
        is_alike = is_alike and set(FIELDS).isdisjoint(self.axes.roles.values())
        if len(table.body_rows) >= LEAST_ROWS and is_alike and table.is_plain:
            origin = self._context.origin(0, 0, 1 if self._holds_records else None)
            bulk = bulk_facts(table, self.axes, self._read_plain, origin, self._settings.depend_on_size())
            return chain(self._column_sizes(), bulk)
        return chain(self._column_sizes(), self._read_rows())

    def _read_rows(self) -> Iterator[Fact]:
        for index, path, row in self.axes.rows():
            lines = list(self._stacked(index, path))
            for line, each in enumerate(lines):
                yield from self._read(index, each, self.axes.row(each), line)
            yield from () if lines else self._read(index, path, row)

    def _stacked(self, index: int, path: RowPath) -> Iterator[RowPath]:
        """A path for each line of a row whose cells stack the figures that its name or the corner lists."""
        table = self._table
        if not path.stubs:
            return
        own = path.stubs[-1]
        names = own.text.splitlines()
        corner = "\n".join(table.text(row, own.column) for row in table.header_rows).strip().splitlines()
        if len(names) < 2 and len(corner) < 2:
            return
        if (
            depth := max((table.text(index, at).count("\n") + 1 for at in table.value_columns), default=1)
        ) == 1:
            return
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
        yield from self._row_sizes(path, row)
        is_empty, reading = True, Row(index, path, row, number, line)
        for at, column in self.axes.columns(path.band).items():
            for fact in self._cells.facts(reading, at, column):
                is_empty = False
                if (
                    not fact.label
                    and (self._is_breakdown or _ROLE_KEYS.issuperset(fact.about))
                    and not row.fields
                ):
                    fact.label = self._context.subject
                yield self._named(fact, column.word, row)
        if is_empty and self._is_record(path):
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

    def _is_record(self, path: RowPath) -> bool:
        """Whether a row with no figure is a fact all the same."""
        is_prose = len(path.stubs) < 3 and any(len(step.text) > _LONGEST_NAME for step in path.stubs)
        is_named = any(step.text.lower() not in NO_NAME for step in path.stubs)
        return (self.axes.is_long or self._holds_records) and is_named and not is_prose

    def _fault(self, index: int, row: Meaning) -> str | None:
        table = self._table
        if (width := self._width) and len(table.kinds[index]) > width:
            cells = [table.text(index, at) for at in range(len(table.kinds[index]))]
            pairs = (",".join(pair) for pair in pairwise(cells))
            if any(_SPLIT_NUMBER.fullmatch(pair) for pair in pairs if pair.count(",") == 1):
                return (
                    f"{brief(cells[width])} stands under no heading. Put quotes around a value with a comma."
                )
        unit = next((each.said.measure.unit for each in row.roles if each.said.measure.unit), None)
        if row.fields and unit and kinds_of([unit]) == NUMBER:
            return f"the unit {brief(unit)} is a number. Put quotes around a value with a comma."
        return None

    def _column_sizes(self) -> Iterator[Fact]:
        """The facts of "(N=24)" in the headings of the columns."""
        for at in self._table.value_columns:
            steps = self._table.column_path(at)
            for depth, step in enumerate(steps, 1):
                if (size := self._new_size(step)) is not None:
                    names = self.axes.column(at, steps[:depth])
                    about = names.about | ({"group": names.label} if names.label and not names.about else {})
                    yield from self._sizes(size, step, about, self._settings.of(Meaning(), at, None).period)

    def _row_sizes(self, path: RowPath, row: Meaning) -> Iterator[Fact]:
        """The facts of "(n=24)" in a row's name or its section's."""
        if any(each.size is not None for each in (*row.roles, *row.outer)):
            for step in (*path.sections, *path.stubs):
                if (size := self._new_size(step)) is not None:
                    name = heading_of(step.text, "label").name
                    yield from self._sizes(
                        size, step, {self.axes.keys.get(step.column, "row"): name} if name else {}, None
                    )

    def _new_size(self, step: Step) -> int | None:
        is_new = step[:2] not in self._sized
        self._sized.add(step[:2])
        return heading_of(step.text, "label").size if is_new else None

    def _sizes(self, size: int, step: Step, about: dict[str, str], period: str | None) -> Iterator[Fact]:
        origin, about = self._context.origin(step.row, step.column), about | {"statistic": "N"}
        yield self._named(Fact.unchecked(Decimal(size), None, None, period, about, origin), "n")
        if share := share_of_size(step.text):
            yield self._named(Fact.unchecked(Decimal(share), "%", None, period, about, origin), "n_pct")

    def _empty(self, index: int, row: Meaning, number: int | None) -> Fact:
        """The fact of a record that has no figure."""
        table = self._table
        at = table.value_columns[0] if self.axes.is_long else table.stub_columns[0]
        times = tuple(each.time for each in row.roles)
        period = combined(times, self._context.file.fiscal_year_end)[0]
        unit = next((each.said.measure.unit for each in row.roles if each.said.measure.unit), None)
        origin = self._context.origin(index, at, number)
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
        sizes = [each.value for each in figures_in(fields.get("sample_size", ""), ".") or ()]
        if sizes and sizes[0] is not None and sizes[0] >= 0:
            fact.sample_size = int(sizes[0])


def _is_sum(name: str) -> bool:
    return is_total(name, "-") or name.lower().endswith(" total")


def _agree(first: str, second: str) -> bool:
    one, other = unit_named(first), unit_named(second)
    return one.kind == other.kind and (one.kind != "money" or not one.currencies.isdisjoint(other.currencies))
