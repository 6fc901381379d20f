"""The period, scenario and span of a cell, from the headings on both of its axes."""

import re
from collections.abc import Mapping, Sequence
from datetime import MAXYEAR, date
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.differences import compared_columns
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.times import MONTH_RANGE, NO_TIME, NUMBERED_PERIOD, Time, combined
from numguard_spacy.quantities.date_forms import MONTHS
from numguard_spacy.quantities.dates import parse_period, parse_when
from numguard_spacy.quantities.period import Grain, Period
from numguard_spacy.tables.cells import LISTS, TIME, YEAR, words_of

_BASES = {
    "budget": "variance to budget",
    "prior year": "change on prior year",
    "forecast": "variance to forecast",
}
_EARLIER: dict[str, Grain] = {"prior year": "year", "prior quarter": "quarter", "prior month": "month"}
_INTERIM = {"three": 3, "3": 3, "six": 6, "6": 6, "nine": 9, "9": 9}
_BALANCES = re.compile(r"(?i)balance sheet|financial position")
_OUTLOOK = re.compile(r"(?i)(?<!economic )\b(?:outlook|guidance)\b")
_FULL_YEAR = re.compile(r"(?i)full[- ]year\b")
_LEAST_TO_DATE = 6  # months: three may be any quarter
_SAMPLE = 20  # rows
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
        self._table, self._stated, self._current = context.table, context.file.period, context.file.current
        self._columns = columns
        has_own = any(each.scenario for column in columns.values() for each in column.roles)
        self._periods = {at: self._own(column.roles)[0] for at, column in columns.items()}
        is_outlook = context.time.dated and _OUTLOOK.search(context.title) and not any(self._periods.values())
        self._scenario = "" if has_own else context.scenario or ("forecast" if is_outlook else "")
        self._is_to_date = context.is_to_date and not any(
            each.is_to_date or (each.time.part and not each.time.length)
            for column in columns.values()
            for each in column.roles
        )
        self._bases: dict[int, tuple[str, int | None]] = {}
        dated = (column for at, column in columns.items() if self._periods[at])
        self._dated_parts = {each.time.part for column in dated for each in column.roles} - {""}
        self._titled = combined((self._title,), self._year_end)[0] or self._presumed(context.title)
        # As `_periods`, with the years that the headings leave out.
        self._placed = {
            at: self._periods[at] or self._place(self._own(column.roles)[1], column)
            for at, column in columns.items()
        }

    def _presumed(self, title: str) -> Period | None:
        """The period of a table with no year in it: the file's, or its title's month near that."""
        if self._current and _FULL_YEAR.match(title):
            return self._year_of(self._current)
        if not self._current or any(self._periods.values()):
            return None
        if self._title.part:
            table = self._table
            kinds = (
                table.kind(row, at) for row in table.body_rows[:_SAMPLE] for at in table.stub_columns[:1]
            )
            is_of_rows = self._title.length and not {TIME, YEAR}.isdisjoint(kinds)  # "Year to 31 March"
            return None if is_of_rows else self._recent(self._title, self._current)
        roles = [each for column in self._columns.values() for each in column.roles]
        names = (step.text for at in self._columns for step in self._table.column_path(at))
        is_timed = any(each.time != NO_TIME for each in roles) or any(map(NUMBERED_PERIOD.fullmatch, names))
        is_relative = any(each.scenario in _EARLIER or each.is_to_date for each in roles)
        return self._current if is_relative and not is_timed else None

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
        balances = tuple(each.time for each in row.roles if each.is_balance and each.time.dated)
        if balances and (day := combined(balances, self._year_end)[0]) and day.days == 1:
            period, rest = day, NO_TIME  # whatever span the movements around it have
        about = {}
        by_row, by_column = self._own((*row.roles, *row.outer))[0], self._periods[at]
        if by_row and by_column and not by_row.overlaps(by_column):  # as with debts due in later years
            is_cited = any(f"({each.time.dated})" in each.word for each in column.roles)  # "Lee (1990)"
            period, other = (by_row, by_column) if by_row.days == 1 or is_cited else (by_column, by_row)
            is_anew = by_row.days == by_column.days == 1 and not self._own(row.roles)[0]  # a section's date
            about = {} if is_anew else {"time": str(other)}
        scenario = _scenario(headings)
        is_to_date = any(each.is_to_date for each in headings)
        is_to_date = is_to_date or (self._is_to_date and not by_row and not _is_full_year(column))
        is_to_date = is_to_date or (scenario in _BASES.values() and self._follows_to_date(at))
        if period and period.days > _YEAR_LONG and (span := self._interim(period, rest.length)):
            period, rest = span, NO_TIME
        if period is None:
            period, rest = self._borrowed(at, rest, scenario, is_to_date)
        if scenario and (_is_full_year(column) or self._is_outlook(column)):
            if period and period.days < _YEAR_LONG:
                period = self._year_of(period)
            elif not period and any(
                _has(each, scenario) and not _is_full_year(each) for each in self._columns.values()
            ):
                about["span"] = "full year"
        is_named = self._is_own(at) if _has(column, scenario) else any(each.time.dated for each in row.roles)
        is_named = is_named or (period is not None and period.year == MAXYEAR)
        if (
            period
            and scenario in _EARLIER
            and (scenario == "prior year" or period.grain == _EARLIER[scenario])
        ):
            period, scenario = period if is_named else period.shift(-1, _EARLIER[scenario]), ""
        if scenario in ("change", "variance"):
            if at not in self._bases:
                self._bases[at] = self._base(at)
            scenario, like = self._bases[at]
            if like is not None:
                is_to_date = is_to_date or any(each.is_to_date for each in self._columns[like].roles)
                is_bare = not any(each.time.part for each in row.roles)
                period = period if by_row else (self._placed if is_bare else self._periods)[like] or period
        if (scenario := scenario or self._scenario) and scenario != "actual":
            about["scenario"] = scenario
        if is_to_date:
            about["span"], period = "year to date", period and self._to_date(self._so_far(period, headings))
        elif rest.length:
            about["span"] = rest.length.lower().removesuffix(" ended").removesuffix(" ending")
        if rest.part:
            about["time"] = rest.part
        return Timing(str(period) if period else None, about)

    def _follows_to_date(self, at: int) -> bool:
        """Whether "vs Budget" has no other heading, and the figures just before it are the year's to date."""
        earlier = (each for each in sorted(self._columns, reverse=True) if each < at)
        figures = (self._columns[each].roles for each in earlier if not _is_a_change(self._columns[each]))
        is_bare = all(each.time == NO_TIME and not each.is_full_year for each in self._columns[at].roles)
        return is_bare and any(each.is_to_date for each in next(figures, ()))

    def _interim(self, year: Period, length: str) -> Period | None:
        """The "Three months" of a year. Beside "Nine months", which open the year, they end those."""
        lengths = (each.time.length for column in self._columns.values() for each in column.roles)
        months, longest = _months(length), max(map(_months, lengths), default=0) if length else 0
        if not months or longest < _LEAST_TO_DATE:
            return None
        first = Period.on(date.fromordinal(year.first)).within("month")
        return Period.between(first.shift(longest - months).first, first.shift(longest - 1).last)

    def _borrowed(self, at: int, rest: Time, scenario: str, is_to_date: bool) -> tuple[Period | None, Time]:
        """The period of a cell whose headings have no year."""
        titled, is_relative = self._titled, bool(scenario) or is_to_date or _names_change(self._columns[at])
        if (
            is_relative
            and (rest.length or rest.part in self._dated_parts)
            and (latest := self._latest_before(at))
        ):
            return latest, NO_TIME
        if rest == NO_TIME and not titled and self._title.part.isalpha() and not any(self._periods.values()):
            rest = Time(part=self._title.part)
        if rest.part:
            if titled and titled.days > _YEAR_LONG and self._title.dated:
                return combined((rest, Time(dated=self._title.dated)), self._year_end)
            period = self._place(rest, self._columns[at])
            return (period, NO_TIME) if period else (None, rest)
        if is_relative:
            has_run = any(period for each, period in self._placed.items() if each < at)
            own = self._latest_before(at) if has_run or not titled else None
            if (
                own
                and not has_run
                and own.days < _YEAR_LONG
                and self._current
                and own.last < self._current.first
            ):
                own = self._current  # the dated columns to its right are there to compare with
            has_actuals = is_to_date or any(_has(each, "actual") for each in self._columns.values())
            now = titled or self._stated or (self._current if has_actuals else None)
            is_ahead = _is_full_year(self._columns[at]) or bool(own and titled and _are_alike(own, titled))
            return (now if own and now and is_ahead and own.last < now.first else own or now), rest
        return combined((rest, self._title), self._year_end) if rest.length else (titled, rest)

    def _place(self, time: Time, column: Meaning) -> Period | None:
        """The month or the quarter that a heading names without its year."""
        if not time.part:
            is_known = self._titled and self._titled.days > _YEAR_LONG and _is_full_year(column)
            return self._titled if is_known else None
        if self._titled and self._titled.days > _YEAR_LONG and self._title.dated:
            period, rest = combined((time, Time(dated=self._title.dated)), self._year_end)
            return None if rest.part else period
        anchor = self._titled or self._current or (self._twinned if _part(column) == time.part else None)
        months, month = self._months, MONTHS.get(time.part.lower())
        if (
            anchor
            and not time.length
            and month in months
            and (own := date.fromordinal(anchor.last).month) in months
        ):
            return anchor.within("month").shift(months.index(month) - months.index(own))
        return self._recent(time, anchor)

    @cached_property
    def _months(self) -> list[int | None]:
        """The months with no year that head the columns or the rows, if they follow one another."""
        names = [each.time.part for column in self._columns.values() for each in column.roles]
        names += [name for at in self._table.stub_columns[:1] for name in self._table.sample(at)]
        months = list(dict.fromkeys(filter(None, (MONTHS.get(name.lower()) for name in names))))
        return [*months] if all(second == first % 12 + 1 for first, second in pairwise(months)) else []

    @cached_property
    def _twinned(self) -> Period | None:
        """The year that a dated column shows: "June" is a year after "June 2025", and "June plan" in it."""
        dated = [
            (period, twin)
            for at, twin in self._columns.items()
            if (period := self._periods[at])
            and period.days < _YEAR_LONG
            and any(self._own([each])[0] == period for each in twin.roles)
        ]
        bare = [each for at, each in self._columns.items() if _part(each) and not self._periods[at]]
        years = (
            period.shift(_figures_of(twin) == _figures_of(each), "year")
            for period, twin in dated
            for each in bare
            if self._recent(Time(part=_part(each)), period) == period
        )
        return max(years, default=None)

    def _latest_before(self, at: int) -> Period | None:
        run: list[Period] = []
        for column in sorted((each for each in self._placed if each < at), reverse=True):
            period = self._placed[column]
            if period is None and _scenario(self._columns[column].roles) in ("budget", "variance to budget"):
                continue
            if run and (period is None or period in run[:-1]):
                break
            run += [period] if period else []
        like = [each for each in run if _are_alike(each, run[0])]
        periods = like or list(filter(None, self._placed.values()))
        return max(periods, key=lambda period: (period.last, period.first), default=None)

    def _recent(self, time: Time, anchor: Period | None) -> Period | None:
        """The period that a month or a quarter with no year is, in a report on another."""
        if anchor and (months := MONTH_RANGE.fullmatch(time.part)):
            first, last = (self._recent(Time(part=month), anchor) for month in months.groups())
            return (
                first
                and last
                and Period.between((first if first <= last else first.shift(-12)).first, last.last)
            )
        when = parse_when(f"{time.length} {time.part}")
        return when.resolve(anchor, self._year_end) if when and anchor else None

    def _is_outlook(self, column: Meaning) -> bool:
        """Whether a bare "Forecast" is for the year, since the only actuals beside it are to date."""
        if [(each.scenario, each.time, each.is_to_date) for each in column.roles] != [
            ("forecast", NO_TIME, False)
        ]:
            return False
        actuals = [each for each in self._columns.values() if _scenario(each.roles) in ("", "actual")]
        return bool(actuals) and all(any(role.is_to_date for role in each.roles) for each in actuals)

    def _is_own(self, at: int) -> bool:
        """Whether "Prior year" has a date to itself, and not one that it shares with this year's columns."""
        others = (each for each, column in self._columns.items() if _scenario(column.roles) not in _EARLIER)
        return self._periods[at] is not None and self._periods[at] not in map(self._periods.get, others)

    def _so_far(self, year: Period, headings: Sequence[Heading]) -> Period:
        """The last month of "2026 YTD": the one that the file reports, in that year."""
        if year.days < _YEAR_LONG or not (now := self._current) or now.days > _YEAR_LONG:
            return year
        if not (
            self._year_end or now.grain == "quarter" or any(each.time.dated.isdecimal() for each in headings)
        ):
            return year
        return next(filter(year.contains, (now.shift(-back, "year") for back in range(3))), year)

    def _base(self, at: int) -> tuple[str, int | None]:
        """The scenario of a bare "Variance", and the column whose period and span it has."""
        scenarios = {each: _scenario(column.roles) for each, column in self._columns.items() if each < at}
        bases = [each for each in scenarios if scenarios[each] in _BASES]
        if not bases:
            return "change", None
        pair = [each for each in compared_columns(self._table, at) or () if each in scenarios] or bases[-1:]
        for name, scenario in _BASES.items():
            if like := next((each for each in pair if scenarios[each] == name), None):
                return scenario, like if name != "prior year" or not self._is_own(like) else None
        dated = sorted((period, each) for each in pair if (period := self._periods[each]))
        is_yearly = len(dated) == 2 and dated[0][0].shift(1, "year") == dated[1][0]
        return ("change on prior year", dated[1][1]) if is_yearly else ("change", None)

    def _year_of(self, period: Period) -> Period:
        last = date.fromordinal(period.last)
        return (
            parse_period(f"FY{last.year + (last.month > (self._year_end or 12))}", self._year_end) or period
        )

    def _to_date(self, period: Period) -> Period:
        when = parse_when("YTD")
        is_known = when and (self._year_end or period.grain == "quarter") and period.days < _YEAR_LONG
        return (when.resolve(period, self._year_end) if when and is_known else None) or period


def _are_alike(period: Period, other: Period) -> bool:
    """Whether two periods are of a length, as June and July are."""
    return abs(period.days - other.days) < other.days / 4 + 1


def _is_a_change(column: Meaning) -> bool:
    return _scenario(column.roles).startswith(("variance", "change"))


def _names_change(column: Meaning) -> bool:
    """Whether a column is like "Organic growth", which compares the periods on its left."""
    name = column.label or next(reversed(column.about.values()), "")
    return not LISTS["changes"].isdisjoint(words_of(name)[-1:])


def _are_years(columns: Mapping[int, Meaning]) -> bool:
    return all(any(each.time.dated.isdecimal() for each in column.roles) for column in columns.values())


def _months(length: str) -> int:
    """How many months an interim period has, or else 0."""
    words = length.lower().replace("-", " ").split()
    return 3 if words[:1] == ["quarter"] else _INTERIM.get(words[0], 0) if words[1:2] == ["months"] else 0


def _scenario(headings: Sequence[Heading]) -> str:
    """The nearest one. "Actual" under "Prior month" is the prior month's."""
    return min((each.scenario for each in headings if each.scenario), key="actual".__eq__, default="")


def _figures_of(column: Meaning) -> tuple[str | None, ...]:
    return column.label, *column.about.values(), _scenario(column.roles) or "actual"


def _part(column: Meaning) -> str:
    return next((each.time.part for each in column.roles if each.time.part), "")


def _is_full_year(column: Meaning) -> bool:
    return any(each.is_full_year for each in column.roles)


def _has(column: Meaning, scenario: str) -> bool:
    return any(each.scenario == scenario for each in column.roles)
