"""The value is a fact's, but the unit or the scale is not."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import isclose

from numguard_spacy.checks.context import Context, Fault
from numguard_spacy.checks.wording import advice, fault_on, figure, meaning, replacement, whence, written
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity

_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_SCALE_WORDS = {10**6: "million", 10**9: "billion", 10**12: "trillion"}
_IN_WORDS_FROM = 10**7  # a smaller figure reads well in full
_ROUNDING = 0.01  # how far two roundings of one figure differ at most


def check(context: Context) -> Iterator[Fault]:
    for verdict in context.numbers_with("unit"):
        facts, expected = verdict.facts, verdict.expected
        message = f"{written(context, verdict)} {'has' if expected else 'may have'} the wrong unit or scale"
        hint = advice(context, verdict)
        is_derived = expected is not None and expected.formula is not None
        if facts and not (is_derived and expected and facts == expected.facts):  # not just its operands
            message += f": {meaning(facts[0])} is {figure(context, facts[0])}{whence(facts[0])}"
            if not is_derived and (expected is None or facts[0] in expected.facts):
                hint = ""
        yield fault_on(context, verdict, f"{message}.{hint}", _mended(context, verdict))


def _mended(context: Context, verdict: Verdict) -> str | None:
    """The writer's digits with the right scale or sign of unit. "1.6 months" for 1.6 years is not "19.2"."""
    claim, expected, converted = verdict.claim, verdict.expected, replacement(context, verdict)
    if not (converted and expected and isinstance(claim, Quantity)):
        return None
    text = context.text[claim.start : claim.end]
    old, new = _DIGITS.search(text), _DIGITS.search(converted)
    if not (old and new):
        return None if claim.tail else converted
    own, right = (Decimal(digits[0].replace(",", "")) for digits in (old, new))
    is_same_unit = (
        not (claim.unit and expected.unit) or claim.unit == expected.unit or claim.unit.kind == "money"
    )
    if isclose(own, right, rel_tol=_ROUNDING):
        kept = converted[: new.start()] + old[0] + converted[new.end() :]
        return None if kept == text else kept
    if not is_same_unit or (claim.tail and claim.unit and claim.unit.kind not in ("money", "count")):
        return None  # the slip is in the unit's word, which is outside the finding
    scale = max((each for each in _SCALE_WORDS if each <= right), default=None)
    if scale and claim.scale == 1 and converted[-1].isdigit() and 2 * own < right:
        size = right / scale
        if isclose(own, size, rel_tol=_ROUNDING):
            return f"{converted[: new.start()]}{old[0]} {_SCALE_WORDS[scale]}"
        if right >= _IN_WORDS_FROM:  # "$23,166", from a table in millions, is "$23.2 billion"
            return f"{converted[: new.start()]}{size:.{2 if size < 10 else 1}f} {_SCALE_WORDS[scale]}"
    return converted
