"""Evidence: one reason for or against a candidate, and the weights of all such reasons."""

from dataclasses import dataclass
from typing import Any

from numguard_spacy import lexicon

WEIGHTS: dict[str, dict[str, Any]] = lexicon.load("weights")
OF_NAMES = frozenset(f"named ({where})" for where in (*WEIGHTS["position"], "title", "formula"))


@dataclass(slots=True)
class Evidence:
    """Candidates share these, so none is ever changed."""

    feature: str
    weight: float
    start: int | None = None  # of the words behind it, in the plain text; None for a silence
    end: int | None = None
    name: str | None = None  # that went unsaid

    @property
    def is_name(self) -> bool:
        """Whether it is a word of one of the candidate's names."""
        return self.feature in OF_NAMES


def feature(name: str, start: int | None = None, end: int | None = None) -> Evidence:
    return Evidence(name, WEIGHTS["feature"][name], start, end)
