"""The word lists of statements."""

from collections.abc import Iterable
from functools import cache

from numguard_spacy import lexicon
from numguard_spacy.grounding.signs import SCALES
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem

_PAIRS = [entry.split("/") for entry in lexicon.entries(lexicon.load("opposites")["pairs"])]
_OPPOSITES = {**{two: one for one, two in reversed(_PAIRS)}, **dict(reversed(_PAIRS))}
WORDS = {name: frozenset(lexicon.entries(text)) for name, text in lexicon.load("statements").items()}
WORDS["comparatives"] |= {word for word in SCALES if word.endswith("er")}
WORDS["superlatives"] = frozenset(word for word in SCALES if word.endswith("est")).union(
    *(WORDS[name] for name in ("most", "least", "best", "worst"))
)
MEMBERS = frozenset(filter(None, map(stem, WORDS["members"])))
ORDINALS = lexicon.entries(lexicon.load("statements")["ordinals"])


def says(tokens: Iterable[Token | None], *lists: str) -> Token | None:
    """The first token that is in one of some lists, and in no name. A negation counts even there."""
    words = _union(lists)
    for token in tokens:
        if token and token.text.lower() in words and (not is_in_name(token) or "negations" in lists):
            return token
    return None


def is_in_name(token: Token) -> bool:
    """Whether a word is itself part of a name or a time. "Cheaper" only stands for "price"."""
    return bool(token.when) or (token.in_name and token.stem in token.terms)


@cache
def _union(lists: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(WORDS[name] for name in lists))


def having(tokens: Iterable[Token], *cues: str) -> Token | None:
    for token in tokens:
        if not token.cues.isdisjoint(cues):
            return token
    return None


def opposite(word: str) -> str | None:
    """The word for the other direction, in the same letter case."""
    found = _OPPOSITES.get(word.lower())
    return found and (found.capitalize() if word[0].isupper() else found)
