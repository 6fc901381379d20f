"""Each rule gives what it holds against a figure.

The odds allow for a misread sentence, and these rules do not. So most hold only in a clause with one result.
"""

from collections.abc import Iterator

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.scoring import Scorer
from numguard_spacy.grounding.syntax.phrases import cues_of
from numguard_spacy.grounding.vetoes import amounts, naming
from numguard_spacy.grounding.vetoes.pairing import Pairing
from numguard_spacy.grounding.vetoes.veto import LISTS, Veto


def veto(scorer: Scorer, index: FactIndex, candidate: Candidate) -> Veto | None:
    if candidate.series.is_prose or candidate.is_faceless or not candidate.figure.entries:
        return None
    pairing = Pairing(scorer, index, candidate)
    for rule in _IN_A_CLAUSE if pairing.words and not pairing.claim.is_base else _ANYWHERE:
        for found in rule(pairing):
            return found
    return None


def _held_against(pairing: Pairing) -> Iterator[Veto]:
    """A piece of evidence that the contract lets nothing outweigh."""
    claim = pairing.claim
    for each in () if claim.tie else pairing.evidence:
        if each.feature == "level given as a change":
            is_a_step = "by" in cues_of(claim.before[:1]) or claim.direction in claim.before[:1]
            is_barred = is_a_step and claim.kind != "bare" and pairing.is_terse
        else:
            is_barred = each.feature in LISTS["reasons"] and (
                pairing.is_terse or each.feature != "whole given as a part"
            )
        if is_barred:
            yield Veto(each.feature, each.start, each.end)


_ANYWHERE = (amounts.other_count, amounts.count_as_percentage, amounts.negated)
_IN_A_CLAUSE = (
    *_ANYWHERE,
    _held_against,
    naming.sibling_word,
    naming.other_code,
    amounts.other_base,
    amounts.other_whole,
    amounts.stock_as_flow,
    amounts.level_as_step,
    amounts.other_divisor,
    amounts.day_as_month,
    amounts.month_as_year,
    naming.other_subject,
    naming.whole_for_its_part,
    naming.other_measure,
)
