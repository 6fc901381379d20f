"""Figures that come from the numbers beside a claim, and not from its own words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, permutations, product

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.appraiser import Appraiser
from numguard_spacy.grounding.candidates.arithmetic import Arithmetic, Operand
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.changes import comparison
from numguard_spacy.grounding.candidates.formulas import Across, Combined, Fixed, Joined, Quotient, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import may_be_change, names_its_base
from numguard_spacy.grounding.candidates.quotients import Quotients
from numguard_spacy.grounding.candidates.reading import Reading, Result
from numguard_spacy.grounding.candidates.selection import is_a_whole
from numguard_spacy.grounding.candidates.workings import Workings
from numguard_spacy.grounding.figures import Figure, Formula
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_additive
from numguard_spacy.grounding.syntax.claim import CONTEXT, ONE_RESULT, OWN, Claim
from numguard_spacy.grounding.syntax.roles import SCENARIOS

_MOST_NEIGHBOURS = 6
_NEAREST = 3  # whose formulas a claim may go on with
_LAST = 2  # amounts before a claim, which its "it" may be
_MOST_SIBLINGS = 8
_MOST_CELLS = 12
_FEW_MEASURES = 3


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
            other: _result(other, appraiser.nearby[other]) for other in islice(amounts, _MOST_NEIGHBOURS)
        }
        # The table that supports a number first may lack the year before.
        self._elsewhere_too = [
            (other, _result(other, [each]))
            for other in list(self._near)[: claim.is_base]
            for each in appraiser.nearby[other][1:_NEAREST]
            if each.figure.working and each.series.table != self._near[other].reading.series.table
        ]
        self.figures = [each.figure for each in self._near.values()]

    def arithmetic(self, arithmetic: Arithmetic) -> Iterator[Result]:
        """On two of them."""
        operands = {other: Operand.of(result, other.kind) for other, result in self._near.items()}
        for one, two in permutations(operands, 2):
            is_own = one.sentence is two.sentence is self._claim.sentence or self._claim.sentence.table
            step = "in its sentence" if is_own else "in the sentence before"
            yield from arithmetic(operands[one], operands[two], step, "implied")

    def with_kin(self, arithmetic: Arithmetic, named: list[Series]) -> Iterator[Result]:
        """On a neighbour and a fact beside its own: "96 unsubscribes (0.5%)", "118, or 3.3 times control".

        The fact may also be one that the claim has `named`: "€168M, or €5.86 a passenger".
        """
        stored = (
            (other, near)
            for other, near in self._near.items()
            if isinstance(near.reading.formula, Stored | Across)
        )
        for other, near in islice(stored, _NEAREST - 1):
            series = near.reading.series
            row = [
                cell
                for cell in self._kin.row(series)[:_MOST_CELLS]
                if is_additive(cell) or not near.figure.working
            ]
            row = [cell for cell in named if cell not in (series, *row) and not near.figure.working] + row
            yield from arithmetic.beside(Operand.of(near, other.kind), row, "with a cell of its row")
            if near.figure.working:
                continue
            if (may_be_change(self._claim) or self._claim.kind == "percent") and not names_its_base(
                self._claim
            ):
                yield from arithmetic.beside(Operand.of(near), self._kin.siblings(series), "with a sibling")

    def shares(self, named: list[Series]) -> Iterator[Result]:
        """What a claim names, as a share of the figure before it: "900 deaths, 31% of them from falls"."""
        before = (pair for pair in self._near.items() if pair[0].token.start < self._claim.token.start)
        wholes = [near for other, near in before if other.kind != "percent" and not near.figure.is_change]
        for whole, series in product(wholes[:_LAST], named):
            period = whole.figure.period and whole.figure.period.nominal
            formula = Quotient(Stored(series), Fixed(whole.reading.formula, period))
            if (figure := formula.at(period)) and 0 <= figure.value < 100:
                reading = Reading(formula, series, "implied", (whole.reading.series,), is_rival=False)
                yield Result(figure, reading.noting("share of a total"), True)

    def wholes(self, quotients: Quotients, stated: Interval) -> Iterator[Result]:
        """The 640 of "65% of our 640 accounts" or "ten of the 640": what the number before is a part of."""
        part = (
            self._near.get(self._claim.previous) if self._claim.previous and is_a_whole(self._claim) else None
        )
        if not part:
            return
        formula, period = part.reading.formula, part.figure.period and part.figure.period.nominal
        for whole in [formula.two] if isinstance(formula, Quotient) else quotients.sizes(part.reading):
            if (figure := whole.at(period)) and stated.states(figure):
                reading = part.reading.then(whole, "of a tied number", "implied", figure.entries[0].series)
                yield Result(figure, reading, True)

    def going_on(self, quotients: Quotients) -> Iterator[Result]:
        """A neighbour's change or share, or its formula for another period, scenario or subject."""
        claim = self._claim
        for other, near in (*list(self._near.items())[:_NEAREST], *self._elsewhere_too):
            is_tied = other in (claim.head, claim.previous if claim.tie else None) or other.head is claim
            reading = near.reading.noting("of a tied number" if is_tied else "of a number nearby")
            near = near._replace(reading=reading)
            if near.figure.is_change:
                readings = list(self._from_change(reading, near.figure, is_tied))
            else:
                yield from self._workings.forms(near)
                yield from self._elsewhere(near)
                readings = list(quotients(reading))
            period = near.figure.period and near.figure.period.nominal
            yield from (
                Result(figure, each, True) for each in readings if (figure := each.formula.at(period))
            )

    def _from_change(self, reading: Reading, change: Figure, is_tied: bool) -> Iterator[Reading]:
        """ "Rose $5M, or 3%", and "grew 9%, two points faster than North"."""
        formula, has_own_base = reading.formula, self._claim.bases or self._claim.base_roles
        if isinstance(formula, Joined) and (is_tied or not has_own_base):
            yield reading.then(replace(formula, join=comparison(self._claim)), "restated change")
        for mention in self._claim.bases[:2] if change.unit == figures.PERCENT else ():
            if mention.meaning.names and (other := formula.moved(partial(self._kin.named, mention=mention))):
                yield reading.then(Joined(formula, other, figures.difference), "gap")

    def _elsewhere(self, near: Result) -> Iterator[Result]:
        """At the claim's own period, subject or scenario, or the change to there: "5 fewer now"."""
        figure, reading, _ = near
        is_change = may_be_change(self._claim)
        for moved in (reading, *self._moved(reading)) if figure.working or is_change else ():
            for level in self._workings.levels(moved):
                yield from self._workings.forms(level)
                if is_change and moved is reading and level.figure.entries != figure.entries:
                    base = Fixed(reading.formula, figure.period and figure.period.nominal)
                    formula = Joined(moved.formula, base, comparison(self._claim))
                    if change := formula.join(level.figure, figure):
                        yield level._replace(figure=change, reading=moved.then(formula, "difference"))

    def _moved(self, reading: Reading) -> Iterator[Reading]:
        """To the subjects, the measure or the scenario that the claim has in its place."""
        claim, kin, series = self._claim, self._kin, reading.series
        mentions = [m for _, at, m in claim.attached if m.is_firm and at not in CONTEXT and at != "base"]
        moves = [
            partial(kin.named, mention=m) for m in mentions[:2] if series.names.isdisjoint(m.meaning.names)
        ]
        moves += [partial(kin.in_scenario, role) for role in sorted(claim.roles & SCENARIOS)]
        for move in moves:
            if (other := move(series)) and (formula := reading.formula.moved(move)):
                yield reading.then(formula, "moved")._replace(series=other)

    def counterparts(self, selected: list[Series], stated: Interval) -> Iterator[Result]:
        """In "North took more (5 vs 3)", the 3 is another subject's, which the text leaves unsaid."""
        claim = self._claim
        first = claim.head if claim.head and claim.tie in ONE_RESULT else claim
        is_open = first.items or (first.is_base and not first.is_earlier and _follows_its_like(first))
        if not is_open or any(position in ("list", "pair") for _, position, _ in claim.attached):
            return
        base, is_score = claim.token.base, any(item.tie == "dash" for item in first.items or ())
        own = {n for _, _, m in claim.attached if base and m.words[0].base == base for n in m.meaning.names}
        has_noun = any(noun.pattern == "counted" for noun in claim.nouns)  # "40 beds and 9 nurses"
        is_first = not first.is_base and first.items and (first is first.items[0] or has_noun)
        for _, position, mention in () if is_score else claim.attached:
            if mention.is_subject and mention.is_firm and (is_first or position in OWN):
                own.update(mention.meaning.names)  # the 5 is North's, and so is "3 in North"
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
                        if (figure := reading.formula.at(period)) and stated.states(figure):
                            yield Result(figure, reading)


def _result(claim: Claim, found: list[Candidate]) -> Result:
    """The best figure of a neighbour, of those that are a change or not as its words are."""
    candidate = min(found, key=lambda each: each.figure.is_change and claim.motion == "level")
    figure, series = candidate.figure, candidate.series
    formula: Formula = figure.source or Stored(figure.entries[0].series)
    is_total = isinstance(formula, Across | Combined)
    waived = frozenset().union(*(series.names - entry.series.names for entry in figure.entries if is_total))
    return Result(figure, Reading(formula, series, "implied", waived=waived, is_rival=False), True)


def _follows_its_like(claim: Claim) -> bool:
    """The 172 of "$400 from 172 units" is not the other side of the $400."""
    other = claim.previous and (claim.previous.head or claim.previous)
    return other is None or claim.kind in (other.kind, claim.previous and claim.previous.kind)
