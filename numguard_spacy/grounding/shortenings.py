"""Words of a draft that the evidence shortens: "food and beverage" for "F&B", "occupancy" for "Occ"."""

import re
from collections.abc import Sequence

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stem, stems

# In capitals, or with no vowel, as a key in lower case has it.
_ACRONYM = re.compile(r"\b(?:[A-Z]{2,6}|[A-Z]{1,2}&[A-Z]|[b-df-hj-np-tv-xz]{3,4})(?=s?\b)")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-z]{3,5}|[aeiou][b-df-hj-np-tv-z]{3,4}")
_WHOLE = frozenset(lexicon.entries(lexicon.load("shortenings")["whole"]))
_JOINS = frozenset({"and", "&", "of", "for", "to", "per", "on", "in"})
_BETWEEN_LETTERS = r"(?:[a-z]*[ -](?:and[ -]|of )?|[a-z]*?)"
_MOST_TRIED = 40  # terms with one initial, and names with each, that an acronym is tried on
_LONGEST_NAME = 100  # characters
_SHORTEST_CUT = 3  # letters
_LONG_WORD = 8  # letters, of a word such as a drug's name that a table gives three of
_ROOT = 5  # letters that two forms of a word share, as "Canada" and "Canadian"
_LONG_ACRONYM = 5  # letters, from which on a text may leave one word out
_FIRST_PART = 3  # letters of a compound, such as "bloodstream", before the next initial


class Shortenings:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._acronyms: dict[str, dict[str, str]] = {}  # by initial: their letters, and their term
        self._terms: dict[str, list[str]] = {}  # by initial
        for name in index.names:
            is_shouted = name.text.isupper() and len(name.text.split()) > 2
            for acronym in _ACRONYM.findall(name.text) if name.keys and not is_shouted else ():
                if (term := stem(acronym)) in index.by_term:
                    self._acronyms.setdefault(term[0], {})[acronym.lower().replace("&", "")] = term
        for term in index.by_term:
            if len(term) >= _SHORTEST_CUT and term.isalpha() and term not in _WHOLE:
                self._terms.setdefault(term[0], []).append(term)

    def terms_for(self, word: str) -> frozenset[str]:
        """The terms that are a stem cut short, without its vowels, or in another form."""
        found = frozenset(term for term in self._terms.get(word[0], ()) if _shortens(term, word))
        codes = self._acronyms.get(word[0], {}) if len(word) >= _LONG_WORD and not found else {}
        return found.union(
            term for code, term in codes.items() if len(code) == _SHORTEST_CUT and _is_spread_in(code, word)
        )

    def terms_of(self, acronym: str) -> frozenset[str]:
        """The terms of the words that a draft's own acronym fits: "ICH" for "intracranial hemorrhage"."""
        letters = acronym.removesuffix("s").replace("&", "").lower()
        pattern = re.compile(rf"\b{_BETWEEN_LETTERS.join(map(re.escape, letters))}[a-z]*")
        terms = self._terms.get(letters[0], [])[:_MOST_TRIED]
        names = (name for term in terms for name in self._index.by_term[term][:_MOST_TRIED] if name.keys)
        found = {match[0] for name in names if (match := pattern.search(name.text.lower()[:_LONGEST_NAME]))}
        # Two letters from inside words would fit by chance.
        fitting = [words for words in found if len(stems(words)) >= max(2, len(letters) - 1)]
        return frozenset(self._index.by_term.keys() & stems(" ".join(fitting)))

    def mark(self, tokens: list[Token]) -> None:
        """Give an acronym's term to the words that spell it."""
        for at, token in enumerate(tokens if self._acronyms else ()):
            if token.stem and (acronyms := self._acronyms.get(token.text[:1].lower())):
                for letters, term in acronyms.items():
                    words = _spelling(
                        letters, tokens[at : at + 2 * len(letters)], len(letters) >= _LONG_ACRONYM
                    )
                    if words and len(words) > 1 and any(word.is_noun and not word.terms for word in words):
                        for word in words:
                            word.terms |= {term}


def _shortens(term: str, word: str) -> bool:
    if word.startswith(term):
        return True
    if _NO_VOWEL.fullmatch(term):
        return len(word) > len(term) + 1 and _is_spread_in(term, word)
    shared = max(_ROOT, min(len(word), len(term)) - 1)
    return len(term) >= shared and term[:shared] == word[:shared]


def _is_spread_in(code: str, word: str) -> bool:
    letters = iter(word)
    return all(letter in letters for letter in code)


def _spelling(letters: str, tokens: Sequence[Token], may_skip: bool) -> list[Token] | None:
    """The words that open some tokens, if they have an acronym's letters. Its "rate" may go unsaid."""
    if not letters:
        return []
    token = tokens[0] if tokens else None
    if token and token.text.isalpha() | (token.text == "&"):
        word = token.text.lower()
        ways = [1] if word[0] == letters[0] else []
        if ways and letters[1:2] and letters[1] in word[_FIRST_PART + 1 : -_FIRST_PART]:
            ways += [2] * may_skip
        if token.text.isupper() and letters.startswith(word):  # "medical ICU"
            ways = [len(word)]
        for taken in (*ways, 0) if word in _JOINS else ways if token.stem else ():
            if (rest := _spelling(letters[taken:], tokens[1:], may_skip)) is not None and (taken or rest):
                return [token, *rest] if token.stem else rest
    return _spelling(letters[1:], tokens, False) if may_skip or letters == "r" else None
