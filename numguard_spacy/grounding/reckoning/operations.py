"""The arithmetic on one, two or more operands that could give a kind of number."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.naming import says
from numguard_spacy.grounding.figures import MULTIPLE, PERCENT, Figure
from numguard_spacy.grounding.measures import is_a_rate, is_additive
from numguard_spacy.grounding.reckoning.operands import Operand
from numguard_spacy.grounding.restating import rate_of
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.writing import write

_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}
_READER = Reader()


class Result(NamedTuple):
    figure: Figure | None
    is_named: bool  # the words ask for such a figure


def results(claim: Claim, operands: tuple[Operand, ...]) -> Iterator[Result]:
    one, *others = (each.figure for each in operands)
    is_total = "total" in claim.cues
    if not others:
        yield from _of_one(claim, operands[0])
    elif all(_are_like(one, each) for each in others):
        if len(others) == 1:
            yield from _of_like(claim, one, others[0])
            for rate, span in (operands, operands[::-1]):  # "2 weeks a year" for "6 years"
                if rate.per and span.figure.unit and span.figure.unit.name.startswith(rate.per):
                    yield Result(figures.product(rate.figure, span.figure), True)
                if rate.per in _IN_A_YEAR and not span.per and claim.kind == "time":  # how long $900 lasts
                    size = replace(rate.figure, value=abs(rate.figure.value), unit=None)
                    yield Result(figures.quotient(span.figure, size, _READER.unit(f"{rate.per}s")), True)
        if len(others) == 1 or is_total:
            yield Result(figures.total([one, *others], None), is_total)
        if (
            "mean" in claim.cues
            and len({each.measure for each in operands}) == 1
            and all(each.spot for each in operands)
        ):
            yield Result(figures.total([one, *others], None, is_mean=True), True)
    is_one_column = all(each.data for each in operands) and len({each.measure for each in operands}) == 1
    if len(others) == 1 and not (
        is_one_column or (one.unit and others[0].unit and _are_like(one, others[0]))
    ):
        yield from _of_unlike(claim, operands[0], operands[1])
        yield from _of_unlike(claim, operands[1], operands[0])
    elif len(others) > 1 and all(
        each.spot and each.spot.line.sentence is claim.sentence for each in operands
    ):
        for fee, rate, count in permutations(operands[:3]):  # "$80 plus $60 an hour for 2 hours"
            if rate.per and _are_like(fee.figure, rate.figure):
                yield Result(figures.both(fee.figure, figures.product(rate.figure, count.figure)), True)


def _of_one(claim: Claim, operand: Operand) -> Iterator[Result]:
    figure, per = operand.figure, rate_of(claim)
    if claim.tie in ("bracket", "restated") and operand.spot and claim.previous is operand.spot.claim:
        figure = replace(operand.spot.figure, entries=figure.entries)
        if figure.unit and claim.quantity.unit and figure.unit != claim.quantity.unit:  # "79 °F (26 °C)"
            yield Result(replace(figure, working=lambda: write(figure.value, figure.unit)), True)
    elif per and operand.per and per != operand.per and {per, operand.per} <= _IN_A_YEAR.keys():
        yield Result(figures.scaled(figure, _IN_A_YEAR[operand.per], _IN_A_YEAR[per]), True)
    elif figure.unit == PERCENT and claim.kind == "percent":
        yield Result(figures.complement(figure), "rest" in claim.cues)


def _of_like(claim: Claim, one: Figure, two: Figure) -> Iterator[Result]:
    is_change, is_rest = claim.motion != "level", "rest" in claim.cues or bool(says(claim, "remainder"))
    small, large = sorted((one, two), key=lambda each: each.in_unit(one.unit) or 0)
    if claim.kind == "multiple":
        yield Result(figures.quotient(large, small, MULTIPLE), True)
    elif claim.kind == "percent" and one.unit != PERCENT:
        yield Result(figures.quotient(small, large, PERCENT), claim.motion != "change")
    if claim.kind == "percent" and is_change:
        yield Result(figures.growth(one, two), True)
        yield Result(figures.growth(two, one), True)
    elif claim.kind == "percent":
        yield Result(figures.rest(large, small), is_rest)
    else:
        yield Result(figures.difference(one, two), is_change or is_rest)


def _of_unlike(claim: Claim, amount: Operand, other: Operand) -> Iterator[Result]:
    """An amount with a percentage of it, or with a count or a length of time."""
    one, two = amount.figure, other.figure
    if one.unit == PERCENT or claim.kind in ("percent", "points", "multiple"):
        return
    is_at_hand = other.spot is not None and other.spot.line.sentence is claim.sentence
    if two.unit == PERCENT and not (one.unit and one.unit.kind == "time"):
        rate = write(two.value, PERCENT)
        shares = {rate: two.value, f"(100% − {rate})": 100 - two.value, f"(100% + {rate})": 100 + two.value}
        is_a_share = other.spot and other.spot.claim.tie == "bracket"  # "8 of 20 (40%)" takes nothing off
        for words, share in list(shares.items())[: 1 if is_a_share else None]:
            part = figures.product(one, replace(two, value=share / 100))
            yield Result(replace(part, working=_spelled(one, words)), is_at_hand or other.spot is None)
    elif two.unit != PERCENT:
        is_count = two.unit is None or two.unit.kind == "count"
        is_rate = bool(amount.per) or _is_a_rate(one)
        if not (two.unit and two.unit.kind == "money") and (is_count or is_rate or claim.kind == "money"):
            is_named = bool(one.unit) and (is_at_hand or "total" in claim.cues)
            yield Result(figures.product(one, two), is_rate or is_named)
        is_named = bool(claim.quantity.per or {"per", "mean"} & claim.cues)
        if claim.kind == "time" and one.unit and one.unit.kind != "time":  # how long it lasts, or takes
            one = replace(one, unit=None)
        yield Result(figures.quotient(one, replace(two, unit=None), one.unit), is_named)
        if (per := figures.rate(one, two)) and per.unit != one.unit:
            yield Result(per, True)


def _is_a_rate(figure: Figure) -> bool:
    """Whether a fact is a price or a rate, which is there to be multiplied."""
    series = figure.entries[0].series
    return not figure.working and not series.is_prose and (is_a_rate(series) or not is_additive(series))


def _spelled(amount: Figure, share: str) -> Callable[[], str]:
    return lambda: f"{write(amount.value)} × {share}"


def _are_like(one: Figure, two: Figure) -> bool:
    kinds = {each.unit.kind if each.unit else "count" for each in (one, two)}
    is_unstated = any(not (each.unit or each.entries[0].series.is_prose) for each in (one, two))
    return (len(kinds) == 1 or (is_unstated and "money" not in kinds)) and two.in_unit(one.unit) is not None
