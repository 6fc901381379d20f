"""Verdicts on dates and clock times, and on the labels that are facts."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import takewhile

from numguard_spacy.facts import Fact, FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.details import CLOCK, DATE, HALF_DAY, Detail, Parts, details_of
from numguard_spacy.grounding.events import Event, Opinion
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.restating import WORDS
from numguard_spacy.grounding.sources import Source
from numguard_spacy.grounding.timetables import Slot
from numguard_spacy.grounding.tokens import BREAKS
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.date_writing import write_date_like, write_time_like
from numguard_spacy.quantities.period import Period, When, parse_canonical
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout, Sentence
from numguard_spacy.text.words import stems

_REACH = 60  # characters on either side of a date, in which words may say that it bounds a period
_ENDS, _COMPARES = BREAKS - {"comma"}, frozenset({"versus", "comparative"})
_MOST_NAMES = 400  # with a date's number in them, that are read for it


class DetailJudge:
    """A full date always needs support, and so does a clock time if the evidence could hold one.

    A month, a year or a label gets a verdict only if the evidence gives its event another.
    """

    def __init__(self, sources: Sequence[Source], index: FactIndex, facts: FactSet, reader: Reader) -> None:
        self._sources, self._index, self._facts, self._reader = sources, index, facts, reader
        self._has_passages = any(not passage.is_prompt for passage in facts.passages)

    def __call__(
        self, details: list[Detail], draft: Text, figures: Sequence[Verdict], period: Period | None
    ) -> Iterator[Verdict]:
        layout, reading = draft.layout, draft.reading
        details = [
            d
            for d in details
            if d.is_exact or layout.sentence_at(d.span.start).kind not in ("heading", "cell")
        ]
        if not details:
            return
        supported = {each.claim.start: each for each in figures if not each.problem}
        counted = {layout.sentence_at(quantity.start) for quantity in reading.quantities}
        opinions = [source.events.opinions(details, draft) for source in self._sources]
        has_clocks = self._has_passages or any(CLOCK in source.events.kinds for source in self._sources)
        for detail, *own in zip(details, *opinions, strict=True):
            sentence = layout.sentence_at(detail.span.start)
            verdict = _verdict(detail, sentence, list(zip(own, self._sources, strict=True)), layout.text)
            is_day, has_figure = detail.is_exact and detail.kind == DATE, sentence in counted
            if is_day and (other := self._other_day(detail, verdict, draft, supported)):
                expected = Expected(_written(other, detail, layout.text), None, (other.fact,))
                yield Verdict(detail.span, sentence, "ungrounded", problem="value", expected=expected)
            elif not verdict.problem or (
                verdict.expected and not (is_day and has_figure and not verdict.facts)
            ):
                yield verdict
            elif detail.is_exact and (
                self._is_named(detail)
                or (is_day and self._names_a_period(detail, verdict, layout, has_figure, period))
            ):
                yield Verdict(detail.span, sentence, "grounded", verdict.facts)
            elif is_day or (detail.is_exact and has_clocks):
                yield verdict

    def _other_day(
        self, detail: Detail, verdict: Verdict, draft: Text, supported: Mapping[int, Verdict]
    ) -> Event | None:
        """The day of the figure in "$5 at Quay on 3 May", if that date is no fact's, or another row's."""
        spot = draft.spot(detail.span.start)
        before = spot.line.tokens[spot.reach.start : spot.at][::-1]
        phrase = list(takewhile(lambda token: not token.when and token.cues.isdisjoint(_ENDS), before))
        number = next((token for token in phrase if token.quantity), None)
        figure = supported.get(number.start) if number and before[0].text == "on" else None
        if not figure or len(figure.facts) != 1 or any(token.cues & _COMPARES for token in before[:2]):
            return None
        [fact], said = figure.facts, {token.stem for token in spot.line.tokens}
        if verdict.problem:
            days = [parse_canonical(fact.period or "")]
        elif any(_row(each) in (None, _row(fact)) or _is_said(each, fact, said) for each in verdict.facts):
            return None
        else:
            days = [self._days.get((_row(fact), each.label)) for each in verdict.facts[:1]]
            days = [days[0] or parse_canonical(fact.period or "")] if days else []
        for day in (each for each in days if each and each.days == 1):
            if not detail.agrees(parts := date.fromordinal(day.first).timetuple()[:3]):
                return Event(DATE, parts, Slot(), fact)
        return None

    @cached_property
    def _days(self) -> dict[object, Period]:
        """The dates of records, by row and label."""
        dated = (entry for entry in self._index.dates if _row(entry.fact))
        return {(_row(e.fact), e.fact.label): Period.on(e.value) for e in dated if isinstance(e.value, date)}

    def _is_named(self, detail: Detail) -> bool:
        """Whether a facet or a title has it: a column headed "09:00", or "Data as of 14 March 2026"."""
        number = int(detail.parts[-1] or 0)
        numerals = {number} if detail.kind == DATE else {number // 60, number // 60 + 12}
        names = (name for each in numerals for name in self._index.by_term.get(str(each), ())[:_MOST_NAMES])
        stated = (other for name in names for other in details_of(f"At {name.text}", self._reader))
        return any(other.kind == detail.kind and detail.agrees(other.parts) for other in stated)

    def _names_a_period(
        self, detail: Detail, verdict: Verdict, layout: Layout, has_figure: bool, period: Period | None
    ) -> bool:
        """Whether a date bounds a period, or is a date fact's, and the text uses it for no event."""
        found = [*self._edges.get(detail.parts[1:], ()), *_edges_of(period)]
        edges = {edge for parts, edge in found if detail.agrees(parts)} | (
            {"last"} if verdict.facts else set()
        )
        if not edges:
            return False
        start, end, sentence = detail.span.start, detail.span.end, verdict.sentence
        before = layout.text[max(sentence.start, start - _REACH) : start].lower().split()
        after = layout.text[end : min(sentence.end, end + _REACH)].lower().split()
        return (
            "only" in edges
            or (has_figure and "last" in edges)
            or sentence.kind in ("heading", "cell")
            or not before
            or before[-1] in WORDS["before_edge"]
            or before[-1].endswith((":", "(", "–"))
            or not WORDS["after_edge"].isdisjoint(after[:1])
            or not WORDS["periods"].isdisjoint(before)
        )

    @cached_property
    def _edges(self) -> dict[Parts, set[tuple[Parts, str]]]:
        """The first and last days of the evidence's periods, by month and day."""
        periods = {parse_canonical(self._facts.period or "")}.union(
            *(source.periods for source in self._sources)
        )
        edges: dict[Parts, set[tuple[Parts, str]]] = {}
        for period in periods:
            for edge in _edges_of(period):
                edges.setdefault(edge[0][1:], set()).add(edge)
        return edges


def _row(fact: Fact) -> object:
    origin = fact.origin
    return (origin.file, origin.table, origin.row) if origin and origin.row else None


def _is_said(fact: Fact, other: Fact, said: set[str]) -> bool:
    """Whether some words have a name of one fact's row that another's lacks."""
    own, others = ({term for text in each.about.values() for term in stems(text)} for each in (fact, other))
    return not said.isdisjoint(own - others)


def _edges_of(period: Period | None) -> Iterator[tuple[Parts, str]]:
    if period:
        edges = {"only": period.first} if period.days == 1 else {"first": period.first, "last": period.last}
        for edge, ordinal in edges.items():
            yield date.fromordinal(ordinal).timetuple()[:3], edge


def _verdict(
    detail: Detail, sentence: Sentence, opinions: list[tuple[Opinion, Source]], text: str
) -> Verdict:
    selected = next(
        (each.selected for each, source in opinions if each.selected and not source.is_prompt), None
    )
    for opinion, source in opinions:
        if opinion.is_named and not (source.is_prompt and selected):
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
