"""Mentions: the stretches of a sentence that name a facet value, or a time."""

from collections.abc import Set
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_, attrgetter, or_

from numguard_spacy.facts.index import FactIndex, Lazy, ids_in
from numguard_spacy.facts.names import Name, term_weight
from numguard_spacy.facts.series import LABEL
from numguard_spacy.facts.synonyms import SYNONYMS
from numguard_spacy.grounding.tokens import BREAKS, MOVES, NOTHING, Token
from numguard_spacy.grounding.vocabulary import Vocabulary
from numguard_spacy.quantities.period import When

TIME = frozenset({" time"})

_MOST_NAMES = 40  # that a mention is compared with; words in more names than this are vague anyway
_FIRM = 0.55  # of a name, from which on a mention says which is meant
_WHOLE = 0.8
_LOOSE = 0.5  # the most of a name that a word which only describes it can say
_FEW = 0.2  # of the series of a mention
_LONGEST_GAP = 2  # function words inside a name
_ENDS_A_NAME = frozenset({"clause", "is", "open", "close", "owns"})
_KEPT_IN_A_NAME = frozenset({
    "total", "margin", "negative", "lacking", "closing",
    "max", "min", "mean", "median", "spread", "interval", "events", "size",
})  # fmt: skip
_PLANS = frozenset({"budget", "forecast"})
_GRADED = ("max", "min", "comparative")
_NEGATIONS = ("non", "no")
_CONJUNCTIONS = frozenset({"and", "or", "vs", "versus"})
_JOINS = BREAKS | {"versus"}
_terms = attrgetter("terms")


@dataclass(slots=True, frozen=True)
class Meaning:
    """What some words name."""

    names: tuple[Name, ...]  # those that they say most of
    keys: frozenset[str]  # the facets that these are values of
    series: int  # those that have all the words
    coverage: float


_NO_MEANING = Meaning((), NOTHING, 0, 0)
_A_TIME = Meaning((), TIME, 0, 1)


class Mention:
    __slots__ = ("is_firm", "is_subject", "is_whole", "meaning", "nearest", "owner", "when", "words")

    def __init__(self, words: list[Token], meaning: Meaning, when: When | None = None) -> None:
        self.words, self.meaning, self.when = words, meaning, when
        self.owner: Token | None = None  # the number in whose phrase it stands
        self.nearest: Token | None = None  # the first number of the result that stands nearest
        first, coverage, is_long = words[0], meaning.coverage, len(words) > 1
        if first.is_loose and not is_long:
            coverage = min(coverage, _LOOSE)
        self.is_whole = coverage >= _WHOLE
        # A firm one says which name is meant.
        self.is_firm = self.is_whole or (coverage >= _FIRM and (first.is_noun or is_long))
        self.is_subject = bool(meaning.names) and LABEL not in meaning.keys

    @property
    def size(self) -> float:
        """How many words' worth it is."""
        return sum([term_weight(word.stem) for word in self.words])

    @property
    def is_counted(self) -> bool:
        """Whether it is what a bare number counts: "5 stores"."""
        owner = self.owner
        return bool(
            owner and owner.quantity and not owner.quantity.unit and 0 < self.words[0].start - owner.end < 2
        )

    def rivals(self, other: "Mention") -> bool:
        """Whether the two name different values of one facet."""
        own, theirs = self.meaning, other.meaning
        if own.keys.isdisjoint(theirs.keys) or self is other:
            return False
        both = own.series & theirs.series  # a few may have both, as "North less South" does
        return not both or both.bit_count() < _FEW * min(own.series.bit_count(), theirs.series.bit_count())

    def __repr__(self) -> str:
        return f"<{' '.join(word.text for word in self.words)}>"


class Finder:
    """Finds the mentions of one index's names. With no index, each word is a mention of nothing."""

    def __init__(self, index: FactIndex | None) -> None:
        self._index = index or FactIndex({})
        self._vocabulary = Vocabulary(index) if index else None
        self._names: Lazy[frozenset[str], int] = Lazy(self._names_with_any)
        self._meanings: Lazy[tuple[frozenset[str], ...], Meaning] = Lazy(self._meaning)
        self.series_with: Lazy[frozenset[str], int] = Lazy(self._series_with_any)

    def __call__(self, tokens: list[Token]) -> list[Mention]:
        if self._vocabulary is None:
            each = (token for token in tokens if token.when or (token.stem and token.text))
            return [Mention([word], _A_TIME if word.when else _NO_MEANING, word.when) for word in each]
        self._vocabulary.mark(tokens)
        self._repeat_heads(tokens)
        mentions, last = [], -1
        for at, token in enumerate(tokens):
            if token.when and at > last:
                mentions.append(Mention([token], _A_TIME, token.when))
            if token.terms and at > last:
                words, last = ([token], at) if token.quantity else self._run(tokens, at)
                if len(words) == 1 and token.stem in _NEGATIONS:  # "not" is "non" only before its word
                    continue
                mention = Mention(words, self._meanings[tuple(map(_terms, words))])
                mentions.append(mention)
                if mention.is_firm:
                    _silence_cues(tokens[at : last + 1], mention, self._index.roles)
        return mentions

    def _repeat_heads(self, tokens: list[Token]) -> None:
        """Read "low and high dose" as "low dose and high dose"."""
        for at in range(len(tokens) - 3, 0, -1):
            if tokens[at].text not in _CONJUNCTIONS or not tokens[at + 1].terms:
                continue
            (last, *head), _ = self._run(tokens, at + 1)
            while head and at > 0 and (first := tokens[at - 1]).terms and not first.quantity:
                names = reduce(and_, (self._names[word.terms] for word in (first, *head)))
                if not names or names & self._names[last.terms] or self._meanings[first.terms,].coverage == 1:
                    break
                tokens[at:at] = [replace(word, start=first.end, end=first.end) for word in head]
                at = at - 2 if at > 1 and tokens[at - 2].text == "," else 0

    def _run(self, tokens: list[Token], first: int) -> tuple[list[Token], int]:
        """The longest run of words from `first` on that are all in one name, and the index of its last."""
        words, last = [tokens[first]], first
        names, is_joined, compares = self._names[tokens[first].terms], False, False
        for at in range(first + 1, len(tokens)):
            token = tokens[at]
            if (token.when and token.terms) or _is_a_move(tokens, at):
                break
            if not token.terms or token.quantity:
                is_gap = token.text and not token.stem and not token.when and at - last <= _LONGEST_GAP
                is_gap = is_gap and words[-1].cues.isdisjoint(_GRADED)  # "was highest in the 20 mg arm"
                if not is_gap or not token.cues.isdisjoint(_ENDS_A_NAME):
                    break
                is_joined = is_joined or not token.cues.isdisjoint(_JOINS)
                compares = token.text in ("vs", "versus")
                continue
            is_apart = is_joined and (words[-1].stem, compares, token.stem) not in self._index.joined
            is_apart = is_apart and (words[-1].stem, token.stem) not in SYNONYMS
            if not (names := names & self._names[token.terms]) or (
                is_apart and token.terms.isdisjoint(words[-1].terms)
            ):
                break
            words.append(token)
            last, is_joined = at, False
        return words, last

    def _names_with_any(self, terms: frozenset[str]) -> int:
        mask = 0
        for term in terms:
            mask |= self._index.names_with[term]
        return mask

    def _series_with_any(self, terms: frozenset[str]) -> int:
        mask = 0
        for term in terms:
            mask |= self._index.series_with[term]
        return mask

    def _meaning(self, words: tuple[frozenset[str], ...]) -> Meaning:
        index = self._index
        names = series = -1
        for terms in words:
            names &= self._names[terms]
            series &= self.series_with[terms]
        said = {term: 1.0 for terms in words for term in terms}
        facets = [name for number in ids_in(names, _MOST_NAMES) if (name := index.names[number]).keys]
        if not facets:
            return Meaning((), NOTHING, series, 0)
        shares = [name.coverage(said) for name in facets]
        coverage = max(shares)
        least = coverage - (0.1 if coverage >= _WHOLE else 0.2)
        best = tuple(name for name, share in zip(facets, shares, strict=True) if share > least)
        weight = sum(max(map(term_weight, terms)) for terms in words)
        if len(facets) == 1 and weight >= 1 and coverage > 0.25:  # a word that no other name has
            coverage = max(coverage, _FIRM)
        if plain := tuple(name for name in best if not name.compares):
            series &= ~reduce(or_, (index.series_named[name] for name in facets if name.compares), 0)
            best = plain
        if coverage >= _WHOLE:
            series = reduce(or_, (index.series_named[name] for name in best))
        keys = NOTHING.union(*(name.keys for name in best))
        if LABEL in keys and len(keys) > 1 and self._is_seldom_a_label(best):
            keys -= {LABEL}
        return Meaning(best, keys, series, coverage)

    def _is_seldom_a_label(self, names: tuple[Name, ...]) -> bool:
        """A subject is one still, though some table has it where others have their measures."""
        series = self._index.series
        sample = [
            series[number].facets.get(LABEL) is name
            for name in names
            for number in name.members[:: len(name.members) // _MOST_NAMES + 1]
        ]
        return sum(sample) < _FEW * len(sample)


def _is_a_move(tokens: list[Token], at: int) -> bool:
    """The verb of "revenue decreased $5M" is no part of "Decrease in revenue"."""
    word = tokens[at]
    return (
        word.text.endswith("ed")
        and not word.cues.isdisjoint(MOVES)
        and any(token.quantity or token.text in ("by", "to") for token in tokens[at + 1 : at + 2])
    )


def _silence_cues(tokens: list[Token], mention: Mention, roles: Set[str]) -> None:
    """The "and" of "skin and tissue" ends no phrase, and "falls" that the facts count are no direction."""
    for token in tokens:
        token.in_name, token.names_subject = True, mention.is_subject
        if len(tokens) > 1 or (mention.is_whole and "cause" not in token.cues):
            # One table's column may be called "Budget", where another's is that scenario.
            token.cues &= _KEPT_IN_A_NAME if tokens[1:] else _KEPT_IN_A_NAME | _PLANS & roles
