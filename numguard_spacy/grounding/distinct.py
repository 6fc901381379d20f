"""Things that are never one another, whatever else speaks for a figure: revenue and rent, nausea and rash."""

from collections.abc import Iterable
from functools import cache
from itertools import chain

from numguard_spacy import lexicon
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.text.words import stem

Places = dict[str, set[int]]  # for each class that has a term, the members that it may mean
_COMMON = "common measures"


@cache
def _places() -> dict[str, Places]:
    found: dict[str, Places] = {}
    for field, classes in lexicon.load("distinct").items():
        for name, members in classes.items():
            for at, member in enumerate(lexicon.entries(members)):
                for word in member.split("/"):
                    found.setdefault(stem(word), {}).setdefault(f"{field} {name}", set()).add(at)
    return found


def is_listed(term: str) -> bool:
    return term in _places()


def rival_of(term: str, others: Iterable[str]) -> str | None:
    """The first of some others that is a different member of one of its classes."""
    places = _places()
    own = places.get(term)
    for other in others if own else ():
        shared = [(name, members) for name, members in places.get(other, {}).items() if own and name in own]
        if any(name != _COMMON for name, _ in shared) and all(
            own and m.isdisjoint(own[n]) for n, m in shared
        ):
            return other
    return None


def kinds_of(terms: Iterable[str]) -> set[int]:
    """The common measures that some terms may mean."""
    places = _places()
    return {kind for term in terms if term in places for kind in places[term].get(_COMMON, ())}


def own_kinds(claim: Claim) -> set[int]:
    """Those of the nouns that say what a figure is."""
    return kinds_of(noun.token.stem for noun in claim.nouns)


def kinds_around(claim: Claim) -> set[int]:
    return kinds_of(word.stem for word in chain(claim.opening, claim.before, claim.after))


def is_said_as_another(claim: Claim, kinds: set[int]) -> bool:
    """Whether a claim is of a known measure, and no word around it may mean one of these kinds."""
    return bool(kinds and own_kinds(claim)) and kinds.isdisjoint(kinds_around(claim))
