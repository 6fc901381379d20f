"""What a stretch of words, or a period in the text, says about which facts are meant."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain

from numguard_spacy import lexicon
from numguard_spacy.facts.index import Entry, Facet, FactIndex, is_statistic
from numguard_spacy.facts.names import OMISSIBLE, Name, Names
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.text.words import stem_set

_LEXICON = lexicon.load("words")
VAGUE = stem_set(_LEXICON["vague"]) | OMISSIBLE
_CONTRASTS = [stem_set(group) for group in _LEXICON["contrasts"]]
CONTRASTING = frozenset(chain(*_CONTRASTS))
NOTHING: frozenset[Entry] = frozenset()
LABEL, PERIOD = frozenset({" label"}), frozenset({" period"})  # the space keeps them apart from `about` keys
CACHE_SIZE = 20_000


class Mention:
    """The facts that some words fit. `kind` is "label", "subject" or "period"."""

    def __init__(self, kind: str, keys: frozenset[str], entries: frozenset[Entry]) -> None:
        self.kind, self.keys, self.entries = kind, keys, entries
        self.is_whole = False  # a whole name, not only some of its words
        self.is_firm = False  # distinctive enough to speak against a fact, not only for one
        self.is_noun = False  # a thing that several labels count, such as "participants"
        self.is_word = False  # one word of the sentences that stand in for labels
        self.is_statistic = self.is_total = False
        self.exact = entries  # the facts with just this name, where others have it inside a longer one
        self.denied = NOTHING  # the facts that the word before it rules out
        self.words: frozenset[str] = frozenset()
        self.period: Period | None = None
        self.relative: When | None = None  # "a year earlier", which may count from a neighbour's period

    @cached_property
    def weak(self) -> "Mention":
        """The same mention inside a longer name, where it only speaks for a fact."""
        return Mention(self.kind, self.keys, self.entries)


class Mentions:
    """Makes each mention of one index once."""

    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._latest = max(filter(None, index.by_period), key=lambda period: period.last, default=None)
        self.of_words = lru_cache(CACHE_SIZE)(self._of_words)
        self.of_word = lru_cache(CACHE_SIZE)(self._of_word)
        self.of_period = lru_cache(CACHE_SIZE)(self._of_period)
        self._of_time = lru_cache(CACHE_SIZE)(self._resolve)

    def _of_words(self, names: Names, words: frozenset[str], modifier: str | None) -> Mention:
        """The facts whose name holds all of `words`."""
        fitting = set.intersection(*(names.by_word[word] for word in words))
        contrary = {word for group in _CONTRASTS if modifier in group for word in group} - {modifier}
        denied = {name.facet for name in fitting if not contrary.isdisjoint(name.facet.words)}
        whole = [name for name in fitting if name.core <= words and name.facet not in denied]
        facets = {name.facet for name in fitting} - denied
        is_label = names is self._index.labels
        keys = LABEL if is_label else frozenset(key for facet in facets for key in facet.keys)
        mention = Mention("label" if is_label else "subject", keys, _union(facets))
        mention.words, mention.denied = words, _union(denied)
        mention.is_whole = bool(whole)
        mention.is_total = bool(facets) and all(facet.is_total for facet in facets)
        mention.is_statistic = is_statistic(words)
        mention.is_firm = any(not name.facet.is_noun for name in whole) or _is_distinctive(words, fitting)
        if whole:
            mention.exact = _union(_closest(whole, words))
            mention.is_noun = any(name.facet.is_noun and name.facet.entries != mention.exact for name in whole)
            mention.is_noun |= all(name.facet.is_noun for name in whole)
        return mention

    def _of_word(self, word: str) -> Mention:
        mention = Mention("label", LABEL, _union(self._index.by_word[word]))
        mention.is_word, mention.is_firm, mention.words = True, word not in VAGUE, frozenset({word})
        return mention

    def _of_period(self, period: Period) -> Mention:
        by_period = self._index.by_period
        overlapping = (entries for own, entries in by_period.items() if own and own.overlaps(period))
        mention = Mention("period", PERIOD, frozenset(chain.from_iterable(overlapping)))
        mention.is_whole = mention.is_firm = True
        mention.period, mention.exact = period, frozenset(by_period.get(period, ()))
        return mention

    def of_time(self, time: When, anchor: Period | None) -> Mention:
        """The mention of a time in a report of the period `anchor`."""
        meaning = time.grain, time.year, time.index, time.day, time.count, time.offset, time.same_period
        return self._of_time((*meaning, time.compares), anchor)

    def _resolve(self, meaning: tuple, anchor: Period | None) -> Mention:  # type: ignore[type-arg]
        time = When(0, 0, *meaning)
        if time.year is None and time.index is not None and time.offset is None:
            return self._in_some_year(time, anchor)
        period = time.resolve(anchor)
        if period and (time.year or not time.offset):
            return self.of_period(period)
        mention = Mention("period", PERIOD, NOTHING)
        if period:
            vars(mention).update(vars(self.of_period(period)))
        mention.relative = time
        return mention

    def _in_some_year(self, time: When, anchor: Period | None) -> Mention:
        """A month or quarter with no year: near the report's period, or else in any year of the facts."""
        if anchor and (period := time.resolve(anchor)):
            return self.of_period(period)
        years = sorted({period.year for period in self._index.by_period if period}, reverse=True)
        periods = filter(None, (time.resolve(Period.of("year", year)) for year in years))
        found = [mention for mention in map(self.of_period, periods) if mention.entries]
        if len(found) < 2:
            period = time.resolve(self._latest)
            return found[0] if found else self.of_period(period) if period else Mention("period", PERIOD, NOTHING)
        mention = Mention("period", PERIOD, NOTHING.union(*(each.entries for each in found)))
        mention.is_whole = mention.is_firm = True
        mention.exact = NOTHING.union(*(each.exact for each in found))
        return mention


def _union(facets: Iterable[Facet]) -> frozenset[Entry]:
    sets = [facet.entries for facet in facets]
    return sets[0] if len(sets) == 1 else NOTHING.union(*sets)


def _closest(whole: list[Name], words: frozenset[str]) -> set[Facet]:
    """Of the names that are all there, the facets of those that leave out least."""
    ranks = {name: (name.facet.is_noun, name.is_short, name.words != words) for name in whole}
    best = min(ranks.values())
    return {name.facet for name, rank in ranks.items() if rank == best}


def _is_distinctive(words: frozenset[str], names: set[Name]) -> bool:
    """Whether a part of a name is enough to tell that the name is meant."""
    telling = {word for word in words - VAGUE if not word[0].isdigit() and len(word) > 1}
    if not telling:
        return False
    names = {name for name in names if not (name.facet.is_noun or name.facet.is_total)}
    if any(name.facet.keys for name in names):  # a subject: one word will do, if it is one subject's
        return len(telling) > 1 or len({name.facet for name in names}) == 1
    return any(2 * len(words & name.core) >= len(name.core) for name in names)
