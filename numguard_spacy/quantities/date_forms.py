"""Dates and named periods, in their usual spellings."""

import re
from dataclasses import replace
from datetime import date
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.quantities.closing import add_date
from numguard_spacy.quantities.numbering import numbers_periods, numbers_weeks
from numguard_spacy.quantities.period import MONTHS_IN, Grain, When
from numguard_spacy.quantities.quantity import ClockTime
from numguard_spacy.quantities.scan import Scan, is_plural
from numguard_spacy.quantities.years import (
    OFFSETS,
    WHOLE,
    WORDS,
    YEAR,
    add_year,
    in_full,
    read_span,
    read_year_after,
    set_calendar,
    take_year,
    year_just_before,
)

MONTHS = {
    spelling: index
    for index, name in enumerate(lexicon.entries(lexicon.load("times")["months"]), 1)
    for spelling in (name, name[:3], name[:4] if name == "september" else name)
}
CODES = ("q", "h", "fy", "cy", "fq", "p")  # the letters that open Q3, H1 and FY26

_DAY = rf"([0-3]?\d){WHOLE}(st|nd|rd|th)?\b(?!:\d)"
_TO = r"(?: ?[-–] ?| to | and | through | & )"
_BESIDE_APRIL = re.compile(r"\b(?:MAR|MAY)\b")
_DAY_AFTER = re.compile(rf" {{1,3}}(?:the )?{_DAY}")
_OTHER_DAY = re.compile(rf"{_TO}{_DAY}")
_SHORT_YEAR = re.compile(rf"-(\d\d){WHOLE}")
_DAY_BEFORE = re.compile(rf"(?:{_DAY}{_TO}(?:the )?)?{_DAY}(?: of | {{1,3}}|-)([a-z]{{3,9}})\b")
_CLOCK = r"(?:t(?P<clock>\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(?:z|[-+]\d\d:?\d\d)?)?"
_NUMERIC = re.compile(
    rf"(?P<year>{YEAR}|(?:19|20)\d\d(?=\.\d\d\.))(?:"
    rf"(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?){WHOLE}{_CLOCK}"
    rf"|-?(?P<named>{'|'.join(MONTHS)})-?(?P<packed>\d\d)\b"
    rf"|[- ]?(?P<letter>q(?=[1-4]\b)|h(?=[12]\b)|w(?=[0-5]\d\b))(?P<index>\d\d?)"
    rf"|[-/m](?P<only>0[1-9]|1[0-2]){WHOLE})"
    rf"|(?P<first>\d\d?)(?P<slash>[-/.])(?P<second>\d\d?)(?P=slash)(?P<last>{YEAR}|(?<=/)\d\d{WHOLE})(?!/)"
    rf"|(?P<of_year>0[1-9]|1[0-2])/(?=20[0-4]\d{WHOLE}(?! ?\(| [a-z]+s\b))"
    rf"|(?P<part>[1-4]q|[12]h(?=\d(?!\d?m)| 20\d\d| fy|'))(?P<short>\d\d{WHOLE})?(?![a-eg-z])"
    r"|(?P<season>\d\d)(?:[-/–]\d\d(?= season)|/\d\d(?= (?:campaign|year|tax)\b))"
)
_CODE = re.compile(
    rf"(?:f?q([1-4])|h([12]))(?:\b(?!\.\d)|(?=fy|20\d\d\b)|(\d\d)\b)|[fc]y[ -]?'?(\d{{4}}|\d\d){WHOLE}"
    r"|p(0?[1-9]|1[0-2])\b"
)
_INTERIM = re.compile(r"(3|6|9|12)M(?:'?(\d\d|20\d\d))?\b(?![.,]\d)")
_INTERIM_YEAR = re.compile(r" (?:20\d\d|fy)")
_LETTER_GRAINS: dict[str, Grain] = {"q": "quarter", "h": "half", "w": "week"}
SPAN_JOINTS = ("to", "through", "-", "–")
_LIST_JOINTS = WORDS["joints"] | {",", ", and"}
_LONGEST_JOINT = 12  # characters
_PACKED_DAY = re.compile(rf"(\d\d?)({'|'.join(MONTHS)})({YEAR}|\d\d)(?::\d\d){{0,3}}\b")
_MOST_IN_YEAR: dict[Grain, int] = {"week": 53, "month": 12, "quarter": 4}
_LEAP_YEAR = 2000  # to test a day whose year is not given


def read_month(scan: Scan, start: int, word: str) -> int:
    """Read a date or a month from the month's name on. Like each reader here, return where to go on from."""
    low, end = scan.low, start + len(word)
    is_short = len(word) <= 4 and word not in ("may", "june", "july")
    when = When(start, end + (is_short and low.startswith(".", end)), "month", None, MONTHS[word])
    if (day := _DAY_AFTER.match(low, when.end)) and (days := _read_days(scan, when, day)):
        return _add_days(scan, days)
    if len(word) <= 4 and (short := _SHORT_YEAR.match(low, end)) and not scan.is_measured(short.end()):
        when.year, when.end = in_full(short[1]), short.end()
    elif not read_year_after(scan, when):
        when.end = end
        if word in WORDS["ambiguous_months"] and not _is_month(scan, start, word):
            return end
        if scan.text[start:end] == "APR" and not _BESIDE_APRIL.search(
            scan.text, max(0, start - 20), end + 20
        ):
            return end  # an annual percentage rate
        before, before_start = scan.before(start)
        if before in ("last", "next") and scan.before(before_start)[0] != "the":
            when.start, when.direction = before_start, OFFSETS[before]
    return add_date(scan, when)


def _read_days(scan: Scan, month: When, day: re.Match[str]) -> list[When]:
    """The days of "March 14" or "March 14-16, 2026". "In March 14 stores opened" has none."""
    if not 0 < int(day[1]) <= 31 or scan.is_measured(day.end()):
        return []
    days = [replace(month, end=day.end(), grain="day", day=int(day[1]), is_date=True)]
    other = _OTHER_DAY.match(scan.low, day.end())
    if other and int(day[1]) < int(other[1]) <= 31 and _ends_date(scan, other.end()):
        days.append(replace(days[0], start=other.start(1), end=other.end(), day=int(other[1])))
    before = scan.before(month.start)[0]
    if read_year_after(scan, days[-1]) or day[2] or before in ("on", "the", "your", "our", "its", "their"):
        return days
    is_part = scan.low.startswith((" of ", "/"), day.end())
    counts = is_part or before in ("in", "during") or is_plural(scan.after(day.end())[0])
    return [] if counts else days


def _ends_date(scan: Scan, end: int) -> bool:
    """Whether a number after "March 3 and" is a second day, rather than a count or another month's day."""
    word = scan.after(end)[0]
    return not (word in MONTHS or is_plural(word) or word == "of" or scan.is_measured(end))


def _is_month(scan: Scan, start: int, word: str) -> bool:
    before = scan.before(start)[0]
    after, end = scan.after(start + len(word))
    if word == "may" and after in WORDS["after_modal"] and before not in WORDS["month_cues"]:
        return False
    if scan.text[start].isupper():
        return word != "jan" or after in MONTHS or not scan.text[end - len(after) : end].istitle()
    if word == "august" or before in WORDS["month_cues"]:
        return True
    times = scan.found.times
    return (
        bool(times)
        and scan.low[max(times[-1].end, start - 12) : start].strip() in _LIST_JOINTS
        and word != "may"
    )


def read_day_first(scan: Scan, start: int) -> int | None:
    """Read "14 March 2026", "14MAR2026" or "14th to 16th of March"."""
    if packed := _PACKED_DAY.match(scan.low, start):
        return _add_day(scan, start, packed.end(), in_full(packed[3]), MONTHS[packed[2]], int(packed[1]))
    match = _DAY_BEFORE.match(scan.low, start)
    if not match or match[5] not in MONTHS or not all(0 < int(match[i] or 1) <= 31 for i in (1, 3)):
        return None
    if match[1] and int(match[1]) >= int(match[3]):
        return None
    last = When(match.start(3), match.end(), "day", None, MONTHS[match[5]], int(match[3]), is_date=True)
    is_hyphenated = scan.low[match.start(5) - 1] == "-"
    if is_hyphenated and (short := _SHORT_YEAR.match(scan.low, last.end)):
        last.year, last.end = in_full(short[1]), short.end()
    elif len(match[5]) <= 4 and scan.low.startswith(". 20", last.end):
        last.end += 1
    if not (last.year or read_year_after(scan, last) or match[4] or scan.before(start)[0] in ("on", "of")):
        is_word = match[5] in WORDS["ambiguous_months"] and scan.text[match.start(5)].islower()
        if is_word or is_plural(scan.after(match.end())[0]):  # "12 may leave", "12 March orders"
            return None
    if not match[1]:
        return _add_days(scan, [last])
    first = replace(last, start=start, end=match.end(2 if match[2] else 1), day=int(match[1]))
    return _add_days(scan, [first, last])


def read_numeric(scan: Scan, start: int) -> int | None:
    """Read a date or period that opens with digits: 2026-03-14, 14/03/2026, 2026-Q3, 3Q26."""
    if not (match := _NUMERIC.match(scan.low, start)) or scan.is_measured(match.end()):
        return None
    end = match.end()
    if match["day"]:
        if clock := match["clock"]:
            minutes = 60 * int(clock[:2]) + int(clock[3:])
            scan.found.clock_times.append(ClockTime(*match.span("clock"), minutes % (24 * 60), True))
        return _add_day(scan, start, end, int(match["year"]), int(match["month"]), int(match["day"]))
    if match["named"]:
        return _add_day(scan, start, end, int(match["year"]), MONTHS[match["named"]], int(match["packed"]))
    if match["letter"]:
        when = When(start, end, _LETTER_GRAINS[match["letter"]], int(match["year"]), int(match["index"]))
        when.calendar = scan.low[start + 4] == "-"  # the canonical spelling
        return scan.add_time(when)
    if match["only"]:
        is_span = (int(match["year"]) + 1) % 100 == int(match["only"])  # 2011-12
        return (
            None
            if is_span
            else scan.add_time(When(start, end, "month", int(match["year"]), int(match["only"])))
        )
    if match["of_year"]:
        return scan.add_time(
            When(start, end + 4, "month", int(scan.low[end : end + 4]), int(match["of_year"]))
        )
    if match["season"]:
        when = When(start, start + 2, "year", in_full(match["season"]))
        read_span(scan, when)
        return scan.add_time(when) if when.fiscal else None
    if match["part"]:
        return _add_part(
            scan,
            When(start, end, _LETTER_GRAINS[match["part"][1]], None, int(match["part"][0])),
            match["short"],
        )
    first, second, year = int(match["first"]), int(match["second"]), in_full(match["last"])
    if len(match["last"]) == 2 and (min(first, second) > 12 or max(first, second) > 31 or not first * second):
        return None  # "45/38/17" is three figures
    if first != second and max(first, second) <= 12 and match["slash"] != ".":
        return scan.add_malformed(start, end, "day and month could be either way round")
    return _add_day(scan, start, end, year, *((first, second) if second > 12 else (second, first)))


def read_interim(scan: Scan, start: int) -> int | None:
    """Read "9M 2026", "6M26", or a column's heading "9M": the months from the start of a year."""
    match = _INTERIM.match(scan.text, start)
    if not match or scan.before(start)[0] in scan.units.prefixes:
        return None
    months = int(match[1])
    when = When(start, match.end(), "month", in_full(match[2]) if match[2] else None, months, count=months)
    when.numbered, cell = True, scan.cell_at(start, match.end())
    if not (when.year or (cell and not cell.row)):
        is_dated = _INTERIM_YEAR.match(scan.low, when.end) and read_year_after(scan, when)
        if not is_dated or scan.after(when.end)[0] in WORDS["counted"]:
            return None  # nine million
    return scan.add_time(when)


def read_code(scan: Scan, start: int) -> int | None:
    """Read Q3, H1 2026 or FY26, from its first letter on."""
    if not (match := _CODE.match(scan.low, start)) or scan.text.startswith("%", match.end()):
        return None
    if match[4]:
        when = When(start, match.end(), "year", in_full(match[4]))
        set_calendar(when, scan.low[start : start + 2])
        return add_year(scan, when)
    if match[5]:
        when = When(start, match.end(), "month", None, int(match[5]), numbered=True)
        if not read_year_after(scan, when) and (year := year_just_before(scan, start)):
            when.start = year.start
            take_year(when, year)
        return scan.add_time(when) if when.fiscal or _is_numbered(scan, "month") else None
    grain: Grain = "quarter" if match[1] else "half"
    when = When(start, match.end(), grain, None, int(match[1] or match[2]), fiscal=scan.low[start] == "f")
    set_calendar(when, scan.before(start)[0])
    if not match[3] and not read_year_after(scan, when) and (year := year_just_before(scan, start)):
        when.start = year.start
        take_year(when, year)
    return _add_part(scan, when, match[3]) if match[3] else scan.add_time(when)


def read_numbered(scan: Scan, start: int, end: int, grain: Grain, index: int) -> int | None:
    """Read "week 38 of 2026" or "Quarter 3". With no year, "week 38" may be a point in a study or a plan."""
    when = When(start, end, grain, None, index, numbered=grain == "month")
    if not 0 < index <= _MOST_IN_YEAR[grain]:
        return None
    is_dated = read_year_after(scan, when) and (when.fiscal or grain != "month")
    is_time = is_dated or grain == "quarter"
    if not is_time and not scan.low.startswith("month", start) and scan.after(when.end)[0] != "of":
        is_time = _is_numbered(scan, grain)
    return scan.add_time(when) if is_time else None


def _is_numbered(scan: Scan, grain: Grain) -> bool:
    if grain not in scan.numbering:
        scan.numbering[grain] = (numbers_weeks if grain == "week" else numbers_periods)(scan.text)
    return scan.numbering[grain]


def _add_part(scan: Scan, when: When, short_year: str | None) -> int:
    if short_year:
        when.year = in_full(short_year)
    else:
        read_year_after(scan, when)
    return scan.add_time(when)


def _add_day(scan: Scan, start: int, end: int, year: int, month: int, day: int) -> int:
    return _add_days(scan, [When(start, end, "day", year, month, day, is_date=True)])


def _add_days(scan: Scan, days: list[When]) -> int:
    for when in days:
        take_year(when, days[-1])
        try:
            date(when.year or _LEAP_YEAR, when.index or 0, when.day or 0)
        except ValueError:
            scan.add_malformed(when.start, when.end, "no such date")
        else:
            add_date(scan, when)
    return days[-1].end


def share_years(scan: Scan) -> None:
    """Give the year of "August and September 2026" to both months."""
    for later, when in pairwise(reversed(scan.found.times)):
        if when.year or not later.year or when.offset is not None or later.start - when.end >= _LONGEST_JOINT:
            continue
        joint = scan.low[when.end : later.start].strip().removesuffix(" the")
        if joint not in _LIST_JOINTS or not when.index or not (later.index or later.to_date):
            continue
        if when.grain == later.grain and later.index and not later.numbered:
            take_year(when, later)
            months_back = (when.index - later.index) * MONTHS_IN.get(when.grain, 1)
            if not later.fiscal:  # "November to January 2026" starts in 2025
                when.year = later.year - (months_back > (0 if joint in SPAN_JOINTS else 6))
        elif not later.is_date and not when.is_date:  # "the second quarter and first half of 2026"
            take_year(when, later)
