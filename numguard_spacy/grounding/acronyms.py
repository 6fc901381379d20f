"""Words of a draft that spell out an acronym of the evidence: "food and beverage" for "F&B"."""

import re
from itertools import takewhile

from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem

# In capitals, or with no vowel, as a key in lower case has it.
_ACRONYM = re.compile(r"\b(?:[A-Z]{3,6}|[A-Z]{1,2}&[A-Z]|[b-df-hj-np-tv-xz]{3,4})(?=s?\b)")
_JOINS = ("and", "&", "of")


class Acronyms:
    def __init__(self, index: FactIndex) -> None:
        self._by_initial: dict[str, set[str]] = {}
        for name in index.names:
            is_shouted = name.text.isupper() and len(name.terms) > 1
            for acronym in _ACRONYM.findall(name.text) if name.keys and not is_shouted else ():
                if stem(acronym) in index.by_term:
                    self._by_initial.setdefault(acronym[0].upper(), set()).add(acronym.upper())

    def mark(self, tokens: list[Token]) -> None:
        """Give an acronym's term to the words that spell it."""
        for at, token in enumerate(tokens if self._by_initial else ()):
            for acronym in (
                self._by_initial.get(token.text[:1].upper(), ()) if token.text[:1].isalpha() else ()
            ):
                words = _spelling(acronym, tokens[at : at + 2 * len(acronym)])
                words = [word for word in words if word.stem]
                for word in words if not all(word.terms for word in words) else ():
                    word.terms |= {stem(acronym)}


def _spelling(acronym: str, tokens: list[Token]) -> list[Token]:
    """The words that open some tokens, if they have an acronym's letters."""
    letters = acronym.replace("&", "")
    first = tokens[0] if tokens[1:] and tokens[0].text.lower() == "in" else None  # "in-app"
    run = list(
        takewhile(
            lambda token: token.text in _JOINS or (token.text.isalpha() and (token.stem or token is first)),
            tokens,
        )
    )
    words = [token for token in run if token.text not in _JOINS][: len(letters)]
    is_joined = "&" not in acronym or any(token.text in _JOINS for token in run[: len(letters)])
    return words if is_joined and "".join(word.text[0] for word in words).upper() == letters else []
