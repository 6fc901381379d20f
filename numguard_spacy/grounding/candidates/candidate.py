"""A figure that a claim may be about, with what speaks for and against that."""

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.evidence import OF_NAMES, WEIGHTS, Evidence
from numguard_spacy.grounding.figures import Figure

_SILENCE = 0.25  # the share of an unsaid name's weight that is held against it, spread over its subjects
_UNKNOWN_TO_ALL = ("other modifier", "other compound")  # such a word makes no other candidate likelier


class Candidate:
    __slots__ = ("doubt", "evidence", "figure", "is_rival", "rank", "score", "series")

    def __init__(self, figure: Figure, series: Series, evidence: list[Evidence]) -> None:
        self.figure, self.series, self.evidence = figure, series, evidence
        self.is_rival = True  # a mere guess may support a claim, but speaks against no other candidate
        score = doubt = aside = 0.0
        for each in evidence:
            score += each.weight
            if each.weight < 0:
                doubt += each.weight * (_SILENCE / max(1, len(series.facets) - 1) if each.name else 1)
                aside += each.weight * (each.feature in _UNKNOWN_TO_ALL)
        self.score, self.doubt = score, doubt  # all its evidence, and only that against it
        self.rank = score - aside

    @property
    def is_faceless(self) -> bool:
        """A fact with no facet is matched by its value and unit alone."""
        return self.series.is_faceless and not self.figure.working

    @property
    def words(self) -> float:
        """How much the words of its names speak for it."""
        return sum([each.weight for each in self.evidence if each.feature in OF_NAMES])

    @property
    def merit(self) -> float:
        """All that speaks for it, but for its period, which most facts share."""
        return sum([e.weight for e in self.evidence if e.weight > 0 and e.feature not in WEIGHTS["period"]])

    def words_beyond(self, other: "Candidate") -> float:
        """The same, of only those words that do not speak for another."""
        shared = {each.start for each in other.evidence if each.feature in OF_NAMES}
        return sum([e.weight for e in self.evidence if e.feature in OF_NAMES and e.start not in shared])

    def competes_with(self, other: "Candidate") -> bool:
        """A formula outdoes a stored figure only if it is made of it, as a total is, or both are changes."""
        is_like = self.figure.is_change and "change" in other.series.roles
        if self.is_rival and self.figure.working and not (other.figure.working or is_like):
            return any(entry.series is other.series for entry in self.figure.entries)
        return self.is_rival

    def __repr__(self) -> str:
        return f"<{self.score:.2f} {self.figure.formula or self.figure.value} {self.series}>"


def best_first(candidate: Candidate) -> tuple[float, bool, int]:
    figure = candidate.figure
    return -candidate.score, figure.working is not None, -figure.period.last if figure.period else 0
