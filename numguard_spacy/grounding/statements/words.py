"""The word lists of statements, and the stretch of time that one looks over."""

from collections.abc import Iterable, Sequence
from functools import cache

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.candidates.appraiser import DAYS_IN
from numguard_spacy.grounding.signs import SCALES
from numguard_spacy.grounding.syntax.roles import SCENARIOS
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.period import Period, When

_PAIRS = [entry.split("/") for entry in lexicon.entries(lexicon.load("opposites")["pairs"])]
_OPPOSITES = {**{two: one for one, two in reversed(_PAIRS)}, **dict(reversed(_PAIRS))}


WORDS = {name: frozenset(lexicon.entries(text)) for name, text in lexicon.load("statements").items()}
WORDS["comparatives"] |= {word for word in SCALES if word.endswith("er")}
ORDINALS = lexicon.entries(lexicon.load("statements")["ordinals"])


def says(tokens: Iterable[Token], *lists: str) -> Token | None:
    """The first token that is in one of some lists, and in no name. A negation counts even there."""
    words = _union(lists)
    for token in tokens:
        if token.text.lower() in words and (not (is_in_name(token) or token.when) or "negations" in lists):
            return token
    return None


def is_in_name(token: Token) -> bool:
    """Whether a word is itself part of a name. "Cheaper" only stands for "price"."""
    return token.in_name and (token.stem in token.terms or token.text not in SCALES)


@cache
def _union(lists: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(WORDS[name] for name in lists))


def having(tokens: Iterable[Token], *cues: str) -> Token | None:
    for token in tokens:
        if not token.cues.isdisjoint(cues):
            return token
    return None


def content(tokens: Sequence[Token]) -> list[Token]:
    """The words that need a fact to explain them."""
    times = [token.when for token in tokens if token.when]
    return [
        token
        for token in tokens
        if token.stem
        and not token.quantity
        and token.cues.isdisjoint((*SCENARIOS, "mean", "median", "idiom"))
        and not says([token], "harmless", *["bases"][: token.base])
        and not any(when.start <= token.start < when.end for when in times)
    ]


def opposite(word: str) -> str | None:
    """The word for the other direction, in the same letter case."""
    found = _OPPOSITES.get(word.lower())
    return found and (found.capitalize() if word[0].isupper() else found)


class Window:
    """In "the best month of the year", `grain` is the month and `when` the year."""

    def __init__(self, tokens: list[Token]) -> None:
        self.when: When | None = None
        self.tokens: list[Token] = []  # those of `when`
        self.is_field = False  # "the highest of 2025" is among its parts; "the highest in 2025" need not be
        for at, token in enumerate(tokens):
            when, of = token.when, having(tokens[max(0, at - 3) : at], "of")
            if token.text == "year" and not when and of and not any(t.when for t in tokens[:at]):
                when = When(of.end + 1, token.end, "year", offset=0)
            if when and not self.when and (token.base or when.grain == "year" or when.count > 1):
                self.when, self.is_field = when, bool(of or token.base or when.count > 1)
                self.tokens = [
                    t for t in tokens if when.start <= t.start < when.end or t.base == token.base > 0
                ]
        grains = (
            t for t in tokens if t.text.removesuffix("s") in DAYS_IN and not (t.when or t.names_subject)
        )
        self.grain = next((token for token in grains if token not in self.tokens), None)

    def periods(self, series: Series, period: Period) -> list[Period]:
        """Those of a series that are as long as one, if that is as long as the grain."""
        days = DAYS_IN[self.grain.text.removesuffix("s")] if self.grain else period.days
        return [p for p in series.periods if all(abs(p.days - n) <= 0.12 * n for n in (days, period.days))]
