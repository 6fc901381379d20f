"""Numbers inside a sentence or a source passage, as facts bound to their own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from numguard_spacy.grounding.cues import CUES
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import Quantity, Unit
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.plain import Plain
from numguard_spacy.text.words import TOKEN, stem

_JOINT = re.compile(r";|\b(?:while|whereas|but)\b|, and\b|,\s|\b(?:and|vs|versus|compared|against|than|from|to|with)\b", re.I)
_RANKS = (";", "while", "whereas", "but", ", and", ",", "and")
_BASE = re.compile(r"\b(?:from|vs|versus|compared|against|than)\b", re.I)
_PRONOUN = re.compile(r"(?:it|its|they|their|he|his|she|her|this|that)\b", re.I)
_SAYS_NOTHING = frozenset({"light", "clause", "cause", "versus", "since", "respectively", "loosely", "and"})
_MOST_WORDS = 60  # of one number; keeps an endless sentence linear


@dataclass(slots=True)
class Statement:
    """One number or date of a passage, with the words that belong to it."""

    value: Decimal | date
    unit: Unit | None
    words: frozenset[str]
    period: Period | None
    sentence: str
    quantity: Quantity | None = None


def content_words(text: str) -> frozenset[str]:
    tokens = TOKEN.findall(text)[:_MOST_WORDS]
    telling = (token for token in tokens if not any(cue.kind in _SAYS_NOTHING for cue in CUES.get(token.lower(), ())))
    return frozenset(filter(None, map(stem, telling)))


def statements(passage: str, reader: Reader, period: Period | None = None) -> Iterator[Statement]:
    """Every number and date in a passage, whose own period is `period`."""
    layout = Layout(Plain(passage).text)
    reading = reader.read(layout)
    text = layout.text
    quantities: dict[Sentence, list[Quantity]] = {}
    times: dict[Sentence, list[When]] = {}
    for quantity in reading.quantities:
        quantities.setdefault(layout.sentence_at(quantity.start), []).append(quantity)
    for time in reading.times:
        times.setdefault(layout.sentence_at(time.start), []).append(time)
    anchor = period or next(filter(None, (time.resolve(None) for time in reading.times)), None)

    def said(sentence: Sentence, start: int, end: int) -> tuple[frozenset[str], Period | None]:
        inside = [time for time in times.get(sentence, ()) if start <= time.start < end][:_MOST_WORDS]
        edges = [start, *(edge for time in inside for edge in (time.start, time.end)), end]
        words = content_words(" ".join(text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True)))
        named = [time for time in inside if not time.compares]
        periods = list(filter(None, (time.resolve(anchor) for time in named)))
        if not periods:  # with no year in sight, "September" is just a word
            words = words.union(*(content_words(text[time.start : time.end]) for time in named))
        return words, periods[0] if len(set(periods)) == 1 else None

    topic: frozenset[str] = frozenset()
    for sentence in layout.sentences:
        own = quantities.get(sentence, [])
        around = [said(each, each.start, each.end) for each in _around(sentence)] if own else []
        frame = frozenset().union(*(words for words, _ in around))
        framed = next((each for _, each in around if each), period)
        shown = text[sentence.start : sentence.end]
        if sentence.table:
            row = sentence.table.rows[sentence.row]
            shown = text[row[0].start : row[-1].end]
        opening, opening_period = said(sentence, sentence.start, own[0].start if own else sentence.end)
        if _PRONOUN.match(shown):
            opening |= topic
        topic, main_period = opening, opening_period or framed
        cuts = [sentence.start, *(_cut(text, one, two) for one, two in zip(own, own[1:], strict=False)), sentence.end]
        is_aligned = "respectively" in shown[-400:]
        for i, quantity in enumerate(own):
            lead, lead_period = said(sentence, cuts[i], quantity.start - quantity.lead)
            trail, trail_period = said(sentence, quantity.end + quantity.tail, cuts[i + 1])
            if is_aligned:
                trail |= said(sentence, own[-1].end, sentence.end)[0]
                trail_period = None
            is_base = bool(_BASE.search(text, cuts[i], quantity.start)) and quantity.unit == own[max(0, i - 1)].unit
            if i and len(lead) > 1 and not is_base:
                opening = lead
            elif i and len(lead) == 1 and not is_base and not any(cue.kind in ("up", "down") for w in TOKEN.findall(text[cuts[i] : quantity.start]) for cue in CUES.get(w.lower(), ())):
                opening = lead
            own_period = trail_period or (lead_period if i or not is_base else None) or (None if is_base else main_period)
            unit = quantity.unit or (reader.unit(quantity.noun) if quantity.noun else None)
            yield Statement(quantity.value, unit, opening | lead | trail | frame, own_period, shown, quantity)
        for time in times.get(sentence, ()):
            if time.is_date and (day := time.resolve(anchor)):
                words = said(sentence, sentence.start, sentence.end)[0]
                yield Statement(date.fromordinal(day.last), None, words, None, shown)


def _around(sentence: Sentence) -> list[Sentence]:
    """The cells that name a cell's row and column, and the heading above."""
    found = []
    if sentence.table and sentence.row:
        header, row = sentence.table.rows[0], sentence.table.rows[sentence.row]
        found = [*header[sentence.column : sentence.column + 1], *row[: min(1, sentence.column)]]
    return [*found, sentence.parent] if sentence.parent else found


def _cut(text: str, one: Quantity, two: Quantity) -> int:
    """Where the words of one number end and those of the next begin."""
    joints = list(_JOINT.finditer(text, one.end + one.tail, two.start))
    best = min(joints, key=lambda joint: (*_RANKS, joint[0].strip().lower()).index(joint[0].strip().lower()), default=None)
    return best.start() if best else two.start - two.lead
