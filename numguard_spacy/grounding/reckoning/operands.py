"""What a number may have been worked out from, the likeliest first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter

from numguard_spacy.facts.series import LABEL, Entry
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import kind_of, per_of
from numguard_spacy.grounding.prose.judge import Fitting
from numguard_spacy.grounding.prose.library import matches
from numguard_spacy.grounding.prose.wording import Spot
from numguard_spacy.grounding.restating import rate_of
from numguard_spacy.grounding.rows.ledger import Ledger, is_of_others, may_be_of, row_of, subjects, time_of
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.verdict import Verdict

Stated = Sequence[tuple[Spot, Figure]]  # the draft's supported numbers, the nearest first

_FROM_DRAFT, _FROM_PASSAGES, _BASES = 10, 6, 3
_FROM_ROW, _FROM_LOOSE, _FROM_SUMMARIES = 8, 6, 12
_MOST_TABLES = 2


@dataclass(eq=False)
class Operand:
    figure: Figure
    spot: Spot | None = None  # where the draft states it
    rate: str | None = None  # what its sentence says that it is a rate by
    is_said: bool = True  # the words point to it, if the draft does not state it
    is_foreign: bool = False  # it is of another subject or time than the words name
    is_meant: bool = False  # it sums up a column, and may itself be what the number states

    @property
    def is_summary(self) -> bool:
        return bool(self.figure.working) and not self.spot

    @property
    def is_operand(self) -> bool:
        """A sum of products is only ever a result."""
        return not self.is_summary or len({entry.series.measure for entry in self.data}) == 1

    @cached_property
    def per(self) -> str | None:
        """The span of time that all its parts are for."""
        spans = {per_of(entry) for entry in self.figure.entries}
        return self.rate or (spans.pop() if len(spans) == 1 else None)

    @cached_property
    def data(self) -> list[Entry]:
        return [entry for entry in self.figure.entries if not entry.series.is_prose]

    @cached_property
    def is_in_rows(self) -> bool:
        return any(entry.series.is_record for entry in self.data)

    @cached_property
    def measure(self) -> object:
        return frozenset(entry.series.facets.get(LABEL) for entry in self.data), self.figure.unit

    @cached_property
    def subject(self) -> frozenset[object]:
        """Its rows and periods. Outside a table, its names stand for a row."""
        return frozenset(tag for entry in self.data for tag in _tags(entry))

    def goes_with(self, other: "Operand") -> bool:
        """Whether the two are of one row or one column, or one is a constant such as a rate."""
        if not (self.data and other.data) or self.measure == other.measure:
            return True
        if self.is_in_rows and other.is_in_rows:
            return self.subject == other.subject
        is_within = self.subject <= other.subject or other.subject <= self.subject
        return is_within or self.is_in_rows or other.is_in_rows


Ranked = Iterator[tuple[float, Operand]]


def operands(
    spot: Spot, verdict: Verdict, stated: Stated, fittings: Sequence[Fitting], ledger: Ledger
) -> list[Operand]:
    """Those of the number's own sentence, and then the rest by turns."""
    ranked = [
        (0.0 if each.line is spot.line else at + 0.5, Operand(figure, each, rate_of(each.claim)))
        for at, (each, figure) in enumerate(stated[:_FROM_DRAFT])
    ]
    for fitting in fittings:
        ranked += _from_prose(fitting, stated)
    if (claim := verdict.parsed) and ledger.series:
        ranked += _from_data(claim, verdict, stated, ledger)
    found: dict[object, Operand] = {}
    for _, operand in sorted(ranked, key=itemgetter(0)):
        is_beside = operand.spot and operand.spot.line is spot.line
        operand.is_foreign = bool(
            claim and not is_beside and is_of_others(operand.data, claim, operand.is_summary)
        )
        key = operand.figure.value, operand.figure.unit and operand.figure.unit.name
        if key not in found or (operand.spot and not found[key].spot):
            found[key] = operand
    return list(found.values())


def _from_prose(fitting: Fitting, stated: Stated) -> Ranked:
    spot = fitting.spot
    near = [each for each in fitting.nearby() if not each.quantity.implied]
    # What a change is from is named after it, and is of the kind that was last stated.
    base = [wish for wish in fitting.wishes if wish.token and wish.token.start > spot.token.start]
    is_change = spot.claim.motion != "level"
    like = fitting.nearby([each.kind for each, _ in stated[:1]]) if base and is_change else []
    for found in (matches(base, like)[:_BASES], matches(fitting.wishes, near)[:_FROM_PASSAGES]):
        for at, each in enumerate(match.spot for match in found if match.score):
            yield at + 1.0, Operand(each.figure, rate=rate_of(each.claim))


def _from_data(claim: Claim, verdict: Verdict, stated: Stated, ledger: Ledger) -> Ranked:
    """The cells of its row, the figures that are in no row, and what sums up the columns."""
    beside = [each for spot, each in stated if spot.line.sentence.block == claim.sentence.block]
    own = ledger.named(subjects(claim, are_firm=False), time_of(claim))
    if not 0 < len(own) <= 2 * _FROM_ROW:
        own = [cell for each in beside[:1] if not each.working for cell in ledger.beside(each.entries[0])]
    near = [*own[:1], *beside, *(each for _, each in stated[:1]), *(c.figure for c, _ in verdict.candidates)]
    series = (entry.series for each in near for entry in each.entries[:1])
    tables = list(dict.fromkeys(each.table for each in series if each.is_record))[:_MOST_TABLES]
    yield from _by_words(claim, own, _FROM_ROW, 1.0, 2.0)
    yield from _by_words(claim, ledger.loose, _FROM_LOOSE, 1.5, 4.0)
    summaries = [each for table in tables for each in ledger.summaries[table, "mean" in claim.all_cues]]
    for rank, operand in _by_words(claim, summaries, _FROM_SUMMARIES, 2.5 if own else 1.25, 3.0):
        operand.is_meant = may_be_of(claim, operand.data, beside)
        yield rank, operand
    for figure in beside[:2] if claim.motion != "level" else ():  # "twice as long as the next"
        yield from ((1.5, Operand(each)) for each in ledger.next_to(figure))


def _by_words(claim: Claim, found: Iterable[Figure], most: int, said: float, unsaid: float) -> Ranked:
    """The figures of whose names most is said near a number. Their ranks start at `said` or `unsaid`."""
    nearness: dict[str, float] = {}
    for distance, _, mention in (*claim.attached, *claim.outdone):
        for term in (term for word in mention.words for term in word.terms):
            nearness[term] = max(nearness.get(term, 0), 1 / (1 + max(0, distance)))
    scored = []
    for figure in found:
        measures = {entry.series.measure for entry in figure.entries[:2]}
        scores = [sum(nearness.get(term, 0) for term in each.terms) if each else 0 for each in measures]
        scored.append((min(scores), figure))
    for at, (score, figure) in enumerate(sorted(scored, key=lambda pair: -pair[0])[:most]):
        if figure.unit is None and claim.kind == "money" == kind_of(figure.entries[0].series):
            figure = replace(figure, unit=claim.quantity.unit)
        yield (said if score else unsaid) + at / 2, Operand(figure, is_said=bool(score))


def _tags(entry: Entry) -> Iterator[object]:
    if row := row_of(entry):
        yield row
        return
    yield from filter(None, [entry.period])
    yield from (name for key, name in entry.series.facets.items() if not key.startswith((LABEL, "path")))
