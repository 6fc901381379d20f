"""What the roles of a row, a column and the titles say together of a cell."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from numguard_spacy.evidence.axes import Axes
from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.figures import shown_figures
from numguard_spacy.evidence.fractions import column_form
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.times import NO_TIME
from numguard_spacy.evidence.timing import Timeline
from numguard_spacy.evidence.values import Notation, Values, values_in
from numguard_spacy.quantities.headings import NO_MEASURE, Measure, is_money, unit_named
from numguard_spacy.quantities.scaling import COUNTED, Basis, Said
from numguard_spacy.quantities.statistics import Figure
from numguard_spacy.tables.cells import LISTS, NUMBER, words_of

_SAMPLE = 200  # rows
_WITH_SPREAD = (("mean", "SD"), ("mean", "SE"))
_EFFECT_SIZE = re.compile(r"(?:[a-z] [Rr]atio|^Ratio|\ba?(?:RR|OR|HR|IRR|SMD)|Cohen.s d|[Ee]ffect size)$")
_AS_PERCENT = re.compile(r"[0#]%")
_NEVER_NEGATIVE = ("SD", "SE", "N", "p-value")


class Setting(NamedTuple):
    """The period, facets and notation of the cells that have the same roles."""

    period: str | None
    about: dict[str, str]
    values: Values


class Settings:
    """The settings of one table's cells."""

    def __init__(self, context: TableContext, axes: Axes) -> None:
        self._context, self._axes, self._table = context, axes, context.table
        self._timelines: dict[int | None, Timeline] = {}
        self._found: dict[tuple[object, ...], Setting] = {}
        self._roles = [each for column in axes.columns(None).values() for each in column.roles]
        firsts = (next(self._figures(at), Figure(None)) for at in self._table.value_columns)
        self._currencies = {each.measure.unit for each in firsts if is_money(each.measure.unit)}
        self._shared = context.measure
        if self._shared.scale > 1 and len(self._currencies) == 1:  # shown on the first row only
            sign, stated = next(iter(self._currencies)), self._shared.unit
            if not stated or (
                is_money(stated) and unit_named(stated).currencies == unit_named(sign).currencies
            ):
                self._shared = self._shared._replace(unit=sign)
        self._percent_columns = set(filter(self._is_percent_column, self._table.value_columns))
        self._percent_forms = {
            at: column_form(self._table, at)
            for at, column in axes.columns(None).items()
            if any(each.said.measure.unit == "%" for each in column.roles)
        }
        self._money_columns = {at: unit for at in self._table.value_columns if (unit := self._currency(at))}
        self._has_prices = any(each.said.basis == "price" for each in self._roles)
        self._ignores_bases = self._has_only_bases()

    def _figures(self, column: int, step: int = 1) -> Iterator[Figure]:
        """The first figure of each cell at the top of a column, downwards or with a `step` of -1 upwards."""
        table = self._table
        for row in (row for row in table.body_rows[:_SAMPLE][::step] if table.kind(row, column) == NUMBER):
            yield from shown_figures(table, row, column)[:1]

    def _currency(self, column: int) -> str | None:
        """The currency of a column that shows it only on its first figure and on sums, as accounts do."""
        last = next(self._figures(column, -1), Figure(None))
        if not self._currencies and not is_money(last.measure.unit):
            return None
        figures = [each for each in self._figures(column) if each.value is not None]
        units = {each.measure.unit for each in figures} - {None, "%"}
        if len(units) != 1 or not is_money(unit := units.pop()):
            return None
        sums = list(accumulate((each.value or 0 for each in figures), initial=0))
        is_summed = any(
            figure.measure.unit
            and not figures[at - 1].measure.unit
            and sums[at] - (figure.value or 0) in sums[: at - 1]
            for at, figure in enumerate(figures)
            if at > 1
        )
        return unit if is_summed or (figures[0].measure.unit and self._is_scaled(column)) else None

    def _is_scaled(self, column: int) -> bool:
        return any(each.said.measure.scale > 1 for each in self._axes.columns(None)[column].roles)

    def _is_percent_column(self, column: int) -> bool:
        """Whether the percent sign on a column's first figure holds for the rest, as in accounts."""
        if next(self._figures(column), Figure(None)).measure.unit != "%":
            return False
        formats = (
            self._table.cell(row, column).number_format or "" for row in self._table.body_rows[:_SAMPLE]
        )
        if any(_AS_PERCENT.search(each) for each in formats):  # the others would be stored as fractions too
            return False
        figures = list(self._figures(column))
        values = [each.value for each in figures if each.value]
        is_alike = len({value.as_tuple().exponent for value in values}) == 1
        is_alike = is_alike and {each.measure.unit for each in figures} == {None, "%"}
        is_change = any(each.scenario for each in self._axes.columns(None)[column].roles)
        is_summed = figures[-1].measure.unit == "%" and len(values) > 2 and sum(values[:-1]) == values[-1]
        return is_alike and (bool(self._currencies) or is_change or is_summed or 100 in values)

    def _has_only_bases(self) -> bool:
        """Whether the title's scale is for rates or prices, since the table has nothing else."""
        if self._shared.scale == 1 or any("except" in title.lower() for title in self._context.titles):
            return False
        rows = [row for _, _, row in islice(self._axes.rows(), _SAMPLE)]
        axes = (
            [each for each in axis if not each.is_exempt]
            for axis in (rows, self._axes.columns(None).values())
        )
        return any(axis and all(any(each.said.basis for each in one.roles) for one in axis) for axis in axes)

    def depend_on_size(self) -> bool:
        """Whether a figure's own size may decide its unit or scale, as that of a "margin" does."""
        has_bases = self._axes.has_row_labels or any(each.said.basis for each in self._roles)
        has_measure = self._shared != NO_MEASURE or "unit" in self._axes.roles.values()
        has_measure = has_measure or any(each.said.measure.scale > 1 for each in self._roles)
        return self._shared.unit == "%" or (has_bases and has_measure)

    def of(self, row: Meaning, at: int, band: int | None) -> Setting:
        outer = row.outer and tuple(each for each in row.outer if _reaches(each, row))
        key = (
            row.roles,
            row.outer,
            outer,
            at,
            band,
            row.percent_form,
            row.is_exempt,
            row.sizes and row.sizes.get(at),
        )
        if (found := self._found.get(key)) is None:
            found = self._found[key] = self._settle(row, outer, at, band)
        return found

    def _settle(self, row: Meaning, outer: Sequence[Heading], at: int, band: int | None) -> Setting:
        columns = self._axes.columns(band)
        column = columns[at]
        if band not in self._timelines:
            self._timelines[band] = Timeline(self._context, columns)
        statistics = [
            *(_statistics(each, True) for each in row.roles if not _is_effect(column, row)),
            *(_statistics(each, not self._has_share(at)) for each in column.roles),
            *map(_inherited, row.outer),
        ]
        if not any("IQR" in each for each in statistics):  # which a legend's "mean (SD)" does not speak for
            statistics.append(self._context.statistics)
        size = next((each.size for each in (*row.roles, *column.roles) if each.size), None)
        size = (row.sizes or {}).get(at, size)
        across = [_together(row.roles), *(each.said for each in outer)]
        down = [each.said for each in column.roles] + [Said(Measure("%"))] * (at in self._percent_columns)
        if _is_own(column, row):
            across[0] = Said()
        elif across[0].basis == "price" and self._has_prices and (column.label or column.about):
            across[0] = across[0]._replace(basis="")  # "Basic EPS", across "Income | Shares | Per share"
        across, down = list(map(self._overruled, across)), list(map(self._overruled, down))
        period, about = self._timelines[band].timing(row, at)
        about |= self._context.about
        shared = self._shared._replace(
            unit=self._shared.unit or (None if band else self._money_columns.get(at))
        )
        if self._has_scaled_twin(column):
            shared = shared._replace(scale=NO_MEASURE.scale)
        if row.is_exempt or column.is_exempt:
            shared = NO_MEASURE
        is_difference = any(each.scenario.startswith(("change", "variance")) for each in column.roles)
        is_rate = across[0].measure.unit == "%" or (across[0].basis == "rate" and not across[0].measure.unit)
        is_in_points = is_difference and is_rate and not any(each.measure.unit == "%" for each in down)
        named, counts_events = (
            tuple(filter(None, statistics)),
            any(each.counts_events for each in column.roles[:1]),
        )
        is_aside = _are_shares(*row.roles, *column.roles) or any(
            each[0] in _NEVER_NEGATIVE for each in named[:1]
        )
        form = self._percent_forms.get(at, row.percent_form)
        traits = is_in_points, counts_events, is_aside, _needs_spread(row, column), form
        return Setting(
            period, about, values_in(Notation(named, size, tuple(across), tuple(down), shared, *traits))
        )

    def _has_share(self, at: int) -> bool:
        """Whether a column of percentages is beside this one, whose "n" is then a count."""
        columns, order = self._axes.columns(None), self._table.value_columns
        index = bisect_left(order, at)
        before = [
            each for near in order[max(0, index - 1) : index] for each in columns[near].roles if not each.name
        ]
        after = [each for near in order[index + 1 : index + 2] for each in columns[near].roles]
        return any("%" in each.statistics for each in (*before, *after))

    def _has_scaled_twin(self, column: Meaning) -> bool:
        """Whether "Trees" stands beside "Trees (millions)", so that the title's scale is only for that."""
        scale = self._shared.scale
        if scale == 1 or self._context.file.mending.scale is not None or not (column.label or column.about):
            return False
        twins = (each for each in self._axes.columns(None).values() if each is not column)
        return not any(each.time != NO_TIME or each.said.measure.scale > 1 for each in column.roles) and any(
            (twin.label, twin.about) == (column.label, column.about) and role.said.measure.scale == scale
            for twin in twins
            for role in twin.roles
        )

    def _overruled(self, said: Said) -> Said:
        if self._context.file.mending.scale is not None:
            said = Said(Measure(said.measure.unit), said.basis)
        return said._replace(basis="") if self._ignores_bases else said


def _is_own(column: Meaning, row: Meaning) -> bool:
    """Whether a column such as "Qty", "Odds ratio" or "Value ($m)" is not in the unit that its row states."""
    stated = _together(row.roles).measure.unit
    is_counted = any(each.said.basis in COUNTED for each in column.roles[:1])
    has_unit = any(each.name and each.said.measure.unit for each in column.roles)
    is_bare = any(each.said.measure.unit and not each.name for each in row.roles[:1]) and stated != "%"
    is_impact = has_unit and not stated and not LISTS["effects"].isdisjoint(words_of(column.label or ""))
    if is_impact or _is_effect(column, row):
        return True
    is_staff = is_counted and is_bare and any(each.name for each in column.roles[:1])
    return (is_counted and is_money(stated)) or is_staff or (is_bare and has_unit and not is_money(stated))


def _is_effect(column: Meaning, row: Meaning) -> bool:
    """Whether a column such as "Hazard ratio" only compares the figures that its row describes."""
    is_named = any(_EFFECT_SIZE.search(each.name) for each in column.roles[:1])
    return is_named and bool(_together(row.roles).measure.unit)


def _are_shares(*headings: Heading) -> bool:
    """Whether "(%)" heads percentages in brackets, and no changes."""
    return any(each.word in ("(%)", "[%]") for each in headings) and not any(
        each.scenario for each in headings
    )


def _needs_spread(row: Meaning, column: Meaning) -> bool:
    is_paired = any(each.statistics[:2] in _WITH_SPREAD for each in column.roles)
    return is_paired and all(each.statistics in ((), ("count",)) for each in (*row.roles, *row.outer))


def _statistics(heading: Heading, may_be_size: bool) -> tuple[str, ...]:
    """A bare "n" is the size of a group, unless it stands beside "%". A height or a weight is no count."""
    if may_be_size and heading.word.lower() in ("n", "observations"):
        return ("N",)
    unit = heading.said.measure.unit
    is_measured = bool(unit) and unit_named(unit).kind not in ("money", "percent", "count")
    return heading.statistics or (("", "spread") if is_measured else ())


def _inherited(section: Heading) -> tuple[str, ...]:
    """A section's statistics. Those of a named one may say what a pair is, but not what a lone figure is."""
    if not section.name or section.statistics[:1] in (("mean",), ("median",), ("count",), ("%",)):
        return section.statistics
    return ("", *(name for name in section.statistics if name != "p-value"))


def _together(headings: Sequence[Heading]) -> Said:
    """What the several names of one row say, the nearest first."""
    saids = [each.said for each in headings]
    unit = next((each.measure.unit for each in saids if each.measure.unit), None)
    scale = max((each.measure.scale for each in saids), default=NO_MEASURE.scale)
    basis: Basis = next((each.basis for each in saids if each.basis), "")
    return Said(Measure(unit, scale), basis, any(each.is_named for each in saids))


def _reaches(section: Heading, row: Meaning) -> bool:
    """Whether a section's unit holds for a row. That of "Age (years)" holds only for "Mean" and the like."""
    unit, scale, _ = section.said.measure
    is_physical = unit and scale == 1 and unit_named(unit).kind not in ("money", "percent")
    is_occasion = not LISTS["occasions"].isdisjoint(words_of(row.label or ""))
    return not (is_physical and section.name) or row.label == section.name or row.is_indented or is_occasion
