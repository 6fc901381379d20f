"""The period, scenario and span of a cell, from the headings on both of its axes."""

import re
from collections.abc import Mapping, Sequence
from datetime import MAXYEAR
from typing import NamedTuple

from numguard_spacy.evidence.column_periods import EARLIER, YEAR_LONG, ColumnPeriods
from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.dates import MONTH_NAMES
from numguard_spacy.evidence.differences import compared_columns
from numguard_spacy.evidence.meaning import Meaning, scenario_of
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.times import NO_TIME, NUMBERED_PERIOD, combined
from numguard_spacy.quantities.dates import parse_when
from numguard_spacy.quantities.period import Period

_BASES = {
    "budget": "variance to budget",
    "prior year": "change on prior year",
    "forecast": "variance to forecast",
}
_OUTLOOK = re.compile(r"(?i)(?<!economic )\b(?:outlook|guidance)\b")


class Timing(NamedTuple):
    period: str | None
    about: dict[str, str]


class Timeline:
    """Dates the cells of one table."""

    def __init__(self, context: TableContext, columns: Mapping[int, Meaning]) -> None:
        self._year_end, self._current = context.file.fiscal_year_end, context.file.current
        self._table, self._columns = context.table, columns
        self._periods = ColumnPeriods(context, columns)
        roles = [each for column in columns.values() for each in column.roles]
        is_dated = any(self._periods.named.values())
        is_outlook = context.time.dated and _OUTLOOK.search(context.title) and not is_dated
        self._scenario = "" if scenario_of(roles) else context.scenario or ("forecast" if is_outlook else "")
        self._is_to_date = context.is_to_date and not any(
            each.is_to_date or (each.time.part and not each.time.length) for each in roles
        )
        self._bases: dict[int, tuple[str, int | None]] = {}

    def timing(self, row: Meaning, at: int) -> Timing:
        column = self._columns[at]
        headings = (*row.roles, *column.roles, *row.outer)
        period, rest = self._periods.own(headings)
        balances = tuple(each.time for each in row.roles if each.is_balance and each.time.dated)
        if balances and (day := combined(balances, self._year_end)[0]) and day.days == 1:
            period, rest = day, NO_TIME  # whatever span the movements around it have
        about = {}
        by_row, by_column = self._periods.own((*row.roles, *row.outer))[0], self._periods.named[at]
        if by_row and by_column and not by_row.overlaps(by_column):  # as with debts due in later years
            is_cited = any(f"({each.time.dated})" in each.word for each in column.roles)  # "Lee (1990)"
            period, other = (by_row, by_column) if by_row.days == 1 or is_cited else (by_column, by_row)
            is_of_section = by_row.days == by_column.days == 1 and not self._periods.own(row.roles)[0]
            about = {} if is_of_section else {"time": str(other)}
        scenario = scenario_of(headings)
        is_to_date = any(each.is_to_date for each in headings)
        is_to_date = is_to_date or (self._is_to_date and not by_row and not column.is_full_year)
        is_to_date = is_to_date or (scenario in _BASES.values() and self._follows_to_date(at))
        if period and period.days > YEAR_LONG and (span := self._periods.interim(period, rest.length)):
            period, rest = span, NO_TIME
        if period is None:
            period, rest = self._periods.borrowed(at, rest, scenario, is_to_date)
        if scenario and (column.is_full_year or self._is_outlook(column)):
            if period and period.days < YEAR_LONG:
                period = self._periods.year_of(period)
            elif not period and any(
                each.has(scenario) and not each.is_full_year for each in self._columns.values()
            ):
                about["span"] = "full year"
        is_named = self._is_own(at) if column.has(scenario) else any(each.time.dated for each in row.roles)
        is_named = is_named or (period is not None and period.year == MAXYEAR)
        if period and scenario in EARLIER and (scenario == "prior year" or period.grain == EARLIER[scenario]):
            period, scenario = period if is_named else period.shift(-1, EARLIER[scenario]), ""
        if scenario in ("change", "variance"):
            if at not in self._bases:
                self._bases[at] = self._base(at)
            scenario, like = self._bases[at]
            if like is not None:
                is_to_date = is_to_date or any(each.is_to_date for each in self._columns[like].roles)
                is_bare = not any(each.time.part for each in row.roles)
                periods = self._periods.placed if is_bare else self._periods.named
                period = period if by_row else periods[like] or period
        if (scenario := scenario or self._scenario) and scenario != "actual":
            about["scenario"] = scenario
        if is_to_date:
            about["span"], period = "year to date", period and self._to_date(self._so_far(period, headings))
        elif rest.length:
            about["span"] = rest.length.lower().removesuffix(" ended").removesuffix(" ending")
        if rest.part:
            about["time"] = self._named(rest.part)
        return Timing(str(period) if period else None, about)

    def _named(self, part: str) -> str:
        """A part of no year. Where the calendar is known, "P7" goes by its month."""
        numbered = NUMBERED_PERIOD.fullmatch(part)
        if not numbered or numbered[1] or not self._year_end:
            return part
        return MONTH_NAMES[(self._year_end + int(numbered[2]) - 1) % 12]

    def _follows_to_date(self, at: int) -> bool:
        """Whether "vs Budget" has no other heading, and the figures just before it are the year's to date."""
        earlier = (each for each in sorted(self._columns, reverse=True) if each < at)
        figures = (self._columns[each].roles for each in earlier if not _is_a_change(self._columns[each]))
        is_bare = all(each.time == NO_TIME and not each.is_full_year for each in self._columns[at].roles)
        return is_bare and any(each.is_to_date for each in next(figures, ()))

    def _is_outlook(self, column: Meaning) -> bool:
        """Whether a bare "Forecast" is for the year, since the only actuals beside it are to date."""
        if [(each.scenario, each.time, each.is_to_date) for each in column.roles] != [
            ("forecast", NO_TIME, False)
        ]:
            return False
        actuals = [each for each in self._columns.values() if each.scenario in ("", "actual")]
        return bool(actuals) and all(any(role.is_to_date for role in each.roles) for each in actuals)

    def _is_own(self, at: int) -> bool:
        """Whether "Prior year" has a date to itself, and not one that it shares with this year's columns."""
        others = (each for each, column in self._columns.items() if column.scenario not in EARLIER)
        return self._periods.named[at] is not None and self._periods.named[at] not in map(
            self._periods.named.get, others
        )

    def _so_far(self, year: Period, headings: Sequence[Heading]) -> Period:
        """The last month of "2026 YTD": the one that the file reports, in that year."""
        if year.days < YEAR_LONG or not (now := self._current) or now.days > YEAR_LONG:
            return year
        if not (
            self._year_end or now.grain == "quarter" or any(each.time.dated.isdecimal() for each in headings)
        ):
            return year
        return next(filter(year.contains, (now.shift(-back, "year") for back in range(3))), year)

    def _base(self, at: int) -> tuple[str, int | None]:
        """The scenario of a bare "Variance", and the column whose period and span it has."""
        scenarios = {each: column.scenario for each, column in self._columns.items() if each < at}
        bases = [each for each in scenarios if scenarios[each] in _BASES]
        if not bases:
            return "change", None
        pair = [each for each in compared_columns(self._table, at) or () if each in scenarios] or bases[-1:]
        for name, scenario in _BASES.items():
            if like := next((each for each in pair if scenarios[each] == name), None):
                return scenario, like if name != "prior year" or not self._is_own(like) else None
        dated = sorted((period, each) for each in pair if (period := self._periods.named[each]))
        is_yearly = len(dated) == 2 and dated[0][0].shift(1, "year") == dated[1][0]
        return ("change on prior year", dated[1][1]) if is_yearly else ("change", None)

    def _to_date(self, period: Period) -> Period:
        when = parse_when("YTD")
        is_known = when and (self._year_end or period.grain == "quarter") and period.days < YEAR_LONG
        return (when.resolve(period, self._year_end) if when and is_known else None) or period


def _is_a_change(column: Meaning) -> bool:
    return column.scenario.startswith(("variance", "change"))
