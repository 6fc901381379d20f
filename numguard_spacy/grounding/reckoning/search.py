"""Arithmetic that no fact's name asks for: "$5,400 a year", "4 points less", "a refund of $33.89".

The likeliest operands are tried first, until so many results are near that one could meet it by chance.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from numguard_spacy import lexicon
from numguard_spacy.facts import FactSet
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import POINTS, Figure
from numguard_spacy.grounding.matching import Interval, interval, states_unit
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.prose.judge import Fitting
from numguard_spacy.grounding.prose.wording import Spot, Text
from numguard_spacy.grounding.reckoning.operands import Operand, Stated, operands
from numguard_spacy.grounding.reckoning.operations import Result, results
from numguard_spacy.grounding.reckoning.sides import antecedent, on_wrong_side
from numguard_spacy.grounding.rows.ledger import Ledger, in_percent, supported
from numguard_spacy.grounding.signs import has_right_sign
from numguard_spacy.grounding.verdict import Verdict

_CHANCE: dict[str, float] = lexicon.load("prose")["chance"]
_ALIKE = 3  # times: a result this near the claim's size might have met it by chance
_AHEAD = 3  # times as far as it stands, a number of a later sentence counts
_RECALLED, _FORESEEN = 16, 12  # numbers before and after one, which may be its operands
_MOST_IN_THREES = 8  # operands
_RARE = 6  # bits, from which a number seldom has another figure's value by chance


def reckon(
    draft: Text,
    verdicts: dict[int, Verdict],
    fittings: Mapping[int, Sequence[Fitting]],
    ledger: Ledger,
    facts: FactSet,
) -> dict[Spot, Figure]:
    """Mend the verdicts that arithmetic explains, and give the figure of each supported number.

    `fittings` are each number's, one for each body of prose.
    """
    spots = [draft.spot(each.start) for each in draft.reading.quantities if each.start in verdicts]
    stated = {spot: figure for spot in spots if (figure := _figure(verdicts[spot.token.start], spot))}
    places = {spot: at for at, spot in enumerate(spots)}

    def around(spot: Spot) -> Stated:
        near = spots[max(0, places[spot] - _RECALLED) : places[spot] + _FORESEEN + 1]
        return [(each, stated[each]) for each in _by_nearness(spot, near) if each in stated]

    doubted = [spot for spot in spots if _is_open(verdicts[spot.token.start])]
    tried: dict[Spot, int] = {}  # how many figures were known then
    for spot in [*doubted, *reversed(doubted)]:
        if spot not in stated and tried.get(spot) != len(stated):
            start, tried[spot], said = spot.token.start, len(stated), interval(spot.quantity, facts)
            if figure := _search(spot, verdicts[start], said, around(spot), fittings.get(start, ()), ledger):
                verdicts[start], stated[spot] = supported(verdicts[start], figure), figure
    for spot in (each for each in spots if each in stated and stated[each].working):
        start, said = spot.token.start, interval(spot.quantity, facts)
        verdicts[start] = on_wrong_side(spot, verdicts[start], said, around(spot)) or verdicts[start]
    return stated


def _is_open(verdict: Verdict) -> bool:
    return verdict.problem in ("value", "place", "words") and not verdict.objection


def _figure(verdict: Verdict, spot: Spot) -> Figure | None:
    """What a supported number stands for. A fact with no unit is in the one that the draft gives it."""
    if (figure := verdict.figure) is None or not figure.entries:
        return None
    return replace(figure, unit=spot.unit) if not figure.unit and spot.quantity.unit else in_percent(figure)


def _by_nearness(spot: Spot, spots: list[Spot]) -> list[Spot]:
    """Those of its own sentence, and then the like ones. A result may come before its working."""
    start = spot.token.start
    return sorted(
        spots,
        key=lambda each: (
            each.line is not spot.line,
            each.paragraph != spot.paragraph and each.kind != spot.kind != "percent",
            abs(each.token.start - start)
            * (1 if each.line is spot.line or each.token.start < start else _AHEAD),
        ),
    )


def _search(
    spot: Spot, first: Verdict, said: Interval, stated: Stated, fittings: Sequence[Fitting], ledger: Ledger
) -> Figure | None:
    claim, size = spot.claim, abs(said.low + said.high) / 2
    is_stored = any(agrees and not each.figure.working for each, agrees in first.candidates)
    is_anothers = (is_stored and said.bits > _RARE) or any(fitting.agreeing for fitting in fittings)
    if is_anothers and claim.motion == "level" and claim.cues.isdisjoint(("total", "rest")):
        return None  # a figure of the evidence is in the wrong place
    if first.parsed and not all(
        has_right_sign(first.parsed, each) for each, agrees in first.candidates if agrees
    ):
        return None
    is_anothers = is_anothers or (first.outcome == "contradicted" and claim.motion == "level")
    seen: dict[bool, set[Decimal]] = {True: set(), False: set()}  # by whether the words name them
    whole, found = first.parsed.whole if first.parsed else [], operands(spot, first, stated, fittings, ledger)
    for used, (figure, is_named) in _tries(spot, whole, stated, found):
        unit = said.unit if figure and figure.unit == POINTS else spot.unit
        if not figure or not states_unit(unit, spot.kind, figure.unit):
            continue
        if size / _ALIKE <= (value := abs(said.own(figure.value, figure.unit))) <= size * _ALIKE:
            seen[is_named].add(value)
        named, unnamed = (len(seen[each]) * 2**-said.bits for each in (True, False))
        is_beside = all(each.spot and each.spot.line is spot.line for each in used)
        if named > _CHANCE["beside" if is_beside else "named"]:
            return None
        is_allowed = is_named or (named + unnamed <= _CHANCE["unnamed"] and not is_anothers)
        if is_allowed and said.states(figure):
            copies = (each.figure for each in used if each.figure is not figure)
            if not any(said.states(each) and each.unit == figure.unit for each in copies):
                return figure
    return None


def _tries(
    spot: Spot, whole: Sequence[Mention], stated: Stated, found: list[Operand]
) -> Iterator[tuple[tuple[Operand, ...], Result]]:
    claim = spot.claim
    subject = antecedent(spot) if claim.motion == "change" else None
    yield from _listed(spot, stated)
    yield from _bills(spot, stated)
    summaries = [each for each in found if each.is_summary]
    yield from (
        ((each,), Result(each.figure, False)) for each in summaries if each.is_meant and not each.is_foreign
    )
    for used in _choices([each for each in found if each.is_operand]):
        is_like = subject and subject.unit and all(each.figure.unit == subject.unit for each in used)
        if is_like and all(each.spot is not subject for each in used):
            continue  # "it costs $5, which is $2 more" is about the $5
        if not _are_related(spot, used) or _lacks_whole(used, whole):
            continue
        is_at_hand = any(each.spot or each.data for each in used)
        is_said = all(each.is_said for each in used) or any(each.spot for each in used)
        for figure, is_named in results(claim, used):
            if is_named or is_at_hand:
                yield used, Result(figure, is_named and is_said)


def _are_related(spot: Spot, used: tuple[Operand, ...]) -> bool:
    """Another subject's figure may be compared with the named one's, but gives nothing alone."""
    if all(each.spot and each.spot.line is spot.line for each in used):
        return True
    if len(used) > 1 and any(each.is_summary for each in used) and len({each.measure for each in used}) == 1:
        # A cell is a share of its column's total, leaves a rest of it, or is off the mean.
        is_asked = spot.kind in ("percent", "multiple") or bool(spot.claim.cues & {"rest", "mean"})
        cells = [each for each in used if not each.is_summary]
        is_its_own = "rest" in spot.claim.cues or all(
            not each.is_foreign and (each.spot or each.is_said) for each in cells
        )
        return is_asked and len(used) == 2 and is_its_own and (bool(cells) or "mean" not in spot.claim.cues)
    if any(each.is_foreign for each in used):
        is_own = any(each.data and not each.is_foreign for each in used) or "rest" in spot.claim.cues
        is_compared = spot.kind != "percent" or spot.claim.motion != "level" or spot.claim.has_base
        return is_own and is_compared and len({each.measure for each in used}) == 1
    return all(one.goes_with(two) for one, two in combinations(used, 2))


def _lacks_whole(used: tuple[Operand, ...], whole: Sequence[Mention]) -> bool:
    """A share "of parcels" is worked out from the parcels, if the data has that measure."""
    measures = [each.meaning.series for each in whole[:1] if each.is_whole and not each.is_subject]
    entries = [entry for each in used for entry in each.data]
    return any(entries and not any(mask >> entry.series.id & 1 for entry in entries) for mask in measures)


def _bills(spot: Spot, stated: Stated) -> Iterator[tuple[tuple[Operand, ...], Result]]:
    """The sum of the amounts that end the lines above, each with its sign, or the first less the others."""
    ends: dict[int, Operand] = {}
    for each, figure in sorted(stated, key=lambda pair: pair[0].token.start):
        if each.kind == spot.kind != "percent" and each.line.sentence.block < spot.line.sentence.block:
            signed = replace(figure, value=abs(figure.value).copy_sign(each.quantity.value))
            ends[each.line.sentence.block] = Operand(signed, each)
    lines = tuple(ends.values())
    for used in (lines[at:] for at in range(len(lines) - 2)):
        first, *others = (each.figure for each in used)
        yield used, Result(figures.total([first, *others], None), "total" in spot.claim.cues)
        if rest := figures.total(others, None):
            yield used, Result(figures.rest(first, rest), False)


def _listed(spot: Spot, stated: Stated) -> Iterator[tuple[tuple[Operand, ...], Result]]:
    """All the like figures after a colon, which the number before it may sum up: "9 faults: 2 old, 7 new"."""
    tokens = spot.line.tokens
    colon = next((token for token in tokens[spot.at :] if token.text == ":"), None)
    after = [
        pair for pair in stated if colon and pair[0].line is spot.line and pair[0].token.start > colon.start
    ]
    parts = [
        Operand(figure, each) for each, figure in after if each.kind == spot.kind and not each.claim.head
    ]
    if len(parts) > 2:
        yield tuple(parts), Result(figures.total([each.figure for each in parts], None), True)


def _choices(used: list[Operand]) -> Iterator[tuple[Operand, ...]]:
    """One, two or three operands, so that the later an operand is, the later it is first used."""
    for at, last in enumerate(used):
        yield (last,)
        yield from ((other, last) for other in used[:at])
        yield from ((*pair, last) for pair in combinations(used[:at], 2) if at < _MOST_IN_THREES)
