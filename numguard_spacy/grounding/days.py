"""Which days' figures "yesterday", "today" and "tomorrow" mean."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date
from operator import attrgetter

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout

_OFFSETS: dict[str, int] = lexicon.load("prose")["near_days"]
NEAR_DAY = re.compile(rf"\b(?:{'|'.join(_OFFSETS)})\b", re.IGNORECASE)
_STATES_TODAY = re.compile(
    r"\b(?:today(?:'s date)?|now|current (?:date|time)|date)(?: is:?|:)(.{6,40})", re.I
)


def today_in(prompts: Iterable[str], reader: Reader) -> int | None:
    """The day that some prompts last give as the present: "Today is 4 May 2026"."""
    stated = (match[1] for prompt in prompts for match in _STATES_TODAY.finditer(prompt))
    whens = [when for words in [*stated][-1:] for when in reader.read(Layout(words)).times if when.day]
    period = whens[0].resolve(None) if whens else None
    return period.first if period else None


def with_near_days(text: str, reading: Reading, days: Collection[int], today: int | None) -> Reading:
    """A reading in which those words are times, as far as there are figures for their `days`.

    Unless it is known, today opens a forecast, and closes a history in which yesterday is named too.
    """
    words = {match.span(): _OFFSETS[match[0].lower()] for match in NEAR_DAY.finditer(text)}
    offsets = set(words.values())
    if today is None and len(days) > 1 and max(offsets, default=0) > 0:
        today = min(days) - min(0, *offsets)
    elif today is None and len(days) > 1 and offsets >= {-1, 0}:
        today = max(days)
    taken = {offset for when in reading.times for offset in range(when.start, when.end)}
    found = [
        When(start, end, "day", *date.fromordinal(today + offset).timetuple()[:3])
        for (start, end), offset in words.items()
        if today is not None and today + offset in days and start not in taken
    ]
    return replace(reading, times=sorted(reading.times + found, key=attrgetter("start")))
