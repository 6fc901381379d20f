"""Arithmetic on a passage's numbers: "$5,400 a year", "4 points less", "a yield of 28%".

The operands are the figures that the draft has just stated, and the passages' numbers that fit its words.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, combinations, permutations
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import MULTIPLE, PERCENT, POINTS, Figure
from numguard_spacy.grounding.matching import states_unit
from numguard_spacy.grounding.measures import per_of
from numguard_spacy.grounding.prose.judge import Fitting
from numguard_spacy.grounding.prose.library import matches
from numguard_spacy.grounding.prose.wording import Spot
from numguard_spacy.grounding.restating import rate_of, sign_of
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.verdict import Expected, Verdict
from numguard_spacy.quantities.quantity import Stretch
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.quantities.writing import write

_CHANCE: dict[str, float] = lexicon.load("prose")["chance"]
_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "quarter": 4, "year": 1}
_READER = Reader()
_FROM_PASSAGES = 6  # operands
_FROM_DRAFT = 6
_BASES = 3
_ALIKE = 3  # times: a result this near the claim's size might have met it by chance


class Operand(NamedTuple):
    figure: Figure
    per: str | None
    spot: Spot | None  # where the draft states it


class Result(NamedTuple):
    figure: Figure | None
    is_named: bool  # the words ask for such a figure


def derived(
    fittings: Sequence[Fitting], stated: Sequence[tuple[Spot, Figure]]
) -> tuple[Verdict, Figure] | None:
    """A verdict and its figure, if some arithmetic gives a number and that is unlikely to be chance.

    `fittings` are the number's, one for each body of prose. `stated` has the nearest figure first.
    """
    spot, interval = fittings[0].spot, fittings[0].stated
    claim, size = spot.claim, abs(interval.low + interval.high) / 2
    is_anothers = any(fitting.agreeing for fitting in fittings)
    if is_anothers and claim.motion == "level" and claim.cues.isdisjoint(("total", "rest")):
        return None  # a figure of the passages is in the wrong place
    seen: dict[bool, set[Decimal]] = {
        True: set(),
        False: set(),
    }  # the results so far, by whether they are named
    subject = _antecedent(spot) if claim.motion == "change" else None
    for operands in chain(_listed(spot, stated), _choices(_operands(fittings, stated))):
        is_like = subject and subject.unit and all(each.figure.unit == subject.unit for each in operands)
        if is_like and all(each.spot is not subject for each in operands):
            continue  # "it costs $5, which is $2 more" is about the $5
        for figure, is_named in _results(claim, operands):
            if not figure or not states_unit(
                interval.unit if figure.unit == POINTS else spot.unit, spot.kind, figure.unit
            ):
                continue
            if not is_named and not any(each.spot for each in operands):
                continue
            if size / _ALIKE <= (value := abs(interval.own(figure.value, figure.unit))) <= size * _ALIKE:
                seen[is_named].add(value)
            named, unnamed = (len(seen[each]) * 2**-interval.bits for each in (True, False))
            if named > _CHANCE["named"]:
                return None
            is_allowed = is_named or (named + unnamed <= _CHANCE["unnamed"] and not is_anothers)
            is_new = all(
                not interval.states(each.figure) or each.figure.unit != figure.unit for each in operands
            )
            if is_allowed and is_new and interval.states(figure):
                return _verdict(spot, figure, operands), figure
    return None


def _operands(fittings: Sequence[Fitting], stated: Sequence[tuple[Spot, Figure]]) -> list[Operand]:
    """The likeliest first: those of the number's own sentence, and then the rest by turns."""
    line, is_change = fittings[0].spot.line, fittings[0].spot.claim.motion != "level"
    own = [
        Operand(figure, rate_of(spot.claim) or _per(figure), spot) for spot, figure in stated[:_FROM_DRAFT]
    ]
    ranked = [
        (0.0 if each.spot and each.spot.line is line else at + 0.5, each) for at, each in enumerate(own)
    ]
    for fitting in fittings:
        near = [each for each in fitting.nearby() if not each.quantity.implied]
        # What a change is from is named after it, and is of the kind that was last stated.
        base = [wish for wish in fitting.wishes if wish.token and wish.token.start > fitting.spot.token.start]
        like = fitting.nearby([spot.kind for spot, _ in stated[:1]]) if base and is_change else []
        for found in (matches(base, like)[:_BASES], matches(fitting.wishes, near)[:_FROM_PASSAGES]):
            spots = (match.spot for match in found if match.score)
            ranked += [
                (at + 1.0, Operand(each.figure, rate_of(each.claim), None)) for at, each in enumerate(spots)
            ]
    operands: dict[object, Operand] = {}
    for _, operand in sorted(ranked, key=lambda pair: pair[0]):
        key = operand.figure.value, operand.figure.unit and operand.figure.unit.name
        if operand.spot or key not in operands:
            operands[key] = operand
    return list(operands.values())


def _per(figure: Figure) -> str | None:
    """The span of time that all its parts are for."""
    spans = {per_of(entry) for entry in figure.entries}
    return spans.pop() if len(spans) == 1 else None


def _listed(spot: Spot, stated: Sequence[tuple[Spot, Figure]]) -> Iterator[tuple[Operand, ...]]:
    """All the like figures after a colon, which the number before it may sum up: "9 faults: 2 old, 7 new"."""
    tokens = spot.line.tokens
    colon = next((token for token in tokens[spot.at :] if token.text == ":"), None)
    after = [
        pair for pair in stated if colon and pair[0].line is spot.line and pair[0].token.start > colon.start
    ]
    parts = [
        Operand(figure, None, each)
        for each, figure in after
        if each.kind == spot.kind and not each.claim.head
    ]
    if len(parts) > 2:
        yield tuple(parts)


def _choices(operands: list[Operand]) -> Iterator[tuple[Operand, ...]]:
    """One, two or three operands, so that the later an operand is, the later it is first used."""
    for at, last in enumerate(operands):
        yield (last,)
        yield from ((other, last) for other in operands[:at])
        yield from ((*pair, last) for pair in combinations(operands[:at], 2))


def _results(claim: Claim, operands: tuple[Operand, ...]) -> Iterator[Result]:
    one, *others = (each.figure for each in operands)
    is_total = "total" in claim.cues or (len(others) > 1 and all(_is_after(each, claim) for each in operands))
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
    elif len(others) == 1:
        yield from _of_unlike(claim, operands[0], operands[1])
        yield from _of_unlike(claim, operands[1], operands[0])
    elif all(each.spot and each.spot.line.sentence is claim.sentence for each in operands):
        for fee, rate, count in permutations(operands[:3]):  # "$80 plus $60 an hour for 2 hours"
            if rate.per and _are_like(fee.figure, rate.figure):
                yield Result(figures.both(fee.figure, figures.product(rate.figure, count.figure)), True)


def _is_after(operand: Operand, claim: Claim) -> bool:
    return bool(operand.spot and claim.token.start < operand.spot.token.start)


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
    is_change = claim.motion != "level"
    small, large = sorted((one, two), key=lambda each: each.in_unit(one.unit) or 0)
    if claim.kind == "multiple":
        yield Result(figures.quotient(large, small, MULTIPLE), True)
    elif claim.kind == "percent" and one.unit != PERCENT:
        yield Result(figures.quotient(small, large, PERCENT), claim.motion != "change")
    if claim.kind == "percent" and is_change:
        yield Result(figures.growth(one, two), True)
        yield Result(figures.growth(two, one), True)
    elif claim.kind == "percent":
        yield Result(figures.rest(large, small), "rest" in claim.cues)
    else:
        yield Result(figures.difference(one, two), is_change or "rest" in claim.cues)
    if one.unit is None or one.unit.kind == "count":
        yield Result(figures.product(one, two), False)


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
    elif one.unit and (two.unit is None or two.unit.kind not in ("money", "percent")):
        is_times = (
            two.unit is None
            or two.unit.kind == "count"
            or bool(amount.per)
            or (one.unit.kind, two.unit.kind) == ("money", "time")
        )
        if is_times:
            yield Result(figures.product(one, two), is_at_hand or bool(amount.per) or "total" in claim.cues)
        is_rate = bool(claim.quantity.per or {"per", "mean"} & claim.cues)
        yield Result(figures.quotient(one, replace(two, unit=None), one.unit), is_rate)


def _spelled(amount: Figure, share: str) -> Callable[[], str]:
    return lambda: f"{write(amount.value)} × {share}"


def _are_like(one: Figure, two: Figure) -> bool:
    kinds = {each.unit.kind if each.unit else "count" for each in (one, two)}
    return len(kinds) == 1 and two.in_unit(one.unit) is not None


def _verdict(spot: Spot, figure: Figure, operands: tuple[Operand, ...]) -> Verdict:
    claim, sentence = spot.claim, spot.line.sentence
    facts = tuple({id(entry.fact): entry.fact for entry in figure.entries}.values())
    subject = _subject(spot, operands) if figure.is_change and len(operands) == 2 else None
    if subject and claim.motion == "change" and (word := claim.direction):
        base = next(each.figure for each in operands if each is not subject)
        if sign_of(claim) * (subject.figure.value - (base.in_unit(subject.figure.unit) or 0)) < 0:
            expected = Expected(figure.value, figure.unit, facts, figure.formula)
            words = Stretch(word.start, word.end, "direction")
            return Verdict(
                claim.quantity, sentence, "misattributed", facts, None, "direction", expected, words=words
            )
    return Verdict(claim.quantity, sentence, "derived", facts, figure.formula)


def _subject(spot: Spot, operands: tuple[Operand, ...]) -> Operand | None:
    """Which of two figures is said to be above or below the other, where the sentence makes that plain."""
    votes = {}
    for operand, other in (operands, operands[::-1]):
        if (own := operand.spot) is None:
            continue
        claim, is_beside = own.claim, own.line is spot.line
        is_reached = claim.tie == "move" and claim.previous is spot.claim  # "rose 5% to 7"
        if is_beside and claim.is_base:
            votes[id(other)] = other
        elif not claim.is_base and (is_reached or own is _antecedent(spot)):
            votes[id(operand)] = operand
    return next(iter(votes.values())) if len(votes) == 1 else None


def _antecedent(spot: Spot) -> Spot | None:
    """The number that a change goes on from, as in "it costs $5, which is $2 more"."""
    earlier = [each for each in spot.beside() if each.at < spot.at]
    lead = spot.line.tokens[earlier[-1].at + 1 if earlier else 0 : spot.at]
    breaks = [at for at, token in enumerate(lead) if "comma" in token.cues or "open" in token.cues]
    if not earlier or any(token.is_noun for token in lead[breaks[-1] if breaks else 0 :]):
        return None
    return earlier[-1]
