"""Facet values, found by the words of their names."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.entries import Facet
from numguard_spacy.text.words import TOKEN, stem, stem_set, stems

OMISSIBLE = stem_set(lexicon.load("words")["omissible"])
_BRACKETED = re.compile(r"\(([^()]*)\)|\[[^\[\]]*\]")
_QUALIFIER = re.compile(r", | [-–—] |: ")
_JOINER = re.compile(r"[,;:=&—–]|\b(?:and|or|but|vs|versus|than|plus)\b", re.IGNORECASE)
_LONGEST_INITIALS = 6


class Name(NamedTuple):
    """One way to write a facet value."""

    facet: Facet
    words: frozenset[str]
    core: frozenset[str]  # the words without which it is not whole
    is_short: bool  # cut from a longer name: "Age" for "Age (years)"


class Names:
    """The names of a set of facet values."""

    def __init__(self) -> None:
        self.by_word: dict[str, set[Name]] = {}
        self.joined: set[tuple[str, str]] = set()  # words with "and" or a comma between them
        self.initials: dict[str, tuple[str, ...]] = {}  # "NPL": the stems that it stands for
        self.acronyms: set[str] = set()  # words that names have in capitals
        self.numerals: set[tuple[str, str]] = set()  # a number in a name, with the word before or after it

    def add(self, facet: Facet, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            self._add(facet, spelling, is_short=False)
            for short in _short_forms(spelling):
                self._add(facet, short, is_short=True)

    def add_initials_in_use(self) -> None:
        """Where one name has "NPL", let that also name "non-performing loans"."""
        for acronym in self.acronyms & self.initials.keys():
            words = frozenset(self.initials[acronym])
            for name in [name for name in self.by_word[min(words)] if name.words == words]:
                self._add(name.facet, acronym, is_short=False)

    def _add(self, facet: Facet, spelling: str, is_short: bool) -> None:
        tokens = [token for token in TOKEN.findall(spelling) if token[0].isalnum()]
        content = [token for token in tokens if stem(token)]
        sequence = tuple(map(stem, content))
        words = frozenset(sequence)
        name = Name(facet, words, words - OMISSIBLE or words, is_short)
        if all(word[0].isdigit() for word in name.core):
            name = name._replace(core=words)
        for word in words:
            self.by_word.setdefault(word, set()).add(name)
        self.acronyms.update(
            token for token in content if token.isupper() and token.isalpha() and len(token) > 2
        )
        if len(content) > 1:
            self.joined.update(_joined_pairs(spelling))
            self.numerals.update(numeral_pairs(content))
            for initials, length in _initials(tokens, content):
                self.initials[initials] = min(sequence[:length], self.initials.get(initials, sequence))


def numeral_pairs(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Neighbours of which one is a number, as spelled: "30-day" is a name, and "30 days" is not."""
    spelled = [stem(token) if stem(token)[0].isdigit() else token.casefold() for token in tokens]
    return (pair for pair in pairwise(spelled) if pair[0][0].isdigit() or pair[1][0].isdigit())


def _joined_pairs(spelling: str) -> Iterator[tuple[str, str]]:
    parts = [words for part in _JOINER.split(spelling) if (words := stems(part))]
    return ((left[-1], right[0]) for left, right in pairwise(parts))


def _short_forms(spelling: str) -> set[str]:
    bare = _BRACKETED.sub(" ", spelling)
    acronyms = (inner for inner in _BRACKETED.findall(spelling) if inner.isupper() and inner.isalnum())
    return {form for form in (bare, _QUALIFIER.split(bare)[0], *acronyms) if form != spelling and stems(form)}


def _initials(tokens: list[str], content: list[str]) -> Iterator[tuple[str, int]]:
    """Initials, each with the count of words that it covers: "NPL" opens "non-performing loan ratio"."""
    letters = "".join(token[0] for token in content).upper()
    if not letters.isalpha():
        return
    for length in range(min(3, len(content)), min(len(content), _LONGEST_INITIALS) + 1):
        yield letters[:length], length
    if len(content) < len(tokens) <= _LONGEST_INITIALS:
        yield "".join(token[0] for token in tokens).upper(), len(content)
