"""What a figure may be ranked or counted among."""

from itertools import combinations
from typing import NamedTuple

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.statements.words import DAYS_IN, WORDS, having
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.quantities.period import Period, When
from numguard_spacy.text.words import stem

_AGGREGATES = frozenset(map(stem, WORDS["aggregates"]))
_FEW = 12  # rows, among which one that is the sum of two others is a subtotal and no coincidence


def is_member(name: Name) -> bool:
    """Whether a row is one of its kind, and no total, remainder or heading of other rows."""
    return not name.is_total and len(name.keys) == 1 and name.terms.isdisjoint(_AGGREGATES)


def without_subtotals(rivals: list[Figure], own: Figure) -> list[Figure]:
    values = [figure.value for figure in (own, *rivals) if figure.value]
    sums = {one + two for one, two in combinations(values if len(values) <= _FEW else (), 2)}
    return [rival for rival in rivals if rival.value not in sums and 2 * rival.value != sum(values)]


class Window(NamedTuple):
    """The stretch of time that a phrase looks over."""

    when: When | None
    tokens: list[Token]
    is_field: bool  # "the highest of the year" is among its parts, where "the highest in 2025" need not be


def window_of(tokens: list[Token]) -> Window:
    for at, token in enumerate(tokens):
        when, is_of = token.when, bool(having(tokens[max(0, at - 2) : at], "of"))
        if token.text == "year" and not when and is_of and tokens[at - 1].text == "the":
            when = When(token.start, token.end, "year", offset=0)
        if when and (token.base or when.grain == "year" or when.count > 1):
            own = [each for each in tokens if each is token or each.base]
            return Window(when, own, is_of or bool(token.base) or when.count > 1)
    return Window(None, [], False)


def like_periods(series: Series, period: Period, grain: Token | None) -> list[Period]:
    """The other periods that are as long as one, if that is the "month" or "year" that the text says."""
    if grain and not 0.8 < period.days / DAYS_IN[grain.text.removesuffix("s")] < 1.2:
        return []
    return [p for p in series.periods if abs(p.days - period.days) <= 0.12 * period.days and p != period]
