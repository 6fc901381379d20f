"""Which of the evidence's terms a draft's word stands for: itself, a synonym, or another form of it."""

from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.names import Name, term_weight
from numguard_spacy.facts.synonyms import SYNONYMS, Phrase, paraphrases
from numguard_spacy.grounding.shortenings import Shortenings
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.text.words import stem

_Word = tuple[str, str, bool, bool]  # its text and stem, whether it is a noun, and whether it is no cue

_OPENINGS: dict[str, set[str]] = {}  # the first two words of each phrase that has a synonym
for _phrase in SYNONYMS:
    if len(_phrase) > 1:
        _OPENINGS.setdefault(_phrase[0], set()).add(_phrase[1])
_LONGEST = max(map(len, SYNONYMS))
_CUT_SHORT = 3  # letters, which may be the start of many words
_LONGEST_ACRONYM = 6
_LONGEST_PROPER = 5  # words; a shorter title may be a firm's name, which nothing describes
_LONG = 4  # terms
_MOST_NAMES = 200
_AVERAGE = stem("average")  # a role, which no name keeps
_ALL = 0.99
_LOOSELY = 0.6
_WHOLE = 0.8  # of a name; a phrase that says this much of one needs no synonym


class Vocabulary:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._shortenings = Shortenings(index)
        self._words: Lazy[_Word, tuple[frozenset[str], float]] = Lazy(self._meaning)
        self._synonyms: Lazy[Phrase, frozenset[str]] = Lazy(self._synonyms_of)
        self._described: dict[str, frozenset[str]] = {}  # the terms that each word may describe
        for term, names in index.by_term.items():
            if (words := paraphrases(term)) and any(map(_may_be_described, names[:_MOST_NAMES])):
                for word in words:
                    self._described[word] = self._described.get(word, NOTHING) | {term}

    def mark(self, tokens: list[Token]) -> None:
        """Give each word its terms."""
        words = [token for token in tokens if token.stem or token.quantity]
        before, openings = "", []
        for at, token in enumerate(words):
            if not token.stem:  # no phrase runs over a figure
                before = ""
                continue
            token.terms, token.strength = self._words[token.text, token.stem, token.is_noun, not token.cues]
            if "idiom" in token.cues:  # "accounts for" is no word for customers
                token.terms &= {token.stem}
            if before in _OPENINGS and token.stem in _OPENINGS[before]:
                openings.append(at - 1)
            before = token.stem
        for at in openings:
            self._mark_phrase(words[at : at + _LONGEST])
        self._shortenings.mark(tokens)
        for token in words:
            if not (token.terms or token.cues) and (terms := self._described.get(token.stem)):
                token.terms, token.strength = terms, _LOOSELY

    def _mark_phrase(self, words: list[Token]) -> None:
        for length in range(len(words), 1, -1):
            if (phrase := tuple(word.stem for word in words[:length])) in SYNONYMS and (
                length == 2 or self._synonyms[phrase] or not self._synonyms_within(phrase)
            ):
                others = self._synonyms[phrase].difference(phrase)  # a word that both have counts once
                for word in words[:length]:
                    # "Sales" in "cost of sales" does not stand for "revenue".
                    word.terms = others | (word.terms & {word.stem}) or word.terms
                return

    def _synonyms_within(self, phrase: Phrase) -> bool:
        return any(phrase[:end] in SYNONYMS and self._synonyms[phrase[:end]] for end in range(2, len(phrase)))

    def _meaning(self, word: _Word) -> tuple[frozenset[str], float]:
        """Its terms, and how far it counts as saying them. A cue is no acronym, and shortens nothing."""
        text, term, is_noun, is_plain = word
        index = self._index
        terms = frozenset([term]) if term in index.by_term else NOTHING
        may_expand = is_plain and (not terms or text[:2].isupper())
        if (term,) in SYNONYMS:
            terms |= self._synonyms[(term,)]
        if not may_expand:
            more = NOTHING
        elif text.removesuffix("s").isupper() or (is_noun and len(term) > 2 and term in index.initials):
            spelled = index.initials.get(term.replace("&", ""), NOTHING)
            own = self._tables((term,), _ALL)
            is_known = own and not (
                spelled <= index.by_term.keys() and self._tables(tuple(spelled or [term]), 0) - own
            )
            spelled = NOTHING if is_known else spelled
            more = frozenset(index.by_term.keys() & spelled)  # a role, such as "budget", is no term
            if not (more or terms) and 1 < len(text) <= _LONGEST_ACRONYM and text[0].isupper():
                more = self._shortenings.terms_of(text)
        else:
            more = NOTHING if terms or not term.isalpha() else self._shortenings.terms_for(term)
        if not more:
            return terms, 1.0
        terms |= more
        return terms, _LOOSELY if text.islower() and max(map(len, terms)) <= _CUT_SHORT else 1.0

    def _synonyms_of(self, phrase: Phrase) -> frozenset[str]:
        """Where a table has both "sales" and "revenue", they are two things."""
        found = NOTHING
        for other in SYNONYMS[phrase]:
            terms = other[1:] if other[0] == _AVERAGE and len(other) > 2 else other
            if terms[0] in self._index.by_term and self._tables(terms, 0) - self._tables(phrase, _WHOLE):
                # The "treatment" of "treatment-emergent event" would name much else.
                found = found.union(term for term in terms if len(terms) < _LONG or term_weight(term) == 1)
        return found

    def _tables(self, phrase: Phrase, least: float) -> set[tuple[str, ...]]:
        """The tables that have a name of which a phrase says more than some share."""
        index, said = self._index, dict.fromkeys(phrase, 1.0)
        names = min((index.by_term.get(term, []) for term in phrase), key=len)[:_MOST_NAMES]
        names = [name for name in names if name.terms.issuperset(phrase) and name.coverage(said) > least]
        return {index.series[number].table for name in names for number in name.members[:_MOST_NAMES]}


def _may_be_described(name: Name) -> bool:
    return bool(name.keys) or name.text.count(" ") > _LONGEST_PROPER
