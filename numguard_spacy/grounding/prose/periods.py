"""Whether a draft gives a passage's figure to another year, quarter or month."""

from collections.abc import Iterator

from numguard_spacy.grounding.prose.terms import terms_in
from numguard_spacy.grounding.prose.wording import Spot
from numguard_spacy.quantities.period import When

_OWN = 0.45  # the closeness from which a time is a number's own


def is_of_other_period(claim: Spot, source: Spot) -> bool:
    """Each has a time of its own, and neither sentence has the other's anywhere."""
    said, stated = list(_own_times(claim)), list(_own_times(source))
    if not said or not stated:
        return False
    return all(_differ(one, two) for one in said for two in _times(source)) and all(
        _differ(one, two) for one in stated for two in _times(claim)
    )


def _times(spot: Spot) -> Iterator[When]:
    return (token.when for token in spot.line.tokens[spot.reach] if token.when)


def _own_times(spot: Spot) -> Iterator[When]:
    for token in spot.line.tokens[spot.reach]:
        if token.when and min((spot.words.get(term, 0) for term in terms_in(token.text)), default=0) >= _OWN:
            yield token.when


def _differ(one: When, two: When) -> bool:
    """Only if they plainly do: a fiscal year or a span of several may hold either."""
    if one.count > 1 or two.count > 1 or one.fiscal != two.fiscal:
        return False
    if one.year and two.year and one.year != two.year:
        return True
    return one.grain == two.grain and bool(one.index and two.index) and one.index != two.index
