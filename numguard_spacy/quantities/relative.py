"""Periods in words: "the third quarter", "last month", "a year earlier", "year over year"."""

import re
from dataclasses import replace

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import MONTHS_IN, Grain, When
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.years import OFFSETS, WORDS, read_year_after, year_just_before

GRAINS: dict[str, Grain] = {grain: grain for grain in ("year", "half", "quarter", "month", "week")}
_ORDINALS: dict[str, int] = lexicon.load("times")["ordinals"]
_COMPARISONS: dict[str, Grain] = lexicon.load("times")["comparisons"]
_TO_DATE: dict[str, Grain] = {"ytd": "year", "qtd": "quarter", "mtd": "month"}
_YEAR_BEFORE = ("py", "ly", "sply")
SHORT_FORMS = frozenset(
    [*_COMPARISONS, *_TO_DATE, *_YEAR_BEFORE, "sequentially", "sequential", "y", "q", "m"]
)

_AFTER = re.compile(
    r"[ -](?:(?P<compares>(?:over|on|to)[ -](?:year|quarter|month|week))|(?P<so_far>to[ -]date)"
    r"|(?P<back>ago|earlier(?! than)|(?:before|prior)(?! to| the| [a-z]+ing)))\b"
)
_SAME_PART = re.compile(r"(?:'s)? (?:same )?(?:period|quarter|month|half|week)\b")
_SAME_BEFORE = re.compile(
    r"(?:same|corresponding|comparable|equivalent) (?:period|quarter|month|half|week|time) "
    r"(?:of |in )?(?:the |a )?$"
)
_SLASHED = re.compile(r"([yqm])(?:/|-o-)\1\b")
_LETTERS: dict[str, Grain] = {"y": "year", "q": "quarter", "m": "month"}
_PARTS = {"quarter": 4, "half": 2}
_LONGEST_DURATION = 100
_FILLERS = ("fiscal", "financial", "calendar")


def read_grain(scan: Scan, start: int, word: str) -> int | None:
    """Read the period that a word such as "quarter" is part of, if any."""
    grain, end = GRAINS[word.removesuffix("s")], start + len(word)
    before, before_start = scan.before(start)
    if before in _FILLERS:
        before, before_start = scan.before(before_start)
    is_numbered = grain in _PARTS and (before in _ORDINALS or before in ("last", "final"))
    if is_numbered and (done := _read_ordinal(scan, When(before_start, end, grain), before)):
        return done
    if word != grain or (grain == "half" and before not in OFFSETS):
        return None
    after = _AFTER.match(scan.low, end)
    if after and after["compares"]:
        return scan.add_time(_base_of_change(start, after.end(), grain))
    if after and after["so_far"]:
        return scan.add_time(When(start, after.end(), grain, offset=0))
    when = When(before_start, end, grain, offset=OFFSETS.get(before))
    if before in OFFSETS:
        if scan.after(end)[0] == "of" and scan.before(before_start)[0] == "the":  # "the last week of May"
            return None
        when.same_period = grain == "year" and when.offset == -1 and before != "last"
    elif after:
        when.start = before_start if before in ("a", "the") else start
        when.end, when.offset, when.same_period = after.end(), -1, grain == "year"
    elif before == "full" and grain == "year" and not scan.text[end + 1 : end + 2].isdecimal():
        when.offset = 0
    else:
        return None
    if grain == "year" and when.offset:
        _read_same_period(scan, when)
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
        when.start, when.year, when.offset = year.start, year.year, year.offset
    return scan.add_time(when)


def _read_same_period(scan: Scan, when: When) -> None:
    """Take in the rest of "the same period last year" or "the prior-year quarter"."""
    if same := _SAME_BEFORE.search(scan.low, max(0, when.start - 36), when.start):
        when.start, when.same_period = same.start(), True
    elif part := _SAME_PART.match(scan.low, when.end):
        when.end, when.same_period = part.end(), True


def _base_of_change(start: int, end: int, grain: Grain) -> When:
    return When(start, end, grain, offset=-1, same_period=True, compares=True)


def read_short_form(scan: Scan, start: int, word: str) -> int:
    """Read "YoY", "y/y", "YTD" or "sequentially"."""
    end = start + len(word)
    if word in _LETTERS:
        slashed = _SLASHED.match(scan.low, start)
        return scan.add_time(_base_of_change(start, slashed.end(), _LETTERS[word])) if slashed else end
    if word in _YEAR_BEFORE:
        is_code = scan.text[start:end].isupper() and not scan.last_ending(
            start, 1
        )  # but "120 PY" is exposure
        return scan.add_time(When(start, end, "year", offset=-1, same_period=True)) if is_code else end
    if word in _TO_DATE:
        return scan.add_time(When(start, end, _TO_DATE[word], offset=0))
    if word in _COMPARISONS:
        is_word = word in ("mom", "wow") and scan.text[end - 1].islower() and not scan.last_ending(start, 1)
        return end if is_word else scan.add_time(_base_of_change(start, end, _COMPARISONS[word]))
    if word == "sequential" and scan.after(end)[0] not in WORDS["changes"]:
        return end
    return scan.add_time(When(start, end, "quarter", offset=-1, compares=True))


def read_duration(scan: Scan, duration: Quantity, name: str) -> int | None:
    """Read the period that a number of `name` names: "two years ago", "the first nine months of 2026"."""
    grain = GRAINS.get(name.removesuffix("s"))
    if not grain or duration.step != 1 or not 0 < duration.value <= _LONGEST_DURATION:
        return None
    count = int(duration.value)
    end = duration.end + (duration.tail or len(name) + 1)
    before, start = scan.before(duration.start)
    months = count * MONTHS_IN.get(grain, 0)
    if before == "first" and 0 < months < 12:
        when = When(start, end, "month", None, months, count=months)
        if months in (3, 6):
            when = When(start, end, "quarter" if months == 3 else "half", None, 1)
        if read_year_after(scan, when) or scan.low.startswith(" of the year", end):
            return scan.add_time(when)
    if grain == "month" and count == 12 and before in ("trailing", "last", "past"):
        return scan.add_time(When(start, end, grain, count=count, offset=0))
    if not (after := _AFTER.match(scan.low, end)):
        return None
    # "Treatment began 3 weeks earlier" is a difference; "12 months earlier" is a period.
    if after["back"] == "ago" or (after["back"] == "earlier" and (grain == "year" or count in (1, 12))):
        return scan.add_time(When(duration.start, after.end(), grain, offset=-count, same_period=True))
    return None
