"""The period that a heading, a cell or a setting names."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from numguard_spacy.quantities.date_forms import MONTHS, SPAN_JOINTS
from numguard_spacy.quantities.period import Period, When, parse_canonical
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

_LONGEST = 120  # characters
_YEAR = r"(?:19|20)\d\d"
_FILLER = re.compile(
    r"(?i)^(?:(?:for|in|as of|as at|at|on) )?"
    r"(?:the |(?:mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(?:day)?,? )?|[.,:]$"
)
# Spellings that are periods only where they stand alone, and how prose would write them.
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in [
        (r"(.*\d)[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?", r"\1"),
        (rf"({_YEAR})(?:[-/.]| ?M)([1-9])", r"\1-0\2"),
        (rf"({_YEAR})(?:\.| M)(\d\d)", r"\1-\2"),
        (rf"([1-9])[-/.]({_YEAR})", r"\2-0\1"),
        (rf"(0[1-9]|1[0-2])[-/.]({_YEAR})", r"\2-\1"),
        (rf"({_YEAR})[ -]({'|'.join(MONTHS)})\.?", r"\2 \1"),
        (rf"({'|'.join(MONTHS)})\.? ?([4-9]\d|3[2-9])", r"\1-\2"),
        (rf"({_YEAR})[ -]?(?:Qtr|Quarter) ?([1-4])", r"Q\2 \1"),
        (r"(Q[1-4]|H[12])[ -](\d\d)", r"\1 '\2"),
        (rf"FY?E? ?({_YEAR}|\d\d)", r"FY\1"),
    ]
]
_OPENINGS = ("", "fiscal ", "financial ", "full ", "from ")
_PACKED = re.compile(rf"({_YEAR})[-_]?(\d\d)")


def parse_period(text: str, fiscal_year_end: int | None = None) -> Period | None:
    """The period that all of a text names: "Q3 2026", "Nov-26", "FY27", "Jan-Mar 2026"."""
    text = " ".join(text.split())
    if period := parse_canonical(text) or parse_canonical(text.upper()):
        return period
    periods = [when.resolve(None, fiscal_year_end) for when in _parse(text)]
    first, last = (periods[0], periods[-1]) if periods else (None, None)
    if len(periods) == 1 or not (first and last):
        return first and last
    return Period.between(first.first, last.last) if first.last < last.first else None


def parse_periods(texts: Iterable[str], fiscal_year_end: int | None = None) -> list[Period | None]:
    """The periods of the headings of one row or column, which settle one another's doubts.

    "2011-12" is a split year beside "2012-13", and December beside "2011-11". So is "201112".
    """
    texts = [text.strip() for text in texts]
    packed = {text: match for text in set(texts) if (match := _PACKED.fullmatch(text))}
    if len(packed) > 1 and all(map(_is_split_year, packed.values())):
        spellings = {text: f"FY{int(match[1]) + 1}" for text, match in packed.items()}
    elif all(0 < int(match[2]) <= 12 for match in packed.values()):
        spellings = {text: f"{match[1]}-{match[2]}" for text, match in packed.items()}
    else:
        spellings = {}
    return [parse_period(spellings.get(text, text), fiscal_year_end) for text in texts]


def parse_when(text: str) -> When | None:
    """What all of a text says of time, even if it has no year: "Nov", "Q1", "YTD", "prior year"."""
    times = _parse(" ".join(text.split()))
    return replace(times[0]) if len(times) == 1 else None


@lru_cache(maxsize=16384)
def _parse(text: str) -> list[When]:
    """The time that a text consists of, or the two ends of its range, or else nothing."""
    if len(text) > _LONGEST:
        return []
    text = _FILLER.sub("", text)
    for pattern, spelling in _RESPELLINGS:
        if match := pattern.fullmatch(text):
            text = match.expand(spelling)
    if packed := _PACKED.fullmatch(text):
        if "-" in text and 0 < int(packed[2]) <= 12:
            return [When(0, len(text), "month", int(packed[1]), int(packed[2]))]
        if _is_split_year(packed):
            return [When(0, len(text), "year", int(packed[1]) + 1, fiscal=True)]
    times = Reader().read(Layout(text)).times
    if not times or times[-1].end < len(text) or text[: times[0].start].lower() not in _OPENINGS:
        return []
    is_range = len(times) == 2 and text[times[0].end : times[1].start].strip().lower() in SPAN_JOINTS
    return times if is_range or len(times) == 1 else []


def _is_split_year(packed: re.Match[str]) -> bool:
    return (int(packed[1]) + 1) % 100 == int(packed[2])
