"""How two facts must stand to each other, for each way that a text ties two numbers."""

from numguard_spacy.facts.entries import Entry
from numguard_spacy.grounding.binding.binding import Binding
from numguard_spacy.grounding.binding.bonds import INHERITED, OWN, SENTENCE


def are_related(one: Entry, two: Entry, second: Binding) -> bool:
    """Whether two facts stand to each other as a number's partner does to the number."""
    if one is two:
        return second.relation == "range" or second.shape.is_hedged
    if not (one.label.text and two.label.text):
        return True
    match second.relation:
        case "aside" | "plus-minus":
            return _are_of_one_thing(one, two, second.relation == "plus-minus")
        case "out of":
            return one.period == two.period and two.place.subjects <= one.place.subjects
        case "dash" | "colon" | "range":
            return _are_two_ends(one, two, second)
    return _are_compared(one, two, second) and _is_named_period(one, two, second)


def is_tally(second: Binding) -> bool:
    """Whether two whole numbers with a dash between are a tally, such as "113-107", and no range."""
    shape = second.shape
    return second.relation == "dash" and not (shape.unit or shape.has_decimals or "range" in second.cues)


def are_the_two_sides(one: Entry, two: Entry) -> bool:
    """Whether two facts differ only in a facet that has just their two values."""
    if (
        one.label is not two.label
        or one.period != two.period
        or one.place.facets.keys() != two.place.facets.keys()
    ):
        return False
    differing = _differing(one, two)
    return len(differing) == 1 and len(one.label.split_by[differing.pop()]) == 2


def _differing(one: Entry, two: Entry) -> set[str]:
    return {key for key, _ in one.place.facets.items() ^ two.place.facets.items()}


def _distance(one: Entry, two: Entry) -> int:
    """In how many facets two facts differ."""
    return len(_differing(one, two)) + (one.period != two.period) + (one.label is not two.label)


def _are_of_one_thing(one: Entry, two: Entry, needs_spread: bool) -> bool:
    """A count and its share, or a mean and its spread."""
    if one.place.is_spread or one.period != two.period or one.place.subjects != two.place.subjects:
        return False
    if one.label is two.label:
        return two.place.is_spread or not needs_spread
    # The second may have a label of its own, unless the first's label has such a fact.
    series = one.label.by_place.get(two.place, ())
    return not any(
        other is not one and other.unit == two.unit and other.period == one.period for other in series
    )


def _are_two_ends(one: Entry, two: Entry, second: Binding) -> bool:
    same_label = one.label is two.label
    if (
        is_tally(second)
        and same_label
        and one.period == two.period
        and one.place.subjects != two.place.subjects
    ):
        return are_the_two_sides(one, two)
    return _distance(one, two) <= 1 or (
        same_label and (second.relation == "range" or second.shape.unit is not None)
    )


def _are_compared(one: Entry, two: Entry, second: Binding) -> bool:
    """The sides of "from" or "versus" differ in one facet, or in those that the second names."""
    same_label = one.label is two.label
    if second.relation == "from" and same_label and one.period and two.period:
        leaves_subject = any(
            one in m.entries and two not in m.entries for m in second.mentions("subject", INHERITED)
        )
        has_own = any(other.period == two.period for other in one.label.by_place[one.place])
        if one.place.subjects == two.place.subjects or not (leaves_subject or has_own):
            return two.period.first <= one.period.first and two.period != one.period
    named = {
        m.kind
        for m, strength, _ in second.bonds
        if strength >= OWN and two in m.entries and one not in m.entries
    }
    if not (one.label.words <= two.label.words or two.label.words <= one.label.words):
        return "label" in named
    return one.place.is_spread == two.place.is_spread and (
        _distance(one, two) <= 1 or bool(named) or not same_label
    )


def _is_named_period(one: Entry, two: Entry, second: Binding) -> bool:
    """Whether "a year earlier", said of the second, holds when counted from the first."""
    for mention in second.mentions("period", SENTENCE):
        if mention.relative and one.period and two.period and two not in mention.entries:
            period = mention.relative.resolve(one.period)
            return period is None or period.overlaps(two.period)
    return True
