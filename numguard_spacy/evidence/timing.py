"""The period, scenario and span of a cell, from the headings on both of its axes."""

import re
from collections.abc import Mapping, Sequence
from datetime import MAXYEAR, date
from typing import NamedTuple

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.times import NO_TIME, Time, combined
from numguard_spacy.quantities.dates import parse_period, parse_when
from numguard_spacy.quantities.period import Grain, Period

_BASES = {
    "budget": "variance to budget",
    "forecast": "variance to forecast",
    "prior year": "change on prior year",
}
_EARLIER: dict[str, Grain] = {"prior year": "year", "prior quarter": "quarter", "prior month": "month"}
_INTERIM = {"three": 3, "3": 3, "six": 6, "6": 6, "nine": 9, "9": 9}
_BALANCES = re.compile(r"(?i)balance sheet|financial position")
_LEAST_TO_DATE = 6  # months: three may be any quarter
_YEAR_LONG = 360  # days


class Timing(NamedTuple):
    period: str | None
    about: dict[str, str]


class Timeline:
    """Dates the cells of one table. A budget or a change with no period has that of the columns before it."""

    def __init__(self, context: TableContext, columns: Mapping[int, Meaning]) -> None:
        self._year_end = context.file.fiscal_year_end
        self._title = context.time
        if _BALANCES.search(context.title) and not context.time.length:  # each year is at the title's day
            self._title = context.time._replace(dated="") if _are_years(columns) else context.time
        self._stated = context.file.period
        self._columns = columns
        has_own = any(each.scenario for column in columns.values() for each in column.roles)
        self._scenario = "" if has_own else context.scenario
        self._periods = {at: self._own(column.roles)[0] for at, column in columns.items()}
        dated = (column for at, column in columns.items() if self._periods[at])
        self._dated_parts = {each.time.part for column in dated for each in column.roles} - {""}

    def _own(self, headings: Sequence[Heading]) -> tuple[Period | None, Time]:
        """The period that headings name. A title may add how long it is, and when it ends."""
        times = [each.time for each in headings if each.time != NO_TIME]
        if self._title.length or not self._title.dated:
            period, _ = combined(tuple(times), self._year_end)
            if period and period.days > _YEAR_LONG and not any(time.length or time.part for time in times):
                times.append(self._title._replace(dated=""))
            elif period and period.days > _YEAR_LONG and not any(time.part for time in times):
                times.append(Time(part=self._title.part))  # "Six months", of the title's "June 30"
            elif period and period.days == 1 and not self._title.dated:
                times.append(Time(self._title.length))
        return combined(tuple(times), self._year_end)

    def timing(self, row: Meaning, at: int) -> Timing:
        column = self._columns[at]
        headings = (*row.roles, *column.roles, *row.outer)
        period, rest = self._own(headings)
        about = {}
        by_row, by_column = self._own((*row.roles, *row.outer))[0], self._periods[at]
        if by_row and by_column and not by_row.overlaps(by_column):  # as with debts due in later years
            period, other = (by_row, by_column) if by_row.days == 1 else (by_column, by_row)
            about["time"] = str(other)
        scenario = next((each.scenario for each in headings if each.scenario), "")
        is_to_date = any(each.is_to_date for each in headings)
        if period and period.days > _YEAR_LONG and (span := self._interim(period, rest.length)):
            period, rest = span, NO_TIME
        if period is None:
            period, rest = self._borrowed(at, rest, bool(scenario) or is_to_date)
        if scenario and _is_full_year(column):
            if period and period.days < _YEAR_LONG:
                period = self._year_of(period)
            elif not period and any(
                _has(each, scenario) and not _is_full_year(each) for each in self._columns.values()
            ):
                about["span"] = "full year"
        is_named = (period is not None and period.year == MAXYEAR) or any(
            each.time.dated for each in (column.roles if _has(column, scenario) else row.roles)
        )
        if (
            period
            and scenario in _EARLIER
            and (scenario == "prior year" or period.grain == _EARLIER[scenario])
        ):
            period, scenario = period if is_named else period.shift(-1, _EARLIER[scenario]), ""
        if scenario in ("change", "variance"):
            base = self._base(at)
            scenario = _BASES[base.scenario] if base else "change"
            is_to_date = is_to_date or bool(base and base.is_to_date)
        if (scenario := scenario or self._scenario) and scenario != "actual":
            about["scenario"] = scenario
        if is_to_date:
            about["span"], period = "year to date", period and self._to_date(period)
        elif rest.length:
            about["span"] = rest.length.lower().removesuffix(" ended").removesuffix(" ending")
        if rest.part:
            about["time"] = rest.part
        return Timing(str(period) if period else None, about)

    def _interim(self, year: Period, length: str) -> Period | None:
        """The "Three months" of a year. Beside "Nine months", which open the year, they end those."""
        lengths = (each.time.length for column in self._columns.values() for each in column.roles)
        months, longest = _months(length), max(map(_months, lengths), default=0) if length else 0
        if not months or longest < _LEAST_TO_DATE:
            return None
        first = Period.on(date.fromordinal(year.first)).within("month")
        return Period.between(first.shift(longest - months).first, first.shift(longest - 1).last)

    def _borrowed(self, at: int, rest: Time, is_relative: bool) -> tuple[Period | None, Time]:
        """The period of a cell whose headings have no year."""
        titled = combined((self._title,), self._year_end)[0]
        if (
            is_relative
            and (rest.length or rest.part in self._dated_parts)
            and (latest := self._latest_before(at))
        ):
            return latest, NO_TIME
        if rest == NO_TIME and not titled and self._title.part.isalpha() and not any(self._periods.values()):
            rest = Time(part=self._title.part)
        if rest.part:
            if titled and titled.days > _YEAR_LONG:
                return combined((rest, Time(dated=self._title.dated)), self._year_end)
            when, anchor = parse_when(f"{rest.length} {rest.part}"), titled or self._stated
            period = when.resolve(anchor, self._year_end) if when and anchor else None
            return (period, NO_TIME) if period else (None, rest)
        if is_relative:
            has_run = any(period for each, period in self._periods.items() if each < at)
            own = self._latest_before(at) if has_run or not titled else None
            is_earlier = own and titled and own.days == titled.days and own.last < titled.first
            return (titled if is_earlier else own) or titled or self._stated, rest
        return combined((rest, self._title), self._year_end) if rest.length else (titled, rest)

    def _latest_before(self, at: int) -> Period | None:
        run: list[Period] = []
        for column in sorted((each for each in self._periods if each < at), reverse=True):
            period = self._periods[column]
            if run and (period is None or period in run):
                break
            run += [period] if period else []
        like = [each for each in run if abs(each.days - run[0].days) < run[0].days / 4 + 1]
        periods = like or list(filter(None, self._periods.values()))
        return max(periods, key=lambda period: (period.last, period.first), default=None)

    def _base(self, at: int) -> Heading | None:
        """What a bare "Variance" is to: the nearest scenario on its left."""
        left = (self._columns[each] for each in sorted(self._columns, reverse=True) if each < at)
        return next((each for column in left for each in column.roles if each.scenario in _BASES), None)

    def _year_of(self, period: Period) -> Period:
        last = date.fromordinal(period.last)
        return (
            parse_period(f"FY{last.year + (last.month > (self._year_end or 12))}", self._year_end) or period
        )

    def _to_date(self, period: Period) -> Period:
        when = parse_when("YTD")
        is_known = when and self._year_end and period.days < _YEAR_LONG
        return (when.resolve(period, self._year_end) if when and is_known else None) or period


def _are_years(columns: Mapping[int, Meaning]) -> bool:
    return all(any(each.time.dated.isdecimal() for each in column.roles) for column in columns.values())


def _months(length: str) -> int:
    """How many months an interim period has, or else 0."""
    words = length.lower().replace("-", " ").split()
    return 3 if words[:1] == ["quarter"] else _INTERIM.get(words[0], 0) if words[1:2] == ["months"] else 0


def _is_full_year(column: Meaning) -> bool:
    return any(each.is_full_year for each in column.roles)


def _has(column: Meaning, scenario: str) -> bool:
    return any(each.scenario == scenario for each in column.roles)
