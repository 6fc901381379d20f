"""Spans with no date, such as "for the nine months", which end where the report's period does."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from numguard_spacy import lexicon
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity, Reading

_MONTHS: dict[str, int] = lexicon.load("syntax")["spans"]
_SPAN = re.compile(
    rf"\b(?:[Ff]or|[Ii]n|[Dd]uring|[Oo]ver) the ({'|'.join(_MONTHS)})\b(?![- ](?:ended|ending|to|of|before|after|from))"
)


def spans_in(text: str, reading: Reading) -> Iterator[When]:
    for match in _SPAN.finditer(text):
        start, end = match.span(1)
        if not any(_overlaps(marks, start, end) for marks in (reading.times, reading.quantities)):
            yield When(start, end, "month", count=_MONTHS[match[1]], offset=0)


def _overlaps(marks: Sequence[When | Quantity], start: int, end: int) -> bool:
    at = bisect(marks, start, key=lambda mark: mark.end)
    return at < len(marks) and marks[at].start < end
