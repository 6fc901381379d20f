"""Adds the opinions of passages and prompts to those of the facts."""

from collections.abc import Sequence

from numguard_spacy.grounding.prose.judge import Fitting, ProseJudge
from numguard_spacy.grounding.prose.wording import Text
from numguard_spacy.grounding.verdict import Verdict
from numguard_spacy.quantities.quantity import Quantity

Verdicts = dict[int, Verdict]  # by where each claim starts

_CLEARLY_BETTER = 0.5  # how far one opinion's words must outscore another's, to overrule it


def hear_prose(
    draft: Text, judges: Sequence[ProseJudge], verdicts: Verdicts, is_first: bool
) -> dict[int, list[Fitting]]:
    """Give the first verdicts, or mend them. A number that the facts left alone can only be contradicted.

    The result has what each body of prose holds for each number that it was asked about.
    """
    quantities = draft.reading.quantities
    left = set() if is_first else {each.start for each in quantities} - verdicts.keys()
    fittings: dict[int, list[Fitting]] = {}
    for judge in judges:
        doubted = [each for each in quantities if _is_open(verdicts.get(each.start), each.implied)]
        for verdict, fitting in judge(draft, doubted):
            start = verdict.claim.start
            if start in left and verdict.problem and (judge.is_prompt or not verdict.expected):
                continue
            if first := verdicts.get(start):
                verdict.parsed = first.parsed
            verdicts[start] = better(first, verdict, judge.is_prompt) if first else verdict
            fittings.setdefault(start, []).append(fitting)
    return fittings


def better(first: Verdict, second: Verdict, is_prompt: bool = False) -> Verdict:
    """`first` is the more trusted opinion."""
    if not first.problem:
        return second if _is_a_guess(first) and not is_prompt and second.facts else first
    if second.problem:
        says_more = (second.expected and not is_prompt) or (second.facts and not first.facts)
        return second if says_more and not first.expected else first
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
    if not verdict:
        return not is_implied
    return bool(verdict.problem and not verdict.objection) or _is_a_guess(verdict)


def _is_a_guess(verdict: Verdict) -> bool:
    """Whether it rests on a formula that no word speaks for. A passage with the value knows better."""
    return bool(verdict.formula) and any(
        each.evidence and each.words <= 0 for each, agrees in verdict.candidates if agrees
    )
