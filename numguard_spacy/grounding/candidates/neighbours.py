"""Figures that come from the numbers beside a claim, and not from its own words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, permutations

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.appraiser import Appraiser
from numguard_spacy.grounding.candidates.arithmetic import Arithmetic, Operand
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.changes import comparison
from numguard_spacy.grounding.candidates.formulas import Fixed, Joined, Mapped, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import may_be_change
from numguard_spacy.grounding.candidates.quotients import Quotients
from numguard_spacy.grounding.candidates.reading import Reading, Result
from numguard_spacy.grounding.candidates.records import latest_value
from numguard_spacy.grounding.candidates.workings import Workings
from numguard_spacy.grounding.figures import Formula
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import CONTEXT, ONE_RESULT, Claim

_MOST_NEIGHBOURS = 6
_NEAREST = 3  # whose formulas a claim may go on with
_MOST_SIBLINGS = 8
_FEW_MEASURES = 3
_LENGTHS = {"week": 52, "month": 12, "quarter": 4, "year": 1, "day": 365}  # in a year


class Neighbours:
    def __init__(self, appraiser: Appraiser, kin: Kin, workings: Workings) -> None:
        self._claim = claim = appraiser.claim
        self._timing, self._kin, self._workings = appraiser.timing, kin, workings
        others = sorted(
            (other for other in appraiser.nearby if other is not claim),
            key=lambda other: (
                other.sentence is not claim.sentence,
                abs(other.token.start - claim.token.start),
                other.token.start,
            ),
        )
        amounts = (
            other for other in others if appraiser.nearby[other][0].series.roles.isdisjoint(NOT_AMOUNTS)
        )
        self._near = {
            other: _result(appraiser.nearby[other][0]) for other in islice(amounts, _MOST_NEIGHBOURS)
        }

    def arithmetic(self, arithmetic: Arithmetic) -> Iterator[Result]:
        """On two of them, or on a run of them."""
        operands = {other: Operand.of(result) for other, result in self._near.items()}
        for one, two in permutations(operands, 2):
            is_own = one.sentence is two.sentence is self._claim.sentence
            step = "in its sentence" if is_own else "in the sentence before"
            yield from arithmetic(operands[one], operands[two], step, "implied")
        yield from self._runs() if self._claim.motion != "change" else ()

    def _runs(self) -> Iterator[Result]:
        """The sum of the like numbers on either side, what they leave of the first, or of 100%."""
        claim = self._claim
        like = [
            other for other in sorted(self._near, key=lambda c: c.token.start) if other.kind == claim.kind
        ]
        for is_before in (True, False):
            side = [self._near[c] for c in like if (c.token.start < claim.token.start) == is_before]
            side = [each for each in side if not each.figure.is_change][:: -1 if is_before else 1]
            for count in range(1, len(side) + 1):
                parts = [each.figure for each in side[:count]]
                total = figures.total(parts, parts[0].period) if count > 1 else parts[0]
                first, others = side[0].reading, [each.reading.series for each in side[1:count]]
                found = {"sum": total if count > 2 else None}
                if total and claim.kind == "percent" and total.value < 100:
                    found["complement"] = figures.complement(total)
                if total and 1 < count < len(side) and side[count].figure.value > total.value:
                    found["remainder"] = figures.rest(side[count].figure, total)
                for step, figure in found.items():
                    reading = first.then(Stored(first.series), step, "implied", *others)
                    is_named = not claim.cues.isdisjoint(("total",) if step == "sum" else ("rest", "lacking"))
                    if figure:
                        yield Result(figure, reading if is_named else reading.noting("unnamed"), True)

    def going_on(self, quotients: Quotients) -> Iterator[Result]:
        """A neighbour's change or share, or its formula for another period, scenario or subject."""
        claim = self._claim
        for other, near in list(self._near.items())[:_NEAREST]:
            figure, formula = near.figure, near.reading.formula
            is_tied = other in (claim.head, claim.previous if claim.tie else None) or other.head is claim
            reading = near.reading.noting("of a tied number" if is_tied else "of a number nearby")
            if figure.is_change and isinstance(formula, Joined):  # "rose $5M, or 3%"
                restated = replace(formula, join=comparison(claim))
                yield from self._at(reading.then(restated, "restated change"), near)
                yield from self._gaps_in_growth(reading, near)
                continue
            yield from self._workings.forms(near._replace(reading=reading))
            for share in (*quotients(reading), *self._share_of_row(reading, other)):
                yield from self._at(share, near)
            if figure.working or may_be_change(claim):
                for moved in (reading, *self._moved(reading)):
                    yield from self._workings(moved)
            if figure.working and figure.period and claim.kind == other.kind and not self._timing.is_named:
                for period in self._timing.earlier(reading.series, figure.period):
                    yield from self._at(reading.then(Fixed(formula, period), "earlier", "guessed"), near)
            if (
                other.quantity.per in _LENGTHS and claim.quantity.per in _LENGTHS
            ):  # "$5 a month, or $60 a year"
                times, over = (_LENGTHS[each.quantity.per or ""] for each in (other, claim))
                scale = partial(figures.scaled, times=times, over=over)
                yield from self._at(reading.then(Mapped(formula, scale), "by time"), near)

    @staticmethod
    def _at(reading: Reading, near: Result) -> Iterator[Result]:
        if figure := reading.formula.at(near.figure.period and near.figure.period.nominal):
            yield Result(figure, reading, True)

    def _moved(self, reading: Reading) -> Iterator[Reading]:
        """To the subjects, the measure or the scenario that the claim has in its place."""
        claim, kin, series = self._claim, self._kin, reading.series
        mentions = [m for _, at, m in claim.attached if m.is_firm and at not in CONTEXT and at != "base"]
        moves = [
            partial(kin.named, mention=m) for m in mentions[:2] if series.names.isdisjoint(m.meaning.names)
        ]
        moves += [
            partial(kin.in_scenario, role) for role in sorted(claim.roles & {"budget", "forecast", "prior"})
        ]
        for move in moves:
            if (other := move(series)) and (formula := reading.formula.moved(move)):
                yield reading.then(formula, "moved")._replace(series=other)

    def _gaps_in_growth(self, reading: Reading, near: Result) -> Iterator[Result]:
        """ "Grew 9%, two points faster than North"."""
        for mention in self._claim.bases[:2] if near.figure.unit == figures.PERCENT else ():
            if mention.meaning.names and (
                other := reading.formula.moved(partial(self._kin.named, mention=mention))
            ):
                yield from self._at(
                    reading.then(Joined(reading.formula, other, figures.difference), "gap"), near
                )

    def _share_of_row(self, part: Reading, other: Claim) -> Iterator[Reading]:
        """ "96 unsubscribes (0.5%)" is a share of a larger like figure in its row."""
        series = part.series
        if other is self._claim.head and self._claim.kind == "percent" and isinstance(part.formula, Stored):
            like = [
                cell
                for cell in self._kin.row(series)
                if kind_of(cell) == kind_of(series) and is_additive(cell)
            ]
            for whole in sorted(like, key=latest_value)[-2:]:
                if latest_value(whole) > latest_value(series):
                    yield part.then(Joined(part.formula, Stored(whole), figures.share), "share", "guessed")

    def counterparts(self, selected: list[Series]) -> Iterator[Result]:
        """In "North took more (5 vs 3)", the 3 is another subject's, which the text leaves unsaid."""
        claim = self._claim
        first = claim.head if claim.head and claim.tie in ONE_RESULT else claim
        is_open = first.items or (first.is_base and not first.is_earlier and _follows_its_like(first))
        if not is_open or any(position in ("list", "pair") for _, position, _ in claim.attached):
            return
        base, is_score = claim.token.base, any(item.tie == "dash" for item in first.items or ())
        own = {n for _, _, m in claim.attached if base and m.words[0].base == base for n in m.meaning.names}
        for series in selected:
            for key, name in series.facets.items():
                is_free = name not in own and (key != LABEL or len(series.facets) > 1)
                siblings = self._kin.group(series, [name]) if is_free else ()
                if len(siblings) > (_MOST_SIBLINGS if key != LABEL else _FEW_MEASURES) or (
                    is_score and len(siblings) != len(first.items or ())
                ):
                    continue
                for sibling in (each for each in siblings if each is not series):
                    reading = Reading(Stored(sibling), series, "implied", steps=("counterpart",))
                    for period in [period for period, _ in self._timing.wanted(sibling)] or (None,):
                        yield from [Result(figure, reading)] if (figure := reading.formula.at(period)) else ()


def _result(candidate: Candidate) -> Result:
    figure, series = candidate.figure, candidate.series
    formula: Formula = figure.source or Stored(figure.entries[0].series)
    waived = series.names - figure.entries[-1].series.names if figure.working else frozenset()
    return Result(figure, Reading(formula, series, "implied", waived=waived, is_rival=False), True)


def _follows_its_like(claim: Claim) -> bool:
    """The 172 of "$400 from 172 units" is not the other side of the $400."""
    other = claim.previous and (claim.previous.head or claim.previous)
    return other is None or claim.kind in (other.kind, claim.previous and claim.previous.kind)
