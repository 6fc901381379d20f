"""Passages, indexed so that a draft's number meets only the sentences with its value or its rare words."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from heapq import nlargest
from math import log2
from operator import attrgetter
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.synonyms import SYNONYMS
from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.matching import Interval
from numguard_spacy.grounding.prose.wording import Line, Spot, Text, Words, root
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.quantity import Quantity, Unit
from numguard_spacy.text.layout import Sentence

WORTH: dict[str, float] = lexicon.load("prose")["worth"]
MARGIN: dict[str, float] = lexicon.load("prose")["margin"]
LEAST: dict[str, float] = lexicon.load("prose")["least"]

_BY_WORDS = 5  # sentences, for each of the draft: its rivals, and the operands of its arithmetic
_BY_VALUE = 6  # numbers, for each of the draft
_FEW = 6  # sentences
_TOO_COMMON = 100  # sentences; a word or a value that more have picks out none


class Wish(NamedTuple):
    """A word of the draft, which a figure's own words should have."""

    term: str
    synonyms: tuple[str, ...]
    weight: float
    token: Token | None  # where it stands in the number's own sentence


class Match(NamedTuple):
    """How well the words around a passage's number fit those around the draft's."""

    spot: Spot
    gains: list[float]  # by each wish
    score: float

    def lead_over(self, other: "Match") -> float:
        """What the words say for this one alone. Those that are for the other count against it, and more."""
        pairs = zip(self.gains, other.gains, strict=True)
        return sum([one - two if one > two else WORTH["against"] * (one - two) for one, two in pairs])


class Library:
    def __init__(self, texts: Iterable[Text]) -> None:
        self.texts = list(texts)
        self._sentences: list[tuple[Text, Sentence]] = []
        self._having: dict[str, list[int]] = {}
        sizes: dict[Unit | None, list[tuple[Decimal, int, int]]] = {}
        for text in self.texts:
            numbers: dict[Sentence, list[Quantity]] = {}
            for quantity in text.reading.quantities:
                numbers.setdefault(text.layout.sentence_at(quantity.start), []).append(quantity)
            for sentence in text.layout.sentences:
                at, terms = len(self._sentences), text.terms(sentence)
                self._sentences.append((text, sentence))
                for quantity in numbers.get(sentence, ()):
                    sizes.setdefault(quantity.unit, []).append((abs(quantity.value), at, quantity.start))
                if sentence.table and sentence in numbers:
                    terms += [term for cell, _ in text.around(sentence) for term in text.terms(cell)]
                for term in set(terms):
                    self._having.setdefault(term, []).append(at)
        self._sizes = {unit: sorted(found) for unit, found in sizes.items()}
        self._numbered = {at for found in sizes.values() for _, at, _ in found}
        # The more sentences there are, the likelier it is that one has a draft's words by chance.
        self.doublings = log2(min(max(len(self._sentences), _FEW), _TOO_COMMON) / _FEW)

    def shared(self, line: Line) -> Counter[int]:
        """The sentences that have some words of a draft's, each with their rarity."""
        shared: Counter[int] = Counter()
        terms = dict.fromkeys([term for terms in line.terms for term in terms], 1.0) | line.context
        for term, closeness in terms.items():
            for each in (term, *_synonyms(term)):
                if 0 < len(having := self._having.get(each, ())) <= _TOO_COMMON:
                    shared.update(dict.fromkeys(having, int(closeness * 10 * _TOO_COMMON) // len(having)))
        return shared

    def by_words(self, shared: Counter[int]) -> list[Spot]:
        """The numbers of the sentences that share most."""
        best = self.likeliest(shared, self._numbered)
        return [spot for text, sentence in best for spot in text.line(sentence).numbers[:_TOO_COMMON]]

    def likeliest(
        self, shared: Counter[int], among: Container[int] | None = None
    ) -> list[tuple[Text, Sentence]]:
        """A sentence lends its words to the next, which may go on with "it"."""
        places = (
            at for own in shared for at in (own, own + 1) if at in (among or range(len(self._sentences)))
        )
        ranks = {at: shared[at] + shared[at - 1] // 2 for at in places}
        return [self._sentences[at] for at in nlargest(_BY_WORDS, ranks, ranks.__getitem__)]

    def by_value(self, stated: Interval, value: Decimal, shared: Counter[int]) -> Iterator[Spot]:
        """The numbers that may have a value, in any unit."""
        found: list[tuple[Decimal, int, int]] = []
        for unit, sizes in self._sizes.items():
            ends = [abs(stated.stored(end, unit)) for end in (stated.low, stated.high, value)]
            first, last = (
                bisect_left(sizes, (min(ends),)),
                bisect_right(sizes, (max(ends), len(self._sentences))),
            )
            found += sizes[first : min(last, first + _TOO_COMMON)]
        for _, at, offset in nlargest(_BY_VALUE, found, lambda each: shared[each[1]]):
            yield self._sentences[at][0].spot(offset)

    def wishes(self, spot: Spot) -> list[Wish]:
        """Its words that the passages have, weighed by their closeness and their rarity."""
        tokens = {
            term: token
            for token, terms in zip(spot.line.tokens, spot.line.terms, strict=True)
            for term in terms
        }
        found, unit = [], spot.unit_terms
        for term, closeness in spot.words.items():
            if term in unit:  # which its marks say already
                continue
            synonyms = tuple([each for each in _synonyms(term) if each in self._having])
            count = len(self._having.get(term, ())) or sum(len(self._having[each]) for each in synonyms)
            if count or not term[0].isalpha():
                weight = (
                    closeness
                    * WORTH[sort_of(term, tokens.get(term), spot.line)]
                    / (1 + WORTH["common"] * log2(count or 1))
                )
                found.append(Wish(term, synonyms, weight, tokens.get(term)))
        return found


def matches(wishes: list[Wish], spots: Iterable[Spot]) -> list[Match]:
    """The best first."""
    found = []
    for spot in dict.fromkeys(spots):
        words = spot.words
        gains = [
            weight * (words.get(term) or (_by_synonym(words, others) if others else 0))
            for term, others, weight, _ in wishes
        ]
        found.append(Match(spot, gains, sum(gains)))
    return sorted(found, key=attrgetter("score"), reverse=True)


def is_selected(nouns: Words, wishes: list[Wish], best: Match, others: list[Match], least: float) -> bool:
    """Whether the words clearly select a match: it has most of their nouns, and no other comes near."""
    shared = sum(nouns.get(wish.term, 0) for wish, gain in zip(wishes, best.gains, strict=True) if gain)
    return (
        sum(each.weight for each in in_common(wishes, best)) >= least
        and shared >= LEAST["share to select"] * sum(nouns.values())
        and all(best.score - each.score >= LEAST["lead to select"] for each in others)
    )


def in_common(wishes: list[Wish], match: Match) -> list[Evidence]:
    """The words that speak for a match."""
    return [
        Evidence("named (phrase)", gain, token.start, token.end)
        if token
        else Evidence("named (earlier)", gain)
        for (term, _, _, token), gain in zip(wishes, match.gains, strict=True)
        if gain and term[0] != "<"
    ]


def sort_of(term: str, token: Token | None, line: Line) -> str:
    if term[0] == "<":
        return term.strip("<>").partition(" ")[0]
    if token is None:
        return "name around" if term in line.names_around else "word around"
    if token.quantity or token.when:
        return "number" if token.quantity else "time"
    return (
        "cue"
        if token.cues
        else "name"
        if token.text[0].isupper()
        else "noun"
        if token.is_noun
        else "other word"
    )


def _by_synonym(words: Words, synonyms: tuple[str, ...]) -> float:
    return WORTH["synonym"] * max([words.get(each, 0) for each in synonyms])


@lru_cache(maxsize=1)
def _thesaurus() -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = {}
    for phrase, others in SYNONYMS.items():
        if len(phrase) == 1:
            found.setdefault(root(phrase[0]), {}).update(
                {root(each[0]): None for each in others if len(each) == 1}
            )
    return {term: tuple(each for each in others if each != term) for term, others in found.items()}


def _synonyms(term: str) -> tuple[str, ...]:
    return _thesaurus().get(term, ())
