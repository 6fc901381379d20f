"""How a claim stands to a figure that comes from a sentence, which has a hedge, a rate and a polarity."""

from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.quantities.quantity import Quantity

_SIDES = {"over": 1, "at least": 1, "under": -1, "at most": -1, "nearly": -1}


def states(quantity: Quantity, stated: Interval, figure: Figure) -> bool:
    """Whether a number states a figure's size. A bound supports only a bound on the same side, or itself."""
    written = None if figure.working else figure.entries[0].written
    if written is None:
        return stated.states(figure)
    if written.span:
        return quantity.span == written.span
    side, own = _SIDES.get(written.bound, 0), _SIDES.get(quantity.bound, 0)
    if side and own:
        return side == own and (abs(quantity.value) == abs(written.value) or stated.states(figure))
    return stated.states(figure) and not (side and written.is_p_value)


def in_prose(claim: Claim, figure: Figure, evidence: list[Evidence]) -> list[Evidence]:
    """The evidence on a figure from a sentence, given that on its words as if they were facets."""
    return evidence
