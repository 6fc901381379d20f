"""A report's calendar, and when two periods are the same by other names."""

from collections.abc import Sequence
from dataclasses import replace

from numguard_spacy.facts.series import Series
from numguard_spacy.quantities.period import Period, When

YEAR = range(357, 373)  # days: 51 to 53 weeks
_A_WEEK = 6  # days on either side
NEAR = 3  # days by which a week-based period may miss the date that it ends on


class Calendar:
    """A report's own period and fiscal year."""

    def __init__(
        self, period: Period | None = None, fiscal_year_end: int | None = None, is_named_early: bool = False
    ) -> None:
        self.period, self.fiscal_year_end = period, fiscal_year_end
        self._is_named_early = is_named_early  # a fiscal year goes by the year in which it starts
        self.is_named = False  # its period is the caller's or the title's, and not the evidence's
        self._namesakes: Sequence[Period] = ()  # what else the title's words may mean
        self._resolved: dict[object, list[Period]] = {}

    def of(
        self, period: Period | None, namesakes: Sequence[Period] = (), is_named: bool = True
    ) -> "Calendar":
        calendar = Calendar(period, self.fiscal_year_end, self._is_named_early)
        calendar._namesakes, calendar.is_named = namesakes, is_named and period is not None
        return calendar

    def own(self, series: Series) -> list[Period]:
        """The report's period, as a series has it. One table may date a quarter, and another name it."""
        periods = [self.period.nominal, *self._namesakes] if self.period else []
        found = (each for each in periods if series.ending_in(each.first, each.last + NEAR))
        return [each for each in periods if each in series.by_period][:1] or [*found, *periods][:1]

    def last_part(self, series: Series) -> list[Period]:
        """Where a series has only a part of the report's period, as a half-year's tables do of "2026"."""
        for own in self.own(series):
            inside = series.ending_in(own.first, own.last + NEAR) if own not in series.by_period else []
            if inside and len({each.last for each in inside}) == 1 and inside[-1].days < own.days:
                return [each.nominal for each in inside[::-1] if each.days < own.days]
        return []

    def resolve(self, when: When, anchor: Period | None) -> list[Period]:
        """The periods that an expression may mean. "Q1" may be of the fiscal or of the calendar year."""
        key = when.meaning, anchor
        if key not in self._resolved:
            self._resolved[key] = self._resolve(when, anchor)
        return self._resolved[key]

    def _resolve(self, when: When, anchor: Period | None) -> list[Period]:
        is_fiscal = when.fiscal or (when.grain in ("year", "half", "quarter") and not when.calendar)
        if self._is_named_early and when.year and is_fiscal:
            when = replace(when, year=when.year + 1, fiscal=True)
        found = [when.resolve(anchor, self.fiscal_year_end)]
        is_named = when.year and when.grain == "quarter"  # as in a table that does not know the fiscal year
        if self.fiscal_year_end and not when.to_date and (is_named or not when.fiscal):
            found.append(when.resolve(anchor))
        if when.offset == -1 and when.grain == "year" and not when.index and anchor and anchor.days < YEAR[0]:
            found.insert(0, anchor.shift(-1, "year"))  # "last year", in a month's report
        if (
            found[0]
            and anchor
            and when.index
            and not when.year
            and not when.offset
            and found[0].first > anchor.last
        ):
            found.append(found[0].shift(-1, "year"))  # a "January" to come may be the one gone by
        return list(dict.fromkeys(period.nominal for period in found if period))


def is_same(wanted: Period, period: Period, series: Series) -> bool:
    """Whether a fact's period is the one wanted, by another name: a balance goes by its last day."""
    if wanted == period:
        return True
    if wanted.days == 1 or period.days == 1 or "ytd" in series.roles:
        if abs(wanted.last - period.last) <= (NEAR if wanted.days != period.days else 0):
            is_one_of_many = period.days == 1 and _is_daily(series, _A_WEEK + (wanted.days > 2 * _A_WEEK))
            return wanted not in series.by_period and not is_one_of_many
        # A month goes by its first day, a week by its Monday, and a year by any date that is its only one.
        return (
            period.days == 1
            and wanted.contains(period)
            and len(series.ending_in(wanted.first, wanted.last)) == 1
        )
    if wanted.days in YEAR and period.days in YEAR and "year" in (wanted.grain, period.grain):
        return wanted.year == period.year and wanted not in series.by_period
    return False


def in_its_years(period: Period, series: Series) -> Period:
    """A period, for a series whose table names no year."""
    if period.days >= YEAR[0]:
        return Period.between(series.periods[0].first, series.periods[-1].last)
    years = sorted({each.year - period.year for each in series.periods}, reverse=True)
    shifted = [period.shift(step, "year").nominal for step in years]
    return next((each for each in shifted if each in series.by_period), shifted[0])


def as_kept(base: Period, period: Period, series: Series) -> Period:
    """A base as a series has it. "Last June" ends a half-year, and a weekday's date moves each year."""
    if base in series.by_period or _is_daily(series) or is_longer(base, period):
        return base
    near = series.ending_in(base.last - _A_WEEK, base.last + _A_WEEK)
    return next((each.nominal for each in near if is_like(each, period) and each != period), base)


def opening(year: Period, period: Period, series: Series) -> list[Period]:
    """The periods like another with which a year opens: the last one before it, and its own first."""
    near = series.ending_in(year.first - _A_WEEK, year.first + period.days + _A_WEEK)
    return [each.nominal for each in near if is_like(each, period) and each.last < period.last]


def parts_of(series: Series, whole: Period) -> list[Period]:
    return [each for each in series.ending_in(whole.first, whole.last) if each.days < whole.days / 2]


def same_part(period: Period, base: Period) -> Period:
    """Beside a quarter, "2025" is the same quarter of that year."""
    is_whole_year = base.days in YEAR and period.days < YEAR[0]
    return period.shift(base.year - period.year, "year").nominal if is_whole_year else base


def _is_daily(series: Series, most_apart: int = _A_WEEK) -> bool:
    periods = series.periods
    return len(periods) > 2 and periods[-1].last - periods[-2].last <= most_apart


def is_like(one: Period, two: Period) -> bool:
    return abs(one.days - two.days) <= 0.12 * two.days


def is_longer(one: Period, two: Period) -> bool:
    return one.days > two.days > 1 and not is_like(one, two)
