"""One verdict for each claim in a text."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from numguard_spacy.facts import FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.candidates.proposer import Proposer, Source, Stated
from numguard_spacy.grounding.deciding import Decision
from numguard_spacy.grounding.diagnosis import diagnose
from numguard_spacy.grounding.matching import interval
from numguard_spacy.grounding.statements.pieces import judge_statements
from numguard_spacy.grounding.statements.statement import Scene
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.grounding.syntax.parse import Parse
from numguard_spacy.grounding.timing import Calendar
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.period import Period, parse_canonical
from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.text.layout import Layout

_HOPELESS = -2.5  # doubt from which a matching figure says nothing about the numbers beside it
_MOST_TOGETHER = 24  # numbers that are weighed with one another, which keeps an endless sentence linear


class Judge:
    """Judges texts against one index, with the settings of its fact set."""

    def __init__(self, index: FactIndex, facts: FactSet) -> None:
        index.finish()
        self.is_empty = not index.series
        self._facts, self._source = facts, Source(index)

    def __call__(self, layout: Layout, reading: Reading, period: Period | None) -> list[Verdict]:
        facts, source = self._facts, self._source
        calendar = Calendar(
            period or (parse_canonical(facts.period) if facts.period else None), facts.fiscal_year_end
        )
        discourse = Discourse(layout, reading, source.index, source.finder)
        parses = list(discourse)
        verdicts: dict[int, Verdict] = {}
        support: Stated = {}
        for claim, decision in self._decisions(parses, calendar):
            verdict = diagnose(decision)
            if not (verdict.outcome == "unverified" and claim.quantity.implied):
                verdicts[claim.token.start] = verdict
            if decision.support and not verdict.problem:
                support[claim] = decision.support
        judge_statements(Scene(layout.text, discourse, source, calendar, support, verdicts), parses)
        return sorted(verdicts.values(), key=attrgetter("claim.start"))

    def _decisions(self, parses: list[Parse], calendar: Calendar) -> Iterator[tuple[Claim, Decision]]:
        before: Stated = {}
        for claims in _groups(parses):
            block = claims[0].sentence.block
            nearby = {claim: found for claim, found in before.items() if claim.sentence.block == block}
            decisions = {claim: self._decide(claim, calendar, nearby) for claim in claims}
            for at, claim in enumerate(claims):
                if not decisions[claim].support and any(later in nearby for later in claims[at + 1 :]):
                    decisions[claim] = self._decide(claim, calendar, nearby)
            yield from decisions.items()
            before = {claim: nearby[claim] for claim in claims if claim in nearby}

    def _decide(self, claim: Claim, calendar: Calendar, nearby: Stated) -> Decision:
        stated = interval(claim.quantity, self._facts)
        decision = Decision(claim, stated, Proposer(self._source, claim, stated, calendar, nearby))
        if found := decision.support or [each for each in decision.close if each.doubt > _HOPELESS]:
            nearby[claim] = found[:4]
        return decision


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


def report_period(layout: Layout, reading: Reading) -> Period | None:
    """The period that the title names."""
    title = layout.title
    named = (time.resolve(None) for time in reading.times if title and time.start < title.end)
    return next(filter(None, named), None)
