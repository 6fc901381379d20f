"""Whether a claim is supported: a candidate has its value, and the odds are that its words mean that one."""

from collections.abc import Iterable
from decimal import Decimal

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.candidates.candidate import Candidate, best_first
from numguard_spacy.grounding.candidates.proposer import Proposer
from numguard_spacy.grounding.candidates.selection import is_a_whole
from numguard_spacy.grounding.evidence import WEIGHTS
from numguard_spacy.grounding.figures import PERCENT
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.odds.company import Company, Unsure
from numguard_spacy.grounding.odds.rivalry import powers_apart, size_doubt
from numguard_spacy.grounding.odds.weighing import Comparison, Weighing, odds_of
from numguard_spacy.grounding.restating import states
from numguard_spacy.grounding.signs import has_right_sign
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.vetoes.rules import veto
from numguard_spacy.grounding.vetoes.veto import Veto

_DECISION = WEIGHTS["decision"]
_MOST_WEIGHED = 4  # candidates with the value, or that may contradict it
_OPERATIONS = frozenset({"total", "mean", "per", "rest", "versus", "max", "min", "excluding"})
_FAR_BEHIND = -99.0
_PRECISE = 8  # bits
_REACH = 2.0  # how far behind the best of those another may score


class Decision:
    """The candidates of one claim. Each list has the best first.

    A plain claim is supported at once. Any other waits for `weigh`, since the numbers around may tell.
    """

    def __init__(self, claim: Claim, stated: Interval, proposer: Proposer, index: FactIndex) -> None:
        self.claim, self.stated, self.proposer, self._index = claim, stated, proposer, index
        self.candidates: list[Candidate] = []
        self.agreeing: list[Candidate] = []  # those whose value the claim states
        self.others: list[Candidate] = []
        self.odds: dict[Candidate, float] = {}  # of the agreeing ones that were weighed
        self.vetoes: dict[Candidate, Veto | None] = {}  # of those that were asked about
        self._stages = [proposer.by_formula, proposer.by_value]
        self._add(proposer.by_words())
        if claim.motion == "change" or claim.excluded:
            self._add(self._stages.pop(0)())
        rival = next((each.score for each in self.others if each.is_rival), _FAR_BEHIND)
        self.lead = self.agreeing[0].score - rival if self.agreeing else _FAR_BEHIND  # by its words alone
        self.support = [
            each
            for each in self.agreeing
            if each.is_faceless or (_is_plain(each, rival) and not self.veto(each))
        ]

    def veto(self, candidate: Candidate) -> Veto | None:
        if candidate not in self.vetoes:
            self.vetoes[candidate] = veto(self.proposer.scorer, self._index, candidate)
        return self.vetoes[candidate]

    @property
    def likely(self) -> list[Candidate]:
        """What supports it or, before it is weighed, what well may."""
        is_near = self.lead > _DECISION["likely_lead"]
        return self.support or [
            each for each in self.agreeing[:1] if is_near and each.doubt > _DECISION["likely_doubt"]
        ]

    @property
    def unsure(self) -> Unsure:
        """The likeliest fact with its value, if it was weighed and found wanting."""
        stored = (each for each in self.odds if not (self.support or each.figure.working))
        best = max(stored, key=self.odds.__getitem__, default=None)
        return {self.claim: (best, min(1, self.stated.bits / _PRECISE))} if best else {}

    def weigh(self, company: Company) -> None:
        """Try more candidates until one is beyond doubt. This may be done again, in more company."""
        self.weighing = Weighing(self.proposer.scorer, self._index, company, self.stated.bits)
        self.odds.clear()
        for each in self.others if company.followed and is_a_whole(self.claim) else ():
            if company.followed and each.figure.entries[:1] == company.followed.figure.entries[:1]:
                each.is_rival = False  # the part is no rival of its whole
        self._decide()
        while self._stages and not (self.support and self._is_settled()):
            self._add(self._stages.pop(0)())
            self._decide()
        if not any(has_right_sign(self.claim, each) for each in self.support):
            self._add(self.proposer.by_neighbours(), are_rivals=False)
            self._decide()

    def exhaust(self, company: Company) -> None:
        """Try every candidate, as fitting the weights needs."""
        while self._stages:
            self._add(self._stages.pop(0)())
        self._add(self.proposer.by_neighbours(), are_rivals=False)
        self.weigh(company)

    def contenders(self) -> list[Candidate]:
        """The agreeing candidates that are worth weighing."""
        found: dict[object, Candidate] = {}
        for each in self.agreeing:
            if len(found) < _MOST_WEIGHED and each.score > self.agreeing[0].score - _REACH:
                found.setdefault((each.series, each.figure.period, each.figure.value, each.is_rival), each)
        return list(found.values())

    def likeliest(self) -> list[Candidate]:
        """The candidates that the words may select, whatever their values."""
        best = next((each for each in self.candidates if each.is_rival), None)
        rivals = (each for each in self.candidates if each.is_rival)
        return [best, *unlike(best, rivals)[:1]] if best else []

    def selected(self) -> Candidate | None:
        """The candidate that contradicts the claim: the words clearly select it, and none that agrees."""
        is_implied = self.claim.quantity.implied  # the "no" of "no deaths" is either contradicted or let pass
        if not is_implied and any(odds > _DECISION["unlikely"] for odds in self.odds.values()):
            return None
        value, rivals = self.claim.quantity.value, self.likeliest()
        if rivals and self.veto(rivals[0]):
            return None
        if rivals and self._is_spelled_out(rivals[0], rivals[1].score if rivals[1:] else _FAR_BEHIND):
            return rivals[0]
        odds = {
            each: odds_of("select", self.comparisons_to_select(each, value))
            for each in rivals
            if each not in self.agreeing and not self.veto(each)
        }
        best = max(odds, key=lambda each: odds[each] - size_doubt(each.figure.value, value), default=None)
        return best if best and max(odds.values()) >= _DECISION["select"] else None

    def _is_spelled_out(self, candidate: Candidate, rival: float) -> bool:
        """Whether the claim is all that its sentence says, and its words are plainly one figure's."""
        claim = self.claim
        if (
            claim.previous
            or (claim.motion != "level" and not claim.quantity.span)
            or any(token.quantity for token in claim.after)
        ):
            return False
        if candidate in self.agreeing or candidate.words < _DECISION["plain_words"]:
            return False
        if claim.quantity.implied:
            return bool(
                candidate.score > rival + _DECISION["plain_lead"]
                and candidate.doubt > WEIGHTS["sure"]["doubt"]
            )
        explained = {each.start for each in candidate.evidence}
        words = (
            t for t in (*claim.opening, *claim.before, *claim.after) if t.is_noun or t.cues & _OPERATIONS
        )
        is_stored = not candidate.figure.working
        return is_stored and _is_plain(candidate, rival) and all(word.start in explained for word in words)

    def comparisons_to_select(self, candidate: Candidate, written: Decimal) -> list[Comparison]:
        """A wrong figure is mostly of the right one's size. One of another size may be of something else."""
        alone, *rest = self.weighing.comparisons(candidate, unlike(candidate, self.candidates))
        return [
            [*alone, ("alone", {"powers of ten off": powers_apart(candidate.figure.value, written)})],
            *rest,
        ]

    def _add(self, candidates: Iterable[Candidate], are_rivals: bool = True) -> None:
        quantity, stated, count = self.claim.quantity, self.stated, len(self.others)
        for candidate in candidates:
            candidate.is_rival &= are_rivals
            self.candidates.append(candidate)
            (self.agreeing if states(quantity, stated, candidate.figure) else self.others).append(candidate)
        if are_rivals and len(self.others) > count:
            self.odds.clear()
        for each in (self.candidates, self.agreeing, self.others):
            if len(each) > 1:
                each.sort(key=best_first)

    def _is_settled(self) -> bool:
        """A figure whose subject goes unsaid may yet lose to a total."""
        best, is_formula_next = self.support[0], len(self._stages) > 1
        is_a_part = is_formula_next and any(
            each.feature.startswith(("subject", "description")) for each in best.evidence
        )
        return not is_a_part and any(has_right_sign(self.claim, each) for each in self.support)

    def _decide(self) -> None:
        for each in self.contenders():
            if each not in self.odds:
                odds = self.weighing.support(each, self.others)
                is_vetoed = odds > _DECISION["unlikely"] and self.veto(each)
                self.odds[each] = _DECISION["unlikely"] if is_vetoed else odds
        likely = [each for each in self.odds if self.odds[each] >= _DECISION["support"]]
        likely.sort(key=lambda each: -self.odds[each])
        self.support = likely or [each for each in self.agreeing if each.is_faceless]


def _is_plain(candidate: Candidate, rival: float) -> bool:
    """Whether nothing is held against it, and no other figure's score comes near its own."""
    is_ahead = candidate.score > rival + _DECISION["plain_lead"]
    return candidate.is_rival and is_ahead and candidate.doubt > _DECISION["plain_doubt"]


def unlike(candidate: Candidate, others: Iterable[Candidate]) -> list[Candidate]:
    """Those of some others that have not a candidate's size, and are not its own percentage."""
    figure, names = candidate.figure, candidate.series.names
    size = abs(figure.value)
    return [
        each
        for each in others
        if abs(abs(each.figure.value) - size) > size / 200
        and not (each.figure.unit == PERCENT != figure.unit and each.series.names == names)
    ]
