"""What grounding decides about one number or date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from math import inf
from typing import Literal, NamedTuple

from numguard_spacy.facts import Fact
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.vetoes.veto import Veto
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity, Stretch, Unit
from numguard_spacy.report import Outcome, Status
from numguard_spacy.text.layout import Sentence

Problem = Literal["value", "unit", "place", "direction", "words", "statement"]


class Expected(NamedTuple):
    """The figure that belongs where the claim stands: one fact's, or one derived from several."""

    value: Decimal | date | str  # a str is ready to write
    unit: Unit | None
    facts: tuple[Fact, ...]
    formula: str | None = None  # "(1,234,567 − 1,102,300) ÷ 1,102,300 = 12.0%"
    is_signed_by_words: bool = False  # the sentence's verb carries its sign
    odds: float = inf  # as a logarithm, that it is the one meant


class Objection(NamedTuple):
    """Why a statement is false: the figures that are against it, or else a reason in words."""

    figures: tuple[Figure, ...] = ()
    reason: str | None = None
    suggestion: str | None = None


class Weighed(NamedTuple):
    """The log-odds that a claim means a candidate, and the features that count most against that."""

    odds: float
    doubts: list[tuple[str, float]]


@dataclass(slots=True)
class Verdict:
    """A claim's status, and why.

    `facts` support the claim, or are its operands. With a problem, they are the facts whose value the claim
    really has, and `expected` is set if the words clearly select another figure.
    """

    claim: Quantity | When | Stretch
    sentence: Sentence
    status: Status
    facts: tuple[Fact, ...] = ()
    formula: str | None = None
    problem: Problem | None = None
    expected: Expected | None = None
    nearest: Fact | None = None  # the likeliest, where the text selects none clearly
    words: Stretch | None = None  # those at fault: a wrong direction, or what was not understood
    candidates: Sequence[tuple[Candidate, bool]] = ()  # the best, each with whether its value agrees
    objection: Objection | None = None
    weighed: Mapping[Candidate, Weighed] = field(default_factory=dict)  # of those that agree, for a fault
    veto: Veto | None = None  # what rules out the facts that have its value
    parsed: Claim | None = None  # the number with the facts' names around it, for a second opinion

    @property
    def figure(self) -> Figure | None:
        """What a supported number stands for."""
        agreeing = (candidate.figure for candidate, agrees in self.candidates if agrees)
        return None if self.problem else next(agreeing, None)

    @property
    def outcome(self) -> Outcome | None:
        if self.problem is None:
            return None
        return "contradicted" if self.expected or self.objection else "unverified"
