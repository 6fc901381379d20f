"""The periods that headings give in pieces: "Three Months Ended", "June 30," and "2025"."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from numguard_spacy.evidence.dates import with_months_named
from numguard_spacy.quantities.dates import parse_period
from numguard_spacy.quantities.period import Period
from numguard_spacy.tables.cells import LISTS, LONGEST, words_of
from numguard_spacy.tables.time_forms import (
    COUNT,
    DAY_OR_MONTH,
    LENGTH,
    MONTH,
    NAMED_YEAR,
    PART,
    WHOLE,
    YYYY,
    respelled,
)

_BARE_LENGTH = rf"(?:three|six|nine|twelve)[- ]months(?=,? (?:{NAMED_YEAR}))"  # "Nine months 2026"
_PHRASE = re.compile(
    rf"(?<![\w.$£€/])(?<!\d-\d\d-)(?<!1[0-7]\d\d[-–])(?<!1[0-7]\d\d [-–] )(?=\w)"
    r"(?:(?:as of|as at|at) (?:or|and) )?(?:(?:for|in|as of|as at|at end|at) )?(?:the )?"
    rf"(?P<length>{LENGTH}|{_BARE_LENGTH})? ?"
    rf"(?:(?P<whole>{WHOLE})(?![\w-])|(?P<part>{PART})?(?:[ ,-]*(?:of )?(?P<year>{NAMED_YEAR}))?)"
    rf"(?<=[\w.])(?!\w|[.,]\d{{1,3}}\b)",
    re.IGNORECASE,
)
_DAYS = re.compile(
    rf"(?i)\b(?P<first>{DAY_OR_MONTH}),?(?: (?P<first_year>{YYYY}))? ?(?:[-–]|to|through|thru) ?"
    rf"(?P<last>{DAY_OR_MONTH}),? (?P<year>{YYYY})\b"
)
_LONGEST_YEAR = 371  # days: 53 weeks
_ONLY_LENGTH = re.compile(rf"(?i)(?:{COUNT}|first {COUNT})[- ](?:months|weeks)")
_NOT_PERIOD = re.compile(
    r"(?i) ?(?:= ?100|(?<=\d)\+|to (?:date|present)|onwards"
    r"|\)? ?(?:(?:constant|chained|real|us|u\.s\.|ppp) )*(?:prices|dollars|euros|\$|act|plan|notes)(?!\w)"
    r"|(?:reporting )?(?:segments|boundaries|classification|weights)\b)"
)
NUMBERED_PERIOD = re.compile(r"(?i)(?:p|m|period |month |(week ))(\d\d?)")
MONTH_RANGE = re.compile(rf"(?i)({MONTH})\.? ?(?:[-–]|to) ?({MONTH})\.?")
_FIRST_MONTHS = re.compile(r"(?i)first (\w+) months|(\d)m\D*(\d\d)")
_MONTHS_IN = {
    "half year": "six months",
    "two quarters": "six months",
    "three quarters": "nine months",
    "four quarters": "twelve months",
}
_IN_MONTHS = re.compile("(?i)^(?:" + "|".join(_MONTHS_IN).replace(" ", "[- ]") + ")")
_NAMED_BY_END = re.compile(rf"(?i)({MONTH})\.? (?:(half)|quarter|qtr\.?)")  # "June quarter"
_TABLE_NUMBER = re.compile(r"(?i)^(?:table|exhibit|figure) \d\d? ")  # which is no day of a month
_BEFORE_MONTH = re.compile(r"(?:[,:–—-]|YTD) \w+ ?$|\b(?:for |in \w)$")  # which is then no name
_ASIDE = re.compile(r" \([^()]*\)")
_IMPRINT_END = re.compile(rf"(?i)(?<=\w)(?:: |:? (?:\d|{MONTH})|:$)")
_PROVISIONAL = re.compile(r"(?<=\d\d)[pr]\b")
_TWO_YEARS = re.compile(r"20(\d\d)-(\d\d)")
_VERSUS = re.compile(r"(?i),? (?:vs?\.?|versus|compared (?:to|with)) ")
_LISTED_YEARS = re.compile(rf"(?:,? (?:and )?{YYYY})+")
_SPLIT_YEAR = re.compile(r"\d\d/\d\d")
_SPLIT_PERIOD = re.compile(r"(?i)p\d\d? \d{4}/")  # only a calendar says which month it is
_CLOCK = re.compile(r",?(?: at)? \d\d?:\d\d")  # after the day on which a page was printed
_ISSUED = re.compile(r"(?i)\d:\d\d|\d : \d \d|\b(?:last|next|latest) (?:update|modified|refresh)")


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
    is_whole = (
        match and match["part"] and match["year"] and not _SPLIT_PERIOD.match(text) and parse_period(text)
    )
    if match and any(match.groups()) and not is_whole:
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
    part = re.sub(r"(?i)^(?:[mp]|(?:\w+ )?period |month )0?(?=\d)", "P", part)
    part = re.sub(r"(?i)^\w+ week ", "Week ", part)
    part, length = re.sub(r"(?<=[A-Za-z.]{3})(?=\d)", " ", part), match["length"] or ""
    if first := _FIRST_MONTHS.fullmatch(part or match["whole"] or ""):
        count = first[2] or {"three": "3", "six": "6", "nine": "9"}[first[1].lower()]
        return Time("", f"{count}M", f"20{first[3]}" if first[3] else match["year"] or "")
    length = _IN_MONTHS.sub(
        lambda spelled: _MONTHS_IN[spelled[0].lower().replace("-", " ")], length.replace(" fiscal ", " ")
    )
    if named := _NAMED_BY_END.fullmatch(part):
        part, length = named[1], "six months ended" if named[2] else "quarter ended"
    return Time(length, part, respelled(match["whole"] or "") or match["year"] or "")


def times_in(text: str) -> list[tuple[Time, int, int, bool]]:
    """The periods within a text, each with its offsets and whether it is only the base of a comparison."""
    found = []
    for match in _PHRASE.finditer(text):
        time = _pieces(match)
        if (years := _TWO_YEARS.fullmatch(time.dated)) and int(years[2]) == int(years[1]) + 1:
            time = time._replace(dated=time.dated.replace("-", "/"))  # among words, 2011-12 is no December
        if (time.dated or time.length) and not _NOT_PERIOD.match(text, match.end()):
            before = text[: match.start()].lower().replace("-", " ").split()[-1:]
            is_base = bool(before) and before[0] in LISTS["compared"] and not (before == ["of"] and time.part)
            found.append((time, *match.span(), is_base))
    return found


def title_time(titles: Iterable[str]) -> Time:
    """The one period of the nearest title that names any. A title with several gives none."""
    undated = NO_TIME  # "Year ended June 30", whose year may be in a title further up
    for title in titles:
        text = with_months_named(_TABLE_NUMBER.sub("", _PROVISIONAL.sub("", " ".join(title.split()))))
        if (
            (found_span := _DAYS.search(text))
            and (span := _span(found_span))
            and not dates_file(text[: found_span.start()])
        ):
            return Time(dated=span)
        phrases = [
            each
            for each in times_in(text)
            if not dates_file(text[: each[1]]) and not _CLOCK.match(text, each[2])
        ]
        phrases = phrases[:1] if _is_compared(text, phrases) or _is_restated(text, phrases) else phrases
        found = {time: any(each[3] for each in phrases) for time, _, _, _ in phrases}
        dated = [time for time in found if time.dated]
        if shared := _shared_by_years(text, phrases):
            return shared
        if len(dated) > 1 or (dated and (found[dated[0]] or _is_years(dated[0]))):
            break
        if dated:
            return dated[0] if dated[0].part or dated[0].length else undated._replace(dated=dated[0].dated)
        if len(found) == 1 and undated == NO_TIME:
            undated = next(iter(found))
        elif not found and undated == NO_TIME:
            undated = _lone_part(text)
    return undated


def _shared_by_years(title: str, phrases: Sequence[tuple[Time, int, int, bool]]) -> Time | None:
    """What "three months ended June 30, 2026 and 2025" says of each year that heads a column."""
    if len(phrases) < 2 or title[: phrases[0][1]].endswith(" and "):  # "three and six months"
        return None
    first, is_list = phrases[0][0], _LISTED_YEARS.fullmatch(title, phrases[0][2], phrases[-1][2])
    return first._replace(dated="") if is_list and first.length and first.part else None


def _is_compared(title: str, phrases: Sequence[tuple[Time, int, int, bool]]) -> bool:
    """Whether a title sets its period against an earlier one: "Q2 2026 vs. 2025"."""
    if len(phrases) != 2 or not _VERSUS.fullmatch(title, phrases[0][2], phrases[1][1]):
        return False
    own, base = (combined((each[0],), None)[0] for each in phrases)
    return bool(own and base and base.last < own.last)


def _is_restated(title: str, phrases: Sequence[tuple[Time, int, int, bool]]) -> bool:
    """Whether a title's other periods stand in brackets after its first: "May 2026 (month 2 of FY27)"."""
    aside = _ASIDE.match(title, phrases[0][2]) if phrases[1:] and phrases[0][0].dated else None
    return aside is not None and phrases[-1][2] <= aside.end()


def _lone_part(title: str) -> Time:
    """The "second quarter" or "January 31" of a title whose years head the columns."""
    parts = [match for match in _PHRASE.finditer(title) if match["part"]]
    if len(parts) != 1 or is_imprint(title):
        return NO_TIME
    written, before, after = parts[0][0].lower(), title[: parts[0].start()], title[parts[0].end() :]
    is_last = after[:2] in ("", " (") and _BEFORE_MONTH.search(before + written[:4]) is not None
    is_stated = is_last or written.startswith(("at ", "as ")) or "month" in words_of(title)[:2]
    return _pieces(parts[0]) if is_stated or len(re.findall(MONTH, written)) != 1 else NO_TIME


def dates_file(before: str) -> bool:
    """Whether the words before a date make it that of the file, and not of its figures."""
    words = words_of(before[-LONGEST:])
    words = words[: words.index("by")] if "by" in words[1:] else words  # "Leads by source"
    near = words[:1] if before.rstrip().endswith(",") else (*words[:2], *words[-2:])
    return (not LISTS["issued"].isdisjoint(near) and "period" not in words) or bool(_ISSUED.search(before))


def is_imprint(line: str) -> bool:
    """Whether a line says who made a file, or when. "Power generated by source" is a title."""
    end = _IMPRINT_END.search(line)
    return dates_file(line[: end.start()] if end else line.partition(" ")[0]) or bool(_ISSUED.search(line))


def _is_years(time: Time) -> bool:
    period = parse_period(time.dated)
    return period is None or period.last - period.first > _LONGEST_YEAR


@lru_cache(maxsize=16384)
def combined(times: tuple[Time, ...], fiscal_year_end: int | None) -> tuple[Period | None, Time]:
    """The period that pieces make, nearest first, and the pieces that are left over."""
    length = next((time.length for time in times if time.length), "")
    part = min((time.part for time in times if time.part), key=_is_quarter_or_half, default="")
    dated = [(period, time.dated) for time in times if (period := parse_period(time.dated, fiscal_year_end))]
    if not dated:
        return None, Time("" if _is_year_long(length) else length, part)
    period, text = dated[0]
    period, text = next(((each, spelled) for each, spelled in dated[1:] if period.contains(each)), dated[0])
    is_year = period.days > 360
    if is_year and not part and (wider := next((each for each, _ in dated if each.days < 360), None)):
        years = round((period.first + period.last - wider.first - wider.last) / 2 / 365.25)
        return wider.shift(years, "year"), NO_TIME  # "2025", under "Q3 2026"
    if part and is_year:
        if not (within := _part_of(part, text, period, fiscal_year_end)):
            return period, Time(length, part)
        is_split = within.days == 1 and not text.isdecimal()  # "31 March" of "2024/25"
        period, text = within, f"{part} {date.fromordinal(within.last).year if is_split else text}"
    ended = f"{length} ended" if length.lower().endswith("months") else length
    if length and (span := parse_period(f"{ended} {text}", fiscal_year_end)):
        return span, NO_TIME
    return period, Time("" if _is_year_long(length) and period.days > 360 else length)


def _is_quarter_or_half(part: str) -> bool:
    return part[:1] in "QqHh" and part[1:].isdecimal()


def _is_year_long(length: str) -> bool:
    return re.match(r"(?i)(?:fiscal |financial )?(?:year|period)|twelve|12|5[23]|fifty|$", length) is not None


def _part_of(part: str, text: str, year: Period, fiscal_year_end: int | None) -> Period | None:
    if not fiscal_year_end and _SPLIT_YEAR.search(text) and re.match(rf"(?i){MONTH}|P\d", part):
        return None  # either year may have the month
    if months := MONTH_RANGE.fullmatch(part):
        first, last = (_part_of(month, text, year, fiscal_year_end) for month in months.groups())
        if not first or not last:
            return None
        return Period.between((first if first <= last else first.shift(-12)).first, last.last)
    if part[:-1].isdecimal() and part[-1] in "mM":  # "9M", the first nine months
        opening = Period.on(date.fromordinal(year.first)).within("month")
        return Period.between(year.first, opening.shift(int(part[:-1]) - 1).last)
    spellings = (f"{part} {text}", f"{part} FY{year.year}")
    return next(filter(None, (parse_period(each, fiscal_year_end) for each in spellings)), None)
