"""A figure that a claim may be about, with what speaks for and against that."""

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.evidence import WEIGHTS, Evidence
from numguard_spacy.grounding.figures import Figure

_SILENCE = WEIGHTS["decision"]["silence"]


class Candidate:
    __slots__ = ("doubt", "evidence", "figure", "is_rival", "score", "series")

    def __init__(self, figure: Figure, series: Series, evidence: list[Evidence]) -> None:
        self.figure, self.series, self.evidence = figure, series, evidence
        self.is_rival = True  # a mere guess may support a claim, but speaks against no other candidate
        score = doubt = 0.0
        for each in evidence:
            score += each.weight
            if each.weight < 0:
                doubt += each.weight * (_SILENCE if each.name else 1)
        self.score, self.doubt = score, doubt  # all its evidence, and only that against it

    def __repr__(self) -> str:
        return f"<{self.score:.2f} {self.figure.formula or self.figure.value} {self.series} {self.figure.period}>"
