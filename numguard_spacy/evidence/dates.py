"""Dates that are written in numbers, whose order and grain the others beside them settle."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import MAXYEAR, date
from itertools import pairwise

from numguard_spacy.quantities.dates import parse_period, parse_periods
from numguard_spacy.quantities.period import Grain, Period
from numguard_spacy.tables.cells import LISTS, words_of
from numguard_spacy.tables.serials import SERIAL, are_serials, day_of_serial
from numguard_spacy.tables.time_forms import (
    CLOCK_AFTER,
    ISO_DATE,
    MONTH,
    NUMERIC_DATE,
    YYYY,
)

_NUMERIC_DATE = re.compile(rf"(?i){NUMERIC_DATE}{CLOCK_AFTER}")
_DATE_IN_TEXT = re.compile(rf"(?<![\w./-])(?=\d+/|\S+{YYYY}){NUMERIC_DATE}(?![\w/-])")
_DAY_AND_MONTH = re.compile(r"(?<![\w.])([0-3]\d)\.(0[1-9]|1[0-2])\.$")  # "30.09."
_ISO_DATE = re.compile(rf"(?i)(?:{ISO_DATE}|(\d{{4}})(\d\d)(\d\d)){CLOCK_AFTER}")
_PACKED = re.compile(rf"{YYYY}(?:0[1-9]|1[0-2])(?:[0-3]\d)?")
_MONTH_AND_NUMBER = re.compile(rf"(?i)({MONTH}) ([0-3]\d)")
_SHORT_YEAR = re.compile(r"(?i)(?:fy|q[1-4]|h[12]|ytd) ?\d\d")
_MOST_HEADINGS = 40
_ROMAN = ("I", "II", "III", "IV")
_GRAINS: dict[str, Grain] = {"month": "month", "quarter": "quarter", "qtr": "quarter", "year": "year"}
MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def with_months_named(text: str, beside: str = "") -> str:
    """A text in which "08/31/2025" is "31 Aug 2025", unless its dates and those `beside` it leave doubt."""
    day_first = order_of_dates(match[0] for match in _DATE_IN_TEXT.finditer(f"{text} {beside}"))
    text = _DAY_AND_MONTH.sub(lambda match: f"{int(match[1])} {MONTH_NAMES[int(match[2]) - 1]}", text)

    def named(match: re.Match[str]) -> str:
        day = day_of(match[0], day_first)
        return f"{day.day} {MONTH_NAMES[day.month - 1]} {day.year}" if day else match[0]

    return _DATE_IN_TEXT.sub(named, text)


def spelled_out(
    texts: Collection[str],
    heading: str,
    fiscal_year_end: int | None,
    day_first: bool | None,
    year: int | None = None,
) -> dict[str, str]:
    """Plain spellings for the dates of one column or header row, which settle one another's doubts.

    `year` is the one that the file reports.
    """
    words = words_of(heading)
    grain = next((grain for word, grain in _GRAINS.items() if word in words), None)
    is_time = not LISTS["times"].isdisjoint(words) or (not heading and are_packed(texts))
    if all(text.isdecimal() and len(text) < 3 for text in texts):
        numbers = {text: int(text) for text in texts}
        if grain == "month" and all(0 < number <= 12 for number in numbers.values()):
            return {text: MONTH_NAMES[number - 1] for text, number in numbers.items()}
        return {
            text: f"Q{number}" for text, number in numbers.items() if grain == "quarter" and 0 < number <= 4
        }
    if quarters := _roman_quarters(texts, grain == "quarter"):
        return quarters
    if seasons := _initials(texts):
        return seasons
    day_first = order_of_dates(texts, grain == "month") if day_first is None else day_first
    days = {text: day for text in texts if (day := day_of(text, day_first, is_time))}
    if days:
        grain = grain if grain and "end" not in " ".join(words) else _grain_of(set(days.values()))
        if len({Period.on(day).within(grain) for day in days.values()}) < len(set(days.values())):
            grain = "day"
        return {text: str(Period.on(day).within(grain)) for text, day in days.items()}
    if months := _short_years(texts, year) or (is_time and _decimal_months(texts)):
        return months
    packed = [text for text in texts if re.fullmatch(r"\d{4}[-_]\d\d" + r"|\d{6}" * is_time, text)]
    periods = parse_periods(packed, fiscal_year_end)
    spellings = {text: str(period) for text, period in zip(packed, periods, strict=True) if period}
    if "fiscal" in words or "fy" in words:
        spellings |= {text: f"FY{text}" for text in texts if re.fullmatch(YYYY, text)}
    return spellings | {text: text[:4] for text in texts if re.fullmatch(rf"{YYYY}\.0", text)}


def _roman_quarters(texts: Collection[str], is_headed: bool) -> dict[str, str]:
    """The quarters of "III, IV, I, II", which no stages or grades would be."""
    numbers = [_ROMAN.index(text) for text in texts if text in _ROMAN]
    is_round = len(numbers) > 2 and all(second == (first + 1) % 4 for first, second in pairwise(numbers))
    return {_ROMAN[at]: f"Q{at + 1}" for at in numbers if is_headed or (is_round and 0 in numbers[1:])}


def _initials(texts: Collection[str]) -> dict[str, str]:
    """The months of "J-D" and "DJF", where they follow all twelve."""
    if not set(MONTH_NAMES) <= set(map(str.title, texts if len(texts) < _MOST_HEADINGS else ())):
        return {}
    runs = ([MONTH_NAMES[(first + at) % 12] for at in range(size)] for first in range(12) for size in (3, 12))
    spans = {}
    for run in runs:
        letters = f"{run[0][0]}-{run[-1][0]}" if run[3:] else "".join(name[0] for name in run)
        spans[letters] = f"{run[0]}-{run[-1]}"
    return {text: spans[text] for text in texts if text in spans}


def are_packed(texts: Collection[str]) -> bool:
    """Whether numbers are all months or days such as 202609, which ids would hardly be by chance."""
    return (len(set(texts)) > 2 and all(map(_PACKED.fullmatch, texts))) or are_serials(
        filter(str.isdecimal, texts)
    )


def _decimal_months(texts: Collection[str]) -> dict[str, str]:
    """The months of "2026.09" and "2026.1", which is October, unless some are fractions of a year."""
    parts = {text: text.split(".") for text in texts if re.fullmatch(rf"{YYYY}\.\d+", text)}
    months = {text: f"{year}-{month:0<2}" for text, (year, month) in parts.items()}
    are_months = all(len(month) == len("2026-09") and "01" <= month[-2:] <= "12" for month in months.values())
    return months if are_months and any(month[-2] == "0" for month in months.values()) else {}


def _short_years(texts: Collection[str], year: int | None) -> dict[str, str]:
    """The months of "Jan 22" and "Feb 22", or of "Mar 22" and "Mar 21", whose numbers are then no days."""
    found = [match for text in texts if (match := _MONTH_AND_NUMBER.fullmatch(text))]
    months, numbers = {match[1] for match in found}, [int(match[2]) for match in found]
    steps = {second - first for first, second in pairwise(numbers)}
    are_monthly = len(months) == min(len(found), 12) > 2 and steps - {1, -1} == {0}
    are_yearly = len(months) == 1 and steps == {-1} and len(found) > 2  # days are seldom listed backwards
    is_recent = year is not None and max(numbers, default=0) == year % 100 <= min(numbers, default=0) + 2
    are_yearly = are_yearly or (is_recent and (len(months) > 1 or steps == {-1}))
    years = {text[-2:] for text in texts if _SHORT_YEAR.fullmatch(text)} if found else ()
    return {
        match[0]: f"{match[1]} 20{match[2]}"
        for match in found
        if are_monthly or are_yearly or match[2] in years
    }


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
        if SERIAL.fullmatch(text):
            return day_of_serial(text)
        if re.search(rf"(?i)\d[ -]?{MONTH}|{MONTH}\.? \d\d?\b", text[:12]):
            period = parse_period(text)
            return date.fromordinal(period.first) if period and period.first == period.last else None
    return None
