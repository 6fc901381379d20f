"""Words that rule a name out: "gross margin" is no net margin, and "non-smokers" are no smokers."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.facts.names import Name, term_weight
from numguard_spacy.facts.series import Series
from numguard_spacy.facts.synonyms import EXPANSIONS, SYNONYMS, Phrase
from numguard_spacy.grounding.syntax.claim import OWN, Claim
from numguard_spacy.grounding.tokens import NOTHING, Token
from numguard_spacy.text.words import stem, stem_set, stems

_CONTRASTS: dict[str, frozenset[str]] = {}
for _group in map(stem_set, lexicon.load("words")["contrasts"]):
    for _term in _group:
        _CONTRASTS[_term] = _CONTRASTS.get(_term, frozenset()) | _group - {_term}
_DENIED = re.compile(r"\b(?:(?:non|not|without|never)[- ]|non|un(?=\w+ed\b))([^\W\d]{4,})", re.IGNORECASE)
_DENIES = stem("non")
_LONGEST_TERM = 4  # words
_AVERAGE = frozenset(stems("average mean"))  # these leave a name, and become its role
_TELLING = 0.5  # the weight of a word that tells two terms apart


class Contraries:
    """Those of one claim."""

    def __init__(self, claim: Claim) -> None:
        stretches = [claim.before[::-1], claim.after]
        stretches += [mention.words for _, at, mention in claim.attached if at in OWN or at == "lead"]
        self._words = [word for words in stretches for word in words if word.stem]
        self._own = {word.stem for word in self._words}
        self._stretches = stretches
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

    def other_term(self, measure: Name) -> Token | None:
        """A word of a known term that is only partly a measure's, as "pre-tax profit" is "net profit"."""
        own = _as_term(measure.text)
        said = {term for word in self._words for term in word.terms if not word.is_loose} if own else ()
        if not own or all(term in said or term_weight(term) < _TELLING for term in own):
            return None
        found = None
        for phrase, word in self._terms:
            if own in SYNONYMS[phrase] or any(
                (measure.terms | _AVERAGE).issuperset(each)
                for each in (phrase, *SYNONYMS[phrase])
                if len(each) > 1
            ):
                return None
            found = word if not measure.terms.isdisjoint(phrase) else found
        return found

    @cached_property
    def _terms(self) -> list[tuple[Phrase, Token]]:
        """The known terms of several words that it has, with an acronym written out."""
        found = []
        for words in ([word for word in stretch if word.stem] for stretch in self._stretches[:2]):
            own = tuple([word.stem for word in words])
            for at, word in enumerate(words):
                runs = (own[at:end] for end in range(at + 2, min(at + _LONGEST_TERM, len(own)) + 1))
                found += [(run, word) for run in (*runs, *EXPANSIONS.get(word.stem, ())) if run in SYNONYMS]
        return found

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
def _as_term(name: str) -> Phrase:
    """A name's stems, if it is a known term of several words."""
    phrase = tuple(term for term in stems(name) if term != "total")
    return phrase if len(phrase) > 1 and phrase in SYNONYMS else ()


@lru_cache(maxsize=8192)
def _denied_in(name: str) -> frozenset[str]:
    """Not those that it also has plainly, as "Smokers and non-smokers" does."""
    denied = {stem(word) for word in _DENIED.findall(name)}
    return frozenset(denied - stem_set(_DENIED.sub(" ", name))) if denied else frozenset()
