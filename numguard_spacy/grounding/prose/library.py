"""Passages, indexed so that a draft's number meets only the sentences with its value or its rare words."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import chain, islice, pairwise
from math import log2
from operator import attrgetter
from sys import maxsize
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.index import Lazy
from numguard_spacy.facts.synonyms import SYNONYMS, described, paraphrases
from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.prose.terms import root, terms_in, unit_of, value_of
from numguard_spacy.grounding.prose.wording import Line, Spot, Text, Words
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.layout import Sentence

WORTH: dict[str, float] = lexicon.load("prose")["worth"]
MARGIN: dict[str, float] = lexicon.load("prose")["margin"]
LEAST: dict[str, float] = lexicon.load("prose")["least"]

Shared = dict[int, float]  # how much each sentence shares with one of the draft

_BY_WORDS = 4  # sentences, for each of the draft: its rivals, and the operands of its arithmetic
_BY_VALUE = 4  # numbers, for each of the draft
_MOST_IN_ONE = 16  # numbers of a sentence that is found by its words
_RARE, _FEW = 2, 6  # sentences
_MANY = 100  # sentences, or numbers with one value
_TOO_COMMON = 40  # sentences; a word that more have picks out none
_CAPITALISED = re.compile(r"[A-ZÀ-Þ]\w*")
_COUNT = Unit("", "count")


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


class _Term(NamedTuple):
    """What the passages have of a draft's term."""

    synonyms: tuple[str, ...]
    sentences: list[int]  # that have it or a synonym; none if there are too many
    rarity: float  # 0 if none has


class Library:
    def __init__(self, texts: Iterable[Text]) -> None:
        self.texts = list(texts)
        self._sentences: list[tuple[Text, Sentence]] = []
        self._having: dict[str, list[int]] = defaultdict(list)
        self._names: set[str] = set()
        self._terms: Lazy[str, _Term] = Lazy(self._term)
        for text in self.texts:
            self._add(text)
        # The more sentences there are, the likelier it is that one has a draft's words by chance.
        doublings = log2(min(max(len(self._sentences), _FEW), _MANY) / _FEW)
        self.margin = MARGIN["any rival"] + MARGIN["each doubling"] * doublings

    def _add(self, text: Text) -> None:
        having = self._having
        self._names.update(*map(terms_in, set(_CAPITALISED.findall(text.layout.text))))
        for sentence in text.layout.sentences:
            at = len(self._sentences)
            self._sentences.append((text, sentence))
            terms = text.terms(sentence)
            for cell, place in text.around(sentence) if sentence.table else ():
                terms |= text.terms(cell) if place == "cell" else set()
            for term in terms:
                having[term].append(at)

    @cached_property
    def _sizes(self) -> dict[Unit | None, list[tuple[Decimal, int, int]]]:
        """Every number's size, sentence and offset. This reads all the passages, which is slow."""
        found: dict[Unit | None, list[tuple[Decimal, int, int]]] = defaultdict(list)
        places = {sentence: at for at, (_, sentence) in enumerate(self._sentences)}
        for text in (each for each in self.texts if each.layout.sentences):
            for quantity in text.reading.quantities:
                at, unit = places[text.layout.sentence_at(quantity.start)], unit_of(quantity)
                size = abs(value_of(quantity)), at, quantity.start
                found[_COUNT if unit and unit.kind == "count" else unit].append(size)
        return {unit: sorted(sizes) for unit, sizes in found.items()}

    def _term(self, term: str) -> _Term:
        having = self._having
        synonyms = tuple([each for each in _thesaurus().get(term, ()) if each in having])
        if not synonyms and term not in having:
            synonyms = tuple([each for each in _looser().get(term, ()) if each in having])
        lists = [having[each] for each in (term, *synonyms) if each in having]
        count = len(having[term]) if term in having else sum(map(len, lists))
        rarity = (
            1 / (1 + WORTH["common"] * log2(count)) if count else float(term[0] == "<" or term[0].isdigit())
        )
        return _Term(synonyms, [at for each in lists if len(each) <= _TOO_COMMON for at in each], rarity)

    def shared(self, line: Line, with_last: bool = False) -> Shared:
        """The sentences that have some words of a draft's. One lends them to the next, which may say "it"."""
        # An answer may work from any number of the question, which is the last of the prompts.
        last = range(len(self._sentences))[-_BY_WORDS:] if with_last else ()
        shared: Shared = defaultdict(float, dict.fromkeys(last, 0.0))
        for term, closeness in (line.context | dict.fromkeys(chain.from_iterable(line.terms), 1.0)).items():
            if sentences := self._terms[term].sentences:
                gain = closeness / len(sentences)
                for at in sentences:
                    shared[at] += gain
                    shared[at + 1] += gain / 2
        shared.pop(len(self._sentences), None)
        return dict(shared)

    def by_words(self, shared: Shared, kinds: Iterable[str] | None = None) -> list[Spot]:
        """The numbers of some kinds, or of any, in the sentences that share most."""
        kinds = None if kinds is None else set(kinds)
        ranked = map(
            self._sentences.__getitem__, sorted(sorted(shared), key=shared.__getitem__, reverse=True)
        )
        having = (
            text.line(sentence)
            for text, sentence in ranked
            if (own := text.kinds.get(sentence)) and (kinds is None or own & kinds)
        )
        spots = (spot for line in islice(having, _BY_WORDS) for spot in line.numbers[:_MOST_IN_ONE])
        return [spot for spot in spots if kinds is None or spot.kind in kinds]

    def in_best_passages(self, shared: Shared) -> Shared:
        """What is shared with the passages of the few likeliest sentences, so that no other need be read."""
        best = {text for text, _ in self.likeliest(shared, sorted(shared))}
        return {at: gain for at, gain in shared.items() if self._sentences[at][0] in best}

    def likeliest(self, shared: Shared, among: Iterable[int]) -> list[tuple[Text, Sentence]]:
        return [self._sentences[at] for at in nlargest(_BY_WORDS, among, shared.__getitem__)]

    def by_value(
        self, ends: tuple[Decimal, ...], stated: Interval, shared: Shared, kind: str = ""
    ) -> list[Spot]:
        """The numbers from one size to another, in any unit or in those that a `kind` of claim can state."""
        found: list[tuple[Decimal, int, int]] = []
        for unit, sizes in self._sizes.items():
            if not kind or states_unit(stated.unit, kind, unit):
                own = [abs(stated.stored(end, unit) if kind else end) for end in ends]
                first, last = bisect_left(sizes, (min(own),)), bisect_right(sizes, (max(own), maxsize))
                found += sizes[first : min(last, first + _MANY)]
        best = nlargest(_BY_VALUE, found, lambda each: shared.get(each[1], 0))
        return [self._sentences[at][0].spot(offset) for _, at, offset in best]

    def synonyms(self, term: str) -> tuple[str, ...]:
        return self._terms[term].synonyms

    def _lines_with(self, term: str) -> Iterator[Line]:
        return (
            text.line(at)
            for text, at in map(self._sentences.__getitem__, self._having.get(root(term), [])[:_FEW])
        )

    def has_compound(self, first: str, second: str) -> bool:
        """Whether some sentence has two stems side by side."""
        pairs = (
            pair
            for line in self._lines_with(first)
            for pair in pairwise(t.stem for t in line.tokens if t.stem)
        )
        return (first, second) in pairs

    def counts(self, term: str) -> bool:
        """Whether some number counts what a stem names."""
        nouns = (
            noun for line in self._lines_with(term) for spot in line.numbers for noun in spot.claim.nouns
        )
        return any(noun.pattern == "counted" and noun.token.stem == term for noun in nouns)

    def is_rare(self, term: str) -> bool:
        return len(self._having.get(term, ())) <= _RARE

    def is_name(self, term: str) -> bool:
        return term in self._names

    def sort_of(self, term: str, token: Token | None, line: Line) -> str:
        """A name has a capital on both sides, which a word that only opens a sentence seldom does."""
        if term[0] in "<=":
            return "full name" if term[0] == "=" else "partner" if term.startswith("<with") else "mark"
        if token is None:
            return "name" if term in self._names and term in line.names_around else "word around"
        is_name = term in self._names and token.text[:1].isupper() and not (token.cues or token.when)
        return "name" if is_name else "word"

    def wishes(self, spot: Spot) -> list[Wish]:
        """Its words that the passages have, weighed by their closeness and their rarity."""
        found, line, unit = [], spot.line, spot.unit_terms  # its marks say its unit already
        for term, closeness in spot.words.items():
            synonyms, _, rarity = self._terms[term]
            if rarity and term not in unit:
                token = line.token_of.get(term)
                found.append(
                    Wish(term, synonyms, closeness * rarity * WORTH[self.sort_of(term, token, line)], token)
                )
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
    """The words that speak for a match. Those from outside the sentence come as one."""
    gains: dict[Token | None, float] = defaultdict(float)
    for (term, _, _, token), gain in zip(wishes, match.gains, strict=True):
        if gain and term[0] != "<":
            gains[token] += gain
    return [
        Evidence("named (phrase)", gain, token.start, token.end)
        if token
        else Evidence("named (earlier)", gain)
        for token, gain in gains.items()
    ]


def _by_synonym(words: Words, synonyms: tuple[str, ...]) -> float:
    return WORTH["synonym"] * max([words.get(each, 0) for each in synonyms])


@lru_cache(maxsize=1)
def _looser() -> dict[str, tuple[str, ...]]:
    """For a word that the passages lack, those that it may describe or be described by."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for term in described():
        for word in paraphrases(term):
            found[root(word)][root(term)] = found[root(term)][root(word)] = None
    return {term: tuple(others) for term, others in found.items()}


@lru_cache(maxsize=1)
def _thesaurus() -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = {}
    for phrase, others in SYNONYMS.items():
        if len(phrase) == 1:
            found.setdefault(root(phrase[0]), {}).update(
                {root(each[0]): None for each in others if len(each) == 1}
            )
    return {term: tuple(each for each in others if each != term) for term, others in found.items()}
