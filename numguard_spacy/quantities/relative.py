"""Periods in words: "the third quarter", "last month", "a year earlier", "year over year"."""

import re
from dataclasses import replace

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import Grain, When
from numguard_spacy.quantities.scan import GRAMMAR, Scan
from numguard_spacy.quantities.unnamed import base_of_change, read_unnamed
from numguard_spacy.quantities.years import (
    OFFSETS,
    WORDS,
    last_dated,
    read_year_after,
    same_period_before,
    set_calendar,
    take_year,
    year_just_before,
)

GRAINS: dict[str, Grain] = {grain: grain for grain in ("year", "half", "quarter", "month", "week")}
_ORDINALS: dict[str, int] = lexicon.load("times")["ordinals"]
_COMPARISONS: dict[str, Grain] = lexicon.load("times")["comparisons"]
_TO_DATE: dict[str, Grain] = {"ytd": "year", "fytd": "year", "qtd": "quarter", "mtd": "month"}
_YEAR_BEFORE = ("py", "ly", "sply")
SHORT_FORMS = frozenset(
    [*_COMPARISONS, *_TO_DATE, *_YEAR_BEFORE, "sequentially", "sequential", "y", "q", "m"]
)

AFTER_GRAIN = re.compile(
    r"[ -](?:(?P<compares>(?:over|on|to)[ -](?:year|quarter|month|week))|(?P<so_far>to[ -]date)"
    r"|(?P<back>ago|earlier(?! than)|(?:before|prior)(?! to| the| [a-z]+ing)))\b"
)
_SAME_PART = re.compile(r"(?:'s)? (?:same )?(?:periods?|quarter|month|half|week)\b")
_SLASHED = re.compile(r"([yqm])(?:/|-o-)\1\b")
_LETTERS: dict[str, Grain] = {"y": "year", "q": "quarter", "m": "month"}
_PARTS = {"quarter": 4, "half": 2}
_BARE = re.compile(r"[.,;:)]|$| (?:and|but) (?!the )(?![a-z]+ (?:quarter|hal))")
PERIODS = re.compile(r" (?:periods?|basis)\b")


def read_grain(scan: Scan, start: int, word: str) -> int | None:
    """Read the period that a word such as "quarter" is part of, if any."""
    grain, end = GRAINS[word.removesuffix("s")], start + len(word)
    before, before_start = scan.before(start)
    when = When(start, end, grain)
    if set_calendar(when, before):
        before, before_start = scan.before(before_start)
    is_numbered = grain in _PARTS and (before in _ORDINALS or before in ("last", "final"))
    if is_numbered and (done := _read_ordinal(scan, replace(when, start=before_start), before)):
        return done
    if word == grain and (done := read_unnamed(scan, start, end, grain)):
        return done
    if word != grain or (grain == "half" and before not in OFFSETS):
        return None
    after = AFTER_GRAIN.match(scan.low, end)
    if after and after["compares"]:
        return scan.add_time(base_of_change(start, after.end(), grain))
    if after and after["so_far"]:
        when.start, when.end = before_start if before in OFFSETS else start, after.end()
        return _add_to_date(scan, when, OFFSETS.get(before, 0))
    if grain == "year" and (done := _read_year_named(scan, before, before_start, end)):
        return done
    if before in ("linked", "sequential") and (basis := PERIODS.match(scan.low, end)):
        return scan.add_time(base_of_change(before_start, basis.end(), grain))
    when.start, when.offset = before_start, OFFSETS.get(before)
    if before in OFFSETS:
        if scan.low.endswith("so far ", 0, before_start) or scan.low.startswith(" so far", end):
            return _add_to_date(scan, when, OFFSETS[before])
        if scan.after(end)[0] == "of" and scan.before(before_start)[0] == "the":  # "the last week of May"
            return None
        when.same_period = grain == "year" and when.offset == -1 and before != "last" and not when.fiscal
    elif after:
        when.start = before_start if before in ("a", "the") else start
        when.end, when.offset, when.same_period = after.end(), -1, grain == "year"
    elif before == "full" and grain == "year":
        when.offset = 0
        if read_year_after(scan, when) and when.year:
            when.offset, when.fiscal = None, not when.calendar
    elif before == "the" and grain == "year" and scan.low.startswith(" so far", end):
        return _add_to_date(scan, when, 0)
    else:
        return None
    if grain == "year" and when.offset:
        _read_same_period(scan, when)
    return scan.add_time(when)


def _read_year_named(scan: Scan, before: str, start: int, end: int) -> int | None:
    """Read "that year", "the following year" and "a year later", which go on from the time last named."""
    is_later = before == "a" and scan.low.startswith(" later", end)
    if not (is_later or before in ("that", "following")) or not (last := last_dated(scan, start)):
        return None
    when = (
        replace(last, start=start, end=end + len(" later") * is_later, is_date=False)
        if is_later
        else When(start, end, "year")
    )
    take_year(when, last)
    when.year = (last.year or 0) + (before != "that")
    when.direction = 1  # it is no date that the writer gave
    return scan.add_time(when)


def _add_to_date(scan: Scan, when: When, offset: int) -> int:
    """Record "year to date", with the year or the month that stands beside it."""
    when.to_date, when.offset = True, offset
    end = when.end
    if period := PERIODS.match(scan.low, end):
        when.end = period.end()
    if not read_year_after(scan, when):
        when.end = end
    elif when.year:
        when.offset = None
    last = scan.found.times[-1] if scan.found.times else None
    is_beside = last and not last.compares and scan.low[last.end : when.start] in (" ", "-")
    if last and is_beside and when.grain == "year" and (last.index or last.grain == "year"):
        when = replace(last, end=when.end, year=last.year or when.year)  # "November YTD", "FY27 YTD"
        when.to_date, when.same_period, when.is_date = True, False, False
    return scan.add_time(when)


def _read_ordinal(scan: Scan, when: When, ordinal: str) -> int | None:
    """Read "third quarter", with its year on either side, and the "first" of "first and third quarters"."""
    parts = _PARTS[when.grain]
    when.index = _ORDINALS.get(ordinal, parts)
    if when.grain == "half" and scan.low.startswith(("-year", " year"), when.end):
        when.end += len("-year")
    has_year = read_year_after(scan, when)
    if when.index > parts or (ordinal == "last" and not has_year):
        return None
    joint, joint_start = scan.before(when.start)
    other, start = scan.before(joint_start)
    if joint in ("and", "to", "or") and _ORDINALS.get(other, parts + 1) <= parts:
        scan.add_time(replace(when, start=start, end=start + len(other), index=_ORDINALS[other]))
    elif not has_year and (year := year_just_before(scan, when.start)):
        when.start = year.start
        take_year(when, year)
    return scan.add_time(when)


def read_bare_ordinal(scan: Scan, start: int, word: str) -> int | None:
    """Read the "third" of "5 in the second quarter and 7 in the third"."""
    end, last = start + len(word), scan.found.times[-1] if scan.found.times else None
    if not (
        last and last.index and _ORDINALS[word] <= _PARTS.get(last.grain, 0) and _BARE.match(scan.low, end)
    ):
        return None
    before, before_start = scan.before(start)
    is_governed = before == "the" and scan.before(before_start)[0] in GRAMMAR["prepositions"]
    if not is_governed or scan.layout.sentence_at(start).start > last.start:
        return None
    return scan.add_time(replace(last, start=start, end=end, index=_ORDINALS[word]))


def _read_same_period(scan: Scan, when: When) -> None:
    """Take in the rest of "the same period last year" or "the prior-year quarter"."""
    if same := same_period_before(scan, when.start):
        when.start, when.same_period = same.start(), True
    elif part := _SAME_PART.match(scan.low, when.end):
        when.end, when.same_period = part.end(), True


def read_short_form(scan: Scan, start: int, word: str) -> int:
    """Read "YoY", "y/y", "YTD" or "sequentially"."""
    end = start + len(word)
    if word in _LETTERS:
        slashed = _SLASHED.match(scan.low, start)
        return scan.add_time(base_of_change(start, slashed.end(), _LETTERS[word])) if slashed else end
    if word in _YEAR_BEFORE:
        last = scan.last_ending(start, 1)  # "120 PY" is an exposure
        is_code = scan.text[start:end].isupper() and not (last and not last.unit and word == "py")
        return scan.add_time(When(start, end, "year", offset=-1, same_period=True)) if is_code else end
    if word in _TO_DATE:
        return _add_to_date(scan, When(start, end, _TO_DATE[word], fiscal=word == "fytd"), 0)
    if word in _COMPARISONS:
        is_word = word in ("mom", "wow") and scan.text[end - 1].islower() and not scan.last_ending(start, 1)
        return end if is_word else scan.add_time(base_of_change(start, end, _COMPARISONS[word]))
    if word == "sequential" and scan.after(end)[0] not in WORDS["changes"]:
        return end
    return scan.add_time(When(start, end, "quarter", offset=-1, compares=True))
