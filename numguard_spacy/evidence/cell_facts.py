"""The facts in the cells of one table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.axes import Axes, Meaning
from numguard_spacy.evidence.context import TableContext, column_letters
from numguard_spacy.evidence.figures import decimal_marks, figures_in, stored_figure
from numguard_spacy.evidence.roles import FIELDS, sample
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.times import day_of, order_of_dates
from numguard_spacy.evidence.timing import Timeline
from numguard_spacy.facts.fact import Fact, exact_number
from numguard_spacy.facts.origin import LeftOut, Origin
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, is_money, unit_named
from numguard_spacy.quantities.scaling import Look, Said, settle
from numguard_spacy.quantities.statistics import SPREADS, Figure, Part, parts_of
from numguard_spacy.quantities.vocabulary import EXACT
from numguard_spacy.tables.cells import (
    AFFIX,
    EMPTY,
    LONGEST,
    MARK,
    MISSING,
    NUMBER,
    TIME,
    WORDS,
    is_flag,
    kinds_of,
)

_SAMPLE = 200  # rows
_ALTERNATIVES = re.compile(r"(?<![\w/])(?!n/N)[^\W\d_]+(?: ?/ ?[^\W\d_]+)+")


@dataclass(slots=True)
class _Setting:
    """What the roles of a row and of a column say together."""

    period: str | None
    about: dict[str, str]
    statistics: list[tuple[str, ...]]
    size: int | None
    rows: list[Said]
    columns: list[Said]
    measures: dict[Look, Measure] = field(default_factory=dict)


class CellReader:
    """Reads the cells of one table."""

    def __init__(self, context: TableContext, axes: Axes) -> None:
        self._context, self._axes, self._table = context, axes, context.table
        self._origin = Origin(context.file.name, context.table.grid.name, "", context.title)
        self._timelines: dict[int | None, Timeline] = {}
        self._settings: dict[tuple[object, ...], _Setting] = {}
        columns = self._table.value_columns
        self._letters = {at: column_letters(at) for at in columns}
        self._marks = {at: self._decimal_mark(at) for at in columns}
        self._firsts = {at: self._first_figure(at) for at in columns}
        self._shared = self._shared_measure()
        self._percent_columns = set(filter(self._is_percent_column, columns))
        self._has_shares = any(
            "%" in each.statistics for c in axes.columns(None).values() for each in c.roles
        )
        self._ignores_bases = False

    def _decimal_mark(self, column: int) -> str | None:
        """The mark of a column's own cells, or else the file's. A column that has both settles nothing."""
        file = self._context.file
        marks = set(decimal_marks(set(sample(self._table, column)[:_SAMPLE])))
        return file.mending.decimal_mark or (
            file.decimal_mark if not marks else marks.pop() if len(marks) == 1 else None
        )

    def _typed(self, column: int) -> Iterator[Figure]:
        table = self._table
        for row in table.body_rows[:_SAMPLE]:
            if table.kind(row, column) == NUMBER:
                cell = table.cell(row, column)
                is_stored = isinstance(cell.value, Decimal)
                yield from (
                    [stored_figure(cell)]
                    if is_stored
                    else (figures_in(table.figure(row, column), ".") or [])[:1]
                )

    def _first_figure(self, column: int) -> Figure:
        return next(self._typed(column), Figure(None))

    def _shared_measure(self) -> Measure:
        """The titles' measure. Accounts show their currency only on the first row."""
        measure = self._context.measure
        signs = Counter(each.measure.unit for each in self._firsts.values() if is_money(each.measure.unit))
        if measure.scale > 1 and not measure.unit and len(signs) == 1:
            return measure._replace(unit=next(iter(signs)))
        return measure

    def _is_percent_column(self, column: int) -> bool:
        """Whether the percent sign on a column's first figure holds for the rest, as in accounts."""
        first = self._firsts[column]
        if first.measure.unit != "%" or first.value is None or self._table.grid.is_sheet:
            return False
        rest = [each for each in self._typed(column) if each.value is not None]
        places = {each.value.as_tuple().exponent for each in rest if each.value}
        has_money = any(is_money(each.measure.unit) for each in self._firsts.values())
        is_alike = len(places) == 1 and all(each.measure.unit in (None, "%") for each in rest)
        is_change = any(each.scenario for each in self._axes.columns(None)[column].roles)
        return is_alike and (has_money or is_change or 100 in (each.value for each in rest))

    def are_alike_at_any_size(self) -> bool:
        """Whether a plain numeral is read as it is written, and in the same unit, whatever its size."""
        roles = [each for column in self._axes.columns(None).values() for each in column.roles]
        has_bases = self._axes.has_row_labels or any(each.said.basis for each in roles)
        has_measure = self._shared != NO_MEASURE or "unit" in self._axes.roles.values()
        is_sized = self._shared.unit == "%" or (
            has_bases and (has_measure or any(each.said.measure.scale > 1 for each in roles))
        )
        has_fields = not set(FIELDS).isdisjoint(self._axes.roles.values())
        return not is_sized and not has_fields and set(self._marks.values()) <= {"."}

    def ignore_bases(self) -> None:
        """Apply the title's scale to rates and prices too, in a table that has nothing else."""
        self._ignores_bases = True

    def setting(self, row: Meaning, at: int, band: int | None) -> _Setting:
        key = (
            row.roles,
            row.outer,
            at,
            band,
            row.is_indented or not row.outer or row.label == row.outer[0].name,
        )
        if (found := self._settings.get(key)) is None:
            found = self._settings[key] = self._settle(row, at, band)
        return found

    def _settle(self, row: Meaning, at: int, band: int | None) -> _Setting:
        columns = self._axes.columns(band)
        column = columns[at]
        if band not in self._timelines:
            self._timelines[band] = Timeline(self._context, columns)
        own = [
            ("N",) if each.statistics == ("count",) and each.word in "nN" else each.statistics
            for each in row.roles
        ]
        by_column = [each.statistics for each in column.roles]
        if not self._has_shares:
            by_column = [("N",) if each.word in ("n", "N") else each.statistics for each in column.roles]
        statistics = [*own, *by_column, *map(_inherited, row.outer), self._context.statistics]
        size = next((each.size for each in (*row.roles, *column.roles) if each.size), None)
        rows = [_together(row.roles), *(each.said for each in row.outer if _reaches(each, row))]
        saids = [each.said for each in column.roles] + [Said(Measure("%"))] * (at in self._percent_columns)
        if self._ignores_bases:
            rows, saids = ([each._replace(basis="") for each in axis] for axis in (rows, saids))
        if self._context.file.mending.scale is not None:
            rows, saids = (
                [each._replace(measure=Measure(each.measure.unit)) for each in axis] for axis in (rows, saids)
            )
        period, about = self._timelines[band].timing(row, at)
        return _Setting(period, about, list(filter(None, statistics)), size, rows, saids)

    def facts(
        self,
        index: int,
        row: Meaning,
        at: int,
        band: int | None,
        number: int | None,
        continues: bool,
        line: int | None = None,
    ) -> list[Fact]:
        """The facts of one cell. `number` is the row's, in a table of records."""
        table = self._table
        kind = table.kind(index, at)
        if kind in (EMPTY, MISSING, AFFIX, MARK):
            return []
        column, setting = self._axes.columns(band)[at], self.setting(row, at, band)
        about = row.about | column.about | setting.about if column.about or setting.about else row.about
        label = row.label or column.label
        if row.label and column.label:
            about = about | {"row": row.label}
            label = column.label
        origin = Origin(*self._origin[:2], f"{self._letters[at]}{index + 1}", self._origin.title, number)
        cell, text = table.cell(index, at), table.figure(index, at)
        if line is not None:
            text = [*text.splitlines(), *[""] * (line + 1)][line].strip()
            if kinds_of([text]) in ("", MISSING):
                return []
        try:
            if kind == TIME and (day := self._day(cell.value, text, at)):
                return [Fact.unchecked(day, None, label, setting.period, about, origin)]
            figures = (
                [stored_figure(cell)]
                if isinstance(cell.value, Decimal)
                else figures_in(text, self._marks[at])
            )
            if not figures and not any(map(str.isdigit, text)) and (is_flag(text) or not table.grid.is_sheet):
                return []
            if not figures:
                return [_worded(text, kind, Fact.unchecked(None, None, label, setting.period, about, origin))]
            parts = self._parts(figures, setting, row, column, continues)
            facts = [Fact.unchecked(None, None, label, setting.period, about, origin) for _ in parts]
            for fact, part in zip(facts, parts, strict=True):
                self._fill(fact, part, parts, setting)
            return (
                _by_alternative(facts, parts) if any(part.figure.role == "after" for part in parts) else facts
            )
        except InputError as error:
            self._context.left_out.append(LeftOut(f"cell {origin.cell}", str(error)))
            return []

    def _day(self, value: object, text: str, at: int) -> date | None:
        if isinstance(value, date):
            return value
        order = self._context.file.day_first
        return day_of(text, order) or day_of(text, order_of_dates(sample(self._table, at)[:_SAMPLE]))

    def _parts(
        self, figures: list[Figure], setting: _Setting, row: Meaning, column: Meaning, continues: bool
    ) -> list[Part]:
        first = figures[0]
        if first.is_bracketed and first.value is not None:
            named = setting.statistics[0] if setting.statistics else ()
            is_aside = any(each.word in ("(%)", "[%]") for each in (*row.roles, *column.roles))
            is_change = any(each.scenario for each in (*row.roles, *column.roles))
            if (
                continues
                or (is_aside and not is_change)
                or named[:1] in (("SD",), ("SE",), ("N",), ("p-value",))
            ):
                figures = [first._replace(value=abs(first.value))]
                if continues and first.measure.unit != "%":
                    every = [name for each in setting.statistics for name in each]
                    return [Part(figures[0], next((name for name in every if name in SPREADS), "spread"))]
        if any(each.word.startswith("[") and each.name for each in column.roles[:1]):
            return [Part(first, "events", is_count=True)]
        return parts_of(figures, setting.statistics, setting.size)

    def _fill(self, fact: Fact, part: Part, parts: Sequence[Part], setting: _Setting) -> None:
        figure, main = part.figure, parts[0]
        has_spread = any(each.statistic in (*SPREADS, "spread") for each in parts[1:])
        if part.statistic:
            fact.about = {**fact.about, "statistic": part.statistic}
        fact.name = "pct" if part.is_share else ""
        if figure.value is None:
            fact.unit = figure.measure.unit
            fact.sentence = " ".join(filter(None, (*fact.about.values(), fact.label, figure.bound)))
            return
        own = figure.measure
        if own == NO_MEASURE and not (part.is_count or main.is_count or part is main):
            own = main.figure.measure
        look = Look.of(figure.value, own)
        if (measure := setting.measures.get(look)) is None:
            measure = setting.measures[look] = settle(look, setting.rows, setting.columns, self._shared)
        measure = part.held(measure)
        if measure.unit == "%" and has_spread and not own.unit and setting.rows[0].measure.unit != "%":
            measure = NO_MEASURE  # a "(%)" further off is for the counts among the means
        if measure.unit == "%" and "scenario" in setting.about and _is_in_points(setting):
            measure = Measure("pp")
        scale = measure.scale
        if figure.shown_in != 1:  # the stored value is in full, unless the headings scale what is shown
            scale = scale / figure.shown_in if figure.shown_in and scale > 1 else Decimal(1)
        fact.unit = measure.unit
        fact.value = exact_number("the value", figure.value if scale == 1 else _scaled(figure.value, scale))

    def sizes(self) -> Iterator[Fact]:
        """The facts of "(N=24)" in the headings of the columns."""
        seen = set()
        for at, column in self._axes.columns(None).items():
            steps = self._table.column_path(at)
            for heading in (each for each in column.roles if each.size is not None):
                depth = next(
                    (
                        n
                        for n, step in enumerate(steps, 1)
                        if f"{heading.size:,}" in step.text or str(heading.size) in step.text
                    ),
                    len(steps),
                )
                step = steps[depth - 1]
                if step not in seen:
                    seen.add(step)
                    names = self._axes.meaning(at, steps[:depth])
                    about = names.about | ({"row": names.label} if names.label else {})
                    yield self.size(
                        heading, about, self.setting(Meaning(), at, None).period, step.row, step.column
                    )

    def size(
        self, heading: Heading, about: dict[str, str], period: str | None, row: int, column: int
    ) -> Fact:
        origin = self._origin._replace(cell=f"{column_letters(column)}{row + 1}")
        return Fact.unchecked(
            Decimal(heading.size or 0), None, None, period, about | {"statistic": "N"}, origin
        )

    def origin(self, row: int, column: int, number: int | None) -> Origin:
        return self._origin._replace(cell=f"{column_letters(column)}{row + 1}", row=number)


def _scaled(value: Decimal, scale: Decimal) -> Decimal:
    scaled = EXACT.multiply(value, scale)
    return Decimal(int(scaled)) if scaled == int(scaled) else Decimal(f"{scaled:f}".rstrip("0"))


def _inherited(section: Heading) -> tuple[str, ...]:
    """A section's statistics. Those of a named one say what a pair is, but not what a lone figure is."""
    is_plain = not section.name or section.statistics[:1] in (("mean",), ("median",), ("count",), ("%",))
    return (
        section.statistics if is_plain else ("", *(name for name in section.statistics if name != "p-value"))
    )


def _together(headings: Sequence[Heading]) -> Said:
    """What the several names of one row say, the nearest first."""
    saids = [each.said for each in headings]
    unit = next((each.measure.unit for each in saids if each.measure.unit), None)
    scale = max((each.measure.scale for each in saids), default=NO_MEASURE.scale)
    basis = next((each.basis for each in saids if each.basis), "")
    return Said(Measure(unit, scale), basis, any(each.is_named for each in saids))


def _reaches(section: Heading, row: Meaning) -> bool:
    """Whether a section's unit holds for a row. That of "Age (years)" holds only for "Mean" and the like."""
    measure = section.said.measure
    is_physical = (
        measure.unit and measure.scale == 1 and unit_named(measure.unit).kind not in ("money", "percent")
    )
    return not (is_physical and section.name and row.label != section.name and not row.is_indented)


def _is_in_points(setting: _Setting) -> bool:
    """Whether a cell is the difference between two percentages."""
    is_difference = setting.about["scenario"].startswith(("change", "variance"))
    is_rate = setting.rows[0].measure.unit == "%" or setting.rows[0].basis == "rate"
    return is_difference and is_rate and not any(each.measure.unit == "%" for each in setting.columns)


def _worded(text: str, kind: str, fact: Fact) -> Fact:
    """The fact of a cell that has its numbers among words, which are left to the reader of sentences."""
    if (
        kind not in (WORDS, "a")
        or len(text) > LONGEST
        or not re.search(r"(?<![\w-])\d[^\n]*[^\W\d]|[^\W\d] \d", text)
    ):
        raise InputError(f"{brief(text)} is not a number or a date")
    fact.sentence = " ".join(text.split())
    return fact


def _by_alternative(facts: list[Fact], parts: Sequence[Part]) -> list[Fact]:
    """Give each figure of "12/8" its name in "Sex (male/female)". Otherwise the second is an "out of"."""
    listed = [fact for fact, part in zip(facts, parts, strict=True) if part.figure.role in ("", "after")]
    for match in _ALTERNATIVES.finditer(facts[0].label or ""):
        if len(names := re.split(" ?/ ?", match[0])) == len(listed) and names[-1].lower() not in (
            "total",
            "n",
        ):
            label = re.sub(r"[(\[] ?[)\]]", "", match.string.replace(match[0], "")).strip(" ,:") or None
            for fact, name in zip(listed, names, strict=True):
                about = {key: facet for key, facet in fact.about.items() if key != "statistic"}
                fact.label, fact.about = label or name, about | ({"part": name} if label else {})
            return facts
    if len(listed) > 2:
        raise InputError("it has several figures, and its headings do not say what each is")
    return facts
