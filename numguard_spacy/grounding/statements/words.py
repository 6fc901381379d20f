"""The word lists of statements."""

from collections.abc import Collection, Iterable

from numguard_spacy import lexicon
from numguard_spacy.grounding.tokens import Token

_PAIRS = [entry.split("/") for entry in lexicon.entries(lexicon.load("opposites")["pairs"])]
_OPPOSITES = {**{two: one for one, two in reversed(_PAIRS)}, **dict(reversed(_PAIRS))}
_LISTS = {name: lexicon.entries(text) for name, text in lexicon.load("statements").items()}

WORDS = {name: frozenset(entries) for name, entries in _LISTS.items()}
ORDINALS = _LISTS["ordinals"]
DAYS_IN = {"day": 1, "week": 7, "month": 30.4, "quarter": 91.3, "year": 365.25}


def says(tokens: Iterable[Token], *lists: str) -> bool:
    """Whether some tokens hold a word of some lists, outside any name."""
    return any(t.text.lower() in WORDS[name] for t in tokens if not (t.in_name or t.when) for name in lists)


def is_negated(tokens: Iterable[Token]) -> bool:
    """A name may hold the "not", so names count here."""
    return any(token.text.lower() in WORDS["negations"] for token in tokens)


def having(tokens: Collection[Token], *cues: str) -> Token | None:
    return next((token for token in tokens if not token.cues.isdisjoint(cues)), None)


def opposite(word: str) -> str | None:
    """The word for the other direction, in the same letter case."""
    found = _OPPOSITES.get(word.lower())
    return found and (found.capitalize() if word[0].isupper() else found)
