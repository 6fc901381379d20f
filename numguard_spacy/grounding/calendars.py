"""A report's calendar: its period, and the fiscal year that its evidence keeps."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import pairwise

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.periods import YEAR, Calendar
from numguard_spacy.quantities.period import MONTHS_IN, Period, When, parse_canonical
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.text.layout import Layout

_TO = re.compile(r" ?(?:to|through|[-–]) ?")
_PLANS = frozenset({"budget", "forecast"})
_LONGER_THAN_A_QUARTER = range(115, YEAR.stop)  # days
_A_WEEK = 7
_A_QUARTER = range(89, 93)  # days
_LAST_EARLY_MONTH = 3  # a fiscal year that ends by then may go by the year in which it starts


class Calendars:
    """Those of the reports on one body of evidence."""

    def __init__(self, facts: FactSet) -> None:
        self._facts, self._year_end = facts, facts.fiscal_year_end
        self._stated = parse_canonical(facts.period) if facts.period else None

    def __call__(self, layout: Layout, reading: Reading, given: Period | None) -> Calendar:
        title = [time for time in reading.times if layout.title and time.start < layout.title.end]
        year_end = self._year_end or self._year_end_of_spans or self._year_end_by(title)
        calendar = Calendar(None, year_end, self._is_named_early(reading.times, year_end))
        named = given or next(self._in_title(title, layout, calendar), None)
        period = named or self._stated
        readings = (calendar.resolve(time, period) for time in title)
        return calendar.of(period, next((each for each in readings if period in each), []), named is not None)

    def _in_title(self, title: list[When], layout: Layout, calendar: Calendar) -> Iterator[Period]:
        """ "April to June 2026" is one period, and "Fourth quarter and 2026" is about the quarter first."""
        for before, time in pairwise([None, *title]):
            for last in calendar.resolve(time, None)[:1] if time else ():
                first = calendar.resolve(before, last)[:1] if before and before.index else []
                if first and before and time and _TO.fullmatch(layout.text, before.end, time.start):
                    yield Period.between(first[0].first, last.last) if first[0] < last else last
                readings = [*first, *(calendar.resolve(time, None) if time else ())]
                yield next((each for each in readings if each in self._periods), last)
        for time, after in pairwise([*title, None]) if self._periods else ():
            anchor = self._stated or self._latest  # with no year, only one that the evidence has
            is_range = time and after and _TO.fullmatch(layout.text, time.end, after.start)
            ends = calendar.resolve(after, anchor)[:1] if after and is_range else []
            for each in calendar.resolve(time, anchor) if time and time.index else ():
                if each in self._periods:
                    yield Period.between(each.first, ends[0].last) if ends and each < ends[0] else each

    @cached_property
    def _periods(self) -> Collection[Period]:
        """Those with actual figures."""
        return {period.nominal for period in self._spelled}

    @cached_property
    def _spelled(self) -> list[Period]:
        texts = {fact.period for fact in self._facts if fact.about.get("scenario") not in _PLANS}
        return [period for text in texts if text and (period := parse_canonical(text))]

    @cached_property
    def _latest(self) -> Period:
        """A quarter that is only named may be a fiscal one, so dates come first."""
        dated = [each.nominal for each in self._spelled if each.grain in ("month", "day")]
        return max(dated or self._periods, key=lambda period: (period.last, period.first))

    @cached_property
    def _year_end_of_spans(self) -> int | None:
        """Years to date start with the fiscal year."""
        spans = (
            each for each in self._periods if each.days in _LONGER_THAN_A_QUARTER and each.grain != "day"
        )
        starts = Counter(date.fromordinal(each.first - 1).month for each in spans).most_common(2)
        is_clear = starts and starts[0][1] > 2 * sum(count for _, count in starts[1:])
        return starts[0][0] if is_clear and starts[0][0] != MONTHS_IN["year"] else None

    def _year_end_by(self, title: list[When]) -> int | None:
        """The one by which the title's quarter ends with the latest dated figures."""
        quarter = next((time for time in title if time.grain == "quarter" and time.index), None)
        if not (quarter and quarter.index):
            return None
        is_fiscal = any(time.fiscal for time in title)
        dated = (each.nominal for each in self._spelled if each.grain in ("month", "day"))
        ends = {_month_ended(each) for each in dated if each.days in _A_QUARTER or is_fiscal}
        named = replace(quarter, fiscal=False).resolve(max(ends)) if ends else None
        if not named or (_month_ended(named) in ends and not is_fiscal):
            return None
        month = (date.fromordinal(max(ends).last).month - MONTHS_IN["quarter"] * quarter.index) % 12
        return month or None

    def _is_named_early(self, times: list[When], year_end: int | None) -> bool:
        """Whether the text's "fiscal 2026" is the year that ends early in 2027."""
        if not year_end or year_end > _LAST_EARLY_MONTH or not self._periods:
            return False
        named = (time for time in times if time.year and (time.fiscal or time.grain == "quarter"))
        first = next(named, None)
        year = first and replace(first, grain="year", index=None, count=1, fiscal=True).resolve(
            None, year_end
        )
        is_by_weeks = any(each != each.nominal for each in self._spelled)
        is_later = year and year.shift(1, "year").contains(self._latest.nominal.within("month").shift(-1))
        # A text may also look back, so only a year that ends in January, or on a weekday, is taken so.
        return bool(is_later and (year_end == 1 or is_by_weeks))


def _month_ended(period: Period) -> Period:
    """The month that it ends with, though its last week may run into the next."""
    return Period(period.last - _A_WEEK, period.last - _A_WEEK, "day").within("month")
