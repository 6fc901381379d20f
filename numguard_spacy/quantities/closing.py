"""Periods that are named by a day: "the three months ended June 30, 2026", "the week of 23 November"."""

import re
from calendar import monthrange
from dataclasses import replace

from numguard_spacy.quantities.period import MONTHS_IN, When
from numguard_spacy.quantities.relative import GRAINS
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.vocabulary import CARDINALS
from numguard_spacy.quantities.years import WORDS

_COUNT = r"\d\d?|[a-z]+(?:-[a-z]+)??"
_ENDED = re.compile(
    rf"\b(?:(?:(?P<other>{_COUNT})(?:[ -](?P<other_grain>month|week)s?|-)? and (?:the )?)?"
    rf"(?P<count>{_COUNT})[ -])?"
    r"(?:fiscal |financial )?(?P<grain>year|half|quarter|month|week)s?"
    r"(?:[ -](?:fiscal |financial |year-to-date )?(?:year|quarter|period)s?){0,2}"
    r" (?P<verb>ended|ending|end|to|through)(?: on| the)? $"
)
_VERBS = (" ended ", " ending ", " end ", " to ", " through ", " ended on ", " ending on ", " to the ")
_WEEK = re.compile(
    r"\b(?:week (?:of|beginning|commencing|starting)(?: on)?|w/c|(?P<closes>w/e)) (?:[a-z]+day,? )?$"
)
_SAME = re.compile(r"\b(?:same|corresponding|comparable) periods? end(?:ed|ing) $")
_SO_FAR = re.compile(r",? (?:to |through |as of |as at |at |ended )?")
_REACH = 70  # characters
_DAYS_IN_QUARTER = 91


def _through(scan: Scan, month: When) -> int | None:
    """Where "through September" starts, if it is the year to date: not so after "May" or "runs"."""
    word, start = scan.before(month.start)
    if word != "through":
        return None
    before, last = scan.before(start)[0], scan.found.times[-1] if scan.found.times else None
    is_span = last and start - last.end <= len(", ") and scan.text[last.end] != ";"
    is_lasting = before in WORDS["lasting"] or before.endswith(("ing", "ly")) or before.rstrip("s") in GRAINS
    return None if is_span or is_lasting else start


def add_date(scan: Scan, day: When) -> int:
    """Record a date or a month; or, if it opens or closes a period, that period in its place."""
    low, reach = scan.low, max(0, day.start - _REACH)
    last = scan.found.times[-1] if scan.found.times else None
    if last and last.to_date and last.grain == "year" and _SO_FAR.fullmatch(low, last.end, day.start):
        return scan.add_time(replace(day, start=last.start, to_date=True, is_date=False))  # "YTD November"
    if day.day and (week := _WEEK.search(low, reach, day.start)):
        day.start, day.is_date = week.start(), False
        return scan.add_time(replace(day, count=7) if week["closes"] else replace(day, grain="week"))
    if not day.day and (start := _through(scan, day)) is not None:
        return scan.add_time(replace(day, start=start, to_date=True))
    if not low.endswith(_VERBS, 0, day.start):
        return scan.add_time(day)
    if day.year and (same := _SAME.search(low, reach, day.start)):
        return scan.add_time(When(same.start(), day.end, "year", day.year, same_period=True))
    if not (match := _ENDED.search(low, reach, day.start)):
        return scan.add_time(day)
    count, other = _number(match["count"]), _number(match["other"])
    is_ended = match["verb"] in ("ended", "ending")
    if not (count or is_ended or (match["verb"] != "end" and _opens_phrase(scan, match.start("grain")))):
        return scan.add_time(day)  # "from last month to June"
    start = match.start("count" if count else "grain")
    if last and last.offset == -1 and last.index is None and low[last.end : start] == " ":
        start = last.start  # "the prior year 13-week period ended"
    if count and other:  # "the three and six months ended"
        grain = match["other_grain"] or match["grain"]
        end = match.end("other_grain" if match["other_grain"] else "other")
        scan.add_time(_period(grain, other, day, match.start("other"), end))
    return scan.add_time(_period(match["grain"], count or 1, day, start, day.end))


def _opens_phrase(scan: Scan, start: int) -> bool:
    """Whether "year to" stands as in "the year to March", rather than as in "from last year to March"."""
    before, before_start = scan.before(start)
    if before in ("fiscal", "financial", "full"):
        before = scan.before(before_start)[0]
    return before in ("the", "")


def _number(written: str | None) -> int:
    if not written:
        return 0
    return int(written) if written.isdecimal() else sum(CARDINALS.get(word, 0) for word in written.split("-"))


def _period(grain: str, count: int, last: When, start: int, end: int) -> When:
    """Whole months, if they end with a month; otherwise the weeks up to the day named."""
    when = replace(last, start=start, end=end, is_date=False)
    if grain == "week":
        days, months = 7 * count, max(1, round(count * 12 / 52))
    else:
        months = count * MONTHS_IN[GRAINS[grain]]
        days = months * _DAYS_IN_QUARTER // 3
    if last.day is None or (grain != "week" and last.day >= monthrange(last.year or 1, last.index or 1)[1]):
        return replace(when, grain="month", day=None, count=months)
    return replace(when, count=days)
