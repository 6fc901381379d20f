"""One verdict for each number of a draft, against passages.

The number that has the value supports it, unless the draft's words fit a like number plainly better.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from numguard_spacy.facts import FactSet
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.matching import interval, states_unit
from numguard_spacy.grounding.prose.exchanges import Exchange
from numguard_spacy.grounding.prose.library import (
    LEAST,
    MARGIN,
    Library,
    Match,
    Shared,
    in_common,
    is_selected,
    matches,
)
from numguard_spacy.grounding.prose.periods import is_of_other_period
from numguard_spacy.grounding.prose.terms import value_of
from numguard_spacy.grounding.prose.wording import Line, Spot, Text
from numguard_spacy.grounding.restating import OTHER_DIRECTION, conflicts, is_aim, is_denied, states
from numguard_spacy.grounding.verdict import Expected, Problem, Verdict
from numguard_spacy.quantities.quantity import Quantity, Stretch

_ANY_LEAD = 0.05
_NO_TOLERANCE = FactSet()
_FEW = 20
_SHOWN = 3  # candidates that explain a verdict
_NEIGHBOURS = 12  # numbers on either side in a paragraph, of which one may state a rival


class Fitting:
    """One number of the draft, with the passages' numbers that bear on it, the best first."""

    def __init__(self, spot: Spot, library: Library, shared: Shared, facts: FactSet, is_quick: bool) -> None:
        """A quick one looks for the value in the passages that share most words, before all the others."""
        self.spot, self.library, self._shared = spot, library, shared
        self.stated = interval(spot.quantity, facts)
        self.wishes = library.wishes(spot)
        near = library.by_words(library.in_best_passages(shared), [spot.kind]) if is_quick else []
        by_value = [each for each in near if each.quantity.value == spot.quantity.value and self.agrees(each)]
        self.is_quick = bool(by_value)
        if not by_value:
            ends = self.stated.low, self.stated.high, value_of(spot.quantity)
            by_value = list(filter(self.agrees, library.by_value(ends, self.stated, shared, spot.kind)))
        kinds = {spot.kind, *(each.kind for each in by_value[:1])}
        near = near if self.is_quick else library.by_words(shared, kinds)
        beside = (each for source in by_value[:2] for each in source.beside() if each.kind in kinds)
        like = [each for each in (*beside, *near) if not each.quantity.implied]
        if by_value and by_value[0].unit and not spot.unit:  # "28" for "28 days" is no "5 years"
            like = [each for each in like if each.kind == spot.kind or each.unit == by_value[0].unit]
        # "At most 45" is about a passage's "at least 45", and not about its 41.
        same = (
            each for each in like if each.quantity.value == spot.quantity.value and each.unit == spot.unit
        )
        if spot.quantity.bound != "exact" and any(not self.agrees(each) for each in same):
            by_value = [each for each in by_value if each.quantity.value == spot.quantity.value]
            like = [each for each in like if each in by_value or not self.agrees(each)]
        self.agreeing: list[Match] = []
        self.rivals: list[Match] = []
        for match in matches(self.wishes, [*by_value, *like]):
            (self.agreeing if self.agrees(match.spot) else self.rivals).append(match)

    def agrees(self, source: Spot) -> bool:
        stated, unit = self.stated, source.unit
        is_near = stated.holds_size(value_of(source.quantity), unit) or source.quantity.bound != "exact"
        return (
            states_unit(stated.unit, self.spot.kind, unit)
            and bool(is_near or source.quantity.span)
            and states(self.spot.quantity, stated, source.figure)
        )

    def nearby(self, kinds: Iterable[str] | None = None) -> list[Spot]:
        """The numbers of some kinds, or of any, in the sentences that fit it."""
        return self.library.by_words(self._shared, kinds)

    def with_digits(self) -> list[Spot]:
        """Those that are written as it is, whatever their unit."""
        return self.library.by_value((self.spot.quantity.value,), self.stated, self._shared)

    def words_for(self, match: Match) -> float:
        return sum(each.weight for each in in_common(self.wishes, match))

    def exchanged(self, match: Match, rivals: list[Match]) -> bool:
        return bool(Exchange(self.spot, match, self.library).word(self.wishes, rivals))

    def prefers(self, one: Spot, two: Spot) -> bool:
        return matches(self.wishes, [one, two])[0].spot is one


class Opinion(NamedTuple):
    verdict: Verdict
    fitting: Fitting


class ProseJudge:
    def __init__(self, library: Library, facts: FactSet, is_prompt: bool) -> None:
        self.library, self._facts, self.is_prompt = library, facts, is_prompt

    def __call__(self, draft: Text, quantities: Iterable[Quantity]) -> Iterator[Opinion]:
        shared: dict[Line, Shared] = {}
        fittings = []
        for quantity in quantities:
            spot = draft.spot(quantity.start)
            if spot.line not in shared:
                shared[spot.line] = self.library.shared(spot.line, self.is_prompt)
            fittings.append(Fitting(spot, self.library, shared[spot.line], self._facts, is_quick=True))
        for at, fitting in enumerate(fittings):
            block, near = (
                fitting.spot.line.sentence.block,
                fittings[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS],
            )
            others = [each for each in near if each is not fitting and each.spot.line.sentence.block == block]
            verdict, spot = self._verdict(fitting, others, near), fitting.spot
            if verdict.problem and fitting.is_quick:
                fitting = Fitting(spot, self.library, shared[spot.line], self._facts, is_quick=False)
                verdict = self._verdict(fitting, others, [each for each in near if each.spot is not spot])
            yield Opinion(verdict, fitting)

    def _verdict(self, fitting: Fitting, others: list[Fitting], near: list[Fitting]) -> Verdict:
        """The first figure with the value against which nothing speaks, or else what is against the best."""
        faults, spot = [], fitting.spot
        for match in fitting.agreeing:
            against = self._conflicts(fitting, match)
            if not (against or self.is_prompt) and _is_taken(fitting, match, near):
                against = ["no word in common"]
            rivals = (each for each in fitting.rivals if _displaces(fitting, each, match, others))
            rival = next((each for each in rivals if not fitting.exchanged(each, [match])), None)
            if not (rival or against or self.is_prompt) and fitting.exchanged(match, fitting.rivals):
                against = ["another word in its place"]
            if not rival and not against:
                return _with_candidates(fitting, match, (), _plain(fitting, match))
            faults.append((match, against, rival))
        if not faults:
            return _unmatched(fitting)
        match, against, rival = faults[0]
        if is_denied(spot.claim) and (
            rival or against != ["negated"] or fitting.words_for(match) < LEAST["words to take"]
        ):
            return Verdict(
                spot.quantity, spot.line.sentence, "unchecked"
            )  # the passage does not say so either
        if rival:
            return _with_candidates(
                fitting, match, against, _faulty(fitting, "place", match, _selected(fitting, match))
            )
        if against[0] != OTHER_DIRECTION:
            return _with_candidates(fitting, match, against, _faulty(fitting, "words", match, None))
        verdict, word = _faulty(fitting, "direction", match, match), fitting.spot.claim.direction
        if word and not fitting.spot.quantity.signed:
            verdict.words = Stretch(word.start, word.end, "direction")
        return _with_candidates(fitting, match, against, verdict)

    def _conflicts(self, fitting: Fitting, match: Match) -> list[str]:
        """A user's own number is repeated in any role: "under $500" becomes "your $500 budget"."""
        spot, source = fitting.spot, match.spot
        found = [] if self.is_prompt else list(conflicts(spot.claim, source.claim))
        if not self.is_prompt and is_of_other_period(spot, source):
            found.append("other period in its sentence")
        words = fitting.words_for(match)
        has_unit = bool(spot.quantity.unit and source.quantity.unit)
        least = LEAST["words"] - LEAST["for each bit"] * fitting.stated.bits - LEAST["for a unit"] * has_unit
        has_nouns = any(token.is_noun for token in spot.line.tokens[spot.reach])
        if has_nouns and words < least and not (self.is_prompt and has_unit):
            found.append("no word in common")
        return found


def _displaces(fitting: Fitting, rival: Match, match: Match, others: list[Fitting]) -> bool:
    """Whether the words mean a rival. That is likelier if the draft has the match's value twice."""
    if (lead := rival.lead_over(match)) <= _ANY_LEAD:
        return False
    stating = [each for each in others if each.agrees(rival.spot)]
    is_unanswered = not stating and _is_unanswered(fitting, rival, match)
    lead -= MARGIN["unanswered"] if is_unanswered else fitting.library.margin
    homes = {
        found.spot.paragraph
        for each in others
        if each.spot.line is fitting.spot.line
        for found in each.agreeing[:1]
    }
    lead -= MARGIN["company"] * ((match.spot.paragraph in homes) - (rival.spot.paragraph in homes))
    units = (None, fitting.stated.unit)  # "5 °C (41 °F)" states a figure only once
    like = [each for each in others if each.stated.unit in units or not fitting.stated.unit]
    lead -= MARGIN["stated twice"] * any(each.agrees(match.spot) for each in like)
    lead -= MARGIN["rival stated"] * any(each.prefers(rival.spot, match.spot) for each in stating)
    is_exact = match.spot.quantity.bound == "exact"  # "over 130" is 131
    if lead <= 0 or (is_exact and interval(rival.spot.quantity, _NO_TOLERANCE).states(match.spot.figure)):
        return False
    claim, own, other = (each.spot.claim for each in (fitting, match, rival))
    if claim.motion == own.motion == "change" != other.motion:
        return False
    is_the_result = is_aim(claim) and is_aim(own) and not is_aim(other)
    return set(conflicts(claim, other)) <= {OTHER_DIRECTION} and not is_the_result


def _is_unanswered(fitting: Fitting, rival: Match, match: Match) -> bool:
    """Whether a rare word is for a rival, and none is for the figure that has the value."""
    leads = {
        wish.term: one - two for wish, one, two in zip(fitting.wishes, rival.gains, match.gains, strict=True)
    }
    is_beside = rival.spot.paragraph == match.spot.paragraph and rival.spot.unit == match.spot.unit
    least = MARGIN["unanswered" if is_beside else "unanswered, apart"]
    is_told = any(lead >= least and fitting.library.is_rare(term) for term, lead in leads.items())
    return is_told and min(leads.values()) >= -_ANY_LEAD


def _is_taken(fitting: Fitting, match: Match, near: list[Fitting]) -> bool:
    """Whether no word is for a figure that the draft also states in the passage's own words."""
    if fitting.words_for(match) > _ANY_LEAD:
        return False
    found = (each.words_for(one) for each in near for one in each.agreeing[:1] if one.spot is match.spot)
    return any(each >= LEAST["words to take"] for each in found)


def _selected(fitting: Fitting, owner: Match | None) -> Match | None:
    """The rival that the words clearly select: it has most of them, and no other figure comes near."""
    if not fitting.rivals:
        return None
    best, *rest = fitting.rivals
    claim, source = fitting.spot.claim, best.spot.claim
    others = [each for each in (owner, *rest) if each and each.spot.quantity.value != source.quantity.value]
    is_few = fitting.spot.kind == "bare" and abs(claim.quantity.value) < _FEW  # which may count a part
    least = LEAST["words to select a few" if is_few else "words to select"]
    is_clear = is_selected(fitting.spot.nouns(), fitting.wishes, best, others, least)
    is_alike = claim.motion == source.motion and claim.quantity.per == source.quantity.per
    is_alike = is_alike and ("total" not in claim.cues or "total" in source.all_cues)
    return best if is_clear and is_alike and not any(conflicts(claim, source)) else None


def _unmatched(fitting: Fitting) -> Verdict:
    selected = _selected(fitting, None)
    for match in matches(fitting.wishes, fitting.with_digits())[:1] if fitting.spot.quantity.unit else ():
        if match.spot.kind == fitting.spot.kind:  # the unit may be what is wrong
            selected = None
        is_best = not fitting.rivals or match.score >= fitting.rivals[0].score
        if is_best and match.spot.unit != fitting.stated.unit and match.score >= LEAST["words to select"]:
            return _with_candidates(fitting, None, (), _faulty(fitting, "unit", match, match))
    return _with_candidates(fitting, None, (), _faulty(fitting, "value", None, selected))


def _plain(fitting: Fitting, match: Match) -> Verdict:
    return Verdict(fitting.spot.quantity, fitting.spot.line.sentence, "grounded", (match.spot.fact,))


def _faulty(fitting: Fitting, problem: Problem, owner: Match | None, selected: Match | None) -> Verdict:
    spot, figure = fitting.spot, selected and selected.spot.figure
    return Verdict(
        spot.quantity,
        spot.line.sentence,
        "unconfirmed" if problem == "words" else "misattributed" if owner else "ungrounded",
        (owner.spot.fact,) if owner else (),
        problem=problem,
        expected=Expected(figure.value, figure.unit, (figure.entries[0].fact,)) if figure else None,
    )


def _with_candidates(
    fitting: Fitting, match: Match | None, against: Iterable[str], verdict: Verdict
) -> Verdict:
    shown = [*([match] if match else []), *fitting.rivals[: _SHOWN if verdict.problem else 1]]
    candidates = []
    for each in sorted(shown, key=lambda each: -each.score):
        evidence = in_common(fitting.wishes, each)
        evidence += [Evidence(name, LEAST["conflict"]) for name in against if each is match]
        candidates.append(
            (Candidate(each.spot.figure, each.spot.figure.entries[0].series, evidence), each is match)
        )
    verdict.candidates = candidates
    return verdict
