"""The periods that headings give in pieces: "Three Months Ended", "June 30," and "2025"."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import MAXYEAR, date, timedelta
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy.quantities.dates import parse_period, parse_periods
from numguard_spacy.quantities.period import Grain, Period
from numguard_spacy.tables.cells import LISTS, LONGEST, words_of
from numguard_spacy.tables.time_forms import (
    CLOCK_AFTER,
    COUNT,
    DAY_OR_MONTH,
    ISO_DATE,
    LENGTH,
    MONTH,
    NAMED_YEAR,
    NUMERIC_DATE,
    PART,
    WHOLE,
    YYYY,
)

_PHRASE = re.compile(
    rf"(?<![\w.$£€/])(?=\w)(?:(?:as of|as at|at) (?:or|and) )?(?:(?:for|in|as of|as at|at) )?(?:the )?"
    rf"(?P<length>{LENGTH})? ?"
    rf"(?:(?P<whole>{WHOLE})(?![\w-])|(?P<part>{PART})?(?:[ ,-]*(?:of )?(?P<year>{NAMED_YEAR}))?)"
    rf"(?<=[\w.])(?!\w|[.,]\d{{1,3}}\b)",
    re.IGNORECASE,
)
_DAYS = re.compile(
    rf"(?i)\b(?P<first>{DAY_OR_MONTH}),?(?: (?P<first_year>{YYYY}))? ?(?:[-–]|to|through) ?"
    rf"(?P<last>{DAY_OR_MONTH}),? (?P<year>{YYYY})\b"
)
_LONGEST_YEAR = 371  # days: 53 weeks
_ONLY_LENGTH = re.compile(rf"(?i)(?:{COUNT}|first {COUNT})[- ](?:months|weeks)")
_NOT_PERIOD = re.compile(
    r"(?i) ?(?:= ?100|to (?:date|present)|onwards"
    r"|\)? ?(?:(?:constant|chained|real|us|u\.s\.|ppp) )*(?:prices|dollars|euros|\$|act|plan|notes)(?!\w))"
)
_RANGE = re.compile(rf"(?i)({MONTH})\.? ?(?:[-–]|to) ?({MONTH})\.?")
_FIRST_MONTHS = re.compile(r"(?i)first (\w+) months|(\d)m\D*(\d\d)")
_MONTHS_IN = {
    "half year": "six months",
    "two quarters": "six months",
    "three quarters": "nine months",
    "four quarters": "twelve months",
}
_IN_MONTHS = re.compile("(?i)^(?:" + "|".join(_MONTHS_IN).replace(" ", "[- ]") + ")")
_NAMED_BY_END = re.compile(rf"(?i)({MONTH})\.? (?:(half)|quarter|qtr\.?)")  # "June quarter"
_NUMERIC_DATE = re.compile(rf"(?i){NUMERIC_DATE}{CLOCK_AFTER}")
_DATE_IN_TEXT = re.compile(rf"(?<![\w./-])(?=\d+/|\S+{YYYY}){NUMERIC_DATE}(?![\w/-])")
_ISO_DATE = re.compile(rf"(?i)(?:{ISO_DATE}|(\d{{4}})(\d\d)(\d\d)){CLOCK_AFTER}")
_PACKED = re.compile(rf"{YYYY}(?:0[1-9]|1[0-2])(?:[0-3]\d)?")
_SERIAL = re.compile(r"[3-5]\d{4}")  # 1982 to 2064
_ISSUED = re.compile(r"(?i)\d:\d\d|\b(?:last|next|latest) (?:update|modified|refresh)")
_GRAINS: dict[str, Grain] = {"year": "year", "quarter": "quarter", "qtr": "quarter", "month": "month"}
_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Time(NamedTuple):
    """The pieces of a period that one heading has."""

    length: str = ""  # "Three months ended"
    part: str = ""  # "June 30", "Q1"
    dated: str = ""  # whatever has the year


NO_TIME = Time()


def whole_time(text: str) -> Time | None:
    """The pieces of a text that names only a time."""
    text = text.strip(" ,:")
    match = _PHRASE.fullmatch(text := _with_spans(text))
    if match and any(match.groups()) and not (match["part"] and match["year"] and parse_period(text)):
        return _pieces(match)
    if any(map(str.isdigit, text[-5:] + text[:4])) and not text.isdecimal() and parse_period(text):
        return Time(dated=text) if re.search(r"\d\d", text) else None
    return Time(length=text) if _ONLY_LENGTH.fullmatch(text) and text[0].isalpha() else None


def _with_spans(text: str) -> str:
    match = _DAYS.fullmatch(text)
    return (match and _span(match)) or text


def _span(match: re.Match[str]) -> str | None:
    """The canonical spelling of "1 April 2020 to 31 March 2021" or "January 1 - December 31, 2025"."""
    last = parse_period(f"{match['last']} {match['year']}")
    first = parse_period(f"{match['first']} {match['first_year'] or match['year']}")
    if first and last and first > last and not match["first_year"]:
        first = first.shift(-1, "year")
    is_span = first and last and 0 < last.last - first.first <= _LONGEST_YEAR
    return str(Period.between(first.first, last.last)) if first and last and is_span else None


def _pieces(match: re.Match[str]) -> Time:
    part = re.sub(r"(?i)^(?:quarter|qtr)\.? ?", "Q", match["part"] or "")
    part, length = re.sub(r"(?<=[A-Za-z.]{3})(?=\d)", " ", part), match["length"] or ""
    if first := _FIRST_MONTHS.fullmatch(part or match["whole"] or ""):
        count = first[2] or {"three": "3", "six": "6", "nine": "9"}[first[1].lower()]
        return Time("", f"{count}M", f"20{first[3]}" if first[3] else match["year"] or "")
    length = _IN_MONTHS.sub(
        lambda spelled: _MONTHS_IN[spelled[0].lower().replace("-", " ")], length.replace(" fiscal ", " ")
    )
    if named := _NAMED_BY_END.fullmatch(part):
        part, length = named[1], "six months ended" if named[2] else "quarter ended"
    return Time(length, part, match["whole"] or match["year"] or "")


def times_in(text: str) -> list[tuple[Time, int, int, bool]]:
    """The periods within a text, each with its offsets and whether it is only the base of a comparison."""
    found = []
    for match in _PHRASE.finditer(text):
        time = _pieces(match)
        if (time.dated or time.length) and not _NOT_PERIOD.match(text, match.end()):
            before = text[: match.start()].lower().split()[-1:]
            is_base = bool(before) and before[0] in LISTS["compared"] and not (before == ["of"] and time.part)
            found.append((time, *match.span(), is_base))
    return found


def title_time(titles: Iterable[str]) -> Time:
    """The one period of the nearest title that names any. A title with several gives none."""
    undated = NO_TIME  # "Year ended June 30", whose year may be in a title further up
    for title in titles:
        text = with_months_named(" ".join(title.split()))
        if (
            (found_span := _DAYS.search(text))
            and (span := _span(found_span))
            and not dates_file(text[: found_span.start()])
        ):
            return Time(dated=span)
        phrases = [each for each in times_in(text) if not dates_file(text[: each[1]])]
        found = {time: any(each[3] for each in phrases) for time, _, _, _ in phrases}
        dated = [time for time in found if time.dated]
        if len(dated) > 1 or (dated and (found[dated[0]] or _is_years(dated[0]))):
            break
        if (
            dated
            and re.fullmatch(r"20(\d\d)-(\d\d)", text := dated[0].dated)
            and int(text[-2:]) == int(text[2:4]) + 1
        ):
            return dated[0]._replace(dated=text.replace("-", "/"))  # a title's 2011-12 is no December
        if dated:
            return dated[0] if dated[0].part or dated[0].length else undated._replace(dated=dated[0].dated)
        if len(found) == 1 and undated == NO_TIME:
            undated = next(iter(found))
        elif not found and undated == NO_TIME:
            undated = _lone_part(text)
    return undated


def _lone_part(title: str) -> Time:
    """The "second quarter" or "January 31" of a title whose years head the columns."""
    parts = [(time, match[0].lower()) for match in _PHRASE.finditer(title) if (time := _pieces(match)).part]
    if len(parts) != 1 or dates_file(title):
        return NO_TIME
    time, written = parts[0]
    return time if written.startswith(("at ", "as ")) or len(re.findall(MONTH, written)) != 1 else NO_TIME


def with_months_named(text: str) -> str:
    """A text in which "08/31/2025" is "31 Aug 2025", unless its dates may have either order."""
    day_first = order_of_dates(match[0] for match in _DATE_IN_TEXT.finditer(text))

    def named(match: re.Match[str]) -> str:
        day = day_of(match[0], day_first)
        return f"{day.day} {_MONTH_NAMES[day.month - 1]} {day.year}" if day else match[0]

    return _DATE_IN_TEXT.sub(named, text)


def dates_file(text: str) -> bool:
    """Whether a line opens or ends with words that date the file, and not its figures."""
    words = words_of(text[-LONGEST:])
    is_issued = not LISTS["issued"].isdisjoint((*words[:2], *words[-2:])) and "period" not in words
    return is_issued or _ISSUED.search(text) is not None


def _is_years(time: Time) -> bool:
    period = parse_period(time.dated)
    return period is None or period.last - period.first > _LONGEST_YEAR


@lru_cache(maxsize=16384)
def combined(times: tuple[Time, ...], fiscal_year_end: int | None) -> tuple[Period | None, Time]:
    """The period that pieces make, nearest first, and the pieces that are left over."""
    length = next((time.length for time in times if time.length), "")
    part = next((time.part for time in times if time.part), "")
    dated = [(period, time.dated) for time in times if (period := parse_period(time.dated, fiscal_year_end))]
    if not dated:
        return None, Time("" if _is_year_long(length) else length, part)
    period, text = dated[0]
    period, text = next(((each, spelled) for each, spelled in dated[1:] if period.contains(each)), dated[0])
    if part and period.days > 360:
        if not (within := _part_of(part, text, period, fiscal_year_end)):
            return period, Time(length, part)
        period, text = within, f"{part} {text}"
    if length and (span := parse_period(f"{length} {text}", fiscal_year_end)):
        return span, NO_TIME
    return period, Time("" if _is_year_long(length) and period.days > 360 else length)


def _is_year_long(length: str) -> bool:
    return re.match(r"(?i)(?:fiscal |financial )?(?:year|period)|twelve|12|5[23]|fifty|$", length) is not None


def _part_of(part: str, text: str, year: Period, fiscal_year_end: int | None) -> Period | None:
    if months := _RANGE.fullmatch(part):
        first, last = (_part_of(month, text, year, fiscal_year_end) for month in months.groups())
        if not first or not last:
            return None
        return Period.between((first if first <= last else first.shift(-12)).first, last.last)
    if part[:-1].isdecimal() and part[-1] in "mM":  # "9M", the first nine months
        opening = Period.on(date.fromordinal(year.first)).within("month")
        return Period.between(year.first, opening.shift(int(part[:-1]) - 1).last)
    spellings = (f"{part} {text}", f"{part} FY{year.year}")
    return next(filter(None, (parse_period(each, fiscal_year_end) for each in spellings)), None)


def spelled_out(
    texts: Collection[str], heading: str, fiscal_year_end: int | None, day_first: bool | None
) -> dict[str, str]:
    """Plain spellings for the dates of one column or header row, which settle one another's doubts."""
    words = words_of(heading)
    grain = next((_GRAINS[word] for word in reversed(words) if word in _GRAINS), None)
    is_time = not LISTS["times"].isdisjoint(words) or (not heading and are_packed(texts))
    if all(text.isdecimal() and len(text) < 3 for text in texts):
        numbers = {text: int(text) for text in texts}
        if grain == "month" and all(0 < number <= 12 for number in numbers.values()):
            return {text: _MONTH_NAMES[number - 1] for text, number in numbers.items()}
        return {
            text: f"Q{number}" for text, number in numbers.items() if grain == "quarter" and 0 < number <= 4
        }
    day_first = order_of_dates(texts, grain == "month") if day_first is None else day_first
    days = {text: day for text in texts if (day := day_of(text, day_first, is_time))}
    if days:
        grain = grain if grain and "end" not in " ".join(words) else _grain_of(set(days.values()))
        if len({Period.on(day).within(grain) for day in days.values()}) < len(set(days.values())):
            grain = "day"
        return {text: str(Period.on(day).within(grain)) for text, day in days.items()}
    if is_time and (months := _decimal_months(texts)):
        return months
    packed = [text for text in texts if re.fullmatch(r"\d{4}[-_]\d\d" + r"|\d{6}" * is_time, text)]
    periods = parse_periods(packed, fiscal_year_end)
    spellings = {text: str(period) for text, period in zip(packed, periods, strict=True) if period}
    if "fiscal" in words or "fy" in words:
        spellings |= {text: f"FY{text}" for text in texts if re.fullmatch(YYYY, text)}
    return spellings | {text: text[:4] for text in texts if re.fullmatch(rf"{YYYY}\.0", text)}


def are_packed(texts: Collection[str]) -> bool:
    """Whether numbers are all months or days such as 202609, which ids would hardly be by chance."""
    return len(set(texts)) > 2 and all(map(_PACKED.fullmatch, texts))


def _decimal_months(texts: Collection[str]) -> dict[str, str]:
    """The months of "2026.09" and "2026.1", which is October, unless some are fractions of a year."""
    parts = {text: text.split(".") for text in texts if re.fullmatch(rf"{YYYY}\.\d+", text)}
    months = {text: f"{year}-{month:0<2}" for text, (year, month) in parts.items()}
    are_months = all(len(month) == len("2026-09") and "01" <= month[-2:] <= "12" for month in months.values())
    return months if are_months and any(month[-2] == "0" for month in months.values()) else {}


def _grain_of(days: set[date]) -> Grain:
    """Databases and spreadsheets hold a month, a quarter or a year as its first day."""
    if len(days) < 3 or any(day.day != 1 for day in days):
        return "day"
    months = {day.month for day in days}
    return "year" if months == {1} else "quarter" if months <= {1, 4, 7, 10} else "month"


def is_numeric_date(text: str) -> bool:
    return _NUMERIC_DATE.fullmatch(text) is not None


def order_of_dates(texts: Iterable[str], are_months: bool = False) -> bool | None:
    """Whether dates such as 01/02/2026 have the day first, or None if none of them tells."""
    dates = [match for text in texts if (match := _NUMERIC_DATE.fullmatch(text))]
    firsts, seconds = ({int(match[at]) for match in dates} for at in ("first", "second"))
    if max(firsts, default=0) > 12 or any(match["mark"] == "." for match in dates):
        return True if max(seconds) <= 12 else None
    if max(seconds, default=0) > 12:
        return False
    is_monthly = are_months or (len({match["year"] for match in dates}) > 1 and len(firsts | seconds) > 3)
    return firsts == {1} if is_monthly and (firsts == {1}) != (seconds == {1}) else None


def day_of(text: str, day_first: bool | None, may_be_number: bool = False) -> date | None:
    """The day that a cell names. With `may_be_number`, also 20260930, and a spreadsheet's 46295."""
    with suppress(ValueError):
        if match := _NUMERIC_DATE.fullmatch(text):
            first, second, year = map(int, match.group("first", "second", "year"))
            if day_first is None and first != second and max(first, second) <= 12:
                return None
            day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
            return date(year if len(match["year"]) == 4 else year + (2000 if year < 69 else 1900), month, day)
        if text.isdecimal() and not may_be_number:
            return None
        if match := _ISO_DATE.fullmatch(text):
            year, month, day = map(int, filter(None, match.groups()))
            return date(year, month, day) if 1000 < year < MAXYEAR else None
        if _SERIAL.fullmatch(text):
            return date(1899, 12, 30) + timedelta(int(text))
        if re.search(rf"(?i)\d[ -]?{MONTH}|{MONTH}\.? \d\d?\b", text[:12]):
            period = parse_period(text)
            return date.fromordinal(period.first) if period and period.first == period.last else None
    return None
