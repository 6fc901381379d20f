"""What grounding decides about one number or date."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from numguard_spacy.facts import Fact
from numguard_spacy.quantities.period import When
from numguard_spacy.quantities.quantity import Quantity, Unit
from numguard_spacy.report import Status
from numguard_spacy.text.layout import Sentence

Problem = Literal["value", "unit", "place", "direction"]


class Expected(NamedTuple):
    """The figure that belongs where the claim stands: one fact's, or one derived from several."""

    value: Decimal | date
    unit: Unit | None
    facts: tuple[Fact, ...]
    formula: str | None = None  # "(1,234,567 − 1,102,300) ÷ 1,102,300 = 12.0%"


@dataclass(slots=True)
class Verdict:
    """A claim's status, and why.

    `facts` support the claim, or are its operands. With a problem of unit, place or direction, they are the
    facts whose value the claim really has. With a problem of direction, `expected` is the true, signed figure
    or change, and `direction` is the word or sign that the text has in its place.
    """

    claim: Quantity | When
    sentence: Sentence
    status: Status
    facts: tuple[Fact, ...] = ()
    formula: str | None = None
    problem: Problem | None = None
    expected: Expected | None = None
    nearest: Fact | None = None  # the closest in value, where the text selects no fact
    direction: str | None = None
