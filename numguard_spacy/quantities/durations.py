"""Lengths of time that name a period: "two years ago", "the last 4 weeks", "the first nine months"."""

import re

from numguard_spacy.quantities.period import MONTHS_IN, Grain, When
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.relative import AFTER_GRAIN, GRAINS, PERIODS
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.unnamed import base_of_change, has_moved, read_own_span
from numguard_spacy.quantities.years import WORDS, read_year_after

_GRAINS: dict[str, Grain] = {**GRAINS, "day": "day"}
_RECORD = re.compile(rf"\b(?:{'|'.join(sorted(WORDS['records']))})\b[^.,;:\d]{{0,40}} (?:in|for) $")
_OF_THE_YEAR = re.compile(r" of the (?:fiscal |financial )?year\b")
_STREAK = re.compile(r"\b(?:has|have|had) (?:[a-z]+ ){1,4}for the $")
# Where each window ends, in windows from the end of the report's period.
_WINDOWS = dict.fromkeys(["last", "past", "trailing", "latest", "recent"], 0) | dict.fromkeys(
    ["previous", "prior", "preceding"], -1
)
_NINE_MONTHS = 9
_RETAIL_QUARTERS = {13: 3, 26: 6, 39: 9}  # weeks, and the months that they stand for
_INTO_THE_YEAR = re.compile(r" into (?:the|this) (?:fiscal |financial )?year\b| into(?= fy| 20\d\d)| in(?=,)")
_LONGEST = 366
_REACH = 60  # characters


def read_duration(scan: Scan, duration: Quantity, name: str) -> int | None:
    """Record the period that a number of `name`, such as "weeks", names, if it names one."""
    grain = _GRAINS.get(name.removesuffix("s"))
    if not grain or duration.step != 1 or not 0 < duration.value <= _LONGEST:
        return None
    count = int(duration.value)
    end = duration.end + duration.tail if duration.tail else scan.low.find(name, duration.end) + len(name)
    before, start = scan.before(duration.start)
    months = count * MONTHS_IN.get(grain, 0)
    opening = months or (_RETAIL_QUARTERS.get(count, 0) if grain == "week" and before == "first" else 0)
    if 0 < opening < 12 and (done := _read_opening_months(scan, duration.start, end, opening, grain)):
        return done
    if grain == "month" and 1 < count < 12:
        period = PERIODS.match(scan.low, end)
        if done := read_own_span(scan, duration.start, period.end() if period else end, count):
            return done
    if before in _WINDOWS and _is_window(scan, start, end):
        return scan.add_time(When(start, end, grain, count=count, offset=_WINDOWS[before] * count))
    if before in ("in", "for") and _RECORD.search(scan.low, max(0, start - _REACH), duration.start):
        return scan.add_time(When(duration.start, end, grain, count=count, offset=0))
    if before in ("in", "over") and months and _follows_change(scan, start):  # "up 5% in two years"
        base = base_of_change(
            start if before == "over" else duration.start, end, grain if months % 12 else "year"
        )
        base.offset = -(count if months % 12 else months // 12)
        return scan.add_time(base)
    if grain == "day" or not (after := AFTER_GRAIN.match(scan.low, end)):
        return None
    # "Treatment began 3 weeks earlier" is a difference; "12 months earlier" is a period.
    if after["back"] == "ago" or (after["back"] == "earlier" and (grain == "year" or count in (1, 12))):
        return scan.add_time(When(duration.start, after.end(), grain, offset=-count, same_period=True))
    return None


def _is_window(scan: Scan, start: int, end: int) -> bool:
    """False for "it may last 4 weeks", "3 of the last 4 weeks" and "has risen for the last 4 months"."""
    if scan.low.startswith((" of ", " in a row", " running"), end):
        return False
    before = scan.before(start)[0]
    if before and before not in GRAMMAR["determiners"] and before not in WORDS["before_window"]:
        return False
    is_whole = scan.low.endswith((" of the ", " of its ", " of their ", " of our "), 0, start)
    if is_whole and scan.last_ending(start, len(" out of their ")):
        return False
    return not _STREAK.search(scan.low, max(0, start - _REACH), start)


def _follows_change(scan: Scan, start: int) -> bool:
    """Whether the words before a place state a change by some figure, as "rose by 184" does."""
    last = scan.last_ending(start, _REACH // 2)
    return bool(last and has_moved(scan, last.start))


def _read_opening_months(scan: Scan, start: int, end: int, months: int, grain: Grain) -> int | None:
    """Read "the first five months", "through five months" or "the six-month period of 2025"."""
    before, before_start = scan.before(start)
    period, into = PERIODS.match(scan.low, end), _INTO_THE_YEAR.match(scan.low, end)
    opens_sentence = scan.layout.sentence_at(start).start == before_start
    is_first = before == "first" or (before == "through" and opens_sentence)
    is_interim = (
        months == _NINE_MONTHS and scan.low[end - 1] != "s" and scan.after(end)[0] in WORDS["interim"]
    )
    is_interim |= bool(period and before == "and")  # "the three- and six-month periods"
    if not (is_first or period or into or is_interim):
        return None
    rest = period or into
    when = When(before_start if is_first else start, rest.end() if rest else end, "month")
    when.index, when.count, when.numbered = months, months, True
    if read_year_after(scan, when):
        return scan.add_time(when) if is_first or months > 3 else None
    # "The first six months of treatment" are no part of the year.
    is_of_other = scan.after(when.end)[0] in ("of", "after", "following", "ended", "ending")
    is_own = _OF_THE_YEAR.match(scan.low, when.end) or not (is_of_other or grain == "week")
    if before != "first":  # these end with the report's period, wherever its year starts
        when = When(when.start, when.end, "month", count=months, offset=0)
    other = scan.last_ending(start, len("- and ")) if before == "and" else None
    if other and is_interim and is_own and not other.unit and 0 < other.value < months:
        scan.add_time(When(other.start, other.end, "month", count=int(other.value), offset=0))
    return scan.add_time(when) if (is_first or into or is_interim) and is_own else None
