"""One verdict for each claim in a text."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from numguard_spacy.facts import FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.candidates.proposer import Proposer, Source, Stated
from numguard_spacy.grounding.deciding import Decision
from numguard_spacy.grounding.diagnosis import diagnose
from numguard_spacy.grounding.focus import Focus
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.odds.company import Company, Unsure
from numguard_spacy.grounding.periods import Calendar
from numguard_spacy.grounding.statements.pieces import judge_statements
from numguard_spacy.grounding.statements.statement import Scene
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.text.layout import Layout

_PRECISE = 7  # bits, from which a number that lacks support is still likely the figure that it matches
_MOST_REMEMBERED = 12  # supported numbers before a sentence
_MOST_TOGETHER = 24  # numbers that are weighed with one another, which keeps an endless sentence linear


class Judge:
    """Judges texts against one index, with the settings of its fact set."""

    def __init__(self, index: FactIndex, facts: FactSet) -> None:
        index.finish()
        self.is_empty = not index.series
        self._facts, self.source = facts, Source(index)

    def __call__(self, layout: Layout, reading: Reading, calendar: Calendar) -> list[Verdict]:
        source = self.source
        discourse = Discourse(layout, reading, source.index, source.finder)
        parses = list(discourse)
        verdicts: dict[int, Verdict] = {}
        support: Stated = {}
        meant: Stated = {}  # for a number that is another figure's, the one that its words select
        for decisions, _ in self.decisions(parses, calendar):
            for claim, decision in decisions.items():
                verdict = diagnose(decision)
                if not (verdict.outcome == "unverified" and claim.quantity.implied):
                    verdicts[claim.token.start] = verdict
                if decision.support and not verdict.problem:
                    support[claim] = decision.support
                elif verdict.problem == "place" and (selected := decision.selected()):
                    meant[claim] = [selected]
        judge_statements(Scene(layout.text, discourse, source, calendar, support, verdicts), parses, meant)
        return sorted(verdicts.values(), key=attrgetter("claim.start"))

    def decisions(
        self, parses: list[Parse], calendar: Calendar
    ) -> Iterator[tuple[dict[Claim, Decision], Stated]]:
        """For each sentence or row, its decisions, and what supports its numbers and the last few before."""
        before: Stated = {}
        focus = Focus()
        for claims in _groups(parses):
            sentence = claims[0].sentence
            block, place = sentence.block, (sentence.section, sentence.table)
            support = {
                c: found for c, found in before.items() if (c.sentence.section, c.sentence.table) == place
            }
            operands = {claim: found for claim, found in support.items() if claim.sentence.block == block}
            decisions = {}
            for claim in claims:
                focus.give(claim)
                decisions[claim] = self._open(claim, calendar, operands)
                focus.follow(decisions[claim])
            _settle(decisions, support, operands)
            for decision in decisions.values():
                focus.follow(decision)
            yield decisions, support
            settled = (claim for claim in support if claim not in decisions or decisions[claim].support)
            latest = sorted(settled, key=attrgetter("token.start"))[-_MOST_REMEMBERED:]
            before = {claim: support[claim] for claim in latest}

    def _open(self, claim: Claim, calendar: Calendar, operands: Stated) -> Decision:
        stated = interval(claim.quantity, self._facts)
        proposer = Proposer(self.source, claim, stated, calendar, operands)
        return Decision(claim, stated, proposer, self.source.index)


def _settle(decisions: dict[Claim, Decision], support: Stated, operands: Stated) -> None:
    """Weigh the claims that are not plain, the likeliest first, and again if more have found support."""
    claims = list(decisions)
    in_order = sorted(claims, key=lambda claim: -decisions[claim].lead)
    taken = set()
    for claim in in_order:  # a likely figure keeps the others company before it is itself settled
        if (likely := decisions[claim].likely) and (
            decisions[claim].support or likely[0].figure.entries not in taken
        ):
            support[claim] = operands[claim] = likely
            taken.add(likely[0].figure.entries)
    known: dict[Claim, int] = {}  # how many figures were known when each was last weighed
    unsure: Unsure = {}
    for claim in in_order * 2:
        decision = decisions[claim]
        if decision.support or known.get(claim) == len(support) + len(operands) + len(unsure):
            continue
        decision.weigh(Company(claim, support, claims, unsure))
        unsure |= decision.unsure
        if decision.support:
            support[claim] = operands[claim] = decision.support
        elif decision.odds and (
            decision.stated.bits > _PRECISE or claim.partner or claim.is_base or claim.tie
        ):
            # It gets a finding, and what is worked out from it need not.
            operands[claim] = [max(decision.odds, key=decision.odds.__getitem__)]
        known[claim] = len(support) + len(operands) + len(unsure)


def _groups(parses: Iterable[Parse]) -> Iterator[list[Claim]]:
    """The claims of each sentence, or of each row of a table."""
    claims: list[Claim] = []
    for parse in parses:
        for claim in parse.claims:
            last = claims[-1].sentence if claims else None
            is_with = last and (last is claim.sentence or (last.table and last.block == claim.sentence.block))
            if claims and (not is_with or len(claims) >= _MOST_TOGETHER):
                yield claims
                claims = []
            claims.append(claim)
    if claims:
        yield claims
