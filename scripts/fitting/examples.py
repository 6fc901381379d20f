"""What the weights are fitted to: each labelled number, as the features of its candidates."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from numguard_spacy import FactSet
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.calendars import Calendars
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.deciding import Decision, unlike
from numguard_spacy.grounding.indexing import add_facts
from numguard_spacy.grounding.judge import Judge
from numguard_spacy.grounding.odds.company import Company, Stated, Unsure
from numguard_spacy.grounding.odds.weighing import Comparison, Weighing
from numguard_spacy.grounding.signs import has_right_sign
from numguard_spacy.grounding.sources import Faceted
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.syntax.discourse import Discourse
from numguard_spacy.pipeline.analysis import Analysis
from numguard_spacy.pipeline.settings import as_period
from numguard_spacy.quantities.reader import Reader

from . import foils
from .labelled import Labelled

# "right" and "wrong" are as labelled, the next four are made from right figures, and the last two say
# whether a right figure's likeliest candidate is the one meant.
Kind = Literal["right", "wrong", "slip", "exchange", "renamed", "misnamed", "meant", "not meant"]

_TIED = 0.05
_SHARE_COPIED_WHOLE = 0.5
_SHARE_REWORDED = 0.15
_REWORDINGS = {"renamed": foils.renamed, "misnamed": foils.misnamed}


class Example(NamedTuple):
    kind: Kind
    options: list[list[Comparison]]  # for each candidate; it is enough that one is accepted
    decision: Decision


def examples(draft: Labelled, wrong: Kind = "wrong") -> Iterator[Example]:
    analysis, random = Analysis(draft.text), Random(draft.text)
    judge = _judge(draft.evidence, analysis.reader)
    for decision, is_right, support, group, unsure in _decisions(draft, analysis, judge):
        claim = decision.claim
        decision.exhaust(Company(claim, support, group, unsure))
        agreeing = [each for each in decision.contenders() if has_right_sign(claim, each)]
        if any(each.is_faceless for each in agreeing):
            continue
        options = [list(decision.weighing.comparisons(each, decision.others)) for each in agreeing]
        yield Example("right" if is_right else wrong, options, decision)
        if not is_right:
            continue
        slips = _slips(decision, judge.source.index, random) if agreeing else []
        for slip in slips:
            weighing = decision.weighing
            if random.random() < _SHARE_COPIED_WHOLE and (moved := _with_its_bracket(slip, claim, support)):
                company = Company(claim, support | moved, group, unsure)
                weighing = Weighing(
                    decision.proposer.scorer, judge.source.index, company, decision.stated.bits
                )
            options = [list(weighing.comparisons(slip, unlike(slip, decision.candidates)))]
            yield Example("slip", options, decision)
        for other, taken in _exchanges(decision, support, group, random) if agreeing else ():
            rest = {each: support[each] for each in support if each is not other}
            company = Company(claim, rest, group, unsure)
            weighing = Weighing(decision.proposer.scorer, judge.source.index, company, decision.stated.bits)
            yield Example(
                "exchange", [list(weighing.comparisons(taken, unlike(taken, decision.candidates)))], decision
            )
        for each in decision.likeliest():
            is_meant = each in decision.agreeing
            written = slips[0].figure.value if slips else each.figure.value
            options = [
                decision.comparisons_to_select(each, written if is_meant else decision.claim.quantity.value)
            ]
            yield Example("meant" if is_meant else "not meant", options, decision)
        for kind, foil in _REWORDINGS.items():
            if agreeing and random.random() < _SHARE_REWORDED:
                for other in foil(draft, analysis.plain, decision, judge.source.index, random):
                    yield from examples(other, kind)


@lru_cache(maxsize=1)
def _judge(evidence: FactSet, reader: Reader) -> Judge:
    """That of the facts' own sentences, if most have no more than that."""
    if sum(bool(fact.sentence and not fact.label) for fact in evidence) > len(evidence) / 2:
        return Faceted(evidence, reader).sentences.judge
    index = FactIndex(evidence.aliases)
    add_facts(index, evidence, reader)
    return Judge(index, evidence)


def _decisions(
    draft: Labelled, analysis: Analysis, judge: Judge
) -> Iterator[tuple[Decision, bool, Stated, list[Claim], Unsure]]:
    """Those on the labelled numbers, each with whether it is right, and with the numbers around it."""
    layout, reading, source = analysis.layout, analysis.reading, judge.source
    labels = [(*map(analysis.plain.from_source, label[:2]), label.is_right) for label in draft.labels]
    if not labels or not source.index.series:
        return
    parses = []
    for parse in Discourse(layout, reading, source.index, source.finder):
        if parse.sentence.start > max(end for _, end, _ in labels) and not parse.sentence.table:
            break
        parses += [parse] * bool(parse.claims)
    first = next((at for at, each in enumerate(parses) if each.sentence.end > min(labels)[0]), 0)
    parses = parses[max(0, first - (8 if layout.sentence_at(min(labels)[0]).table else 4)) :]
    calendar = Calendars(draft.evidence)(layout, reading, as_period(draft.period))
    for decisions, support in judge.decisions(parses, calendar):
        unsure = {claim: found for each in decisions.values() for claim, found in each.unsure.items()}
        for start, end, is_right in labels:
            claims = [
                c
                for c in decisions
                if c.quantity.start < end and start < c.quantity.end and not c.quantity.implied
            ]
            for claim in (
                claims if is_right or len(claims) == 1 else ()
            ):  # of a wrong "2-1", one half may be right
                yield decisions[claim], is_right, support, list(decisions), unsure


def _slips(decision: Decision, index: FactIndex, random: Random) -> list[Candidate]:
    """Figures that a writer might have put in a right one's place: from close by, or the likeliest other."""
    right = decision.agreeing[0].figure
    entries = [] if right.working else foils.slips(right.entries[0], index, random)
    found = [each for entry in entries for each in decision.proposer.appraiser.fact(entry)]
    found += [each for each in decision.others if each.is_rival and each.figure.unit == right.unit][:1]
    found = [each for each in found if not decision.stated.states(each.figure)]
    # No words tell a tie from the right figure, though the numbers around it may.
    best, company = decision.agreeing[0], decision.weighing.company
    found = [each for each in found if abs(each.score - best.score) > _TIED or company(each) != company(best)]
    return random.sample(found, min(2, len(found)))


def _with_its_bracket(slip: Candidate, claim: Claim, support: Stated) -> Stated:
    """The other numbers of a result, as if they too came from the wrong row."""
    beside = Candidate(replace(slip.figure, value=slip.figure.value + 1), slip.series, [])
    return {other: [beside] for other in support if other.head is claim}


def _exchanges(
    decision: Decision, support: Stated, group: list[Claim], random: Random
) -> list[tuple[Claim, Candidate]]:
    """Another number of the sentence, with its figure, as if the two had changed places."""
    claim = decision.claim
    found = [
        (other, each)
        for other in group
        if other is not claim and other in support and other.kind == claim.kind and other.roles == claim.roles
        if not (figure := support[other][0].figure).working and not decision.stated.states(figure)
        for each in decision.proposer.appraiser.fact(figure.entries[0])
    ]
    return random.sample(found, min(1, len(found)))
