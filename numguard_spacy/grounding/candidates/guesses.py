"""Arithmetic on two cells of a row, or of a column, that the words allow and do not spell out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import permutations

from numguard_spacy import lexicon
from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import (
    Across,
    Combined,
    Formula,
    Joined,
    Mapped,
    Quotient,
    Stored,
)
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.operations import names_a_remainder
from numguard_spacy.grounding.candidates.quotients import vague_whole
from numguard_spacy.grounding.candidates.reading import Reading
from numguard_spacy.grounding.candidates.records import has_numbers, is_record, latest_value, row_of
from numguard_spacy.grounding.candidates.row_formulas import Between, RowByRow
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.figures import MULTIPLE, PERCENT, Figure
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.text.words import stem_set

_MOST_CELLS = 8  # of one row, those whose names the text says most of
_MOST_OUTCOMES = 4  # columns that may be the parts of one whole: on time, late and missing
_FUNNEL = stem_set(lexicon.load("formulas")["funnel"])
_SHORT_COLUMN = 8  # rows, up to which they may be the steps of a funnel


def guesses(claim: Claim, kin: Kin, selection: Selection, cells: list[Series]) -> Iterator[Reading]:
    """`cells` are the measures of one row, the likeliest first."""
    if claim.kind == "time":
        for later, earlier in permutations([cell for cell in cells if _has_dates(cell)][:_MOST_CELLS], 2):
            yield Reading(
                Between(later, earlier),
                later,
                "guessed",
                (earlier,),
                frozenset(filter(None, [later.measure])),
            )
    cells = [cell for cell in cells if has_numbers(cell) and cell.roles.isdisjoint(NOT_AMOUNTS)][:_MOST_CELLS]
    is_identified = bool(cells) and (not is_record(cells[0]) or selection.is_identified(cells[0]))
    for one in cells:
        alone = Reading(Stored(one), one, "implied", is_rival=False)
        rows = [alone] if is_identified else []
        if is_record(one):
            rows += (selection.over(one, keys, "sum", is_rival=False) for keys, _ in selection.scopes(one))
        for reading in rows:
            own = reading.formula
            if isinstance(own, Across) and len(own.parts) == 1 == len(one.entries):
                continue
            for two in cells:
                if two is not one:
                    other = replace(own, series=two) if isinstance(own, Across) else Stored(two)
                    for formula in _between(claim, one, two, own, other):
                        guess = reading.then(formula, "guessed", two)
                        if isinstance(formula, Joined) and claim.motion == "level":
                            guess = guess._replace(words=guess.words + names_a_remainder(claim))
                        # What is left of a budget is no budget.
                        yield guess._replace(series=two, others=(one,)) if "budget" in one.roles else guess
        if claim.kind == "percent" and is_additive(one):
            for whole in _wholes(kin, one, cells) if is_identified else ():
                yield alone.then(Quotient(Stored(one), whole, PERCENT), "guessed")._replace(
                    words=vague_whole(claim)
                )
            yield from _funnel(claim, kin, alone, is_identified)


def _between(claim: Claim, one: Series, two: Series, own: Formula, other: Formula) -> Iterator[Formula]:
    kinds, is_pooled = (kind_of(one), kind_of(two)), isinstance(own, Across)
    is_alike = kinds[0] == kinds[1] != "percent"
    is_count = kinds[1] == "count" and is_additive(two) and not latest_value(two) % 1
    if is_count and not is_additive(one):  # a rate or a price, and its count
        if isinstance(own, Across) and isinstance(other, Across):
            yield RowByRow(own, other, is_mean=True)
            yield from [RowByRow(own, other, is_mean=False)] if claim.kind == "money" else ()
        elif claim.kind == "money":
            yield Joined(own, other, figures.product)
    if is_pooled and not is_additive(one):
        return
    if claim.kind in ("percent", "points", "multiple"):
        if is_alike:
            yield Quotient(own, other, MULTIPLE if claim.kind == "multiple" else PERCENT)
        if claim.kind == "percent" and is_alike and (claim.motion != "level" or "margin" in claim.cues):
            yield Joined(own, other, figures.margin if "margin" in claim.cues else figures.growth)
        if claim.kind == "points" and kinds == ("percent", "percent"):
            yield Joined(own, other, figures.gap)
        return
    if claim.kind == "bare" and kinds[0] != "count":
        return
    is_named = any(not two.terms.isdisjoint(token.terms) for token in claim.after[:3])  # "€65 a parcel"
    is_rate = kinds[1] != "percent" and (is_named or claim.quantity.per or claim.cues & {"per", "mean"})
    if is_additive(one) and is_rate and (not is_alike or claim.quantity.step < 1 or claim.kind != "bare"):
        yield Quotient(own, other, one.unit)
    if is_alike and is_additive(one) == is_additive(two) and (is_additive(one) or not is_pooled):
        if claim.motion != "level":
            yield Joined(own, other, partial(_if_comparable, figures.gap))
        if is_additive(one) and names_a_remainder(claim):
            yield Joined(own, other, partial(_if_comparable, figures.rest))
        if is_additive(one) and one.id < two.id and "total" in claim.cues:
            yield Joined(own, other, partial(_if_comparable, figures.both))


def _if_comparable(
    join: Callable[[Figure, Figure], Figure | None], one: Figure, two: Figure
) -> Figure | None:
    return join(one, two) if figures.are_comparable(one, two) else None


def _wholes(kin: Kin, series: Series, cells: list[Series]) -> Iterator[Formula]:
    """The sum of the like cells of its row, and that of its column."""
    kind, depth = kind_of(series), len(series.facets)
    like = [
        cell for cell in cells if is_additive(cell) and (kind_of(cell), len(cell.facets)) == (kind, depth)
    ]
    if 1 < len(like) <= _MOST_OUTCOMES:
        yield Combined(tuple(like), "sum")
    if is_record(series):
        yield Across(kin, series, frozenset(kin.subject_keys(series)), "sum")


def _funnel(claim: Claim, kin: Kin, cell: Reading, is_identified: bool) -> Iterator[Reading]:
    """In a short column of counts that only fall, a step against the first or the one before it."""
    series = cell.series
    column = kin.across(series, frozenset(kin.subject_keys(series))) if is_record(series) else ()
    if not 1 < len(column) <= _SHORT_COLUMN or kind_of(series) != "count":
        return
    steps = sorted(filter(has_numbers, column), key=lambda step: row_of(step) or 0)
    values = list(map(latest_value, steps))
    if values != sorted(values, reverse=True):
        return
    words = tuple(token for token in (*claim.before, *claim.after) if token.stem in _FUNNEL)
    at = steps.index(series)
    pairs = [(series, steps[0]), (series, steps[at - 1])] if is_identified and at else []
    for step, earlier in pairs + ([(steps[-1], steps[0])] if words else []):
        passed = Quotient(Stored(step), Stored(earlier), PERCENT)
        for formula in (passed, Mapped(passed, figures.complement)):
            yield cell.then(formula, "guessed")._replace(words=words)


def _has_dates(series: Series) -> bool:
    return isinstance(series.entries[0].value, date)
