"""Which of the evidence's terms a draft's word stands for: itself, a synonym, or another form of it."""

from functools import cached_property

from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.synonyms import SYNONYMS, Phrase, paraphrases
from numguard_spacy.grounding.shortenings import Shortenings
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.text.words import stem

_OPENINGS = frozenset(phrase[:2] for phrase in SYNONYMS if len(phrase) > 1)
_LONGEST = max(map(len, SYNONYMS))
_CUT_SHORT = 3  # letters, which may be the start of many words
_LONGEST_PROPER = 5  # words; a shorter title may be a firm's name, which nothing describes
_MOST_NAMES = 200
_AVERAGE = stem("average")  # a role, which no name keeps
_ALL = 0.99
_WHOLE = 0.8  # of a name; a phrase that says this much of one needs no synonym


class Vocabulary:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._shortenings = Shortenings(index)
        self._shortened = Lazy(self._shortenings.terms_for)
        self._terms: Lazy[str, frozenset[str]] = Lazy(self._terms_of)
        self._synonyms: Lazy[Phrase, frozenset[str]] = Lazy(self._synonyms_of)

    def mark(self, tokens: list[Token]) -> None:
        """Give each word its terms."""
        words = [token for token in tokens if token.stem]
        before = ""
        for token in words:
            token.terms = self._terms[token.stem]
            if token.stem not in self._index.by_term or token.text[:2].isupper():
                token.terms |= (terms := self._expansion(token))
                token.is_loose = (
                    bool(terms) and token.text.islower() and max(map(len, token.terms)) <= _CUT_SHORT
                )
        for at, token in enumerate(words):
            if (before, token.stem) in _OPENINGS:
                self._mark_phrase(words[at - 1 : at - 1 + _LONGEST])
            before = token.stem
        self._shortenings.mark(tokens)
        for token in words:
            if not (token.terms or token.cues) and (terms := self._described.get(token.stem)):
                token.terms, token.is_loose = terms, True

    @cached_property
    def _described(self) -> dict[str, frozenset[str]]:
        """The terms that each word may describe."""
        found: dict[str, frozenset[str]] = {}
        for term, names in self._index.by_term.items():
            is_described = any(
                name.keys or name.text.count(" ") > _LONGEST_PROPER for name in names[:_MOST_NAMES]
            )
            for word in paraphrases(term) if is_described else ():
                found[word] = found.get(word, NOTHING) | {term}
        return found

    def _mark_phrase(self, words: list[Token]) -> None:
        for length in range(len(words), 1, -1):
            if (phrase := tuple(word.stem for word in words[:length])) in SYNONYMS:
                for word in words[:length]:
                    # "Sales" in "cost of sales" does not stand for "revenue".
                    word.terms = self._synonyms[phrase] | (word.terms & {word.stem}) or word.terms
                return

    def _terms_of(self, term: str) -> frozenset[str]:
        own = frozenset([term]) if term in self._index.by_term else NOTHING
        return own | self._synonyms[(term,)] if (term,) in SYNONYMS else own

    def _expansion(self, token: Token) -> frozenset[str]:
        """What a word that the evidence lacks may be the initials, or another form, of."""
        if token.cues:
            return NOTHING
        term = token.stem
        is_acronym = token.text.removesuffix("s").isupper()
        if is_acronym or (token.is_noun and len(term) > 2 and term in self._index.initials):
            is_a_name = bool(self._tables((term,), _ALL))
            return NOTHING if is_a_name else frozenset(self._index.initials.get(term.replace("&", ""), ()))
        return NOTHING if token.terms or not term.isalpha() else self._shortened[term]

    def _synonyms_of(self, phrase: Phrase) -> frozenset[str]:
        """Where a table has both "sales" and "revenue", they are two things."""
        own = self._tables(phrase, _WHOLE)
        others = (
            other[1:] if other[0] == _AVERAGE and len(other) > 2 else other for other in SYNONYMS[phrase]
        )
        return frozenset(term for other in others if self._tables(other, 0) - own for term in other)

    def _tables(self, phrase: Phrase, least: float) -> set[tuple[str, ...]]:
        """The tables that have a name of which a phrase says more than some share."""
        index, said = self._index, dict.fromkeys(phrase, 1.0)
        names = min((index.by_term.get(term, []) for term in phrase), key=len)[:_MOST_NAMES]
        names = [name for name in names if name.terms.issuperset(phrase) and name.coverage(said) > least]
        return {index.series[number].table for name in names for number in name.members[:_MOST_NAMES]}
