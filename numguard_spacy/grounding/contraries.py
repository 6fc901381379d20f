"""Words that rule a name out: "gross margin" is no net margin, and "non-smokers" are no smokers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.text.words import stem, stem_set

_CONTRASTS: dict[str, frozenset[str]] = {}
for _group in map(stem_set, lexicon.load("words")["contrasts"]):
    for _term in _group:
        _CONTRASTS[_term] = _CONTRASTS.get(_term, frozenset()) | _group - {_term}
_DENIED = re.compile(r"\b(?:(?:non|not|without|never)[- ]|non|un(?=\w+ed\b))([^\W\d]{4,})", re.IGNORECASE)
_DENIES = stem("non")


class Contraries:
    """Those of one claim."""

    def __init__(self, claim: Claim) -> None:
        stretches = [claim.before[::-1], claim.after]
        stretches += [mention.words for _, at, mention in claim.attached if at in OWN or at == "lead"]
        self._words = [word for words in stretches for word in words if word.stem]
        self._own = {word.stem for word in self._words}
        may_oppose = _DENIES in self._own or not _CONTRASTS.keys().isdisjoint(self._own)
        self._pairs = [pair for words in stretches for pair in pairwise(words)] if may_oppose else []

    def to_names(self, series: Series) -> Iterator[Token]:
        """The words that stand beside one of a series' own, in the place of another of its own."""
        terms = series.terms
        for pair in self._pairs:
            for word, beside in (pair, pair[::-1]):
                is_beside = word.stem in _CONTRASTS and not terms.isdisjoint(beside.terms)
                if is_beside and word.stem not in terms and _CONTRASTS[word.stem] & terms - self._own:
                    yield word

    def denials(self, series: Series) -> Iterator[Token]:
        """The words that only one of the two denies: the text, or the series' names."""
        denied = NOTHING
        for name in series.names:
            denied |= _denied_in(name.text)
        if not denied and _DENIES not in self._own:
            return
        own = {two.stem for one, two in self._pairs if one.stem == _DENIES}
        for word in self._words:
            if word.stem in own:
                is_contrary = word.stem in series.terms and not denied and _DENIES not in series.terms
            else:
                is_contrary = word.stem in denied and not self._is_denying()
            if is_contrary:
                yield word

    def _is_denying(self) -> bool:
        return any("lacking" in word.cues or word.stem in (_DENIES, "no") for word in self._words)


@lru_cache(maxsize=8192)
def _denied_in(name: str) -> frozenset[str]:
    """Not those that it also has plainly, as "Smokers and non-smokers" does."""
    denied = {stem(word) for word in _DENIED.findall(name)}
    return frozenset(denied - stem_set(_DENIED.sub(" ", name))) if denied else frozenset()
