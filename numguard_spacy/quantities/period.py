"""Calendar periods, and the expressions in a text that name them."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

Grain = Literal["year", "half", "quarter", "month", "week", "day"]

MONTHS_IN: dict[Grain, int] = {"year": 12, "half": 6, "quarter": 3, "month": 1}
_DAYS_IN: dict[Grain, int] = {"week": 7, "day": 1}
_CANONICAL = re.compile(r"(\d{4})(?:-(?:([QHW])(\d\d?)|(\d\d)(?:-(\d\d))?))?")


class Period(NamedTuple):
    """A stretch of days, both ends included, as `date.toordinal` counts them."""

    first: int
    last: int
    grain: Grain

    @classmethod
    def of(cls, grain: Grain, year: int, index: int = 1, count: int = 1) -> "Period":
        """`count` periods from the year's `index`th on. An index outside the year runs into the next."""
        if grain in _DAYS_IN:
            origin = date.fromisocalendar(year, 1, 1) if grain == "week" else date(year, 1, 1)
            first = origin.toordinal() + (index - 1) * _DAYS_IN[grain]
            return cls(first, first + count * _DAYS_IN[grain] - 1, grain)
        month = 12 * year + (index - 1) * MONTHS_IN[grain]
        return cls(_first_day(month), _first_day(month + count * MONTHS_IN[grain]) - 1, grain)

    @classmethod
    def on(cls, day: date) -> "Period":
        return cls(day.toordinal(), day.toordinal(), "day")

    @property
    def year(self) -> int:
        return date.fromordinal(self.last).year

    def contains(self, other: "Period") -> bool:
        return self.first <= other.first and other.last <= self.last

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def shift(self, steps: int, grain: Grain | None = None) -> "Period":
        """The same period, `steps` years, months and so on later. The default step is its own grain."""
        grain = grain or self.grain
        if grain in _DAYS_IN or self.grain == "week":
            days = steps * (_DAYS_IN.get(grain) or 7 * round(MONTHS_IN[grain] * 52 / 12))
            return Period(self.first + days, self.last + days, self.grain)
        months = steps * MONTHS_IN[grain]
        return Period(_add_months(self.first, months), _add_months(self.last + 1, months) - 1, self.grain)

    def within(self, grain: Grain) -> "Period":
        """The year, quarter and so on that holds this period's last day."""
        day = date.fromordinal(self.last)
        if grain == "day":
            return Period.on(day)
        if grain == "week":
            return Period.of(grain, *day.isocalendar()[:2])
        return Period.of(grain, day.year, (day.month - 1) // MONTHS_IN[grain] + 1)

    def __str__(self) -> str:
        """The canonical spelling: 2026, 2026-H1, 2026-Q3, 2026-09, 2026-W38 or 2026-09-30."""
        if self != (last := self.within(self.grain)):
            return f"{Period(self.first, self.first, 'day').within(self.grain)} to {last}"
        day = date.fromordinal(self.first)
        if self.grain in ("half", "quarter"):
            return f"{day.year}-{self.grain[0].upper()}{(day.month - 1) // MONTHS_IN[self.grain] + 1}"
        return day.strftime({"year": "%Y", "month": "%Y-%m", "week": "%G-W%V", "day": "%Y-%m-%d"}[self.grain])


@dataclass(slots=True)
class When:
    """An expression that names a period or a date. Offsets count characters of the plain text."""

    start: int
    end: int
    grain: Grain
    year: int | None = None
    index: int | None = None  # which half, quarter, month or week of the year; for a day, its month
    day: int | None = None
    count: int = 1  # how many periods, ending with the one named: 9 for "the nine months to September"
    offset: int | None = None  # relative to the report: -1 for "last quarter", 0 for "this month"
    same_period: bool = False  # "a year ago" is the report's own period, shifted; "last year" is a whole year
    compares: bool = False  # "year over year" names the base of a change, not a figure's period
    is_date: bool = False  # a calendar date that the facts must support, not the end of a named period

    Meaning = tuple[Grain, int | None, int | None, int | None, int, int | None, bool, bool]

    @property
    def meaning(self) -> Meaning:
        """The fields that say which period it is, to look it up by."""
        return (
            self.grain,
            self.year,
            self.index,
            self.day,
            self.count,
            self.offset,
            self.same_period,
            self.compares,
        )

    def resolve(self, anchor: Period | None) -> Period | None:
        """The period meant in a report of `anchor`, or None if that takes an anchor and there is none."""
        try:
            period = self._last_period(anchor)
            if period is None or self.count == 1:
                return period
            return period._replace(first=period.shift(1 - self.count).first)
        except (ValueError, OverflowError):  # no such day, or a year outside the calendar
            return None

    def _last_period(self, anchor: Period | None) -> Period | None:
        if self.year is not None:
            return self.in_year(self.year)
        if anchor is None:
            return None
        if self.compares and not self.same_period:  # "sequentially", by the report's own length of period
            return anchor.shift(-1, anchor.grain)
        if self.index is None:
            own = anchor if self.same_period else anchor.within(self.grain)
            return own.shift(self.offset or 0, self.grain)
        if self.offset is not None:  # "the third quarter of last year"
            return self.in_year(anchor.year + self.offset)
        named = self.in_year(anchor.year)
        # Reports look back more than ahead: "December" in January's report is the one just gone.
        if named.first - anchor.last > _LOOK_AHEAD_DAYS:
            return self.in_year(anchor.year - 1)
        if anchor.first - named.last > 365 - _LOOK_AHEAD_DAYS:
            return self.in_year(anchor.year + 1)
        return named

    def in_year(self, year: int) -> Period:
        """The last period named, taken to be in `year`."""
        if self.day is not None:
            return Period.on(date(year, self.index or 1, self.day))
        return Period.of(self.grain, year, self.index or 1)


_LOOK_AHEAD_DAYS = 125


@lru_cache(maxsize=16384)
def parse_canonical(text: str) -> Period | None:
    """The period of a canonical spelling, or None for any other text."""
    if not (match := _CANONICAL.fullmatch(text)):
        return None
    year, letter, index, month, day = match.groups()
    grains: dict[str | None, Grain] = {
        "Q": "quarter",
        "H": "half",
        "W": "week",
        None: "month" if month else "year",
    }
    try:
        if day:
            return Period.on(date(int(year), int(month), int(day)))
        period = Period.of(grains[letter], int(year), int(index or month or 1))
    except ValueError:
        return None
    return period if str(period) == text else None


def _first_day(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def _add_months(ordinal: int, months: int) -> int:
    day = date.fromordinal(ordinal)
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])).toordinal()
