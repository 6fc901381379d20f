"""Periods in words: "the third quarter", "last month", "a year earlier", "year over year"."""

import re

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import Grain, When
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.scan import Scan
from numguard_spacy.quantities.years import OFFSETS, read_year_after

GRAINS: dict[str, Grain] = {grain: grain for grain in ("year", "half", "quarter", "month", "week")}
_ORDINALS: dict[str, int] = lexicon.load("times")["ordinals"]
_COMPARISONS: dict[str, Grain] = lexicon.load("times")["comparisons"]
_TO_DATE: dict[str, Grain] = {"ytd": "year", "qtd": "quarter", "mtd": "month"}
SHORT_FORMS = frozenset([*_COMPARISONS, *_TO_DATE, "sequentially", "sequential", "y", "q", "m"])

_AFTER = re.compile(
    r"[ -](?:(?P<compares>(?:over|on|to)[ -](?:year|quarter|month|week))|(?P<so_far>to[ -]date)"
    r"|(?P<back>ago|earlier(?! than)|(?:before|prior)(?! to| the| [a-z]+ing)))\b"
)
_SAME_PART = re.compile(r"(?:'s)? (?:same )?(?:period|quarter|month|half|week)\b")
_SAME_BEFORE = re.compile(
    r"(?:same|corresponding|comparable|equivalent) (?:period|quarter|month|half|week|time) (?:of |in )?(?:the |a )?$"
)
_SLASHED = re.compile(r"([yqm])(?:/|-o-)\1\b")
_LETTERS: dict[str, Grain] = {"y": "year", "q": "quarter", "m": "month"}
_FILLERS = ("fiscal", "financial", "calendar")


def read_grain(scan: Scan, start: int, word: str) -> int | None:
    """Read the period that a word such as "quarter" is part of, if any."""
    grain, end = GRAINS[word.removesuffix("s")], start + len(word)
    before, before_start = scan.before(start)
    if before in _FILLERS:
        before, before_start = scan.before(before_start)
    if grain in ("quarter", "half") and (before in _ORDINALS or before in ("last", "final")):
        if ended := _read_ordinal(scan, When(before_start, end, grain), before):
            return ended
    if word != grain or (grain == "half" and before not in OFFSETS):
        return None
    after = _AFTER.match(scan.low, end)
    if after and after["compares"]:
        return scan.add_time(_base_of_change(start, after.end(), grain))
    if after and after["so_far"]:
        return scan.add_time(When(start, after.end(), grain, offset=0))
    if after and before not in OFFSETS:
        when = When(
            before_start if before in ("a", "the") else start,
            after.end(),
            grain,
            offset=-1,
            same_period=grain == "year",
        )
    elif before in OFFSETS:
        if scan.after(end)[0] == "of" and scan.before(before_start)[0] == "the":  # "the last week of May"
            return None
        when = When(before_start, end, grain, offset=OFFSETS[before])
        when.same_period = grain == "year" and before in ("prior", "previous", "preceding")
    elif before == "full" and grain == "year" and not scan.text[end + 1 : end + 2].isdecimal():
        when = When(before_start, end, grain, offset=0)
    else:
        return None
    if grain == "year" and when.offset:
        _read_same_period(scan, when)
    return scan.add_time(when)


def _read_ordinal(scan: Scan, when: When, ordinal: str) -> int | None:
    parts = 4 if when.grain == "quarter" else 2
    when.index = _ORDINALS.get(ordinal, parts)
    if when.index > parts:
        return None
    if when.grain == "half" and scan.low.startswith(("-year", " year"), when.end):
        when.end += len("-year")
    if not read_year_after(scan, when) and ordinal == "last":
        return None
    joint, joint_start = scan.before(when.start)
    other, other_start = scan.before(joint_start)
    if (
        joint in ("and", "to", "or") and _ORDINALS.get(other, parts + 1) <= parts
    ):  # "first and second quarters"
        scan.add_time(
            When(
                other_start,
                other_start + len(other),
                when.grain,
                when.year,
                _ORDINALS[other],
                offset=when.offset,
            )
        )
    elif scan.found.times and when.year is None and when.offset is None:
        last = scan.found.times[-1]
        if (
            last.grain == "year"
            and not last.same_period
            and scan.low[last.end : last.end + 4].startswith((" ", "'s "))
            and when.start - last.end in (1, 3)
        ):
            when.start, when.year, when.offset = (
                last.start,
                last.year,
                last.offset,
            )  # "last year's third quarter"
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
    if word in _TO_DATE:
        return scan.add_time(When(start, end, _TO_DATE[word], offset=0))
    if word in _COMPARISONS:
        is_word = word in ("mom", "wow") and scan.text[end - 1].islower() and not scan.last_ending(start, 1)
        return end if is_word else scan.add_time(_base_of_change(start, end, _COMPARISONS[word]))
    if word == "sequential" and scan.after(end)[0] not in (
        "growth",
        "increase",
        "decline",
        "decrease",
        "basis",
    ):
        return end
    return scan.add_time(When(start, end, "quarter", offset=-1, compares=True))


def read_duration(scan: Scan, duration: Quantity) -> int | None:
    """Read the period that a length of time names: "two years ago", "the first nine months of 2026"."""
    assert duration.unit
    grain = GRAINS.get(duration.unit.name.removesuffix("s"))
    if not grain or duration.step != 1 or not 0 < duration.value <= 100 or duration.unit.per:
        return None
    count, end = int(duration.value), duration.end + duration.tail
    before, start = scan.before(duration.start)
    if grain == "month" and before == "first" and count <= 12:
        when = When(start, end, "month", None, count, count=count)
        if count in (3, 6):
            when = When(start, end, "quarter" if count == 3 else "half", None, 1)
        if read_year_after(scan, when) or scan.low.startswith(" of the year", end):
            return scan.add_time(when)
    if grain == "month" and count == 12 and before in ("trailing", "last", "past"):
        return scan.add_time(When(start, end, grain, count=count, offset=0))
    after = _AFTER.match(scan.low, end)
    if (
        after
        and after["back"]
        and (after["back"] == "ago" or (after["back"] == "earlier" and (grain == "year" or count in (1, 12))))
    ):
        return scan.add_time(When(duration.start, after.end(), grain, offset=-count, same_period=True))
    return None
