"""How a figure stands to those that support the numbers around a claim."""

from numguard_spacy.facts.names import Name
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.odds import Features
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.quantities.quantity import Quantity

Stated = dict[Claim, list[Candidate]]

# For a number with no support yet, a fact that has its value, and how precise that is, from 0 to 1.
Unsure = dict[Claim, tuple[Candidate, float]]

_IN_ITS_SENTENCE = (
    "row of a number beside it",
    "next to a number beside it",
    "apart from the numbers beside it",
)
_IN_ITS_RESULT = ("row of its result", "next to its result", "apart from its result")
# A count and its percentage are mostly copied together, and so say less for the first than for the second.
_IN_ITS_BRACKET = ("row of its bracket", "next to its bracket", "apart from its bracket")
_BEFORE = ("row of a number before", "next to a number before", "apart from the numbers before")


_PLANS = frozenset({"budget", "forecast"})


class Company:
    """`support` has the claims of its sentence, or of its row, and of the few before."""

    def __init__(self, claim: Claim, support: Stated, group: list[Claim], unsure: Unsure) -> None:
        self._claim, head = claim, claim.head or claim
        tied = {head, *(head.items or ()), head.previous if head.is_base or head.tie else None}
        self._unsure = [
            (found, precision, (other.head or other) in tied or other.previous in tied)
            for other, (found, precision) in unsure.items()
            if other is not claim and other not in support
        ]
        self._result: list[Candidate] = []  # the 19 of "19 (79%)", for the 79%
        self._beside: list[Candidate] = []
        self._before: list[Candidate] = []
        self._earlier: list[Candidate] = []  # under the same heading
        last = max((other for other in support if other not in group), key=_start, default=claim).sentence
        self._listed: list[Candidate] = []
        for other, (found, *_) in support.items():
            # A count's percentage agrees with any row of that count, and so says nothing for the count.
            is_its_share = claim is other.head and other.kind == "percent" and other.tie == "bracket"
            if (
                other is claim
                or (other in group and _is_restated(claim.quantity, other.quantity))
                or not found.figure.entries
                or (is_its_share and found.figure.working)
            ):
                continue
            if other not in group:
                (self._before if other.sentence is last else self._earlier).append(found)
            else:
                (self._result if (other.head or other) is head else self._beside).append(found)
                self._listed += [found] * (other in (claim.items or ()))
        self.followed = support[claim.previous][0] if claim.previous in support else None
        earlier = (other for other in support if _start(other) < _start(head) and not other.is_base)
        focus = max(earlier, key=_start, default=None)
        self._focus = support[focus][0] if focus else None  # the text goes on in its span and scenario
        self._turn, self._turns = _parallel(claim, support)
        self._features: dict[Candidate, Features] = {}

    def has_said(self, name: Name) -> bool:
        """Whether an earlier number was about a name."""
        return any(name in each.series.names for each in (*self._before, *self._earlier))

    def of_names(self, names: frozenset[Name], candidate: Candidate) -> Features:
        """Which other figures have some names of a candidate."""
        groups = (
            ("names of a number beside it", self._beside),
            ("names of its result" if self._claim.head else "names of its bracket", self._result),
            ("names of a number before", self._before),
            ("names of an earlier number", self._earlier),
        )
        return {
            feature: 1
            for feature, group in groups
            for each in group
            if names <= each.series.names and not _is_same(each, candidate)
        }

    def __call__(self, candidate: Candidate) -> Features:
        found = self._features.get(candidate)
        if found is None:
            found = self._features[candidate] = self._of(candidate) if candidate.figure.entries else {}
        return found

    def _of(self, candidate: Candidate) -> Features:
        figure, series, found = candidate.figure, candidate.series, Features()
        names, period = series.names, figure.period
        for features, group in (
            (_IN_ITS_SENTENCE, self._beside),
            (_IN_ITS_RESULT if self._claim.head else _IN_ITS_BRACKET, self._result),
            (_BEFORE, self._before),
        ):
            steps, is_before, is_result = 2, group is self._before, group is self._result
            group = [each for each in group if is_before or not _is_same(each, candidate)]
            for each in group:
                other = each.series
                is_apart = series.table != other.table
                steps = min(steps, max(len(names), len(other.names)) - len(names & other.names) + is_apart)
                if other is series and not is_before:
                    found["series of another number"] = 1
                if series.table and not is_apart and not is_result:
                    found["table of another number"] = 1
                if period and each.figure.period == period:
                    found["period of a number before" if is_before else "period of another number"] = 1
            if group:
                found[features[steps]] = 1
        for feature, group in (
            ("stated beside it", self._beside),
            ("stated in its result", self._result),
            ("stated in its list", self._listed),
            ("stated before", self._before),
            ("stated earlier", self._earlier),
        ):
            if any(_is_same(each, candidate) for each in group):
                found[feature] = 1
        for each, precision, is_tied in self._unsure:
            if (place := _as_unsure(candidate, each, is_tied)) and precision > found.get(place, 0):
                found[place] = precision
        if self._listed and all(each.series.measure is series.measure for each in self._listed):
            found["measure of its list"] = 1
        if self.followed and self.followed.series is series:
            found[
                "series of the number that it is compared with"
                if self._claim.is_base
                else "series of the number before"
            ] = 1
        if focus := self._focus:
            where = "it is compared with" if self._claim.is_base else "before"
            same = [own == its for own, its in zip(_setting(candidate), _setting(focus), strict=True)]
            found[f"span of the figure {where}"], found[f"scenario of the figure {where}"] = same
            found["span or scenario of another number"] = all(same)
            if self._claim.is_base or self._listed:
                keys = {*series.facets, *focus.series.facets}
                steps = sum(series.facets.get(key) is not focus.series.facets.get(key) for key in keys)
                steps += (period != focus.figure.period) + (series.roles != focus.series.roles)
                found["one step from the figure that it follows"] = steps == 1
        if self._turns:
            shared = [len(turn & _traits(candidate)) for turn in self._turns]
            if shared.count(most := max(shared)) == 1:
                found[
                    "in the order of a list before"
                    if shared[self._turn] == most
                    else "out of the order of a list before"
                ] = 1
        return found


def _as_unsure(candidate: Candidate, other: Candidate, is_tied: bool) -> str | None:
    """Two numbers that lack support still speak for each other, if their values are those of one row."""
    one, two = candidate.series, other.series
    if one.table != two.table or _is_same(candidate, other):
        return None
    steps = max(len(one.names), len(two.names)) - len(one.names & two.names)
    place = "row of" if not steps else "measure of" if one.measure is two.measure else "next to"
    return f"{place} an unsure number{' tied to it' * is_tied}" if steps < 2 else None


def _is_same(one: Candidate, two: Candidate) -> bool:
    return one.figure.value == two.figure.value and one.figure.entries == two.figure.entries


def _is_restated(one: Quantity, two: Quantity) -> bool:
    """ "11%, or one in nine" states one figure twice, and so does "90 seconds, or 1.5 minutes"."""
    is_converted = (
        one.unit and two.unit and one.unit != two.unit and one.unit.kind == two.unit.kind != "count"
    )
    return bool(is_converted) or "fraction" in (one.form, two.form)


def _parallel(claim: Claim, support: Stated) -> tuple[int, list[frozenset[object]]]:
    """A claim's place in its list, and what tells apart the figures of the last run of as many numbers."""
    first = claim if claim.items else claim.head
    if not (first and first.items and first in first.items):
        return 0, []
    count, start = len(first.items), first.items[0].token.start
    runs: dict[object, list[Claim]] = {}
    for other in sorted(support, key=_start):
        if other.token.start < start and (other.items or not other.head or other.tie == "move"):
            runs.setdefault(other.items[0] if other.items else (other.sentence, other.kind), []).append(other)
    for run in sorted(runs.values(), key=lambda run: -run[-1].token.start):
        traits = [_traits(support[other][0]) for other in run]
        if len(run) == count and len(set(traits)) == count:
            shared = frozenset.intersection(*traits)
            return first.items.index(first), [each - shared for each in traits]
    return 0, []


def _setting(candidate: Candidate) -> tuple[object, object]:
    """Its span and its scenario. A variance is of the actual."""
    period, roles = candidate.figure.period, candidate.series.roles
    span = round(period.days / 30) if period and period.days > 1 else "ytd" in roles
    return span, _PLANS & roles if "change" not in roles else frozenset()


def _start(claim: Claim) -> int:
    return claim.token.start


def _traits(candidate: Candidate) -> frozenset[object]:
    period = candidate.figure.period
    return frozenset(
        {*candidate.series.names, *candidate.series.roles, period, period and round(period.days / 30)}
    )
