"""When a contradiction is not sure enough for its figure to be put into an answer."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from math import inf

from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.quantity import Quantity
from numguard_spacy.quantities.units import convert, fits

# A slip is within so many times of the right figure, or so many last digits, or is off by a power of ten.
_NEAR, _STEPS = {"value": Decimal("1.5"), "place": Decimal(20)}, 3


def without_guesses(verdicts: Mapping[int, Verdict]) -> dict[int, Verdict]:
    """A number is likely worked out, and no slip, if the figure expected is far off or is stated too."""
    grounded = (each for each in verdicts.values() if each.status == "grounded")
    stated = {(fact.name, fact.value) for each in grounded for fact in each.facts}
    found = dict(verdicts)
    for start, verdict in verdicts.items():
        claim, expected = verdict.claim, verdict.expected
        if verdict.problem in _NEAR and expected and isinstance(claim, Quantity):
            is_stated = not expected.formula and any((e.name, e.value) in stated for e in expected.facts)
            is_stated &= verdict.problem == "value"
            is_a_change = expected.formula and verdict.parsed and verdict.parsed.motion == "change"
            if is_stated or (_is_far(expected, claim, _NEAR[verdict.problem]) and not is_a_change):
                found[start] = replace(verdict, expected=expected._replace(odds=-inf))
    return found


def _is_far(expected: Expected, claim: Quantity, near: Decimal) -> bool:
    if not isinstance(value := expected.value, Decimal):
        return False
    if claim.unit and expected.unit and fits(claim.unit, expected.unit):
        value = convert(value, expected.unit, claim.unit)
    small, large = sorted((abs(value), abs(claim.value)))
    is_scaled = small.normalize().as_tuple().digits == large.normalize().as_tuple().digits
    return large >= small * near and large - small > _STEPS * claim.step and not is_scaled
