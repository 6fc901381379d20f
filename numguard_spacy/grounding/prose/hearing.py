"""Adds the opinions of passages and prompts to those of the facts, and then what follows from both."""

from collections.abc import Sequence
from dataclasses import replace

from numguard_spacy.grounding.figures import PERCENT, Figure
from numguard_spacy.grounding.prose.arithmetic import derived
from numguard_spacy.grounding.prose.comparisons import wrong_comparisons
from numguard_spacy.grounding.prose.judge import Fitting, ProseJudge
from numguard_spacy.grounding.prose.wording import Spot, Text
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity

Verdicts = dict[int, Verdict]  # by where each claim starts

_CLEARLY_BETTER = 0.5  # how far one opinion's words must outscore another's, to overrule it
_RECALLED, _FORESEEN = 8, 8  # numbers before and after one, which may be its operands


def hear_prose(draft: Text, judges: Sequence[ProseJudge], verdicts: Verdicts, is_first: bool) -> None:
    """Give the first verdicts, or mend them. A number that the facts left alone can only be contradicted."""
    quantities = draft.reading.quantities
    left = set() if is_first else {each.start for each in quantities} - verdicts.keys()
    fittings: dict[int, list[Fitting]] = {}
    for judge in judges:
        doubted = [each for each in quantities if _is_open(verdicts.get(each.start), each.implied)]
        for verdict, fitting in judge(draft, doubted):
            start = verdict.claim.start
            if start in left and verdict.problem and (judge.is_prompt or not verdict.expected):
                continue
            verdicts[start] = (
                better(verdicts[start], verdict, judge.is_prompt) if start in verdicts else verdict
            )
            fittings.setdefault(start, []).append(fitting)
    spots = [draft.spot(each.start) for each in quantities if each.start in verdicts]
    stated = {spot: figure for spot in spots if (figure := _figure(verdicts[spot.token.start], spot))}
    for at, spot in enumerate(spots):
        verdict, own = verdicts[start := spot.token.start], fittings.get(start)
        if own and verdict.problem in ("value", "place", "words"):
            near = _by_nearness(spot, spots[max(0, at - _RECALLED) : at + _FORESEEN + 1])
            if found := derived(own, [(each, stated[each]) for each in near if each in stated]):
                verdicts[start], figure = found
                stated[spot] = figure
    library = next((judge.library for judge in judges if not judge.is_prompt), None)
    for verdict in wrong_comparisons(draft, stated, library):
        verdicts[verdict.claim.start] = verdict


def better(first: Verdict, second: Verdict, is_prompt: bool = False) -> Verdict:
    """`first` is the more trusted opinion."""
    if not first.problem:
        return first
    if second.problem:
        says_more = (second.expected and not is_prompt) or (second.facts and not first.facts)
        is_likelier = first.expected and not is_prompt and _lead(first, second) > 0
        return second if says_more and (is_likelier or not first.expected) else first
    if not (first.expected and first.candidates) or (is_prompt and not _may_overrule_user(first)):
        return second
    own, lead = _words(second), _lead(first, second)
    wins = lead > _CLEARLY_BETTER if is_prompt else own > _CLEARLY_BETTER or lead > -_CLEARLY_BETTER
    return second if wins else first


def _words(verdict: Verdict) -> float:
    """How much the words speak for a figure that has the value."""
    return max((candidate.words for candidate, agrees in verdict.candidates if agrees), default=0)


def _lead(first: Verdict, second: Verdict) -> float:
    return _words(second) - sum(candidate.words for candidate, _ in first.candidates[:1])


def _may_overrule_user(verdict: Verdict) -> bool:
    """A rule for "orders over $100" says nothing against their $250, nor a bare 40 against their 5 kg."""
    figure, claim = verdict.candidates[0][0].figure, verdict.claim
    if any(entry.written and entry.written.bound not in ("exact", "about") for entry in figure.entries):
        return False
    unit = claim.unit if isinstance(claim, Quantity) else None
    return unit is None or unit.kind in ("money", "percent") or figure.unit is not None


def _is_open(verdict: Verdict | None, is_implied: bool) -> bool:
    return bool(verdict.problem and not verdict.objection) if verdict else not is_implied


def _figure(verdict: Verdict, spot: Spot) -> Figure | None:
    """What a supported number stands for. A fact with no unit is in the one that the draft gives it."""
    agreeing = (candidate.figure for candidate, agrees in verdict.candidates if agrees)
    figure = None if verdict.problem else next(agreeing, None)
    if figure and figure.unit and figure.unit.kind == "percent":  # which may be stored as a fraction
        return replace(figure, value=figure.in_unit(PERCENT) or figure.value, unit=PERCENT)
    return replace(figure, unit=spot.unit) if figure and not figure.unit and spot.quantity.unit else figure


def _by_nearness(spot: Spot, spots: list[Spot]) -> list[Spot]:
    """Those of its own sentence, and then those before."""
    start = spot.token.start
    known = [each for each in spots if each.line is spot.line or each.token.start < start]
    return sorted(known, key=lambda each: (each.line is not spot.line, abs(each.token.start - start)))
