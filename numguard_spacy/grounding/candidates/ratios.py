"""Measures that the evidence may lack, and that everyone works out alike: a conversion rate, a tax rate."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Across, Joined, Mapped, Quotient, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import is_in_points
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.figures import Formula
from numguard_spacy.grounding.measures import is_additive, kind_of
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stems

_MONTHS = 12


class Ratio(NamedTuple):
    kind: str
    parts: list[str]
    wholes: list[str]  # none for a year's worth of a month's figure


def _ratios() -> Iterator[tuple[str, Ratio]]:
    listed = lexicon.load("formulas")
    for kind, lines in listed["ratios"].items():
        for line in lines:
            names, _, quotient = line.partition(" = ")
            parts, _, wholes = quotient.partition(" / ")
            yield names, Ratio(kind, list(lexicon.entries(parts)), list(lexicon.entries(wholes)))
    yield from (
        (names, Ratio("money", list(lexicon.entries(parts)), [])) for names, parts in listed["annual"].items()
    )


_RATIOS = list(_ratios())
_BY_LAST_STEM: dict[str, list[tuple[frozenset[str], Ratio]]] = {}
for _names, _ratio in _RATIOS:
    for _name in lexicon.entries(_names):
        _BY_LAST_STEM.setdefault(stems(_name)[-1], []).append((frozenset(stems(_name)), _ratio))
_KINDS = {
    "percent": ("percent", "points", "bare"),
    "outcome": ("percent", "points"),
    "multiple": ("multiple", "bare"),
    "money": ("money", "percent"),
    "difference": ("money", "percent"),
    "sum": ("money", "percent"),
}


def named_ratios(
    claim: Claim,
    kin: Kin,
    selection: Selection,
    measure: Callable[[str], Mention | None],
    anchors: Callable[[int], list[Series]],
) -> Iterator[Reading]:
    """`measure` finds a name in the evidence, and `anchors` the series of a mask that fit the claim best."""
    for ratio, words in _named_in(claim):
        parts = 0
        for mention in filter(None, map(measure, ratio.parts)):
            parts |= mention.meaning.series
        wholes = list(filter(None, map(measure, ratio.wholes)))
        ratio = ratio._replace(kind="bare") if (ratio.kind, claim.kind) == ("multiple", "bare") else ratio
        for series in filter(is_additive, anchors(parts) if parts else ()):
            for reading in _readings(ratio, series, wholes, kin, selection):
                waived = reading.waived | ({series.measure} if series.measure else set())
                yield reading._replace(
                    doubt="implied", waived=waived, is_rival=False, words=words, steps=("known ratio",)
                )


def _readings(
    ratio: Ratio, series: Series, wholes: list[Mention], kin: Kin, selection: Selection
) -> Iterator[Reading]:
    """For its own subject, and pooled over those that go unsaid."""
    if not ratio.wholes:
        yield Reading(Mapped(Stored(series), partial(figures.scaled, times=_MONTHS)), series)
    is_rate = ratio.kind == "money"
    join = {"multiple": figures.multiple, "bare": figures.times, "money": figures.rate}.get(
        ratio.kind, figures.share
    )

    def joined(part: Formula, whole: Formula) -> Formula:
        if ratio.kind in ("difference", "sum"):
            return Joined(part, whole, figures.both if ratio.kind == "sum" else figures.less_cost)
        return Quotient(part, Joined(part, whole, figures.both) if ratio.kind == "outcome" else whole, join)

    for whole in filter(None, dict.fromkeys(kin.named(series, mention, is_rate) for mention in wholes)):
        if whole.measure is not series.measure and kind_of(whole) == (
            "count" if is_rate else kind_of(series)
        ):
            yield Reading(joined(Stored(series), Stored(whole)), series)
            for keys, _ in selection.scopes(series):
                pooled = selection.over(series, keys, "sum")
                yield pooled._replace(formula=joined(pooled.formula, Across(kin, whole, keys, "sum")))


def _named_in(claim: Claim) -> Iterator[tuple[Ratio, tuple[Token, ...]]]:
    """Each ratio that the claim's phrase names, or that of a number that it goes on from, with its words."""
    tokens = [*claim.before, *claim.after, *(noun.token for noun in claim.nouns)]
    other = claim
    for _ in range(3):
        if other.previous and other.previous.kind in (claim.kind, "percent"):
            other = other.previous
            tokens += other.before
    said = {token.stem for token in tokens}
    found = (each for stem in sorted(said & _BY_LAST_STEM.keys()) for each in _BY_LAST_STEM[stem])
    is_count = claim.kind == "bare" and not is_in_points(claim)
    fitting = [
        (name, ratio)
        for name, ratio in found
        if name <= said and claim.kind in _KINDS[ratio.kind] and not (is_count and ratio.kind == "percent")
    ]
    for name, ratio in fitting:
        if not any(name < longer for longer, _ in fitting):
            yield ratio, tuple(dict.fromkeys(token for token in tokens if token.stem in name))
    # "4.1x", under a heading that names it.
    if not fitting and claim.kind == "multiple" and claim.motion != "change":
        yield from ((ratio, ()) for _, ratio in _RATIOS if ratio.kind == "multiple")
