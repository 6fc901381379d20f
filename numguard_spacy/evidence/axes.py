"""What a table's rows and columns mean: a label, facets, and the headings that give roles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from numguard_spacy.evidence.asides import join_columns, join_row
from numguard_spacy.evidence.context import TableContext, column_letters
from numguard_spacy.evidence.exemptions import amount_lines, carried_percents, exempt_lines
from numguard_spacy.evidence.figures import shown_figures
from numguard_spacy.evidence.fractions import row_form
from numguard_spacy.evidence.headings import ColumnHeadings, unit_heading
from numguard_spacy.evidence.meaning import SECTION_KEYS, Meaning
from numguard_spacy.evidence.movements import carried_years, movements
from numguard_spacy.evidence.orientation import (
    corner_as_measure,
    corner_name,
    has_measure,
    is_titled_total,
    names_measures,
    title_measure,
)
from numguard_spacy.evidence.roles import FIELDS, assign_roles
from numguard_spacy.evidence.sections import Sections
from numguard_spacy.evidence.steps import Heading, Place, heading_of
from numguard_spacy.evidence.stubs import Stub, day_heading, has_account_numbers, period_columns
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.evidence.totals import TOTAL_KEY, set_apart, summing_column, summing_row, wholes
from numguard_spacy.facts.fact import WHOLE_KEY
from numguard_spacy.quantities.statistics import SPREADS
from numguard_spacy.tables.cells import LISTS
from numguard_spacy.tables.frame import RowPath, Step
from numguard_spacy.tables.headers import band_steps, is_band
from numguard_spacy.tables.names import is_pooled, is_total

_DAY = "day"  # the key of a column that may complete those of the year and the month
_OPENING = re.compile(r"(?i)^(?:summary|overview|incidence|frequency) of ")  # of a title
_GROUP_KEYS = ("group", "subgroup", *(f"group {level}" for level in range(3, 16)))


class Axes:
    """Reads the headings of one table."""

    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._table = table = context.table
        self._measure = context.file.mending.measure
        table.column_path(0)  # before columns are set aside, since a heading may stand over them
        self.roles = assign_roles(context)
        self.is_long = "value" in self.roles.values()
        self._is_verbatim = "name" in self.roles.values()  # as the JSON form is
        self._headings = ColumnHeadings(context)
        stubs = [
            at for at in table.stub_columns if self.roles.get(at, "facet") in ("facet", "label", "period")
        ]
        paths = {at: self._headings(table.column_path(at)) for at in table.value_columns}
        is_dated = any(each.time.dated for path in paths.values() for each in path)
        self._label_place: Place = "label" if is_dated or has_account_numbers(table) else "dated label"
        self._label_column = self._find_labels(stubs, paths)
        self._title_measure = None
        if self._label_column is not None and "label" not in self.roles.values() and not self.is_long:
            self._title_measure = title_measure(context, self._label_column, paths)
        elif len(stubs) == 1 and not (self._measure or self.roles):
            self._title_measure = corner_as_measure(table, stubs[0], paths)
        if self._title_measure:
            self._measure, self._label_column = self._title_measure, None
        self.keys = self._keys(stubs)
        periods = period_columns(context, stubs, is_dated) | {
            at for at in stubs if self.roles.get(at) == "period"
        }
        self._stubs = {at: Stub(context, at, self._place(at), at in periods) for at in stubs}
        self._corner = table.heading(stubs[0]) if stubs else "-"
        self.movements = {} if is_dated else movements(table)
        self._carried = carried_years(table) | carried_percents(context) | self.movements
        self._exempt_rows, self._exempt_columns = exempt_lines(context)
        self._amount_rows, self._amount_columns = amount_lines(context)
        self._bands: dict[int | None, dict[int, Meaning]] = {}

    @cached_property
    def summing_row(self) -> int | None:
        """The row that sums the others under a name of its own, such as "Group"."""
        return summing_row(self._table) if not self.has_row_labels and len(self._stubs) == 1 else None

    @property
    def has_row_labels(self) -> bool:
        return self._label_column is not None

    def _find_labels(self, stubs: Sequence[int], paths: dict[int, list[Heading]]) -> int | None:
        """The column whose names are measures. Without one, the other axis has them."""
        table = self._table
        named = next((at for at, role in self.roles.items() if role == "label"), None)
        leading = [at for at in stubs if at in table.leading_columns and self.roles.get(at) != "period"]
        if self._measure or named is not None or self._is_verbatim or not leading:
            return None if self._measure else named
        if self.is_long:
            return leading[0] if len(leading) == 1 and not table.heading(leading[0]) else None
        return leading[-1] if names_measures(table, leading[-1], paths) else None

    def _place(self, column: int) -> Place | None:
        return None if self._is_verbatim else self._label_place if column == self._label_column else "name"

    def _keys(self, stubs: Sequence[int]) -> dict[int, str]:
        keys: dict[int, str] = {}
        for at in stubs:
            key = corner_name(self._table.heading(at)) or "row"
            is_taken = key in keys.values() or key in SECTION_KEYS
            keys[at] = f"{key} {column_letters(at)}" if is_taken else key
        return keys

    def plain_columns(self) -> list[int]:
        """The stub columns that give only facets, just as they stand."""
        others = (at for at in self._stubs if at != self._label_column and self.keys[at] != _DAY)
        return [at for at in others if self._stubs[at].is_plain()]

    def columns(self, band: int | None) -> dict[int, Meaning]:
        """The meaning of each value column. A band of units takes the place of the header's own."""
        if band not in self._bands:
            table = self._table
            steps = {} if band is None else band_steps(table, band)
            last = table.header_rows[1:][-1:] if band is not None and steps else []
            replaced = [
                row for row in last if is_band(table, row) or table.filled(row) == table.filled(band or 0)[:1]
            ]
            self._bands[band] = {}
            for at in table.value_columns:
                kept = [step for step in table.column_path(at) if step.row not in replaced]
                self._bands[band][at] = self._scaled(at, [*kept, steps[at]] if at in steps else kept, steps)
                self._bands[band][at].is_exempt = at in self._exempt_columns
                if at in self._amount_columns:
                    _as_amounts(self._bands[band][at])
            join_columns(table, self._bands[band], self._headings)
            if self.has_row_labels and (total := summing_column(table)) is not None:
                set_apart(self._bands[band][total])
        return self._bands[band]

    def _scaled(self, at: int, path: Sequence[Step], band: dict[int, Step]) -> Meaning:
        """A column's meaning. A scale that is written once for all columns is not for a price among them."""
        table, column = self._table, self.column(at, path)
        if not path[1:] or not any(each.said.basis == "price" for each in column.roles[1:2]):
            return column
        lasts = [
            band.get(each) or next(reversed(table.column_path(each)), None) for each in table.value_columns
        ]
        is_of_all = len(lasts) > 1 and set(lasts) == {path[-1]} and column.roles[0].said.measure.scale > 1
        return self.column(at, path[:-1]) if is_of_all else column

    def column(self, at: int, steps: Sequence[Step]) -> Meaning:
        """What some headings say of a column."""
        if self.roles.get(at) == "value":
            return Meaning(self._measure)
        headings = self._headings(steps)
        names = [each.name for each in headings if each.name and not each.counts_events]
        if names and names[0].lower() in LISTS["groupings"] and self._heads_all(steps[0]):
            names.pop(0)
        last = names[-1].lower() if names else ""
        if last in LISTS["bare"] and (names[1:] or (self.has_row_labels and last != "estimate")):
            names.pop()
        label = self._measure or (None if self.has_row_labels else self._take_label(names, steps, headings))
        keys = (key for key in _GROUP_KEYS if key not in self.keys.values())
        word = next((each.word for each in reversed(headings) if not each.name and each.time == NO_TIME), "")
        roles = tuple(each for each in reversed(headings) if each.has_role or each.counts_events)
        return Meaning(label, dict(zip(keys, names, strict=False)), roles, word=word)

    def _take_label(self, names: list[str], steps: Sequence[Step], headings: list[Heading]) -> str | None:
        """Take the last of a column's names, unless that is a part of the one above it, or of a group."""
        if names and tuple(steps[:-1]) in self._totalled and not headings[-1].has_role:
            whole = -2 if names[1:] and headings[-1].name else -1
            if has_measure(names[whole]):
                return names.pop(whole)
            if len(self._totalled) > 1:  # "Men" and "Women", each with its total
                return None
        return names.pop() if names else None

    @cached_property
    def _totalled(self) -> set[tuple[Step, ...]]:
        """The headings with a "Total" under them."""
        paths = map(self._table.column_path, self._table.value_columns)
        return {tuple(path[:-1]) for path in paths if path[1:] and self._headings(path)[-1].is_total}

    def _heads_all(self, step: Step) -> bool:
        """Whether a heading has others under it, and none beside it has."""
        paths = map(self._table.column_path, self._table.value_columns)
        return {path[0] for path in paths if path[1:]} == {step}

    def rows(self) -> Iterator[tuple[int, RowPath, Meaning]]:
        """Each row that may hold figures, with its meaning."""
        above, sections = Meaning(), Sections(self._table)
        parts = wholes(self._table) if self.has_row_labels else {}
        ditto = not (self._context.file.are_rows_complete or self.is_long)
        for index, whole in self._table.row_paths(ditto=ditto):
            path = sections.trimmed(index, whole)
            row = self.row(path, self._has_pairs(index, path))
            row.sizes = sections.sizes
            row.is_exempt = index in self._exempt_rows
            if index in self._carried:
                row.roles += (self._carried[index],)
            if index in parts and row.label and not row.about:
                row.about[WHOLE_KEY] = parts[index]
            if index == self.summing_row:
                set_apart(row)
            if index in self._amount_rows or (
                index == self.summing_row and any(each.said.basis == "things" for each in row.roles)
            ):
                _as_amounts(row)
            if any(each.said.measure.unit == "%" for each in row.roles):
                row.percent_form = row_form(self._table, index)
            if len(path.stubs) == 1 and (
                joined := join_row(row, above, partial(sections.recurs, path.stubs[0].text))
            ):
                row = joined
            else:
                above = row
            yield index, path, row

    def _has_pairs(self, row: int, path: RowPath) -> bool:
        """Whether a row named "SD" has cells such as "21 (30.0)", and so is of no standard deviation."""
        table = self._table
        is_doubtful = len(path.stubs) == 1 and path.stubs[0].text in SPREADS
        return is_doubtful and any(len(shown_figures(table, row, at)) > 1 for at in table.value_columns[:1])

    def row(self, path: RowPath, is_literal: bool = False) -> Meaning:
        """What a path says of a row. With `is_literal`, its own name is only a name."""
        sections = [heading_of(self._table.unmarked(step.text), self._label_place) for step in path.sections]
        names = [each.name for each in sections if each.name and not is_total(each.name, self._corner)]
        row = Meaning(about=dict(zip(SECTION_KEYS, names, strict=False)), is_indented=path.is_indented)
        row.outer = tuple(each for each in reversed(sections) if each.has_role and not each.is_balance)
        others: dict[str, str] = {}
        for _, at, text in path.stubs:
            if at not in self._stubs:
                others[self.roles[at]] = text
                continue
            heading = Heading(text) if is_literal else self._stubs[at][text]
            if heading.name and is_pooled(heading.name, self._corner) and self._context.subject:
                heading = replace(heading, name=_OPENING.sub("", self._context.subject))
            if heading.name and at == self._label_column and not heading.name.isdecimal():
                row.label = heading.name
            elif self._title_measure and is_titled_total(heading.name, self._title_measure):
                row.about[TOTAL_KEY] = heading.name
            elif heading.name:
                row.about[self.keys[at]] = heading.name
            row.roles = (heading, *row.roles) if heading.has_role else row.roles
        if row.about.get(_DAY, "").isdecimal() and any(each.time.part.isalpha() for each in row.roles):
            row.roles = (day_heading(row.about.pop(_DAY), row.roles), *row.roles)
        if self.has_row_labels and not row.label and not self.is_long:  # "Mean", under "Age"
            worded = [key for key, name in row.about.items() if not name.isdecimal()]
            row.label = row.about.pop(worded[-1]) if worded else None
        if "unit" in others or "scale" in others:
            row.roles = (
                unit_heading(others.get("unit", ""), others.get("scale", ""), self._is_verbatim),
                *row.roles,
            )
        row.fields = {key: text for key, text in others.items() if key in FIELDS} or None
        return row


def _as_amounts(line: Meaning) -> None:
    """Overrule a name such as "Stores" or "Rent and rates"."""
    line.roles = tuple(
        replace(each, said=each.said._replace(basis="")) if each.said.basis in ("rate", "things") else each
        for each in line.roles
    )
