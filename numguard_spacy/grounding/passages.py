"""Numbers inside a sentence or a source passage, as facts bound to their own words."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from numguard_spacy.grounding.mentions.cues import kinds_of
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity, Unit
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.plain import Plain
from numguard_spacy.text.words import TOKEN, stem

_JOINTS = (
    ";",
    "while",
    "whereas",
    "but",
    ", and",
    ",",
    "and",
    "vs",
    "versus",
    "compared",
    "than",
    "from",
    "to",
    "with",
)
_JOINT = re.compile(r";|, and\b|,(?=\s)|\b(?:" + "|".join(filter(str.isalpha, _JOINTS)) + r")\b")
_PROPER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z]\w*)*")
_SAYS_NOTHING = frozenset(
    {"light", "clause", "cause", "versus", "since", "on", "respectively", "loosely", "and", "pronoun"}
)
_CONTINUES = frozenset({"up", "down", "from", "versus"})
_MOST_WORDS = 60  # of one number, and
_LONGEST_QUOTE = 600  # characters of its sentence: they keep an endless sentence linear


class Statement(NamedTuple):
    """One number or date of a passage, with the words that belong to it."""

    value: Decimal | date
    step: Decimal
    unit: Unit | None
    words: frozenset[str]
    period: Period | None
    sentence: str


class _Said(NamedTuple):
    words: frozenset[str]
    period: Period | None


def content_words(text: str) -> frozenset[str]:
    tokens = TOKEN.findall(text)[:_MOST_WORDS]
    return frozenset(
        filter(None, (stem(token) for token in tokens if _SAYS_NOTHING.isdisjoint(kinds_of(token))))
    )


def capitalised_words(text: str) -> frozenset[str]:
    """The words that have a capital inside a sentence."""
    return content_words(" ".join(_PROPER_NAME.findall(text)))


class Passage:
    """A text whose own period is `period`."""

    def __init__(self, text: str, reader: Reader, period: Period | None = None) -> None:
        self._layout = Layout(Plain(text).text)
        self._text, self._reader, self._period = self._layout.text, reader, period
        self._reading = reader.read(self._layout)
        self._starts = [time.start for time in self._reading.times]
        self._anchor = period or next(
            filter(None, (time.resolve(None) for time in self._reading.times)), None
        )

    def statements(self) -> Iterator[Statement]:
        """Every number and date."""
        layout = self._layout
        numbers: dict[Sentence, list[Quantity]] = {}
        for quantity in self._reading.quantities:
            numbers.setdefault(layout.sentence_at(quantity.start), []).append(quantity)
        topic: frozenset[str] = frozenset()
        for sentence in layout.sentences:
            own = numbers.get(sentence, [])
            opening = self._said(sentence.start, own[0].start if own else sentence.end)
            first = TOKEN.search(self._text, sentence.start, sentence.end)
            if first and not kinds_of(first[0]).isdisjoint(("pronoun", "that")):
                opening = opening._replace(words=opening.words | topic)
            counted = content_words(own[0].noun or "") if own else frozenset()
            topic = frozenset(sorted(opening.words | counted)[:_MOST_WORDS])
            yield from self._numbers(sentence, own, opening) if own else ()
        for time in self._reading.times:
            if time.is_date and (day := time.resolve(self._anchor)):
                sentence = layout.sentence_at(time.start)
                words = self._said(sentence.start, sentence.end).words
                yield Statement(
                    date.fromordinal(day.last), Decimal(0), None, words, None, self._quote(sentence)
                )

    def _numbers(self, sentence: Sentence, own: list[Quantity], opening: _Said) -> Iterator[Statement]:
        around = [self._said(each.start, each.end) for each in _around(sentence)]
        frame = frozenset().union(*(said.words for said in around))
        main_period = opening.period or next((said.period for said in around if said.period), self._period)
        quote, subject = self._quote(sentence), opening.words
        # Which name goes with which number is not worked out here, so each number gets them all.
        ending = self._said(own[-1].end, sentence.end).words if "respectively" in quote else None
        cuts = [sentence.start, *(self._cut(one, two) for one, two in pairwise(own)), sentence.end]
        for i, quantity in enumerate(own):
            lead = self._said(cuts[i], quantity.start - quantity.lead)
            trail = self._said(quantity.end + quantity.tail, cuts[i + 1])
            tokens = TOKEN.findall(self._text, max(cuts[i], quantity.start - _LONGEST_QUOTE), quantity.start)
            kinds = {kind for token in tokens for kind in kinds_of(token)}
            is_base = not kinds.isdisjoint(("from", "versus")) and quantity.unit == own[max(0, i - 1)].unit
            if i and not is_base and len(lead.words) > (not kinds.isdisjoint(_CONTINUES)):
                subject = lead.words
            period = None if ending is not None else trail.period
            period = (
                period or (lead.period if i or not is_base else None) or (None if is_base else main_period)
            )
            # "Up from 6,900" is the figure before at another time.
            if not (i and is_base and not trail.words and all(map(kinds_of, tokens))):
                unit = quantity.unit or (self._reader.unit(quantity.noun) if quantity.noun else None)
                words = subject | lead.words | trail.words | frame | (ending or frozenset())
            yield Statement(quantity.value, quantity.step, unit, words, period, quote)

    def _said(self, start: int, end: int) -> _Said:
        """The words of a stretch, and its period if it names just one."""
        text, end = self._text, min(end, start + _LONGEST_QUOTE)
        inside = self._reading.times[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        edges = [start, *(edge for time in inside for edge in (time.start, time.end)), end]
        stretches = [text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True)]
        named = [time for time in inside if not time.compares]
        periods = set(filter(None, (time.resolve(self._anchor) for time in named)))
        if not periods:  # with no year in sight, "September" is just a word
            stretches += (text[time.start : time.end] for time in named)
        return _Said(content_words(" ".join(stretches)), periods.pop() if len(periods) == 1 else None)

    def _cut(self, one: Quantity, two: Quantity) -> int:
        """Where the words of one number end and those of the next begin."""
        joints = _JOINT.finditer(self._text, one.end + one.tail, two.start)
        strongest = min(joints, key=lambda joint: _JOINTS.index(joint[0]), default=None)
        return strongest.start() if strongest else two.start - two.lead

    def _quote(self, sentence: Sentence) -> str:
        row = sentence.table.rows[sentence.row] if sentence.table else [sentence]
        return self._text[row[0].start : min(row[-1].end, row[0].start + _LONGEST_QUOTE)]


def _around(sentence: Sentence) -> list[Sentence]:
    """The cells that name a cell's column and row, and the heading above."""
    found = []
    if sentence.table and sentence.row:
        header, row = sentence.table.rows[0], sentence.table.rows[sentence.row]
        found = [*header[sentence.column : sentence.column + 1], *row[: min(1, sentence.column)]]
    return [*found, sentence.parent] if sentence.parent else found
