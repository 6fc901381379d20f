"""The period of each column of a table, with what its headings leave to the title or to other columns."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import pairwise

from numguard_spacy.evidence.context import TableContext
from numguard_spacy.evidence.meaning import Meaning
from numguard_spacy.evidence.steps import Heading
from numguard_spacy.evidence.times import MONTH_RANGE, NO_TIME, NUMBERED_PERIOD, Time, combined
from numguard_spacy.quantities.date_forms import MONTHS
from numguard_spacy.quantities.dates import parse_period, parse_when
from numguard_spacy.quantities.period import Grain, Period, When
from numguard_spacy.tables.cells import LISTS, TIME, YEAR, words_of

_GRAINS: tuple[Grain, ...] = ("year", "quarter", "month", "week")
EARLIER = {f"prior {grain}": grain for grain in _GRAINS}
YEAR_LONG = 360  # days
_INTERIM = {"three": 3, "3": 3, "six": 6, "6": 6, "nine": 9, "9": 9}
_BALANCES = re.compile(r"(?i)balance sheet|financial position")
_FULL_YEAR = re.compile(r"(?i)full[- ]year\b")
_LEAST_TO_DATE = 6  # months: three may be any quarter
_SAMPLE = 20  # rows


class ColumnPeriods:
    """A budget or a change with no period has that of the columns before it."""

    def __init__(self, context: TableContext, columns: Mapping[int, Meaning]) -> None:
        self._year_end = context.file.fiscal_year_end
        self._title = context.time
        self._is_numbered = bool(self._year_end) or context.file.numbers_periods
        if _BALANCES.search(context.title) and not context.time.length:  # each year is at the title's day
            self._title = context.time._replace(dated="") if _are_years(columns) else context.time
        self._table, self._stated, self._current = context.table, context.file.period, context.file.current
        self._columns = columns
        self.named = {at: self.own(column.roles)[0] for at, column in columns.items()}
        dated = (column for at, column in columns.items() if self.named[at])
        self._dated_parts = {each.time.part for column in dated for each in column.roles} - {""}
        self._titled = combined((self._title,), self._year_end)[0] or self._presumed(context.title)
        # As `named`, with the years that the headings leave out.
        self.placed = {
            at: self.named[at] or self._place(self.own(column.roles)[1], column)
            for at, column in columns.items()
        }

    def own(self, headings: Sequence[Heading]) -> tuple[Period | None, Time]:
        """The period that headings name. A title may add how long it is, and when it ends."""
        times = [each.time for each in headings if each.time != NO_TIME]
        if self._title.length or not self._title.dated:
            period, _ = combined(tuple(times), self._year_end)
            if period and period.days > YEAR_LONG and not any(time.length or time.part for time in times):
                times.append(self._title._replace(dated=""))
            elif period and period.days > YEAR_LONG and not any(time.part for time in times):
                times.append(Time(part=self._title.part))  # "Six months", of the title's "June 30"
            elif period and period.days == 1 and not self._title.dated:
                times.append(Time(self._title.length))
        return combined(tuple(times), self._year_end)

    def interim(self, year: Period, length: str) -> Period | None:
        """The "Three months" of a year. Beside "Nine months", which open the year, they end those."""
        lengths = (each.time.length for column in self._columns.values() for each in column.roles)
        months, longest = _months(length), max(map(_months, lengths), default=0) if length else 0
        if not months or longest < _LEAST_TO_DATE:
            return None
        first = Period.on(date.fromordinal(year.first)).within("month")
        return Period.between(first.shift(longest - months).first, first.shift(longest - 1).last)

    def borrowed(self, at: int, rest: Time, scenario: str, is_to_date: bool) -> tuple[Period | None, Time]:
        """The period of a cell whose headings have no year."""
        titled, is_relative = self._titled, bool(scenario) or is_to_date or _names_change(self._columns[at])
        if (
            is_relative
            and (rest.length or rest.part in self._dated_parts)
            and (latest := self._latest_before(at))
        ):
            return latest, NO_TIME
        if rest == NO_TIME and not titled and self._title.part.isalpha() and not any(self.named.values()):
            rest = Time(part=self._title.part)
        if rest.part:
            if titled and titled.days > YEAR_LONG and self._title.dated:
                return combined((rest, Time(dated=self._title.dated)), self._year_end)
            period = self._place(rest, self._columns[at])
            return (period, NO_TIME) if period else (None, rest)
        if is_relative:
            has_run = any(period for each, period in self.placed.items() if each < at)
            own = self._latest_before(at) if has_run or not titled else None
            if (
                own
                and not has_run
                and own.days < YEAR_LONG
                and self._current
                and own.last < self._current.first
            ):
                own = self._current  # the dated columns to its right are there to compare with
            has_actuals = is_to_date or any(each.has("actual") for each in self._columns.values())
            now = titled or self._stated or (self._current if has_actuals else None)
            is_ahead = self._columns[at].is_full_year or bool(own and titled and _are_alike(own, titled))
            return (now if own and now and is_ahead and own.last < now.first else own or now), rest
        return combined((rest, self._title), self._year_end) if rest.length else (titled, rest)

    def year_of(self, period: Period) -> Period:
        last = date.fromordinal(period.last)
        return (
            parse_period(f"FY{last.year + (last.month > (self._year_end or 12))}", self._year_end) or period
        )

    def _presumed(self, title: str) -> Period | None:
        """The period of a table with no year in it: the file's, or its title's month near that."""
        if self._current and _FULL_YEAR.match(title):
            return self.year_of(self._current)
        if not self._current or any(self.named.values()):
            return None
        if self._title.part:
            table = self._table
            kinds = (
                table.kind(row, at) for row in table.body_rows[:_SAMPLE] for at in table.stub_columns[:1]
            )
            is_of_rows = self._title.length and not {TIME, YEAR}.isdisjoint(kinds)  # "Year to 31 March"
            return None if is_of_rows else self._recent(self._title, self._current)
        roles = [each for column in self._columns.values() for each in column.roles]
        is_timed = any(each.time != NO_TIME for each in roles)
        is_relative = any(each.scenario in EARLIER or each.is_to_date for each in roles)
        return self._current if is_relative and not is_timed else None

    def _place(self, time: Time, column: Meaning) -> Period | None:
        """The month or the quarter that a heading names without its year."""
        if not time.part:
            is_known = self._titled and self._titled.days > YEAR_LONG and column.is_full_year
            return self._titled if is_known else None
        if self._titled and self._titled.days > YEAR_LONG and self._title.dated:
            period, rest = combined((time, Time(dated=self._title.dated)), self._year_end)
            return None if rest.part else period
        anchor = self._titled or self._current or (self._twinned if column.part == time.part else None)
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
            if (period := self.named[at])
            and period.days < YEAR_LONG
            and any(self.own([each])[0] == period for each in twin.roles)
        ]
        bare = [each for at, each in self._columns.items() if each.part and not self.named[at]]
        years = (
            period.shift(_figures_of(twin) == _figures_of(each), "year")
            for period, twin in dated
            for each in bare
            if self._recent(Time(part=each.part), period) == period
        )
        return max(years, default=None)

    def _latest_before(self, at: int) -> Period | None:
        run: list[Period] = []
        for column in sorted((each for each in self.placed if each < at), reverse=True):
            period = self.placed[column]
            if period is None and self._columns[column].scenario in ("budget", "variance to budget"):
                continue
            if run and (period is None or period in run[:-1]):
                break
            run += [period] if period else []
        like = [each for each in run if _are_alike(each, run[0])]
        periods = like or list(filter(None, self.placed.values()))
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
        if not (numbered := NUMBERED_PERIOD.fullmatch(time.part)):
            when = parse_when(f"{time.length} {time.part}")
        elif numbered[1]:
            when = When(0, 0, "week", None, int(numbered[2]))
        else:  # "October" does not say which month P7 is
            when = When(0, 0, "month", None, int(numbered[2]), numbered=True) if self._is_numbered else None
        return when.resolve(anchor, self._year_end) if when and anchor else None


def _are_alike(period: Period, other: Period) -> bool:
    """Whether two periods are of a length, as June and July are."""
    return abs(period.days - other.days) < other.days / 4 + 1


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


def _figures_of(column: Meaning) -> tuple[str | None, ...]:
    return column.label, *column.about.values(), column.scenario or "actual"
