"""The odds that a claim means a candidate, and not a rival or something that the evidence lacks."""

from collections.abc import Iterable, Sequence
from math import exp, log
from operator import itemgetter
from typing import Literal

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.odds import Features
from numguard_spacy.grounding.odds.company import Company
from numguard_spacy.grounding.odds.doubts import Doubts
from numguard_spacy.grounding.odds.rivalry import Rivalry
from numguard_spacy.grounding.scoring import Scorer

# "support" is for a candidate that has the claim's value, and "select" for one that is to contradict it.
Question = Literal["support", "select"]
Comparison = list[tuple[str, Features]]  # features, each with the section of the file that weighs them

QUESTIONS: tuple[Question, ...] = ("support", "select")
ODDS: dict[Question, dict[str, Features]] = {
    question: {
        section: {name: weights[at] for name, weights in table.items()}
        for section, table in lexicon.load("odds").items()
    }
    for at, question in enumerate(QUESTIONS)
}
_MOST_RIVALS = _MOST_SHOWN = 3
_SLIGHT = -0.3
_REACH = 0.6  # how far behind a candidate a rival may score
_CERTAIN = 30  # log-odds, beyond which `exp` could overflow


class Weighing:
    def __init__(self, scorer: Scorer, index: FactIndex, company: Company, bits: float) -> None:
        self.company = company
        self._doubts, self._rivalry = Doubts(scorer, index, company, bits), Rivalry(scorer, company)
        self._comparisons: dict[tuple[Candidate, Candidate | None], Comparison] = {}
        self._leads: dict[tuple[Candidate, Candidate | None], float] = {}

    def comparisons(self, candidate: Candidate, others: Sequence[Candidate]) -> list[Comparison]:
        """One with the evidence's silence, and one with each rival among `others`, the best first."""
        return [self._comparison(candidate, rival) for rival in (None, *_rivals(candidate, others))]

    def support(self, candidate: Candidate, others: Sequence[Candidate]) -> float:
        """The odds of those comparisons. More candidates mostly leave them as they were."""
        pairs = [(candidate, rival) for rival in (None, *_rivals(candidate, others))]
        for pair in pairs:
            if pair not in self._leads:
                self._leads[pair] = _lead("support", self._comparison(*pair))
        return _combined([self._leads[pair] for pair in pairs])

    def _comparison(self, candidate: Candidate, rival: Candidate | None) -> Comparison:
        found = self._comparisons.get((candidate, rival))
        if found is None:
            found = self._comparisons[candidate, rival] = (
                self._against(candidate, rival) if rival else self._alone(candidate)
            )
        return found

    def _alone(self, candidate: Candidate) -> Comparison:
        return [
            ("alone", self._doubts(candidate)),
            ("alone", self.company(candidate)),
            ("evidence alone", _by_feature(candidate)),
        ]

    def _against(self, candidate: Candidate, rival: Candidate) -> Comparison:
        company, rivalry = self.company, self._rivalry
        difference = _by_feature(candidate)
        for name, weight in _by_feature(rival).items():
            difference[name] = difference.get(name, 0) - weight
        return [
            ("between", rivalry.between(candidate, rival)),
            ("own", rivalry.side(candidate, rival)),
            ("own", company(candidate)),
            ("rival", rivalry.side(rival, candidate)),
            ("rival", company(rival)),
            ("evidence between", difference),
        ]


def odds_of(question: Question, comparisons: Iterable[Comparison]) -> float:
    """As a logarithm, so that 0 is even. The weakest comparison counts most."""
    return _combined([_lead(question, comparison) for comparison in comparisons])


def _lead(question: Question, comparison: Comparison) -> float:
    lead = 0.0
    for section, features in comparison:
        weights = ODDS[question][section]
        for name, size in features.items():
            if size and name in weights:
                lead += size * weights[name]
    return max(-_CERTAIN, min(lead, _CERTAIN))


def _combined(leads: list[float]) -> float:
    return -log(sum([exp(-lead) for lead in leads]))


def doubts_in(comparisons: Iterable[Comparison]) -> list[tuple[str, float]]:
    """What counts most against a candidate in its weakest comparison."""
    weakest = min(comparisons, key=lambda comparison: _lead("support", comparison))
    found = [
        (
            f"{section}: {name}" if section in ("own", "rival") else name,
            size * ODDS["support"][section].get(name, 0),
        )
        for section, features in weakest
        for name, size in features.items()
    ]
    return sorted((each for each in found if each[1] < _SLIGHT), key=itemgetter(1))[:_MOST_SHOWN]


def _rivals(candidate: Candidate, others: Sequence[Candidate]) -> list[Candidate]:
    found: dict[object, Candidate] = {}
    for other in others:
        if other.score <= candidate.score - _REACH or len(found) == _MOST_RIVALS:
            break
        if other.competes_with(candidate):
            found.setdefault((other.series, other.figure.value), other)
    return list(found.values())


def _by_feature(candidate: Candidate) -> Features:
    found: Features = {}
    for each in candidate.evidence:
        found[each.feature] = found.get(each.feature, 0) + each.weight
    return found
