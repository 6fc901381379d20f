"""The arithmetic on one, two or more operands that could give a kind of number."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.naming import says
from numguard_spacy.grounding.figures import MULTIPLE, PERCENT, Figure, Join
from numguard_spacy.grounding.measures import is_a_rate, is_additive, names_a_count
from numguard_spacy.grounding.reckoning.operands import READER, Operand, measured_in, side_of
from numguard_spacy.grounding.restating import rate_of, sign_of
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import MOVES
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.quantities.units import convert, fits
from numguard_spacy.quantities.writing import write

_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}


class Result(NamedTuple):
    figure: Figure | None
    is_named: bool  # the words ask for such a figure


def results(claim: Claim, operands: tuple[Operand, ...]) -> Iterator[Result]:
    one, *others = (each.figure for each in operands)
    if not others:
        yield from _of_one(claim, operands[0])
        return
    are_like = all(_are_like(one, each) for each in others)
    is_one_column = all(each.data for each in operands) and len({each.measure for each in operands}) == 1
    is_shown = all(each.spot and each.spot.line.sentence is claim.sentence for each in operands)
    if are_like and len(others) == 1:
        yield from _of_like(claim, one, others[0])
        yield from _of_rate_and_span(claim, operands[0], operands[1])
        yield from _of_rate_and_span(claim, operands[1], operands[0])
    if are_like and (all(each.spot for each in operands) or not is_one_column):  # no sum of unnamed rows
        yield from _sums(claim, operands)
    elif is_shown and "total" in claim.cues and {_kind(one), *map(_kind, others)} == {"count", claim.kind}:
        # "28 days and 8 holidays, or 36 days in all"
        yield Result(figures.total([replace(each.figure, unit=None) for each in operands], None), True)
    if len(others) == 1 and not (is_one_column or (one.unit and others[0].unit and are_like)):
        yield from _of_unlike(claim, operands[0], operands[1])
        yield from _of_unlike(claim, operands[1], operands[0])
    for fee, rate, count in permutations(operands) if is_shown and len(others) == 2 else ():
        if rate.per and _are_like(fee.figure, rate.figure):  # "$80 plus $60 an hour for 2 hours"
            yield Result(_then(figures.product(rate.figure, count.figure), figures.both, fee.figure), True)


def _sums(claim: Claim, operands: tuple[Operand, ...]) -> Iterator[Result]:
    parts, is_total = [each.figure for each in operands], "total" in claim.cues
    if len(parts) == 2 or is_total:
        yield Result(figures.total(parts, None), is_total)
    is_one_measure = len({each.measure for each in operands}) == 1
    if "mean" in claim.cues and is_one_measure and all(each.spot for each in operands):
        yield Result(figures.total(parts, None, is_mean=True), True)


def _of_rate_and_span(claim: Claim, rate: Operand, span: Operand) -> Iterator[Result]:
    if rate.per and span.figure.unit and span.figure.unit.name.startswith(rate.per):  # "2 weeks a year"
        yield Result(figures.product(rate.figure, span.figure), True)
    if rate.per in _IN_A_YEAR and not span.per and claim.kind == "time":  # how long $900 lasts
        size = replace(rate.figure, value=abs(rate.figure.value), unit=None)
        is_asked = any(each.spot and each.spot.line.sentence is claim.sentence for each in (rate, span))
        yield Result(figures.quotient(span.figure, size, READER.unit(f"{rate.per}s")), is_asked)


def _kind(figure: Figure) -> str:
    return figure.unit.kind if figure.unit else "count"


def in_two_steps(claim: Claim, operands: tuple[Operand, ...]) -> Iterator[Figure | None]:
    """Two like figures with a third: "a − (b + c)", "(a + b) × 2", "(a − b) × 80%" or "a + b × 2"."""
    for third in operands:
        two, one = sorted((each.figure for each in operands if each is not third), key=attrgetter("value"))
        last, unit = third.figure, third.figure.unit
        if not _are_like(one, two) or one.unit == PERCENT or two.value <= 0 or last.value == 1:
            continue
        both, rest = figures.both(one, two), figures.rest(one, two)
        if _are_like(one, last) and (unit or not one.unit):
            yield _then(both, figures.rest, last)
            yield _then(both, figures.both, last)
        elif unit == PERCENT:
            yield from (_then(each, figures.portion, last) for each in (both, rest))
        elif unit is None or unit.kind in ("count", "time") or claim.kind == "money" != unit.kind:
            yield from (_then(each, figures.product, last) for each in (both, rest))
            yield from (_then(figures.product(a, last), figures.both, b) for a, b in ((one, two), (two, one)))


def _then(first: Figure | None, join: Join, last: Figure) -> Figure | None:
    """The second step, whose working shows the first."""
    if not (first and (inner := first.working) and (found := join(first, last)) and (outer := found.working)):
        return None
    return replace(found, working=lambda: f"({inner()}) {outer().partition(' ')[2]}")


def _of_one(claim: Claim, operand: Operand) -> Iterator[Result]:
    figure, per = operand.figure, rate_of(claim)
    own = operand.spot if operand.spot and operand.spot.line.sentence is claim.sentence else None
    spans = (rate_of(each.claim) for each in own.beside() if each.at <= own.at) if own else ()
    by = operand.per or next(filter(None, spans), None)  # "$190 a month, saving $900, or $10,800 a year"
    if claim.tie in ("bracket", "restated") and operand.spot and claim.previous is operand.spot.claim:
        figure = replace(operand.spot.figure, entries=figure.entries)
        if figure.unit and claim.quantity.unit and figure.unit != claim.quantity.unit:  # "79 °F (26 °C)"
            yield Result(replace(figure, working=lambda: write(figure.value, figure.unit)), True)
    elif per and by and per != by and {per, by} <= _IN_A_YEAR.keys():
        yield Result(figures.scaled(figure, _IN_A_YEAR[by], _IN_A_YEAR[per]), True)
    elif figure.unit == PERCENT and claim.kind == "percent":
        yield Result(figures.complement(figure), "rest" in claim.cues)


def is_left(claim: Claim) -> bool:
    """Whether it is what remains of something."""
    return "rest" in claim.cues or bool(says(claim, "remainder") or says(claim, "less"))


def _of_like(claim: Claim, one: Figure, two: Figure) -> Iterator[Result]:
    is_change = (
        claim.motion == "change" or bool(side_of(claim)) or (claim.motion == "either" and not claim.is_base)
    )
    is_rest = is_left(claim)
    small, large = sorted((one, two), key=lambda each: each.in_unit(one.unit) or 0)
    if claim.kind == "multiple":
        yield Result(figures.quotient(large, small, MULTIPLE), True)
    elif claim.kind == "percent" and one.unit != PERCENT:
        is_of_change = claim.is_share and any(token.cues & MOVES for token in claim.after[:3])
        # A change is a share only as "a 20% drop" is: a difference, against where it started.
        is_on_its_base = small.is_change and small.entries[:1] != large.entries
        may_be_share = claim.motion != "change" or claim.is_share or is_on_its_base
        if (large.is_change or not is_of_change) and may_be_share:  # "60% of the rise"
            yield Result(figures.quotient(small, large, PERCENT), claim.motion != "change")
    if claim.kind == "percent" and is_change:
        sign = sign_of(claim) if small.value > 0 else 0  # a rise is on the smaller figure
        for end, start in [(large, small)] * (sign >= 0) + [(small, large)] * (sign <= 0):
            yield Result(figures.growth(end, start), True)
    elif claim.kind == "percent":
        yield Result(figures.rest(large, small), is_rest)
    else:
        yield Result(figures.difference(one, two), is_change or is_rest)


def _of_unlike(claim: Claim, amount: Operand, other: Operand) -> Iterator[Result]:
    """An amount with a percentage of it, or with a count or a length of time."""
    one, two = amount.figure, other.figure
    if one.unit == PERCENT or claim.kind in ("percent", "points", "multiple"):
        return
    if claim.kind == "money" and "money" not in (_kind(one), _kind(two)):
        return
    is_at_hand = other.spot is not None and other.spot.line.sentence is claim.sentence
    if two.unit == PERCENT and not (one.unit and one.unit.kind == "time"):
        rate = write(two.value, PERCENT)
        shares = {rate: two.value, f"(100% − {rate})": 100 - two.value, f"(100% + {rate})": 100 + two.value}
        # "8 (40%)" and "40% of all" take nothing off.
        is_a_share = other.spot and (other.spot.claim.tie == "bracket" or other.spot.claim.is_share)
        for words, share in list(shares.items())[: 1 if is_a_share else None]:
            part = figures.product(one, replace(two, value=share / 100))
            yield Result(replace(part, working=_spelled(one, words)), is_at_hand or other.spot is None)
    elif (by := amount.divisor or measured_in(claim.quantity.per)) and (
        two.unit or names_a_count(two.entries[0].series)
    ):
        yield Result(_by_unit(one, two, by, is_rate=bool(amount.divisor)), True)
    elif two.unit != PERCENT:
        is_count = two.unit is None or two.unit.kind == "count"
        is_rate = bool(amount.per) or _is_a_rate(one)
        span = two.unit.name.removesuffix("s") if two.unit else ""
        if amount.per != span and {amount.per, span} <= _IN_A_YEAR.keys():  # 3 months of an annual rent
            yield Result(
                figures.scaled(figures.product(one, two), _IN_A_YEAR[str(amount.per)], _IN_A_YEAR[span]), True
            )
        if is_count and amount.per and amount.per.isdigit():  # "$4 per thousand"
            yield Result(figures.scaled(figures.product(one, two), 1, int(amount.per)), True)
        if not (two.unit and two.unit.kind == "money") and (is_count or is_rate or claim.kind == "money"):
            is_named = bool(one.unit) and (is_at_hand or "total" in claim.cues)
            yield Result(figures.product(one, two), is_rate or is_named)
        is_lasting = claim.kind == "time" and other.per in (*_IN_A_YEAR, "hour")
        is_named = is_lasting or bool(claim.quantity.per or {"per", "mean"} & claim.cues)
        if claim.kind == "time" and one.unit and one.unit.kind != "time":  # how long it lasts, or takes
            one = replace(one, unit=None)
        yield Result(figures.quotient(one, replace(two, unit=None), one.unit), is_named)
        if (per := figures.rate(one, two)) and per.unit != one.unit:
            yield Result(per, True)


def _by_unit(one: Figure, two: Figure, by: Unit, is_rate: bool) -> Figure | None:
    """A price per kWh times some energy, what some money buys at that price, or a price per kWh itself."""
    unit = READER.unit(one.unit.name.partition("/")[0]) if one.unit and "/" in one.unit.name else one.unit
    if two.unit and fits(two.unit, by):
        size = replace(two, value=convert(two.value, two.unit, by), unit=None)
        found = figures.product(one, size) if is_rate else figures.quotient(one, size, None)
        return found and replace(found, unit=unit)
    if is_rate and two.unit and unit and fits(two.unit, unit):
        size = replace(two, value=convert(two.value, two.unit, unit))
        return figures.quotient(size, replace(one, unit=None), by)
    return None


def _is_a_rate(figure: Figure) -> bool:
    """Whether a fact is a price or a rate, which is there to be multiplied."""
    series = figure.entries[0].series
    return not figure.working and not series.is_prose and (is_a_rate(series) or not is_additive(series))


def _spelled(amount: Figure, share: str) -> Callable[[], str]:
    return lambda: f"{write(amount.value)} × {share}"


def _are_like(one: Figure, two: Figure) -> bool:
    kinds = {_kind(one), _kind(two)}
    is_unstated = any(not (each.unit or each.entries[0].series.is_prose) for each in (one, two))
    return (len(kinds) == 1 or (is_unstated and "money" not in kinds)) and two.in_unit(one.unit) is not None
