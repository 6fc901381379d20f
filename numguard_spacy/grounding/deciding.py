"""One of three outcomes for a claim, from its candidates' values, their scores and the margin between them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import log2

from numguard_spacy.facts import Fact
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.proposer import Proposer
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.restating import states
from numguard_spacy.grounding.signs import has_right_sign
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.verdict import Expected, Problem, Verdict
from numguard_spacy.quantities.quantity import Stretch

_DECISION = WEIGHTS["decision"]
_SHOWN = 4  # candidates that explain a verdict
_SCALES = [Decimal(10) ** power for power in (-9, -6, -3, -2, 0, 2, 3, 6, 9)]


class Decision:
    """Weighs the candidates of one claim. `support` is those that support it, the best first."""

    def __init__(self, claim: Claim, stated: Interval, proposer: Proposer) -> None:
        self.claim, self._stated, self._proposer = claim, stated, proposer
        self.support: list[Candidate] = []
        self.close: list[Candidate] = []  # those that agree and score well enough, but may be in doubt
        self._all: list[Candidate] = []
        self._best = float("-inf")
        self._agreeing: list[Candidate] = []
        self._add(proposer.by_words())
        if claim.motion == "change" or not self._is_plain():
            self._add(proposer.by_formula())
            self.support = self._supporting()
            if not self.support:
                self._add(proposer.by_value())
                self._add(proposer.by_neighbours(), are_rivals=False)
        self.support = self.support or self._supporting()

    def verdict(self) -> Verdict:
        claim = self.claim
        shown = self._shown()
        if self.support:
            if not (right := [each for each in self._surest(self.support) if has_right_sign(claim, each)]):
                return self._wrong_direction(self.support[0], shown)
            figure = right[0].figure
            facts = (
                _facts(figure)
                if figure.working
                else _facts(*(e.figure for e in right if not e.figure.working))
            )
            return Verdict(
                claim.quantity,
                claim.sentence,
                "derived" if figure.working else "grounded",
                facts,
                figure.formula,
                candidates=shown,
            )
        sure = self._sure(self._all)
        owner = max((each for each in self._agreeing if not each.figure.working), key=_score, default=None)
        misread = None if sure and owner and owner.score > sure.score - 1 else self._in_other_unit()
        if misread and (not sure or misread.score >= sure.score - _DECISION["margin"]):
            expected = self._expected(misread) if self._is_clear(misread) else None
            return self._faulty("unit", _facts(misread.figure), expected, shown)
        if owner and (sure or self._is_outdone(owner)):
            return self._faulty("place", _facts(owner.figure), sure and self._expected(sure), shown)
        if (
            not sure
            and (near := owner or max(self._agreeing, key=_score, default=None))
            and not self._is_outdone(near)
        ):
            verdict = self._faulty("words", _facts(near.figure), None, shown)
            against = min(
                (e for e in near.evidence if e.start is not None and e.weight < 0),
                key=lambda e: e.weight,
                default=None,
            )
            if against and against.start is not None and against.end is not None:
                verdict.words = Stretch(against.start, against.end, against.feature)
            return verdict
        return self._faulty("value", (), sure and self._expected(sure), shown)

    def _add(self, candidates: Iterable[Candidate], are_rivals: bool = True) -> None:
        stated = self._stated
        for candidate in candidates:
            candidate.is_rival &= are_rivals
            if candidate.is_rival and candidate.score > self._best:
                self._best = candidate.score
            self._all.append(candidate)
            if states(self.claim.quantity, stated, candidate.figure):
                self._agreeing.append(candidate)

    def _is_plain(self) -> bool:
        """Whether the best fact agrees, with nothing against it, so that no formula could do better."""
        best = max(self._agreeing, key=_score, default=None)
        return bool(best and best.doubt > -0.02 and best.score >= self._best and not self.claim.excluded)

    def _supporting(self) -> list[Candidate]:
        if not self._agreeing:
            return []
        floor = self._best - _DECISION["margin"]
        self.close = sorted(
            (each for each in self._agreeing if each.score >= floor or _is_faceless(each)), key=_order
        )
        return [each for each in self.close if each.doubt + self._credit(each) >= 0]

    def _credit(self, candidate: Candidate) -> float:
        """How much doubt a matching value outweighs: more for $412,318 than for 5, and less among many tried."""
        if _is_faceless(candidate):
            return 1
        tried = len({each.figure.value for each in self._all if each.score >= candidate.score - 0.05})
        bits = min(self._stated.bits - log2(max(1, tried)), _DECISION["most_bits"])
        words = min(candidate.score - candidate.doubt, _DECISION["most_words"])
        credit: float = _DECISION["base"] + _DECISION["per_bit"] * bits + _DECISION["per_word"] * words
        return credit

    @staticmethod
    def _surest(support: list[Candidate]) -> list[Candidate]:
        """A stored variance may count a saving as positive, so a worked-out change knows the direction better."""
        worked = [each for each in support if each.figure.is_change]
        return [each for each in worked or support if each.score >= (worked or support)[0].score - 0.2]

    def _is_clear(self, candidate: Candidate) -> bool:
        words = sum(each.weight for each in candidate.evidence if each.feature.startswith("named ("))
        return bool(candidate.doubt >= _DECISION["sure_doubt"] and words >= _DECISION["sure_words"])

    def _sure(self, candidates: Sequence[Candidate]) -> Candidate | None:
        """The candidate that the words clearly select, if there is one."""
        best = min(candidates, key=_order, default=None)
        if best is None or not self._is_clear(best):
            return None
        floor = best.score - _DECISION["sure_margin"]
        size = abs(best.figure.value)
        rivals = (
            e
            for e in candidates
            if e.score > floor and abs(abs(e.figure.in_unit(best.figure.unit) or 0) - size) > size / 100
        )
        return None if any(rivals) or self._has_better_in_other_unit(best) else best

    def _has_better_in_other_unit(self, best: Candidate) -> bool:
        """Whether the words fit some other measure better, of which the claim may be a formula that is not known."""
        words = _word_score(best)
        return any(
            _word_score(other) > words + _DECISION["sure_margin"]
            for other in self._proposer.by_words(any_unit=True)
        )

    def _is_outdone(self, candidate: Candidate) -> bool:
        return bool(candidate.score < self._best - _DECISION["margin"]) or any(
            each.feature == "other period" for each in candidate.evidence
        )

    def _in_other_unit(self) -> Candidate | None:
        """The figure that the words select, if the claim has its digits with another unit or scale."""
        others = [*self._all, *self._proposer.by_words(any_unit=True), *self._proposer.in_points()]
        floor = max(map(_score, others), default=0) - _DECISION["margin"]
        return min(
            (each for each in others if each.score >= floor and self._has_digits(each.figure)),
            key=_order,
            default=None,
        )

    def _has_digits(self, figure: Figure) -> bool:
        stated = self._stated
        fits = states_unit(stated.unit, self.claim.kind, figure.unit)
        if fits and states(self.claim.quantity, stated, figure):
            return False
        scales = _SCALES if stated.bits > 5 else _SCALES[4:5]
        return any(
            stated.low <= sign * figure.value * scale <= stated.high for scale in scales for sign in (1, -1)
        )

    def _expected(self, candidate: Candidate) -> Expected:
        figure, claim = candidate.figure, self.claim
        is_signed = not claim.quantity.signed and (claim.direction is not None or "negative" in claim.cues)
        return Expected(
            figure.value,
            figure.unit,
            _facts(figure),
            figure.formula,
            is_signed and has_right_sign(claim, candidate),
        )

    def _faulty(
        self,
        problem: Problem,
        facts: tuple[Fact, ...],
        expected: Expected | None,
        shown: list[tuple[Candidate, bool]],
    ) -> Verdict:
        status = (
            "unconfirmed" if problem == "words" else "ungrounded" if problem == "value" else "misattributed"
        )
        verdict = Verdict(
            self.claim.quantity, self.claim.sentence, status, facts, None, problem, expected, candidates=shown
        )  # type: ignore[arg-type]
        if not expected and shown and shown[0][0].score > 1 and not shown[0][0].figure.working:
            verdict.nearest = shown[0][0].figure.entries[0].fact
        return verdict

    def _wrong_direction(self, candidate: Candidate, shown: list[tuple[Candidate, bool]]) -> Verdict:
        figure, word = candidate.figure, self.claim.direction
        expected = Expected(figure.value, figure.unit, _facts(figure), figure.formula)
        verdict = self._faulty("direction", expected.facts, expected, shown)
        if (
            word
            and not self.claim.quantity.signed
            and not word.cues.isdisjoint(("up", "down", "better", "worse"))
        ):
            verdict.words = Stretch(word.start, word.end, "direction")
        return verdict

    def _shown(self) -> list[tuple[Candidate, bool]]:
        best = sorted(self._all, key=_order)[:_SHOWN] if len(self._all) > 1 else self._all
        agreeing = [min(self._agreeing, key=_order)] if self._agreeing else []
        return [(each, each in self._agreeing) for each in dict.fromkeys([*best, *agreeing])]


def _is_faceless(candidate: Candidate) -> bool:
    """A fact with no facet is matched by its value and unit alone."""
    return candidate.series.is_faceless and not candidate.figure.working


def _score(candidate: Candidate) -> float:
    return candidate.score


def _word_score(candidate: Candidate) -> float:
    return sum(each.weight for each in candidate.evidence if each.feature.startswith("named ("))


def _order(candidate: Candidate) -> tuple[float, bool]:
    return -candidate.score, candidate.figure.working is not None


def _facts(*figures: Figure) -> tuple[Fact, ...]:
    return tuple({id(entry.fact): entry.fact for figure in figures for entry in figure.entries}.values())
