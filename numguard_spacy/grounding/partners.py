"""Numbers that the text ties together must state facts that belong together."""

from copy import copy

from numguard_spacy.facts.index import Entry
from numguard_spacy.grounding.bonds import INHERITED, SENTENCE
from numguard_spacy.grounding.claims import Claim
from numguard_spacy.grounding.placement import Placement


def reconcile(claims: list[Claim], placement: Placement) -> dict[Claim, list[Entry]]:
    """Narrow each pair's facts to those that go together. Returns the claims that lose all of theirs,
    each with the facts that its partner points to."""
    clashes = []
    agreed: dict[Claim, int] = {}
    for second in claims:
        if not (first := second.partner):
            continue
        if second.relation in ("dash", "colon") and not (_narrow(first, second) or _as_score(first, second, placement)):
            pass
        elif not (first.entries and second.entries):
            continue
        if _narrow(first, second) or _narrow_widely(first, second, placement):
            first.is_confirmed = second.is_confirmed = True
            agreed[first], agreed[second] = agreed.get(first, 0) + 1, agreed.get(second, 0) + 1
        elif first.entries and second.entries:
            clashes.append((first, second))
    misplaced: dict[Claim, list[Entry]] = {}
    disputed = [claim for pair in clashes for claim in pair]
    for first, second in clashes:
        if first in misplaced or second in misplaced:
            continue
        for_second = _rivals(second, first, second, placement)
        for_first = _rivals(first, first, second, placement)
        weight = {c: (_fit(c), agreed.get(c, 0) - disputed.count(c)) for c in (first, second)}
        if for_first and (weight[first] < weight[second] or (not for_second and weight[first] == weight[second] and False)):
            misplaced[first] = for_first
        elif _is_score(second):
            misplaced[first if weight[first] < weight[second] else second] = for_second
        elif for_second and weight[second] <= weight[first]:
            misplaced[second] = for_second
    return misplaced


def _is_score(second: Claim) -> bool:
    return second.relation == "dash" and not second.quantity.unit and second.quantity.step == 1 and "range" not in second.cues


def _fit(claim: Claim) -> int:
    """How much of what the sentence says of a claim its facts bear out."""
    return max(
        sum(entry in each.mention.entries for each in claim.bonds if each.strength >= SENTENCE - 15 and not each.mention.is_statistic)
        for entry in claim.entries
    )


def _narrow(first: Claim, second: Claim) -> bool:
    pairs = [(one, two) for one in first.entries for two in second.entries if _related(one, two, second)]
    if pairs:
        first.entries, second.entries = (tuple(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
    return bool(pairs)


def _narrow_widely(first: Claim, second: Claim, placement: Placement) -> bool:
    before = first.entries, second.entries
    if not all(before):
        return False
    first.entries, second.entries = (placement.supporters(claim, set(), anywhere=True) or claim.entries for claim in (first, second))
    if _narrow(first, second):
        return True
    first.entries, second.entries = before
    return False


def _as_score(first: Claim, second: Claim, placement: Placement) -> bool:
    """Read "113-107" as one measure of two subjects, of which the text need name only one."""
    for named, other in ((first, second), (second, first)):
        if not (entries := placement.supporters(named, set(), anywhere=True)):
            continue
        free = copy(other)
        free.bonds = tuple(each for each in other.bonds if each.mention.kind != "subject")
        free.cues -= {"stranger"}
        opposite = placement.supporters(free, set(), anywhere=True)
        pairs = [
            (one, two)
            for one in entries
            for two in opposite
            if one.label is two.label and one.period == two.period and len(_differing(one, two)) == 1
            and one.place.facets.keys() == two.place.facets.keys()
            and _are_opponents(one, two, placement)
        ]
        if pairs:
            named.entries, other.entries = (tuple(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
            return True
    return False


def _are_opponents(one: Entry, two: Entry, placement: Placement | None = None) -> bool:
    """Whether two facts differ in a facet that has just their two values."""
    (key,) = _differing(one, two)
    return len({place.facets[key] for place in one.label.by_place if key in place.facets}) == 2


def _rivals(claim: Claim, first: Claim, second: Claim, placement: Placement) -> list[Entry]:
    """The facts that would go with the partner's, in the claim's place."""
    partner = first if claim is second else second
    pool = placement.pool(claim).entries
    return [
        rival
        for entry in partner.entries
        for rival in placement.both(pool, entry.label.entries)
        if entry.label.text and (_related(entry, rival, second) if claim is second else _related(rival, entry, second))
        and not placement.objection(rival, claim, pool, set())
    ]


def _differing(one: Entry, two: Entry) -> set[str]:
    if one.place is two.place:
        return set()
    return {key for key, _ in one.place.facets.items() ^ two.place.facets.items()}


def _related(one: Entry, two: Entry, second: Claim) -> bool:
    """Whether two facts stand to each other as a claim's partner does to the claim."""
    relation = second.relation
    if one is two:
        return relation == "range" or second.quantity.bound != "exact"
    if not (one.label.text and two.label.text):
        return True
    same_label, same_period = one.label is two.label, one.period == two.period
    same_subjects = one.place.subjects == two.place.subjects
    if relation in ("aside", "plus-minus"):
        if one.place.is_spread or (relation == "plus-minus" and same_label and not two.place.is_spread and same_subjects):
            return False
        if one.unit != two.unit and len(one.place.subjects ^ two.place.subjects) <= 2 and _only_unit_differs(one, two):
            same_subjects = True
        return same_period and same_subjects and (same_label or not _has_own(one, two))
    if relation == "out of":
        return same_period and two.place.subjects <= one.place.subjects
    differences = len(_differing(one, two)) + (not same_period) + (not same_label)
    if relation in ("dash", "colon", "range"):
        if _is_score(second) and same_label and same_period and not same_subjects:
            return differences == 1 and one.place.facets.keys() == two.place.facets.keys() and _are_opponents(one, two)
        return differences <= 1 or (same_label and (relation == "range" or second.quantity.unit is not None))
    if relation == "from" and one.period and two.period and same_label and (same_subjects or one.period != two.period and not any(one in each.mention.entries and two not in each.mention.entries and each.mention.kind == "subject" and each.strength >= INHERITED for each in second.bonds) and not any(other.period == two.period for other in one.label.by_place[one.place])):
        return two.period.first <= one.period.first and not same_period and _is_named_period(one, two, second)
    named = {each.mention.kind for each in second.bonds if each.strength >= SENTENCE + 20 and two in each.mention.entries and one not in each.mention.entries}
    if not same_label and not _shares_words(one, two):
        return "label" in named
    return one.place.is_spread == two.place.is_spread and _is_named_period(one, two, second) and (differences <= 1 or bool(named) or not same_label)


def _only_unit_differs(one: Entry, two: Entry) -> bool:
    return False


def _shares_words(one: Entry, two: Entry) -> bool:
    return one.label.words <= two.label.words or two.label.words <= one.label.words


def _has_own(one: Entry, two: Entry) -> bool:
    """Whether the first fact's own label has a fact of the second's kind."""
    return any(
        other is not one and other.unit == two.unit and other.period == one.period and other.place is two.place
        for other in one.label.by_place.get(two.place, ())
    )


def _is_named_period(one: Entry, two: Entry, second: Claim) -> bool:
    """Whether "a year earlier", said of the second, holds when counted from the first."""
    for each in second.bonds:
        time = each.mention.relative
        if time and each.strength >= SENTENCE and one.period and two.period and two not in each.mention.entries:
            period = time.resolve(one.period)
            return period is None or period.overlaps(two.period)
    return True
