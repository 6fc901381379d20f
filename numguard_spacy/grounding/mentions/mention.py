"""What some words, or a period in the text, say about which facts are meant."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Literal

from numguard_spacy import lexicon
from numguard_spacy.facts.entries import Entry, Facet, is_statistic
from numguard_spacy.facts.index import PROPER_NAME, FactIndex
from numguard_spacy.facts.names import OMISSIBLE, Name, Names
from numguard_spacy.grounding.memo import memo
from numguard_spacy.grounding.mentions.cues import Cue
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.text.words import stem_set

Entries = frozenset[Entry]

_LEXICON = lexicon.load("words")
_CONTRASTS = [stem_set(group) for group in _LEXICON["contrasts"]]
CONTRASTING = frozenset(chain(*_CONTRASTS))
VAGUE = stem_set(_LEXICON["vague"]) | OMISSIBLE
TARGETS = stem_set(_LEXICON["targets"])
NOTHING: Entries = frozenset()
# The space keeps these apart from the keys of `about`.
_LABEL, _PERIOD = frozenset({" label"}), frozenset({" period"})


@dataclass(eq=False)
class Mention:
    """The facts that some words fit."""

    kind: Literal["label", "subject", "period"]
    keys: frozenset[str]
    entries: Entries
    exact: Entries  # those with just this name or period, where others have it inside a longer one
    words: frozenset[str] = frozenset()
    denied: Entries = NOTHING  # those that the word before it rules out
    is_whole: bool = False  # a whole name, not only some of its words
    is_firm: bool = False  # distinctive enough to speak against a fact, not only for one
    is_noun: bool = False  # a thing that several labels count, such as "participants"
    is_word: bool = False  # one word of the sentences that stand in for labels
    is_total: bool = False
    is_span: bool = False  # "from January to March", which also mentions each end
    is_statistic: bool = False
    period: Period | None = None
    relative: When | None = None  # "a year earlier", which may count from a neighbour's period

    @classmethod
    def of_label(cls, label: Facet) -> "Mention":
        return cls("label", _LABEL, label.entries, label.entries, label.words, is_whole=True, is_firm=True)

    @cached_property
    def weak(self) -> "Mention":
        """The same mention where it is doubtful, and only speaks for a fact."""
        return Mention(self.kind, self.keys, self.entries, self.entries, self.words)

    @property
    def compares(self) -> bool:
        """Whether it can only be the base of a change: "year over year"."""
        return bool(self.relative and self.relative.compares)


Item = Mention | Cue
Items = tuple[Item, ...]


class Mentions:
    """Makes each mention of one index once."""

    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self.of_words = memo(self._of_words)
        self.of_word = memo(self._of_word)
        self.of_period = memo(self._of_period)
        self._span = memo(self._span_of)
        self._of_time = memo(self._resolve)

    def _of_words(self, names: Names, words: frozenset[str], modifier: str | None) -> Mention:
        """The facts whose name holds all of `words`, and nothing contrary to the word before them."""
        fitting = set.intersection(*sorted((names.by_word[word] for word in words), key=len))
        denied = {name.facet for name in fitting if _denies(modifier, name.facet)} if modifier else set()
        whole = [name for name in fitting if name.core <= words and name.facet not in denied]
        facets = {name.facet for name in fitting} - denied
        is_label = names is self._index.labels
        if not (whole or is_label) and len(facets) == 1 and len(words) > 1:  # "Pro plan" of "Acme Pro plan"
            whole = [name for name in fitting if name.facet in facets and len(name.core - words) == 1]
        entries = _union(facets)
        exact = _union(_closest(whole, words)) if whole else _union(_shortest(facets))
        exact = entries if len(exact) == len(entries) else exact
        # The key's own word ("region"), or one word of a measure, does not pick out a subject.
        own = words - self._index.key_words
        if not is_label and len(own) == 1 and own <= self._index.labels.by_word.keys():
            own = frozenset()
        nouns = [name.facet for name in whole if name.facet.is_noun]
        return Mention(
            "label" if is_label else "subject",
            _LABEL if is_label else frozenset(key for facet in facets for key in facet.keys),
            entries,
            exact,
            words,
            _union(denied),
            is_whole=bool(whole),
            is_firm=len(nouns) < len(whole) or _is_distinctive(own, words, fitting),
            is_noun=bool(nouns) and (len(nouns) == len(whole) or any(n.entries != exact for n in nouns)),
            is_total=bool(facets) and all(facet.is_total for facet in facets),
            is_statistic=is_statistic(words),
        )

    def _of_word(self, word: str) -> Mention:
        entries = _union(self._index.by_word[word])
        mention = Mention("label", _LABEL, entries, entries, frozenset({word}), is_word=True)
        mention.is_firm = word not in VAGUE
        if mention.is_firm and word in self._index.proper_names:
            mention.kind, mention.keys = "subject", frozenset({PROPER_NAME})
        return mention

    def _of_period(self, period: Period) -> Mention:
        by_period = self._index.by_period
        overlapping = (entries for own, entries in by_period.items() if own and own.overlaps(period))
        entries, exact = frozenset(chain.from_iterable(overlapping)), frozenset(by_period.get(period, ()))
        exact = entries if len(exact) == len(entries) else exact
        return Mention("period", _PERIOD, entries, exact, is_whole=True, is_firm=True, period=period)

    def spanning(self, first: Mention, last: Mention) -> list[Mention]:
        """The stretch from one period to another, which only speaks for the facts inside it."""
        if not (first.period and last.period and first.period.last < last.period.first):
            return []
        return [self._span(first.period._replace(last=last.period.last))]

    def _span_of(self, period: Period) -> Mention:
        entries = self.of_period(period).entries
        return Mention("period", _PERIOD, entries, entries, is_span=True)

    def of_time(self, time: When, anchor: Period | None) -> Mention:
        """The mention of a time in a report of the period `anchor`."""
        return self._of_time(time.meaning, anchor)

    def _resolve(self, meaning: When.Meaning, anchor: Period | None) -> Mention:
        time = When(0, 0, *meaning)
        period = time.resolve(anchor)
        mention = self.of_period(period) if period else Mention("period", _PERIOD, NOTHING, NOTHING)
        if time.year is None and (time.offset or time.compares):
            return replace(mention, relative=time)
        return mention if period or time.index is None else self._in_any_year(time)

    def _in_any_year(self, time: When) -> Mention:
        """A month or quarter in a text that gives no year."""
        years = sorted({period.year for period in self._index.by_period if period}, reverse=True)
        periods = filter(None, (time.resolve(Period.of("year", year)) for year in years))
        named = list(map(self.of_period, periods)) or [Mention("period", _PERIOD, NOTHING, NOTHING)]
        found = [mention for mention in named if mention.entries] or named[:1]
        if len(found) == 1:
            return found[0]
        entries = NOTHING.union(*(mention.entries for mention in found))
        exact = NOTHING.union(*(mention.exact for mention in found))
        return replace(found[0], entries=entries, exact=exact, period=None)


def code_of(word: str) -> str | None:
    """The letters of a word such as "p95"."""
    letters = word.rstrip("0123456789")
    return letters if letters.isalpha() and letters != word else None


def _denies(modifier: str, facet: Facet) -> bool:
    """Whether the word before a name rules a facet out, as "net" does "gross", and "p99" does "p95"."""
    if code := code_of(modifier):
        return modifier not in facet.words and code in map(code_of, facet.words)
    return any(modifier in group and not facet.words.isdisjoint(group - {modifier}) for group in _CONTRASTS)


def _union(facets: Iterable[Facet]) -> Entries:
    sets = [facet.entries for facet in facets]
    return sets[0] if len(sets) == 1 else NOTHING.union(*sets)


def _closest(whole: list[Name], words: frozenset[str]) -> set[Facet]:
    """Of the names that are all there, the facets of those that leave out least."""
    ranks = {name: (name.facet.is_noun, name.is_short, name.words != words) for name in whole}
    best = min(ranks.values())
    return {name.facet for name, rank in ranks.items() if rank == best}


def _shortest(facets: set[Facet]) -> set[Facet]:
    """The facets but for those that are another with a target's word added: "share" before "share target"."""
    plain = {facet.words for facet in facets}
    return {f for f in facets if f.words.isdisjoint(TARGETS) or f.words - TARGETS not in plain}


def _is_distinctive(own: frozenset[str], words: frozenset[str], names: set[Name]) -> bool:
    """Whether a part of a name is enough to tell that it is meant. `own` are the words that are no key."""
    telling = {word for word in own - VAGUE if not word[0].isdigit() and len(word) > 1}
    if not telling:
        return False
    names = {name for name in names if not (name.facet.is_noun or name.facet.is_total)}
    if any(name.facet.keys for name in names):  # a subject: one word will do, if it is one subject's
        return len(telling) > 1 or len({name.facet for name in names}) == 1
    return any(2 * len(words & name.core) >= len(name.core) for name in names)
