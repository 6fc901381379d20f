"""The odds that a claim means a candidate, and not a rival or something that the evidence lacks."""

from collections.abc import Iterable, Iterator, Sequence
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
        self._company = company
        self._doubts, self._rivalry = Doubts(scorer, index, company, bits), Rivalry(scorer, company)

    def comparisons(self, candidate: Candidate, others: Sequence[Candidate]) -> Iterator[Comparison]:
        """One with the evidence's silence, and one with each rival among `others`, which has the best first."""
        company, rivalry, evidence = self._company, self._rivalry, _by_feature(candidate)
        yield [
            ("alone", self._doubts(candidate)),
            ("alone", company(candidate)),
            ("evidence alone", evidence),
        ]
        for rival in _rivals(candidate, others):
            theirs = _by_feature(rival)
            yield [
                ("between", rivalry.between(candidate, rival)),
                ("own", rivalry.side(candidate, rival)),
                ("own", company(candidate)),
                ("rival", rivalry.side(rival, candidate)),
                ("rival", company(rival)),
                (
                    "evidence between",
                    {name: evidence.get(name, 0) - theirs.get(name, 0) for name in evidence | theirs},
                ),
            ]


def odds_of(question: Question, comparisons: Iterable[Comparison]) -> float:
    """As a logarithm, so that 0 is even. The weakest comparison counts most."""
    tables, against = ODDS[question], 0.0
    for comparison in comparisons:
        lead = 0.0
        for section, features in comparison:
            weights = tables[section]
            lead += sum([size * weights.get(name, 0) for name, size in features.items() if size])
        against += exp(-max(-_CERTAIN, min(lead, _CERTAIN)))
    return -log(against)


def doubts_in(comparisons: Iterable[Comparison]) -> list[tuple[str, float]]:
    """What counts most against a candidate in its weakest comparison."""
    weakest = min(comparisons, key=lambda comparison: odds_of("support", [comparison]))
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
