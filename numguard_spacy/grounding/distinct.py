"""Common measures that are never one another, whatever else speaks for a figure."""

from collections.abc import Iterable
from itertools import chain

from numguard_spacy import lexicon
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.text.words import stems

_LINES = [frozenset(stems(line)) for line in lexicon.load("distinct")["measures"]]
_KINDS = {term: frozenset(at for at, line in enumerate(_LINES) if term in line) for term in chain(*_LINES)}


def kinds_of(terms: Iterable[str]) -> set[int]:
    return {kind for term in terms for kind in _KINDS.get(term, ())}


def own_kinds(claim: Claim) -> set[int]:
    """Those of the nouns that say what a figure is."""
    return kinds_of(noun.token.stem for noun in claim.nouns)


def kinds_around(claim: Claim) -> set[int]:
    return kinds_of(word.stem for word in chain(claim.opening, claim.before, claim.after))


def is_said_as_another(claim: Claim, kinds: set[int]) -> bool:
    """Whether a claim is of a known measure, and no word around it may mean one of these kinds."""
    return bool(kinds and own_kinds(claim)) and kinds.isdisjoint(kinds_around(claim))
