"""A word of the draft in the place of the passage's own: "Omira held 38%", where the passage has Kestrel.

One such word is enough, however many others the two sentences share.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from numguard_spacy.grounding.distinct import is_listed, rival_of
from numguard_spacy.grounding.prose.library import Library, Match, Wish
from numguard_spacy.grounding.prose.terms import root
from numguard_spacy.grounding.prose.wording import Spot
from numguard_spacy.grounding.syntax.nouns import PERSONS
from numguard_spacy.grounding.syntax.phrases import is_verb
from numguard_spacy.grounding.tokens import Token

_TERSE = 80  # characters; a longer sentence may gather words from all over a passage
_OWN = 0.4  # the closeness from which a word is a number's own
_LEAD = 0.45  # how much more a name must speak for another number
_NONE = 0.2  # a name that speaks no more than this for a number does not


class Exchange:
    """A number of the draft, beside one of a passage that has its value."""

    def __init__(self, spot: Spot, match: Match, library: Library) -> None:
        self._spot, self._match, self._source, self._library = spot, match, match.spot, library
        self._words = [token for token in spot.claim.clause if token.text and token.stem and not token.base]

    def word(self, wishes: list[Wish], rivals: Sequence[Match]) -> Token | None:
        sentence, text = self._spot.line.sentence, self._spot.line.text.layout.text
        is_in_a_name = text.startswith("-", self._spot.token.end)  # "the 30-year rate"
        if (
            not self._words
            or self._spot.claim.is_base
            or is_in_a_name
            or sentence.end - sentence.start > _TERSE
        ):
            return None
        for found in (self._names(wishes, rivals), self._siblings(), self._modifiers(), self._counted()):
            if word := next(found, None):
                return word
        return None

    def _is_new(self, word: Token) -> bool:
        """Whether the passage's number has neither a word of the draft nor a synonym of it."""
        term, words = root(word.stem), self._source.words
        return all(words.get(each, 0) < _OWN for each in (term, *self._library.synonyms(term)))

    def _dropped(self) -> list[Token]:
        """The passage's own words for its number that the draft lacks."""
        source, said = self._source, self._spot.line.token_of
        own = (t for t in source.line.tokens[source.reach] if t.text and t.stem and not t.when)
        return [
            token
            for token in own
            if source.words.get(term := root(token.stem), 0) >= _OWN
            if term not in said and said.keys().isdisjoint(self._library.synonyms(term))
        ]

    def _names(self, wishes: list[Wish], rivals: Sequence[Match]) -> Iterator[Token]:
        """The draft's names are all another number's, and the passage gives this one to a name of its own."""
        line, library = self._spot.line, self._library
        names = [
            at
            for at, (term, _, _, word) in enumerate(wishes)
            if word in self._words and library.sort_of(term, word, line) == "name"
        ]
        subjects = [at for at in names if (word := wishes[at].token) and word.start < self._spot.token.start]
        names = names if self._spot.claim.previous else subjects or names
        for rival in (each for each in rivals if names and each.spot.unit == self._source.unit):
            leads = {at: rival.gains[at] - self._match.gains[at] for at in names}
            best = max(leads, key=leads.__getitem__)
            word = wishes[best].token
            if (
                word
                and leads[best] >= _LEAD
                and min(leads.values()) > -_NONE
                and self._has_other_name(rival.spot)
            ):
                yield word

    def _has_other_name(self, rival: Spot) -> bool:
        source, said = self._source, self._spot.line.token_of
        names = source.line.names_around | {
            root(t.stem) for t in source.line.tokens if t.text[:1].isupper() and t.is_noun
        }
        return any(
            source.words.get(t, 0) >= _OWN > rival.words.get(t, 0) - _NONE
            and source.words[t] > rival.words.get(t, 0)
            and t not in said
            for t in names
        )

    def _siblings(self) -> Iterator[Token]:
        listed = [word for word in self._words if is_listed(word.stem) and self._is_new(word)]
        dropped = [token.stem for token in self._dropped()] if listed else []
        return (word for word in listed if rival_of(word.stem, dropped))

    def _modifiers(self) -> Iterator[Token]:
        """ "Purchase applications" for "refinance applications", where the passages have both."""
        pairs = [
            (one, two) for one, two in pairwise(self._words) if _is_a_compound(one, two) and self._is_new(one)
        ]
        dropped = self._dropped() if pairs else []
        heads = {
            two.stem
            for one, two in pairwise(self._source.line.tokens)
            if one in dropped and _is_a_compound(one, two)
        }
        for one, two in pairs:
            if two.stem in heads and self._library.has_compound(one.stem, two.stem):
                yield one

    def _counted(self) -> Iterator[Token]:
        """ "12,000 merchants" for "12,000 transactions", where the passages count merchants too."""
        own, theirs = (
            [n.token for n in each.claim.nouns if n.pattern == "counted"][:1]
            for each in (self._spot, self._source)
        )
        for word, other in zip(own, theirs, strict=False):
            is_other = word.text.endswith("s") and other.text.endswith("s") and other in self._dropped()
            if (
                is_other
                and word.stem not in PERSONS
                and word.stem != other.stem
                and self._library.counts(word.stem)
            ):
                yield word


def _is_a_compound(one: Token, two: Token) -> bool:
    is_a_word = bool(one.stem and one.text and not one.cues and not one.when and not is_verb(one))
    return is_a_word and bool(two.stem and two.text and not two.cues) and two.start - one.end == 1
