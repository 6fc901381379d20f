"""Verdicts on dates and clock times, and on the labels that are facts."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, cached_property, partial

from numguard_spacy.facts import FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.details import CLOCK, DATE, HALF_DAY, Detail, Parts, details_of
from numguard_spacy.grounding.events import Event, Events, Opinion, claim_at
from numguard_spacy.grounding.restating import WORDS
from numguard_spacy.grounding.sources import Source
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.date_writing import write_date_like, write_time_like
from numguard_spacy.quantities.period import Period, When, parse_canonical
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence

_REACH = 60  # characters on either side of a date, in which words may say that it bounds a period
_MOST_NAMES = 400  # with a date's number in them, that are read for it


class DetailJudge:
    """A full date always needs support, and so does a clock time if the evidence could hold one.

    A month, a year or a label gets a verdict only if the evidence gives its event another.
    """

    def __init__(self, sources: Sequence[Source], index: FactIndex, facts: FactSet, reader: Reader) -> None:
        self._sources, self._index, self._facts, self._reader = sources, index, facts, reader
        self._has_passages = any(not passage.is_prompt for passage in facts.passages)

    def __call__(
        self, details: list[Detail], layout: Layout, reading: Reading, period: Period | None
    ) -> Iterator[Verdict]:
        if not details:
            return
        counted = {layout.sentence_at(quantity.start) for quantity in reading.quantities}

        @cache
        def parsed(events: Events) -> tuple[Discourse, dict[Sentence, Parse]]:
            discourse = Discourse(layout, reading, events.index, events.finder)
            return discourse, {parse.sentence: parse for parse in discourse}

        def claim_of(detail: Detail, events: Events) -> Claim:
            return claim_at(detail, *parsed(events), layout)

        for detail in details:
            sentence = layout.sentence_at(detail.span.start)
            is_day = detail.kind == DATE and detail.parts[2] is not None
            is_needed = is_day or detail.kind == CLOCK
            if not is_needed and sentence.kind in ("heading", "cell"):
                continue
            opinions = [
                (
                    source.events.opinion(detail, partial(claim_of, detail, source.events), is_needed),
                    source.is_prompt,
                )
                for source in self._sources
            ]
            verdict = _verdict(detail, sentence, opinions, layout.text)
            if not verdict.problem or (
                verdict.expected and not (is_day and sentence in counted and not verdict.facts)
            ):
                yield verdict
            elif is_needed and self._is_named(detail):
                yield Verdict(detail.span, sentence, "grounded")
            elif is_day and self._bounds_a_period(detail, layout, sentence in counted, period):
                yield Verdict(detail.span, sentence, "grounded")
            elif is_day or (
                is_needed and (self._has_passages or any(CLOCK in s.events.kinds for s in self._sources))
            ):
                yield verdict

    def _is_named(self, detail: Detail) -> bool:
        """Whether a facet or a title has it: a column headed "09:00", or "Data as of 14 March 2026"."""
        number = int(detail.parts[-1] or 0)
        numerals = {number} if detail.kind == DATE else {number // 60, number // 60 + 12}
        names = (name for each in numerals for name in self._index.by_term.get(str(each), ())[:_MOST_NAMES])
        stated = (other for name in names for other in details_of(name.text, self._reader))
        return any(other.kind == detail.kind and detail.agrees(other.parts) for other in stated)

    def _bounds_a_period(
        self, detail: Detail, layout: Layout, has_figure: bool, period: Period | None
    ) -> bool:
        """Whether a date is a period's first or last day, and the text uses it so, and for no event."""
        (start, end), sentence = (detail.span.start, detail.span.end), layout.sentence_at(detail.span.start)
        found = [*self._edges.get(detail.parts[1:], ()), *_edges_of(period)]
        if not (edges := [is_last for parts, is_last in found if detail.agrees(parts)]):
            return False
        before = layout.text[max(sentence.start, start - _REACH) : start].lower().split()
        after = layout.text[end : min(sentence.end, end + _REACH)].lower().split()
        return (
            sentence.kind in ("heading", "cell")
            or (has_figure and any(edges))
            or not (before and before[-1][-1].isalpha())
            or before[-1] in WORDS["before_edge"]
            or not WORDS["after_edge"].isdisjoint(after[:1])
            or not WORDS["periods"].isdisjoint(before)
        )

    @cached_property
    def _edges(self) -> dict[Parts, set[tuple[Parts, bool]]]:
        """The first and last days of the evidence's periods, by month and day."""
        periods = {parse_canonical(self._facts.period or "")}.union(
            *(source.periods for source in self._sources)
        )
        edges: dict[Parts, set[tuple[Parts, bool]]] = {}
        for period in periods:
            for edge in _edges_of(period):
                edges.setdefault(edge[0][1:], set()).add(edge)
        return edges


def _edges_of(period: Period | None) -> Iterator[tuple[Parts, bool]]:
    """Its first and last day, each with whether it is the last."""
    for at, ordinal in enumerate(period[:2] if period else ()):
        day = date.fromordinal(ordinal)
        yield (day.year, day.month, day.day), bool(at)


def _verdict(detail: Detail, sentence: Sentence, opinions: list[tuple[Opinion, bool]], text: str) -> Verdict:
    selected = next((each.selected for each, is_prompt in opinions if each.selected and not is_prompt), None)
    for opinion, is_prompt in opinions:
        if opinion.is_named and not (is_prompt and selected):
            return Verdict(detail.span, sentence, "grounded", tuple(event.fact for event in opinion.agreeing))
    owners = tuple(opinion.agreeing[0].fact for opinion, _ in opinions if opinion.agreeing)
    expected = selected and Expected(_written(selected, detail, text), None, (selected.fact,))
    if owners:
        return Verdict(detail.span, sentence, "misattributed", owners, problem="place", expected=expected)
    nearest = next((opinion.nearest.fact for opinion, _ in opinions if opinion.nearest), None)
    return Verdict(detail.span, sentence, "ungrounded", problem="value", expected=expected, nearest=nearest)


def _written(event: Event, detail: Detail, text: str) -> str:
    """An event's value, in the style of the detail that it should replace."""
    span, parts = detail.span, event.parts
    written = text[span.start : span.end]
    if isinstance(span, When):
        year, month, day = (None if part is None else int(part) for part in parts)
        return write_date_like(year, month, day, span, written)
    if detail.kind == CLOCK:
        half = detail.parts[0] if parts[0] is None else parts[0]
        return write_time_like(HALF_DAY * int(half or 0) + int(parts[1] or 0), half is not None, written)
    return str(parts[0])
