"""Periods that are named by their last day: "the three months ended June 30, 2026"."""

import re
from dataclasses import replace
from datetime import date

from numguard_spacy.quantities.period import MONTHS_IN, Grain, When
from numguard_spacy.quantities.relative import GRAINS
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.vocabulary import CARDINALS

_COUNT = r"\d\d?|[a-z]+(?:-[a-z]+)??"
_LENGTH = rf"(?:(?:(?P<other>{_COUNT})-? and )?(?P<count>{_COUNT})[ -])?(?:fiscal |financial )?"
_GRAIN = r"(?P<grain>year|half|quarter|month|week)s?(?:[ -]year)?(?: periods?)?"
_ENDED = re.compile(rf"\b{_LENGTH}{_GRAIN} (?P<verb>ended|ending|to|through)(?: on)? $")
_VERBS = (" ended ", " ending ", " to ", " through ", " ended on ", " ending on ")
_REACH = 60  # characters
_MONTHS_IN_WEEKS = {13: 3, 14: 3, 26: 6, 27: 6, 39: 9, 40: 9, 52: 12, 53: 12}
_PARTS: dict[int, Grain] = {3: "quarter", 6: "half"}


def add_date(scan: Scan, day: When) -> int:
    """Record a date or a month; or, if it closes a period, that period in its place."""
    has_verb = scan.low.endswith(_VERBS, 0, day.start)
    match = _ENDED.search(scan.low, max(0, day.start - _REACH), day.start) if has_verb else None
    if not match:
        return scan.add_time(day)
    count, other = _number(match["count"]), _number(match["other"])
    if not (count or match["verb"].startswith("end") or scan.before(match.start("grain"))[0] == "the"):
        return scan.add_time(day)  # "from last month to June"
    start = match.start("count" if count else "grain")
    last = scan.found.times[-1] if scan.found.times else None
    if last and last.index and last.end > start:  # "the third quarter ended June 30"
        return scan.add_time(When(last.start, day.end, last.grain, last.year or day.year, last.index))
    if count and other:  # "the three and six months ended"
        scan.add_time(_period(match, other, day, *match.span("other")))
    return scan.add_time(_period(match, count or 1, day, start, day.end))


def _number(written: str | None) -> int:
    if not written:
        return 0
    return int(written) if written.isdecimal() else sum(CARDINALS.get(word, 0) for word in written.split("-"))


def _period(match: re.Match[str], count: int, day: When, start: int, end: int) -> When:
    grain, month = GRAINS[match["grain"]], day.index or 1
    if grain == "week" and count not in _MONTHS_IN_WEEKS:
        if not (day.year and day.day):
            return replace(day, start=start, end=end, is_date=False)
        year, week, _ = date(day.year, month, day.day).isocalendar()
        return When(start, end, "week", year, week, count=count)
    months = _MONTHS_IN_WEEKS[count] if grain == "week" else count * MONTHS_IN[grain]
    # A financial year goes by the year in which it ends; "the 12 months to June" are just those months.
    if months % 12 == 0 and (match["verb"].startswith("end") or month == 12):
        return When(start, end, "year", day.year, count=months // 12, offset=None if day.year else 0)
    if months in _PARTS and month % months == 0:
        return When(start, end, _PARTS[months], day.year, month // months)
    return When(start, end, "month", day.year, month, count=months)
