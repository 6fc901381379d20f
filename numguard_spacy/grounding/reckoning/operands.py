"""What a number may have been worked out from, the likeliest first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter

from numguard_spacy.facts.series import LABEL, Entry
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_additive, kind_of, per_of
from numguard_spacy.grounding.prose.judge import Fitting
from numguard_spacy.grounding.prose.library import matches
from numguard_spacy.grounding.prose.wording import Spot
from numguard_spacy.grounding.restating import rate_of
from numguard_spacy.grounding.rows.ledger import (
    Ledger,
    column_of,
    figures_of,
    is_called,
    is_of_others,
    may_be_of,
    row_of,
    subjects,
    sum_of,
    time_of,
)
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.phrases import cues_of
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.reader import Reader

Stated = Sequence[tuple[Spot, Figure]]  # the draft's supported numbers, the nearest first
Fittings = Mapping[int, Sequence[Fitting]]  # by where each number starts, one for each body of prose

_FROM_DRAFT, _FROM_PASSAGES, _BASES = 10, 6, 3
_FROM_ROW, _FROM_LOOSE, _FROM_SUMMARIES = 8, 6, 12
_MOST_TABLES = 2
_TO_WHOLE = 4  # tokens, as in "11 of the site's 18"
READER = Reader()


@dataclass(eq=False)
class Operand:
    figure: Figure
    spot: Spot | None = None  # where the draft states it
    rate: str | None = None  # what its sentence says that it is a rate by
    is_said: bool = True  # the words point to it, if the draft does not state it
    is_foreign: bool = False  # it is of another subject or time than the words name
    is_meant: bool = False  # it sums up a column, and may itself be what the number states
    is_called: bool = False  # and the words just after the number name that column

    @property
    def is_summary(self) -> bool:
        return bool(self.figure.working) and not self.spot

    @property
    def is_total(self) -> bool:
        """Whether it sums up rows, stated or not."""
        return self.is_summary or len(self.data) > 2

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
    def divisor(self) -> Unit | None:
        """The kWh of a price per kWh, or the hectare of 5 t/ha."""
        own = self.figure.entries[0].series.facets.get(LABEL) if not self.figure.working else None
        names = self.rate, self.figure.unit and self.figure.unit.name.partition("/")[2]
        return measured_in(next(filter(None, names), own.text.partition("per ")[2] if own else ""))

    @cached_property
    def data(self) -> list[Entry]:
        return [entry for entry in self.figure.entries if not entry.series.is_prose]

    @cached_property
    def is_in_rows(self) -> bool:
        return any(entry.series.is_record for entry in self.data)

    @cached_property
    def measure(self) -> object:
        unit = self.figure.unit
        return frozenset(entry.series.facets.get(LABEL) for entry in self.data), unit and unit.kind

    @cached_property
    def subject(self) -> frozenset[object]:
        """Its rows and periods. Outside a table, its names stand for a row."""
        return frozenset(tag for entry in self.data for tag in _tags(entry))

    @cached_property
    def setting(self) -> frozenset[object]:
        """Its periods and names, which a row for each measure does not tell apart."""
        return frozenset(tag for entry in self.data for tag in _names(entry))

    def goes_with(self, other: "Operand") -> bool:
        """Whether the two are of one row or one column, or one is a constant such as a rate."""
        if not (self.data and other.data) or self.measure == other.measure:
            return True
        if self.is_in_rows and other.is_in_rows:
            return self.subject == other.subject or self.setting == other.setting
        is_within = self.subject <= other.subject or other.subject <= self.subject
        return is_within or self.is_in_rows or other.is_in_rows


def measured_in(name: str | None) -> Unit | None:
    """A unit such as kWh or ft², but no thing counted and no length of time."""
    unit = READER.unit(name) if name else None
    return unit if unit and unit.kind not in ("count", "time", "money") else None


Ranked = Iterator[tuple[float, Operand]]


def operands(
    spot: Spot, verdict: Verdict, stated: Stated, fittings: Fittings, ledger: Ledger
) -> list[Operand]:
    """Those of the number's own sentence, and then the rest by turns."""
    ranked = [
        (
            0.0 if each.line is spot.line else at + 0.5,
            Operand(_as_written(figure, each), each, rate_of(each.claim)),
        )
        for at, (each, figure) in enumerate(stated[:_FROM_DRAFT])
    ]
    ranked += _gaps(spot, stated)
    for fitting in fittings.get(spot.token.start, ()):
        ranked += _from_prose(fitting, stated)
    for each, _ in stated[:1] if spot.claim.motion != "level" else ():  # "grew 17% to 21,300"
        sources = (one.agreeing[0].spot for one in fittings.get(each.token.start, ()) if one.agreeing)
        like = [(one, other) for one in sources for other in one.beside() if other.kind == one.kind]
        for one, other in like[:_BASES]:
            is_its_base = one.claim is other.claim.previous or other.claim is one.claim.previous
            ranked.append((-1.0 if is_its_base else 0.75, Operand(other.figure)))
    if (claim := verdict.parsed) and ledger.series:
        ranked += _from_data(claim, verdict, stated, ledger)
    found: dict[object, Operand] = {}
    # "11 of 18" may be of all the rows.
    is_whole = "of" in cues_of(spot.claim.before[:_TO_WHOLE]) or spot.claim.tie == "out of"
    for _, operand in sorted(ranked, key=itemgetter(0)):
        is_beside = (operand.spot and operand.spot.line is spot.line) or _is_base(operand, claim)
        operand.is_foreign = bool(
            claim
            and not (is_beside or (operand.is_summary and is_whole))
            and is_of_others(operand.data, claim, operand.is_total)
        )
        figure = operand.figure
        is_cell = operand.data and not figure.working  # which the draft may give a unit
        key = figure.value, id(operand.data[0].fact) if is_cell else figure.unit and figure.unit.name
        if key not in found or (operand.spot and not found[key].spot):
            found[key] = operand
    return list(found.values())


def side_of(claim: Claim) -> Token | None:
    """What says on which side a gap is."""
    sides = (token for token in claim.after[:1] if token.cues & {"over", "under"})
    return claim.direction if claim.motion == "change" else next(sides, None)


def _as_written(figure: Figure, spot: Spot) -> Figure:
    return (
        replace(figure, value=-figure.value)
        if figure.is_change and figure.value < 0 < spot.quantity.value
        else figure
    )


def _is_base(operand: Operand, claim: Claim | None) -> bool:
    """Whether it is of the subject after "than"."""
    names = [each.meaning.series for each in (claim.bases if claim else ()) if each.is_subject]
    return any(mask >> entry.series.id & 1 for mask in names for entry in operand.data)


def _gaps(spot: Spot, stated: Stated) -> Ranked:
    """A move "from 5 to 9" in its sentence is a change of 4, which may be a share of a larger one."""
    beside = {each.claim: (each, figure) for each, figure in stated if each.line is spot.line}
    for claim, (each, figure) in beside.items() if spot.claim.is_share else ():
        if claim.previous in beside and (claim.is_earlier or claim.previous.is_earlier):
            gap = figures.difference(figure, beside[claim.previous][1])
            yield from [(0.0, Operand(replace(gap, value=abs(gap.value)), each))] if gap else ()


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
    cells = list(_by_words(claim, own, _FROM_ROW, 1.0, 2.0))
    said = [each for each in cells if each[1].is_said]
    # The words name both the part and the whole.
    is_spelled_out = claim.is_share and not claim.previous and len({each.measure for _, each in said}) > 1
    yield from said if is_spelled_out else cells
    yield from _by_words(claim, ledger.loose, _FROM_LOOSE, 1.5, 4.0)
    columns = {column_of(each.entries[0].series) for _, each in stated[:_BASES]}
    for cell in ledger.named([each for each in claim.bases if each.is_subject], None)[: 2 * _FROM_ROW]:
        yield from [(0.75, Operand(cell))] * (
            column_of(cell.entries[0].series) in columns
        )  # "more than Mill"
    if side_of(claim):  # the ends of a gap are the figures that its words select, or those in its unit
        selected = [each.figure for each, _ in verdict.candidates[:2] if not each.figure.working]
        alike = [each for each in ledger.loose if each.unit and each.unit == claim.quantity.unit]
        yield from ((0.75, Operand(each)) for each in (*selected, *alike * (len(alike) <= 2)))
    summaries = [each for table in tables for each in ledger.summaries[table, "mean" in claim.all_cues]]
    summaries += _of_listed_rows(claim, stated, ledger)
    called = [each for each in summaries if is_called(claim, each)]
    for rank, operand in _by_words(claim, summaries, _FROM_SUMMARIES, 2.5 if own else 1.25, 3.0):
        operand.is_called = any(is_called(claim, each) for each in figures_of(operand.data))
        operand.is_meant = (operand.is_called or not called) and may_be_of(claim, operand.data, beside)
        yield rank, operand
    for figure in beside[:2] if claim.motion != "level" else ():  # "twice as long as the next"
        yield from ((1.5, Operand(each)) for each in ledger.next_to(figure))


def _of_listed_rows(claim: Claim, stated: Stated, ledger: Ledger) -> Iterator[Figure]:
    """The total of each column, over the rows that a list has just given."""
    items = (
        each
        for spot, each in stated
        if spot.line.sentence.kind == "item" and spot.token.start < claim.token.start
    )
    rows = {row_of(each.entries[0]): each.entries[0] for each in items if not each.working}
    columns: dict[object, list[Entry]] = {}
    for entry in (cell.entries[0] for each in rows.values() for cell in ledger.beside(each)):
        columns.setdefault(column_of(entry.series), []).append(entry)
    whole = (own for own in columns.values() if 1 < len(own) == len(rows) and is_additive(own[0].series))
    return filter(None, map(sum_of, whole if claim.sentence.kind == "prose" else ()))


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
    return iter([row]) if (row := row_of(entry)) else _names(entry)


def _names(entry: Entry) -> Iterator[object]:
    yield from filter(None, [entry.period])
    yield from (name for key, name in entry.series.facets.items() if not key.startswith((LABEL, "path")))
