"""Arithmetic that no fact's name asks for: "$5,400 a year", "4 points less", "a refund of $33.89".

The likeliest operands are tried first, until so many results are near that one could meet it by chance.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts import FactSet
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import POINTS, Figure
from numguard_spacy.grounding.matching import Interval, interval, states_unit, written_unit
from numguard_spacy.grounding.prose.wording import Spot, Text
from numguard_spacy.grounding.reckoning.chance import Chance
from numguard_spacy.grounding.reckoning.operands import Fittings, Operand, Stated, operands
from numguard_spacy.grounding.reckoning.operations import Result, in_two_steps, is_left, results
from numguard_spacy.grounding.reckoning.precedents import by_precedent
from numguard_spacy.grounding.reckoning.sides import antecedent, on_wrong_side
from numguard_spacy.grounding.rows.ledger import Ledger, halves, in_percent, is_called, supported
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.verdict import Verdict

_CHANCE: dict[str, float] = lexicon.load("prose")["chance"]
_AHEAD = 3  # times as far as it stands, a number of a later sentence counts
_RECALLED, _FORESEEN = 16, 12  # numbers before and after one, which may be its operands
_MOST_IN_THREES = 9  # operands
_TO_BASE = 4  # tokens
_RARE = 6  # bits, from which a number seldom has another figure's value by chance


class Found(NamedTuple):
    figure: Figure
    operands: tuple[Operand, ...]


def reckon(
    draft: Text,
    verdicts: dict[int, Verdict],
    fittings: Fittings,
    ledger: Ledger,
    facts: FactSet,
) -> dict[Spot, Figure]:
    """Mend the verdicts that arithmetic explains, and give the figure of each supported number."""
    spots = [draft.spot(each.start) for each in draft.reading.quantities if each.start in verdicts]
    stated = {spot: figure for spot in spots if (figure := _figure(verdicts[spot.token.start], spot))}
    places = {spot: at for at, spot in enumerate(spots)}

    def around(spot: Spot) -> Stated:
        near = spots[max(0, places[spot] - _RECALLED) : places[spot] + _FORESEEN + 1]
        return [(each, stated[each]) for each in _by_nearness(spot, near) if each in stated]

    doubted = [spot for spot in spots if _is_open(verdicts[spot.token.start])]
    tried: dict[Spot, int] = {}  # how many figures were known then
    parts: dict[Spot, list[Figure]] = {}
    for spot in [*doubted, *reversed(doubted)]:
        if spot not in stated and tried.get(spot) != len(stated):
            start, tried[spot], said = spot.token.start, len(stated), interval(spot.quantity, facts)
            found = _search(spot, verdicts[start], said, around(spot), fittings, ledger)
            if found and not _is_vetoed(verdicts[start], found.figure):
                verdicts[start], stated[spot] = supported(verdicts[start], found.figure), found.figure
                parts[spot] = [each.figure for each in found.operands]
    for spot in (each for each in spots if each in stated and stated[each].working):
        start, said = spot.token.start, interval(spot.quantity, facts)
        verdicts[start] = (
            on_wrong_side(spot, verdicts[start], said, around(spot), parts.get(spot)) or verdicts[start]
        )
    return stated


def _is_open(verdict: Verdict) -> bool:
    return verdict.problem in ("value", "place", "words") and not verdict.objection


def _is_vetoed(verdict: Verdict, figure: Figure) -> bool:
    """Whether the words have ruled out this very arithmetic."""
    facts = [entry.fact for entry in figure.entries]
    return bool(verdict.veto and verdict.facts[1:]) and all(fact in verdict.facts for fact in facts)


def _figure(verdict: Verdict, spot: Spot) -> Figure | None:
    """What a supported number stands for. A fact with no unit is in the one that the draft gives it."""
    if (figure := verdict.figure) is None or not figure.entries:
        return None
    is_money = spot.kind == "money" and figure.unit and spot.unit and figure.unit.factor == spot.unit.factor
    is_open = is_money or (not figure.unit and spot.quantity.unit)  # a "$" may be any dollar
    return replace(figure, unit=spot.unit) if is_open else in_percent(figure)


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
    spot: Spot, first: Verdict, said: Interval, stated: Stated, fittings: Fittings, ledger: Ledger
) -> Found | None:
    claim, parsed = spot.claim, first.parsed
    agreeing = [each for each, agrees in first.candidates if agrees]
    is_stored = said.bits > _RARE and any(not each.figure.working for each in agreeing)
    is_anothers = is_stored or any(each.agreeing for each in fittings.get(spot.token.start, ()))
    is_a_sum = "total" in claim.cues and not (is_stored and first.outcome == "contradicted")
    is_plain = claim.motion == "level" and not (is_a_sum or is_left(claim))
    if is_plain and (is_anothers or _names_a_cell(first)):
        return None  # a figure of the evidence is in the wrong place
    cells = {each.figure.entries[0] for each in agreeing if is_stored and not each.figure.working}
    # A share that was worked out from a cell only gives that cell back.
    stated = [(one, each) for one, each in stated if not each.working or cells.isdisjoint(each.entries)]
    found = operands(spot, first, stated, fittings, ledger)
    is_doubted = first.outcome == "contradicted" and claim.motion != "change"
    chance = Chance(said, 0 if is_anothers else _CHANCE["doubted" if is_doubted else "unnamed"])
    anchor = _anchor(spot, found)
    precedents = by_precedent(parsed, stated, ledger) if parsed and not anchor else ()
    again = (((), Result(each, True)) for each in precedents)
    for used, (figure, is_named) in chain(again, _tries(spot, parsed, stated, found)):
        if figure and _has_unit(spot, figure):
            # The first that the words ask of some data is tried, however small the number.
            is_free = not (chance.named or is_doubted or any(each.series.is_prose for each in figure.entries))
            chance.add(figure, is_named)
            is_beside = used and all(each.spot and each.spot.line is spot.line for each in used)
            if chance.named > _CHANCE["beside" if is_beside else "named"] and not is_free:
                return None
            is_allowed = (is_named or chance.has_room) and (not is_doubted or _is_held(used, is_named))
            if is_allowed and _is_result(said, figure, used) and not _is_repeated(spot, figure, stated):
                return Found(figure, used)
    usable = [each for each in found if not each.is_summary and (each.spot or not each.is_foreign)]
    usable = [
        e
        for e in usable
        if not e.spot or e.spot.kind == spot.kind or e.spot.paragraph == spot.paragraph or not e.data
    ]
    for used in _choices(usable[:_MOST_IN_THREES]) if spot.kind != "percent" and not anchor else ():
        for figure in (
            in_two_steps(claim, used) if len(used) == 3 and sum(bool(e.spot) for e in used) > 1 else ()
        ):
            if figure and _has_unit(spot, figure):
                chance.add_round(figure)
                if not chance.has_room:
                    return None
                if _is_result(said, figure, used):
                    return Found(figure, ())
    return None


def _names_a_cell(first: Verdict) -> bool:
    """Whether the word after it names the likeliest cell, and another of that column has its value."""
    stored = [(each.figure, agrees) for each, agrees in first.candidates if not each.figure.working]
    called = [
        agrees for each, agrees in stored if each.unit and first.parsed and is_called(first.parsed, each)
    ]
    return called[:1] == [False] and any(called)


def _is_held(used: tuple[Operand, ...], is_named: bool) -> bool:
    """Whether more than chance is for some operands, where the words seem to ask for a stored figure."""
    if len(used) < 2 or any(each.spot or each.is_summary for each in used):
        return True
    are_parts = len({(each.subject, each.figure.unit) for each in used}) == 1
    return all(each.data for each in used) and (is_named or are_parts)


def _has_unit(spot: Spot, figure: Figure) -> bool:
    unit = written_unit(spot.quantity) if figure.unit == POINTS else spot.unit
    return states_unit(unit, spot.kind, figure.unit)


def _is_result(said: Interval, figure: Figure, used: tuple[Operand, ...]) -> bool:
    """Whether a number states a figure, and is no copy of an operand, nor of a change's own end."""
    copies = (each.figure for each in used if each.figure is not figure and each.figure.unit == figure.unit)
    cells = (cell for each in used if each.figure.is_change for cell in halves(each.figure))
    return said.states(figure) and not any(map(said.states, chain(copies, cells)))


def _is_repeated(spot: Spot, figure: Figure, stated: Stated) -> bool:
    """Whether another number of its sentence stands for that very figure."""
    others = (each for other, each in stated if other.line is spot.line and not spot.claim.tie)
    return any(each.entries == figure.entries and each.value == figure.value for each in others)


def _tries(
    spot: Spot, parsed: Claim | None, stated: Stated, found: list[Operand]
) -> Iterator[tuple[tuple[Operand, ...], Result]]:
    claim = spot.claim
    subject = antecedent(spot) if claim.motion == "change" else None
    anchor = _anchor(spot, found)
    yield from _listed(spot, stated)
    yield from _bills(spot, stated)
    summaries = [each for each in found if each.is_summary]
    yield from (
        ((each,), Result(each.figure, each.is_called))
        for each in summaries
        if each.is_meant and not each.is_foreign
    )
    shown = tuple(
        each for each in found if each.spot and each.spot.line is spot.line and each.spot.at < spot.at
    )
    for used in chain([shown] * (len(shown) == 3), _choices([each for each in found if each.is_operand])):
        is_like = subject and subject.unit and all(each.figure.unit == subject.unit for each in used)
        if is_like and all(each.spot is not subject for each in used):
            continue  # "it costs $5, which is $2 more" is about the $5
        if anchor and all(each.spot is not anchor for each in used):
            continue
        if not _are_related(spot, used) or _lacks_named(used, parsed) or _leaves_out(spot, shown, used):
            continue
        is_at_hand = any(each.spot or each.data for each in used)
        is_said = all(each.is_said for each in used) or any(each.spot for each in used)
        for figure, is_named in results(claim, used):
            if is_named or is_at_hand:
                yield used, Result(figure, is_named and is_said)


def _anchor(spot: Spot, found: list[Operand]) -> Spot | None:
    """The number that must be an operand: the 8 of "8 (40% of all)", or the 35 of "9 above the 35"."""
    claim = spot.claim
    for other in (each.spot for each in found if each.spot and each.spot.line is spot.line):
        is_part = claim.is_share and claim.tie == "bracket" and other.claim is claim.previous
        gap = spot.line.tokens[spot.at + 1 : other.at]
        is_base = (
            claim.direction in gap and len(gap) < _TO_BASE and any("versus" in each.cues for each in gap)
        )
        is_whole = claim.is_share and 0 < other.at - spot.at < _TO_BASE  # "53% of the 3,600"
        if is_part or is_whole or (is_base and (other.kind == spot.kind or other.kind == "percent")):
            return other
    return None


def _are_related(spot: Spot, used: tuple[Operand, ...]) -> bool:
    """Another subject's figure may be compared with the named one's, but gives nothing alone."""
    if all(each.spot and each.spot.line is spot.line for each in used):
        cells = [each for each in used if each.is_in_rows and not each.figure.working]
        return spot.claim.motion != "level" or all(one.goes_with(two) for one, two in combinations(cells, 2))
    if all(each.spot and not each.is_foreign for each in used) and (
        spot.claim.is_share or spot.claim.motion == "change"
    ):
        return True
    if len(used) > 1 and any(each.is_summary for each in used) and len({each.measure for each in used}) == 1:
        # A cell is a share of its column's total, leaves a rest of it, or is off the mean.
        is_asked = spot.kind == "percent" or (spot.kind == "multiple" and "mean" in spot.claim.all_cues)
        is_asked = is_asked or bool(spot.claim.cues & {"rest", "mean"})
        cells = [each for each in used if not each.is_summary]
        is_its_own = "rest" in spot.claim.cues or all(
            not each.is_foreign and (each.spot or each.is_said) for each in cells
        )
        if cells and spot.claim.motion == "change":
            fits = all(each.is_total for each in cells) or "mean" in spot.claim.all_cues
        elif cells:
            fits = len({each.figure.period for each in used} - {None}) < 2
        else:
            fits = "mean" not in spot.claim.cues and not all(each.is_foreign for each in used)
        return is_asked and len(used) == 2 and is_its_own and fits
    if any(each.is_foreign for each in used):
        is_own = any(each.data and not each.is_foreign for each in used) or "rest" in spot.claim.cues
        is_compared = spot.kind != "percent" or spot.claim.motion != "level"
        return is_own and is_compared and len({each.measure for each in used}) == 1
    return all(one.goes_with(two) for one, two in combinations(used, 2))


def _leaves_out(spot: Spot, shown: tuple[Operand, ...], used: tuple[Operand, ...]) -> bool:
    """A total that follows its parts is of all those, and not of one with a figure from elsewhere."""
    is_total = "total" in spot.claim.cues and spot.claim.motion == "level" and len(shown) == 2
    parts = [each for each in shown if each.spot and each.spot.kind in (spot.kind, "bare")]
    is_mixed = any(each in parts for each in used) and any(each not in shown for each in used)
    return is_total and len(parts) == 2 and is_mixed and not set(parts) <= set(used)


def _lacks_named(used: tuple[Operand, ...], claim: Claim | None) -> bool:
    """If the data has that measure, "5% of parcels" is a share of the parcels, and "5% late" has the late."""
    if claim is None:
        return False
    if claim.has_base and (plans := claim.base_roles - {"prior"}):  # "10% below forecast"
        periods = {entry.period for each in used for entry in each.data}
        if len(periods) > 1 and not any(entry.series.roles & plans for each in used for entry in each.data):
            return True
    following = [m for _, _, m in claim.attached if claim.kind == "percent" and m.words[0] in claim.after[:1]]
    measures = [m.meaning.series for m in (claim.whole or following)[:1] if m.is_whole and not m.is_subject]
    is_a_share = claim.is_share and claim.whole and all(each.data for each in used)
    wholes = [max(used, key=lambda each: abs(each.figure.value))] if is_a_share else used
    entries = [entry for each in wholes for entry in each.data]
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
