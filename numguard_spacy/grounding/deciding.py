"""Whether a claim is supported, from its candidates' values, their scores and the margin between them."""

from collections.abc import Iterable
from itertools import takewhile
from math import log2

from numguard_spacy.grounding.candidates.candidate import Candidate, best_first
from numguard_spacy.grounding.candidates.proposer import Proposer
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.restating import is_said, is_unrivalled, states
from numguard_spacy.grounding.rivalry import outdoes
from numguard_spacy.grounding.syntax.claim import Claim

_DECISION = WEIGHTS["decision"]
_SPARE_BITS, _LEAST_BITS = 2, 4.5  # among two dozen figures, a small number is no mere chance
_LEVEL = 0.05  # scores that are this close are the same


class Decision:
    """Weighs the candidates of one claim. Each list has the best first."""

    def __init__(self, claim: Claim, stated: Interval, proposer: Proposer) -> None:
        self.claim, self.stated, self.proposer = claim, stated, proposer
        self.candidates: list[Candidate] = []
        self.agreeing: list[Candidate] = []  # those whose value the claim states
        self.close: list[Candidate] = []  # of these, those that no rival outdoes
        self.support: list[Candidate] = []  # and of these, those that are not in too much doubt
        self._add(proposer.by_words())
        if not self.support or self.support[0].doubt < -_LEVEL or claim.motion == "change" or claim.excluded:
            self._add(proposer.by_formula())
        if not self.support:
            self._add(proposer.by_value())
        if not self.support:
            self._add(proposer.by_neighbours(), are_rivals=False)

    def _add(self, candidates: Iterable[Candidate], are_rivals: bool = True) -> None:
        new = []
        for candidate in candidates:
            candidate.is_rival &= are_rivals
            self.candidates.append(candidate)
            if states(self.claim.quantity, self.stated, candidate.figure):
                new.append(candidate)
        self.candidates.sort(key=best_first)
        self.agreeing = sorted(self.agreeing + new, key=best_first)
        self.close = [
            each
            for each in sorted(self.close + new, key=best_first)
            if each.is_faceless
            or (is_unrivalled(each, self.candidates) if is_said(each) else not self._is_outdone(each))
        ]
        self.support = [
            each for each in self.close if each.is_faceless or each.doubt + self._credit(each) >= 0
        ]

    def _is_outdone(self, candidate: Candidate) -> bool:
        ahead = takewhile(lambda rival: rival.score > candidate.score, self.candidates)
        return any(outdoes(rival, candidate, self.proposer.scorer) for rival in ahead)

    def _credit(self, candidate: Candidate) -> float:
        """How much doubt a matching value outweighs: more for $412,318 than for 5, less among many."""
        tried = {each.figure.value for each in self.candidates if each.score >= candidate.score - _LEVEL}
        bits = min(self.stated.bits, _DECISION["most_bits"])
        words = min(candidate.merit, _DECISION["most_words"])
        credit: float = _DECISION["base"] + _DECISION["per_bit"] * bits + _DECISION["per_word"] * words
        measure, scorer = candidate.series.measure, self.proposer.scorer
        is_unsaid = measure and any(each.name == measure.text for each in candidate.evidence)
        if (
            measure and is_unsaid and not (scorer.coverage(measure) or self.claim.head)
        ):  # any of so many might have had the value
            excess = log2(scorer.chances(candidate.series, measure)) - max(
                self.stated.bits - _SPARE_BITS, _LEAST_BITS
            )
            credit += _DECISION["per_missing_bit"] * max(0, excess)
        return credit + float(_DECISION["per_doubling"]) * log2(len(tried))
