"""A decision as a verdict. For a claim with no support: what is wrong with it, and how sure that is."""

from decimal import Decimal
from math import inf

from numguard_spacy.facts import Fact
from numguard_spacy.grounding.candidates.candidate import Candidate, best_first
from numguard_spacy.grounding.certainty import TO_CONTRADICT, certainty
from numguard_spacy.grounding.deciding import Decision
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import states_unit
from numguard_spacy.grounding.odds.weighing import doubts_in
from numguard_spacy.grounding.restating import states
from numguard_spacy.grounding.signs import direction_of, has_right_sign
from numguard_spacy.grounding.verdict import Expected, Problem, Verdict, Weighed
from numguard_spacy.quantities.quantity import Stretch
from numguard_spacy.report import Status

_SURE = WEIGHTS["sure"]
_SHOWN = 4  # candidates that explain a verdict
_AS_GOOD = 0.2  # supporters that score this close to the best are named with it
_LIKELY = 1.0  # the score from which a fact is worth naming as the nearest
_SCALES = [Decimal(10) ** power for power in (0, -9, -6, -3, -2, 2, 3, 6, 9)]
_PRECISE = 5  # bits; a rougher number has some fact's digits at another scale by chance
_RATES = {"percent", "points"}
_STATUS: dict[Problem, Status] = {"words": "unconfirmed", "value": "ungrounded"}
_OTHER_PERIODS = ("other period", "period of other words")


def diagnose(decision: Decision) -> Verdict:
    found = _supported(decision) if decision.support else _faulty(decision)
    found.parsed = decision.claim
    best = {
        each.figure.value: each for each in reversed([*decision.candidates[:_SHOWN], *decision.agreeing[:1]])
    }
    found.candidates = [(each, each in decision.agreeing) for each in sorted(best.values(), key=best_first)]
    for each in decision.agreeing[:1] if not decision.support else ():
        doubts = doubts_in(decision.weighing.comparisons(each, decision.others))
        found.weighed = {each: Weighed(decision.odds[each], doubts)}
        found.veto = decision.veto(each)
        if found.problem == "words" and found.veto and found.veto.start is not None and found.veto.end:
            found.words = Stretch(found.veto.start, found.veto.end, found.veto.rule)
    return found


def _supported(decision: Decision) -> Verdict:
    claim = decision.claim
    # A stored variance may count a saving as positive, so one that is worked out knows its sign better.
    names = decision.support[0].series.names
    worked = [each for each in decision.agreeing if each.figure.is_change and not each.figure.is_unordered]
    support = [
        each for each in worked if each in decision.support or each.series.names == names
    ] or decision.support
    right = [each for each in support if has_right_sign(claim, each)]
    is_written = claim.quantity.signed and right and right[0].series is not support[0].series
    if not right or (right[0].score < support[0].score - _SURE["margin"] and not is_written):
        return _wrong_direction(decision, support[0])
    figure = right[0].figure
    if figure.working:
        return Verdict(claim.quantity, claim.sentence, "derived", _facts(figure), figure.formula)
    stored = (
        each.figure for each in right if not each.figure.working and each.score >= right[0].score - _AS_GOOD
    )
    return Verdict(claim.quantity, claim.sentence, "grounded", _facts(*stored))


def _wrong_direction(decision: Decision, candidate: Candidate) -> Verdict:
    figure, word = candidate.figure, decision.claim.direction
    is_clear = candidate.doubt >= _SURE["doubt"]
    expected = Expected(figure.value, figure.unit, _facts(figure), figure.formula) if is_clear else None
    found = _with_problem(decision, "direction", candidate, expected)
    if (
        word
        and decision.claim.motion != "level"
        and not decision.claim.quantity.signed
        and direction_of(word, candidate.series)
    ):
        found.words = Stretch(word.start, word.end, "direction")
    return found


def _faulty(decision: Decision) -> Verdict:
    others = sorted(decision.proposer.by_words(any_unit=True), key=best_first)
    selected = decision.selected()
    owner = next((each for each in decision.agreeing if not each.figure.working), None)
    misread = _in_other_unit(decision, others)
    if misread and not (owner and owner.score >= misread.score):
        is_sure = _is_clear(misread) and _is_one_slip(decision, misread.figure)
        return _with_problem(decision, "unit", misread, _expected(decision, misread) if is_sure else None)
    odds = certainty(decision, selected) if selected else -inf
    expected = _expected(decision, selected, odds) if selected and odds >= TO_CONTRADICT else None
    is_vague = not any(each.is_rival and _is_clear(each) for each in decision.candidates[:_SHOWN])
    best = next((each.score for each in decision.others if each.is_rival), float("-inf"))
    close = (each for each in decision.agreeing if each.score > best - _SURE["lead"] or _is_renamed(each))
    near = next(close, owner if is_vague and owner and _is_misnamed(owner) else None)
    if near and not selected and not any(each.feature in _OTHER_PERIODS for each in near.evidence):
        found = _with_problem(decision, "words", near, None)
        against = min(near.evidence, key=lambda each: each.weight if each.start is not None else 0)
        if against.weight < 0 and against.start is not None and against.end is not None:
            found.words = Stretch(against.start, against.end, against.feature)
        return found
    return _with_problem(decision, "place" if owner else "value", owner, expected)


def _with_problem(
    decision: Decision, problem: Problem, owner: Candidate | None, expected: Expected | None
) -> Verdict:
    claim, facts = decision.claim, _facts(owner.figure) if owner else ()
    found = Verdict(
        claim.quantity, claim.sentence, _STATUS.get(problem, "misattributed"), facts, None, problem, expected
    )
    best = next(iter(decision.candidates), None)
    if not expected and best and best is not owner and best.score > _LIKELY and not best.figure.working:
        found.nearest = best.figure.entries[0].fact
    return found


def _is_renamed(candidate: Candidate) -> bool:
    return any(each.feature in ("other place", "other owner", "other agent") for each in candidate.evidence)


def _is_misnamed(candidate: Candidate) -> bool:
    return any(
        each.feature in ("other measure", "other counted", "other part") for each in candidate.evidence
    )


def _is_clear(candidate: Candidate) -> bool:
    return bool(candidate.doubt >= _SURE["doubt"] and candidate.words >= _SURE["words"])


def _in_other_unit(decision: Decision, in_any_unit: list[Candidate]) -> Candidate | None:
    """The figure that the words select, if the claim has its digits with another unit or scale."""
    others = sorted([*decision.candidates, *in_any_unit, *decision.proposer.in_points()], key=best_first)
    near = (each for each in others if each.score >= others[0].score - _SURE["margin"])
    return next((each for each in near if _has_digits(decision, each.figure)), None)


def _is_one_slip(decision: Decision, figure: Figure) -> bool:
    """Whether only the unit or only the scale is wrong. If both are, it is likelier another figure."""
    stated, own, unit = decision.stated, decision.stated.unit, figure.unit
    if stated.low <= abs(figure.value) <= stated.high:
        return (
            stated.bits > _PRECISE
            or not (own and unit)
            or own.kind == unit.kind
            or {own.kind, unit.kind} == _RATES
        )
    is_counted = not own and decision.claim.quantity.noun and unit and unit.kind == "money"  # "300 deals"
    return not is_counted and (not (own and unit) or own.kind == unit.kind)


def _has_digits(decision: Decision, figure: Figure) -> bool:
    stated, claim = decision.stated, decision.claim
    if states_unit(stated.unit, claim.kind, figure.unit) and states(claim.quantity, stated, figure):
        return False
    scales = _SCALES if stated.bits > _PRECISE else _SCALES[:1]
    return any(
        stated.low <= sign * figure.value * scale <= stated.high for scale in scales for sign in (1, -1)
    )


def _expected(decision: Decision, candidate: Candidate, odds: float = inf) -> Expected:
    figure, claim = candidate.figure, decision.claim
    is_signed = not claim.quantity.signed and (claim.direction is not None or "negative" in claim.cues)
    return Expected(
        figure.value,
        figure.unit,
        _facts(figure),
        figure.formula,
        is_signed and has_right_sign(claim, candidate),
        odds,
    )


def _facts(*figures: Figure) -> tuple[Fact, ...]:
    return tuple({id(entry.fact): entry.fact for figure in figures for entry in figure.entries}.values())
