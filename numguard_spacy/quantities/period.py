"""Calendar periods, and the expressions in a text that name them."""

import re
from calendar import monthrange
from dataclasses import dataclass, fields
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

Grain = Literal["year", "half", "quarter", "month", "week", "day"]

MONTHS_IN: dict[Grain, int] = {"year": 12, "half": 6, "quarter": 3, "month": 1}
_DAYS_IN: dict[Grain, int] = {"week": 7, "day": 1}
_DAYS_IN_QUARTER = 91
_WEEKS_IN_MONTH = (4, 5)
_SHORTEST_QUARTER = 12  # weeks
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

    @classmethod
    def between(cls, first: int, last: int) -> "Period":
        """The days from `first` to `last`: as one year, quarter and so on if they are one, else as a span."""
        days = cls(first, last, "day")
        for grain in (*MONTHS_IN, "week"):
            if (whole := days.within(grain))[:2] == (first, last):
                return whole
        is_months = date.fromordinal(first).day == 1 and days.within("month").last == last
        return cls(first, last, "month") if is_months else days

    @property
    def year(self) -> int:
        return date.fromordinal(self.last).year

    @property
    def days(self) -> int:
        return self.last - self.first + 1

    @property
    def nominal(self) -> "Period":
        """The calendar period that this one stands for, to compare periods by.

        The 13 weeks to 29 March are the first quarter, and so is the span from January to March.
        """
        return _nominal(self)

    def contains(self, other: "Period") -> bool:
        return self.first <= other.first and other.last <= self.last

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def shift(self, steps: int, grain: Grain | None = None) -> "Period":
        """The same period, `steps` years, months and so on later. The default step is its own grain."""
        grain = grain or self.grain
        if grain in _DAYS_IN or (self.grain in _DAYS_IN and self.days % 7 == 0):
            days = steps * (_DAYS_IN.get(grain) or 7 * round(MONTHS_IN[grain] * 52 / 12))
            return Period(self.first + days, self.last + days, self.grain)
        months = steps * MONTHS_IN[grain]
        return Period(_add_months(self.first, months), _add_months(self.last + 1, months) - 1, self.grain)

    def previous(self) -> "Period":
        """The period of the same length that ends the day before this one starts."""
        if self.grain in _DAYS_IN:
            return self.shift(-self.days, "day")
        return self.shift(-round(self.days * 12 / 365), "month")

    def within(self, grain: Grain) -> "Period":
        """The year, quarter and so on that holds this period's last day."""
        day = date.fromordinal(self.last)
        if grain == "day":
            return Period.on(day)
        if grain == "week":
            return Period.of(grain, *day.isocalendar()[:2])
        return Period.of(grain, day.year, (day.month - 1) // MONTHS_IN[grain] + 1)

    def __str__(self) -> str:
        """The canonical spelling: 2026, 2026-H1, 2026-Q3, 2026-09, 2026-W38, 2026-09-30, or "A to B"."""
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

    fiscal: bool = False  # its year is a fiscal one: "FY27", "this fiscal year", "2016/17"
    calendar: bool = False  # it ignores any fiscal calendar: "CY26", "this calendar year", "2026-Q3"
    to_date: bool = False  # "YTD", "so far this quarter"; with an index, the year up to that part of it
    numbered: bool = False  # a month counted from the start of the year: "P5", "the first five months"
    direction: int = 0  # -1 for "last November", 1 for "next March"

    Meaning = tuple[Any, ...]

    @property
    def meaning(self) -> Meaning:
        """The fields that say which period it is, to look it up by."""
        return _MEANING(self)

    def resolve(self, anchor: Period | None, fiscal_year_end: int | None = None) -> Period | None:
        """The period meant in a report of `anchor`, or None if that takes an anchor and there is none.

        A fiscal year goes by the year in which it ends. Without `fiscal_year_end`, it is the calendar year.
        """
        lead = 0 if self.calendar else -(fiscal_year_end or 12) % 12
        try:
            period = self._named(anchor, lead)
            if period and self.to_date:
                period = self._up_to(period, anchor, lead)
        except (ValueError, OverflowError):  # no such day, or a year outside the calendar
            return None
        return period

    def _named(self, anchor: Period | None, lead: int) -> Period | None:
        """The period in full. The fiscal year starts `lead` months before the calendar year."""
        if anchor and self.index is None and (self.same_period or self.compares):
            return self._like(anchor, lead)
        if self.year is not None:
            is_fiscal = self.fiscal or self.to_date or self._counts_from_year_start
            return self._in(self.year, lead if is_fiscal else 0)
        if anchor is None:
            return None
        if self.index is None:
            own = _holding(anchor, self.grain, lead)
            return self._with_count(own.shift(self.offset or 0, self.grain))
        lead = lead if self.fiscal or self._counts_from_year_start else 0
        year = _holding(anchor, "year", lead).year
        if self.offset is not None:  # "the third quarter of last year"
            return self._in(year + self.offset, lead)
        return self._nearest(anchor, year, lead)

    @property
    def _counts_from_year_start(self) -> bool:
        return self.numbered or self.grain in ("quarter", "half")

    def _like(self, anchor: Period, lead: int) -> Period:
        """The report's own period at another time."""
        if not self.same_period:  # "sequentially"
            return anchor.previous()
        if self.year is None:
            return anchor.shift(self.offset or 0, self.grain)
        years = self.year - _holding(anchor, "year", lead if self.fiscal else 0).year
        if not years and lead and not self.fiscal:  # late 2024 may be in fiscal 2025, and look back to "2024"
            years = self.year - _holding(anchor, "year", lead).year
        return anchor.shift(years, "year")

    def _nearest(self, anchor: Period, year: int, lead: int) -> Period:
        named = self._in(year, lead)
        if self.direction < 0:
            return named if named.last < anchor.within("month").first else self._in(year - 1, lead)
        if self.direction > 0:
            return named if named.first > anchor.last else self._in(year + 1, lead)
        # Reports look back more than ahead: "December" in January's report is the one just gone.
        if named.first - anchor.last > _LOOK_AHEAD_DAYS:
            return self._in(year - 1, lead)
        if anchor.first - named.last > 365 - _LOOK_AHEAD_DAYS:
            return self._in(year + 1, lead)
        return named

    def _in(self, year: int, lead: int) -> Period:
        if self.grain == "year" or self._counts_from_year_start:
            return self._with_count(self.in_year(year).shift(-lead, "month"))
        is_early = self.grain != "week" and (self.index or 1) + lead > 12  # November of FY27 is in 2026
        return self._with_count(self.in_year(year - (is_early and self.fiscal)))

    def _with_count(self, last: Period) -> Period:
        first = last.shift(1 - self.count, self.grain).first
        if self.grain in ("year", "week") and last == last.within(self.grain):
            return Period(first, last.last, self.grain)
        return Period.between(first, last.last)

    def _up_to(self, named: Period, anchor: Period | None, lead: int) -> Period:
        """A year up to a part that is named, or a period up to the point that the report has reached."""
        if self.index is not None:
            return Period.between(_holding(named, "year", lead).first, named.last)
        if anchor is None:
            return named
        own = _holding(anchor, self.grain, lead)
        steps = round((named.last - own.last) / own.days)
        reached = min(anchor.nominal.last, own.last)
        return Period.between(own.first, reached).shift(steps, self.grain)

    def in_year(self, year: int) -> Period:
        """The last period named, taken to be in the calendar year `year`."""
        if self.day is None:
            return Period.of(self.grain, year, self.index or 1)
        day = date(year, self.index or 1, self.day).toordinal()
        return Period(day, day + _DAYS_IN[self.grain] - 1, "day")  # a week may go by its first day


_LOOK_AHEAD_DAYS = 125
_MEANING = attrgetter(*(field.name for field in fields(When) if field.name not in ("start", "end")))


def _holding(period: Period, grain: Grain, lead: int) -> Period:
    """The fiscal year, quarter and so on in which a period ends."""
    if grain in _DAYS_IN:
        return period.within(grain)
    return period.nominal.within("month").shift(lead).within(grain).shift(-lead, "month")


@lru_cache(maxsize=16384)
def parse_canonical(text: str) -> Period | None:
    """The period of a canonical spelling, or None for any other text."""
    opening, is_span, closing = text.partition(" to ")
    if not is_span:
        return _parse_single(text)
    first, last = _parse_single(opening), _parse_single(closing)
    if first and last and first.grain == last.grain and first.last < last.first:
        return Period(first.first, last.last, last.grain)
    return None


def _parse_single(text: str) -> Period | None:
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


@lru_cache(maxsize=16384)
def _nominal(period: Period) -> Period:
    exact = Period.between(period.first, period.last)
    weeks, odd_days = divmod(exact.days, 7)
    if exact.grain != "day" or odd_days:
        return exact
    if weeks == 1:
        return Period(exact.first, exact.first + 3, "day").within("week")
    if weeks < _SHORTEST_QUARTER and weeks not in _WEEKS_IN_MONTH:
        return exact
    closing = date.fromordinal(exact.last - 15)  # in the month whose end is nearest
    months = 3 * round(exact.days / _DAYS_IN_QUARTER) or 1
    return Period.between(*Period.of("month", closing.year, closing.month - months + 1, months)[:2])


@lru_cache(maxsize=4096)
def _first_day(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


@lru_cache(maxsize=4096)
def _add_months(ordinal: int, months: int) -> int:
    day = date.fromordinal(ordinal)
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1])).toordinal()
