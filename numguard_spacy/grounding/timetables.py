"""Days of the week: those that a clock time is given for, and those that say which day's figure is meant."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import ClockTime, Reading
from numguard_spacy.text.layout import Layout, Sentence

_WORDS = {name: lexicon.entries(words) for name, words in lexicon.load("prose")["weekdays"].items()}
WEEKDAYS = _WORDS["names"]
_WEEK = frozenset(range(7))
_DAYS = {
    **{
        spelling: frozenset([day])
        for day, name in enumerate(_WORDS["names"])
        for spelling in (name, f"{name}s")
    },
    **dict.fromkeys(_WORDS["working"], frozenset(range(5))),
    **dict.fromkeys(_WORDS["resting"], frozenset({5, 6})),
    **dict.fromkeys(_WORDS["every"], _WEEK),
}
_SHORT = {name[:length].title(): _DAYS[name] for name in _WORDS["names"] for length in (3, 4, 5)}
_DAY = re.compile(rf"\b(?:(?i:{'|'.join(_DAYS)})|{'|'.join(_SHORT)})\b")
_EXCEPT = re.compile(rf"\b(?:{'|'.join(_WORDS['exceptions'])})\b", re.IGNORECASE)
_VARYING = re.compile(rf"\b(?:{'|'.join(_WORDS['varying'])}) (?:from|between)\b")
_VARIES = 32  # characters before a time, in which "varying between" may stand
_EXCEPTS = 12  # characters before some days, in which "except" may stand
_LIST = re.compile(r"[ ,/&]*(?:(?:and|or) )?(?:on )?")
_BREAK = re.compile(r"[,;\n]| (?:and|but|with|while) ")
_MOST_TIMES = 40  # in one sentence; any more are a log, and no timetable
_ONE_DAY = re.compile(rf"(?:{'|'.join(map(str.title, _WORDS['names']))})\b")
_BESIDE_DATE = ("", " ", ", ", " (", " the ", ", the ")  # between a weekday and its date


class Slot(NamedTuple):
    days: frozenset[int] = frozenset()  # Monday is 0
    edge: Literal["opens", "closes"] | None = None


class _Days(NamedTuple):
    start: int
    end: int
    days: frozenset[int]


def with_weekdays(text: str, reading: Reading, days: Callable[[str], Sequence[date]]) -> Reading:
    """A reading in which "Saturday" is a time: the one of `days("saturday")` that the text can mean.

    Of several, that is the one within a week of the last date that the text gave.
    """
    times, found = reading.times, []
    for match in _ONE_DAY.finditer(text):
        at = bisect(times, match.start(), key=attrgetter("start"))
        near = times[max(0, at - 1) : at + 1]
        gaps = (
            text[min(each.end, match.end()) : max(each.start, match.start())] for each in near if each.day
        )
        if any(gap in _BESIDE_DATE for gap in gaps):
            continue
        meant = days(match[0].lower())
        if len(meant) > 1:
            last = next((t for t in reversed(times[max(0, at - _MOST_TIMES) : at]) if t.day), None)
            period = last and last.resolve(Period.on(meant[-1]))
            meant = [day for day in meant if period and 0 <= day.toordinal() - period.first < len(_WEEK)]
        found += [When(*match.span(), "day", day.year, day.month, day.day) for day in meant]
    return replace(reading, times=sorted(times + found, key=attrgetter("start"))) if found else reading


def slots(layout: Layout, times: Sequence[ClockTime]) -> Iterator[tuple[ClockTime, Slot]]:
    text = layout.text
    for sentence, group in groupby(times, lambda time: layout.sentence_at(time.start)):
        spans = _ranges(text, list(group))
        named = _days_in(text, sentence) if len(spans) <= _MOST_TIMES else []
        for span in spans:
            days = _days_of(text, span, spans, named) if named else _in_headings(text, sentence)
            if _VARYING.search(text, max(sentence.start, span[0].start - _VARIES), span[0].start):
                days = frozenset()
            if len(span) == 2 and span[0].minutes != span[1].minutes:
                yield from ((span[0], Slot(days, "opens")), (span[1], Slot(days, "closes")))
            else:
                yield from ((time, Slot(days)) for time in span)


def _ranges(text: str, times: list[ClockTime]) -> list[list[ClockTime]]:
    spans: list[list[ClockTime]] = []
    for time in times:
        if spans and len(spans[-1]) == 1 and text[spans[-1][0].end : time.start].strip() in _WORDS["ranges"]:
            spans[-1].append(time)
        else:
            spans.append([time])
    return spans


def _days_in(text: str, sentence: Sentence) -> list[_Days]:
    """Each list or range of days."""
    found: list[_Days] = []
    last = 0
    for match in _DAY.finditer(text, sentence.start, sentence.end):
        days = _DAYS.get(match[0].lower()) or _SHORT[match[0]]
        gap = text[found[-1].end : match.start()] if found else None
        if gap is not None and gap.strip(" .") in _WORDS["ranges"]:
            between = {(last + step) % 7 for step in range((max(days) - last) % 7 + 1)}
            found[-1] = _Days(found[-1].start, match.end(), found[-1].days | between)
        elif gap is not None and _LIST.fullmatch(gap):
            found[-1] = _Days(found[-1].start, match.end(), found[-1].days | days)
        else:
            found.append(_Days(*match.span(), days))
        last = max(days)
    return found[:_MOST_TIMES]


def _days_of(
    text: str, span: list[ClockTime], spans: list[list[ClockTime]], named: list[_Days]
) -> frozenset[int]:
    """The days beside a time, with no other time between, less those that the sentence singles out."""
    start, end = span[0].start, span[-1].end
    is_days_first = named[-1].end <= spans[-1][0].start and named[0].end <= spans[0][0].start
    beside = [each for each in named if each.end <= start][-1:]
    beside += [each for each in named if each.start >= end and not is_days_first][:1]
    ranked = []
    for each in beside:
        first, last = (each.end, start) if each.end <= start else (end, each.start)
        is_excepted = _EXCEPT.search(text, first if first == end else max(0, each.start - _EXCEPTS), last)
        if not is_excepted and not any(first <= other[0].start < last for other in spans):
            ranked.append((len(_BREAK.findall(text, first, last)), last - first, each.days))
    days = min(ranked)[2] if ranked else frozenset()
    return days.difference(*(each.days for each in named if len(each.days) < len(days)))


def _in_headings(text: str, sentence: Sentence) -> frozenset[int]:
    headings = (
        [cell for cells in sentence.table.headings(sentence) for cell in cells] if sentence.table else []
    )
    return frozenset().union(*(each.days for cell in headings for each in _days_in(text, cell)))
