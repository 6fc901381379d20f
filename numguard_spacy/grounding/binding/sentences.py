"""Sentences reduced to their wording: all that binding needs, and no value."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.binding.rows import Part, Row, Shape, read_row
from numguard_spacy.grounding.matching import written_unit
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import UNKNOWN, WORD
from numguard_spacy.grounding.mentions.implied import Implied, ImpliedCounts
from numguard_spacy.grounding.mentions.mention import Mention, Mentions
from numguard_spacy.grounding.mentions.scanner import Scanner
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import ONE, Quantity

# A sentence without its values: text, then a number's or a time's traits, then text, and so on.
Outline = tuple[Any, ...]

_LONGEST_WORD = 24
_SPANS = ("to", "through", "until", "-", "–")
_IMPLIED = Shape(form="words", is_implied=True)


class Wording:
    """Sentences that differ only in their values and their unknown words share one wording."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.items = row.items()
        self.kinds = frozenset([item.kind for item in self.items])

    @cached_property
    def mentions(self) -> list[Mention]:
        return [item for item in self.items if isinstance(item, Mention) and not item.is_statistic]


class Worded(NamedTuple):
    wording: Wording
    implied: tuple[tuple[int, Implied], ...]  # each with the count of numbers and times before it


def traits_of_number(quantity: Quantity) -> tuple[Any, ...]:
    """The fields of its `Shape`, then the lengths of its hedge and unit, as a quick plain tuple."""
    q = quantity
    return (
        written_unit(q) if q.form == "fraction" else q.unit, q.form, q.link, q.noun, q.step < ONE,
        q.bound != "exact", q.signed, q.is_p_value, q.lead, q.tail,
    )  # fmt: skip


def traits_of_time(time: When, text: str, is_wrong: bool) -> tuple[Any, ...]:
    return text[time.start : time.end], time.meaning, is_wrong


def _is_time(traits: tuple[Any, ...]) -> bool:
    return isinstance(traits[0], str)


def implied_quantity(implied: Implied, offset: int) -> Quantity:
    value = Decimal(implied.value)
    return Quantity(offset + implied.start, offset + implied.end, value, ONE, form="words", noun=implied.noun)


class Sentences:
    """Reads outlines against one index."""

    def __init__(self, index: FactIndex, mentions: Mentions, scanner: Scanner) -> None:
        self._mentions, self._scanner = mentions, scanner
        self._has_periods = any(index.by_period)
        self._implied = ImpliedCounts(scanner)
        self._wording = memo(Wording)
        self.read = memo(self._read)

    def _read(self, outline: Outline, period: Period | None) -> Worded:
        """The wording of a sentence in a report of `period`."""
        texts, marks = outline[::2], outline[1::2]
        is_alone = all(map(_is_time, marks))
        parts: list[Part] = []
        implied: list[tuple[int, Implied]] = []
        start, follows, anchor = 0, "", period
        for i, (text, mark) in enumerate(zip_longest(texts, marks)):
            for count in self._implied(text, is_alone, follows):
                implied.append((i, count))
                parts += text[start : count.start], _IMPLIED._replace(noun=count.noun)
                start = count.end
            if mark is None:
                parts.append(text[start:])
            elif _is_time(mark):
                earlier = parts[-1] if parts and text.strip() in _SPANS else None
                parts += text[start:], *self._time(text, mark, texts[i + 1], anchor)
                if isinstance(earlier, Mention) and isinstance(later := parts[-1], Mention):
                    parts += self._mentions.spanning(earlier, later)
                start = 0
                anchor = anchor or When(0, 0, *mark[1]).resolve(None)  # "the year before" counts from it
            else:
                *fields, hedge, unit = mark
                is_size = text[-5:].replace(" ", "").lower().endswith("n=")
                parts += text[start : len(text) - hedge], Shape._make((*fields, is_size, False))
                start = self._unit_length(texts[i + 1], unit)
                follows = fields[0].kind if fields[0] else "bare"
        return Worded(self._wording(read_row(parts, self._scanner.scan)), tuple(implied))

    def _unit_length(self, text: str, length: int) -> int:
        """How much text to skip as a number's unit: none, if the unit is a label too, as in "32 minutes"."""
        items = self._scanner.scan(text[:length]) if length else ()
        return 0 if any(isinstance(i, Mention) and i.is_whole and not i.is_noun for i in items) else length

    def _time(self, before: str, traits: tuple[Any, ...], after: str, anchor: Period | None) -> list[Part]:
        """A time as a mention of a period. Its words stay in the text if they are a facet's name."""
        written, meaning, is_wrong = traits
        time, is_name = When(0, 0, *meaning), self._scanner.is_name(written)
        if not self._has_periods and (is_name or not time.compares):
            return [written]
        article = before[-5:].lower()
        is_bare_name = time.index and not (time.year or time.offset)
        if article == "last " and is_bare_name and anchor and (named := time.resolve(anchor)):
            time = replace(time, year=named.year - (named.last >= anchor.first))  # even in that very month
        mention = self._mentions.of_time(time, anchor)
        if is_name:
            return [mention if time.year and mention.entries else mention.weak, written]
        # A wrong date is one fault, not two.
        is_doubtful = self._dates_something_else(before, after, mention) or (is_wrong and not mention.entries)
        return [mention.weak if is_doubtful else mention]

    def _dates_something_else(self, before: str, after: str, mention: Mention) -> bool:
        """Whether a time belongs to an unknown word: "the March launch", "we enter Q4"."""
        last = before[-_LONGEST_WORD:].rstrip().rpartition(" ")[2]
        following = after[:_LONGEST_WORD].removeprefix("'s")
        following = following[1:].partition(" ")[0] if following.startswith(" ") else ""
        next_kinds = {item.kind for item in self._scanner.scan(following)[:1]}
        if after.startswith("'s") or (last.lower() == "the" and not mention.relative):
            return not UNKNOWN.isdisjoint(next_kinds)
        is_object = last.isalpha() and last.islower() and self._scanner.scan(last) == (WORD,)
        return is_object and not mention.relative and next_kinds == {"with"}
