"""One verdict for each claim in a text."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.binding.binder import Binder
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.cells import Cells
from numguard_spacy.grounding.binding.discourse import Discourse, Frame
from numguard_spacy.grounding.binding.sentences import (
    Sentences,
    Wording,
    implied_quantity,
    traits_of_number,
    traits_of_time,
)
from numguard_spacy.grounding.dates import Calendar
from numguard_spacy.grounding.indexing import build_index
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.mentions.mention import Mentions
from numguard_spacy.grounding.mentions.scanner import Scanner
from numguard_spacy.grounding.ruling.claim import Claim
from numguard_spacy.grounding.ruling.ruler import Ruler
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.quantities.quantity import Quantity, Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence

_START = attrgetter("start")


class Judge:
    """Judges texts against one fact set and its source passages, which it indexes once."""

    def __init__(self, facts: FactSet, reader: Reader, sources: Sequence[str] = ()) -> None:
        index = build_index(facts, reader, sources)
        self._facts, self._has_periods = facts, any(index.by_period)
        self._mentions = Mentions(index)
        self._scanner = Scanner(index, self._mentions)
        self._sentences = Sentences(index, self._mentions, self._scanner)
        self._discourse = Discourse(binder := Binder(self._has_periods))
        self._cells = Cells(binder, self._discourse)
        self._calendar = Calendar(index, self._scanner)
        self._rule = Ruler(facts, index)

    def __call__(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        """Verdicts in reading order.

        There is one for each quantity that is no part of a facet's name, for each count that only the facts
        reveal ("no deaths"), and for each date.
        """
        dates = self._calendar(layout, reading.times, period)
        wordings, numbers = self._read(layout, reading, period, {v.claim.start for v in dates if v.problem})
        facts, verdicts = self._facts, []
        before: list[Claim] = []
        claims: list[Claim] = []  # of one sentence, or one row of a table
        for sentence, bindings in self._bind(layout, wordings, numbers, period):
            if claims and not (sentence.table and sentence.block == claims[-1].sentence.block):
                verdicts += self._rule(claims, before)
                before, claims = claims, []
            for quantity, binding in zip(numbers[sentence], bindings, strict=True):
                claims.append(Claim(quantity, sentence, binding, interval(quantity, facts)))
        verdicts += self._rule(claims, before) if claims else ()
        return sorted(verdicts + dates, key=attrgetter("claim.start")) if dates else verdicts

    def _read(
        self, layout: Layout, reading: Reading, period: Period | None, wrong_dates: set[int]
    ) -> tuple[dict[Sentence, Wording], dict[Sentence, list[Quantity]]]:
        """The wording of each sentence, and the numbers of each that has any."""
        text, sentences = layout.text, layout.sentences
        marks: list[Quantity | When] = [
            *self._scanner.outside_names(reading.quantities, text),
            *reading.times,
        ]
        marks.sort(key=_START, reverse=True)
        wordings, numbers = {}, {}
        for sentence, limit in zip(sentences, [*map(_START, sentences[1:]), len(text)], strict=False):
            outline: list[Any] = []
            own, starts = [], [start := sentence.start]
            while marks and marks[-1].start < limit:
                mark = marks.pop()
                if isinstance(mark, Quantity):
                    outline += text[start : mark.start], traits_of_number(mark)
                    own.append(mark)
                else:
                    outline += text[start : mark.start], traits_of_time(mark, text, mark.start in wrong_dates)
                starts.append(start := mark.end)
            wordings[sentence], implied = self._sentences.read((*outline, text[start : sentence.end]), period)
            if implied:
                own = sorted(own + [implied_quantity(count, starts[i]) for i, count in implied], key=_START)
            if own:
                numbers[sentence] = own
        return wordings, numbers

    def _bind(
        self,
        layout: Layout,
        wordings: dict[Sentence, Wording],
        numbers: dict[Sentence, list[Quantity]],
        period: Period | None,
    ) -> Iterator[tuple[Sentence, list[Binding]]]:
        """The bindings of each sentence that has numbers."""
        discourse = self._discourse
        report = discourse.report_frame(
            self._mentions.of_period(period) if period and self._has_periods else None
        )
        frames: dict[Sentence | None, Frame] = {None: report}
        blocks = {sentence.block for sentence in numbers}
        thread, last = discourse.start, None
        for sentence in layout.sentences:
            if sentence.block not in blocks or (sentence.table and sentence not in numbers):
                continue
            frame = frames.get(sentence.parent) or self._frame(sentence.parent, layout, wordings, frames)
            if sentence.table:
                yield sentence, self._cells.bind(sentence, sentence.table, wordings, frame)
                continue
            if last and last.block != sentence.block:
                thread = discourse.in_new_block(thread, last.parent is sentence.parent)
            bindings, thread = discourse.bind(wordings[sentence], thread, frame)
            last = sentence
            if bindings:
                yield sentence, bindings

    def _frame(
        self,
        heading: Sentence | None,
        layout: Layout,
        wordings: dict[Sentence, Wording],
        frames: dict[Sentence | None, Frame],
    ) -> Frame:
        """The frame under a heading, and under each one above it that has none yet."""
        chain = []
        while heading and heading not in frames:
            chain.append(heading)
            heading = heading.parent
        frame = frames[heading]
        for each in reversed(chain):
            frame = frames[each] = self._discourse.frame_under(wordings[each], frame, each is layout.title)
        return frame


def report_period(layout: Layout, reading: Reading) -> Period | None:
    """The period that the title names."""
    title = layout.title
    named = (time.resolve(None) for time in reading.times if title and time.start < title.end)
    return next(filter(None, named), None)
