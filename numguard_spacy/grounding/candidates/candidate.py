"""A figure that a claim may be about, with what speaks for and against that."""

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.figures import Figure


class Candidate:
    __slots__ = ("doubt", "evidence", "figure", "score", "series")

    def __init__(self, figure: Figure, series: Series, evidence: list[Evidence]) -> None:
        self.figure, self.series, self.evidence = figure, series, evidence
        score = doubt = 0.0
        for each in evidence:
            score += each.weight
            if each.weight < 0:
                doubt += each.weight
        self.score, self.doubt = score, doubt  # all its evidence, and only that against it

    def __repr__(self) -> str:
        return f"<{self.score:.2f} {self.figure.formula or self.figure.value} {self.series} {self.figure.period}>"
