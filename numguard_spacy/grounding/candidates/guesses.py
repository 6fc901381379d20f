"""Arithmetic on the cells of a row, or of a column, that the words allow and do not spell out."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import combinations, permutations

from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.arithmetic import Arithmetic, Operand
from numguard_spacy.grounding.candidates.changes import comparison
from numguard_spacy.grounding.candidates.formulas import (
    Across,
    Combined,
    Fixed,
    Joined,
    Mapped,
    Quotient,
    Stored,
)
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.naming import may_be_change, says
from numguard_spacy.grounding.candidates.quotients import vague_whole
from numguard_spacy.grounding.candidates.reading import Reading, Result
from numguard_spacy.grounding.candidates.records import has_numbers, is_record, latest_value, row_of
from numguard_spacy.grounding.candidates.row_formulas import Between, RowByRow
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.candidates.workings import Workings
from numguard_spacy.grounding.figures import Formula
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_ratio, is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import Claim
from numguard_spacy.quantities.period import Period

_MOST_CELLS = 8  # of one row, those whose names the text says most of
_MOST_OUTCOMES = 4  # columns that may be the parts of one whole: on time, late and missing
_SHORT_COLUMN = 8  # rows, up to which they may be the steps of a funnel
_MOST_EARLIER = 13  # periods
_MOST_LISTED = 40  # siblings, of which a text may list some
_MOST_SUMMED = 12  # siblings, up to which two of them, or all but one, may be meant
_ANY_SUBSET = 6  # and up to which any may


class Guesses:
    def __init__(self, claim: Claim, kin: Kin, selection: Selection, workings: Workings) -> None:
        self._claim, self._kin, self._selection, self._workings = claim, kin, selection, workings
        self._tried: set[frozenset[Series]] = set()

    def in_row(self, cells: list[Series], arithmetic: Arithmetic) -> Iterator[Result]:
        """`cells` are the measures of one row, the likeliest first."""
        readings, selection = list(self._between_dates(cells)), self._selection
        cells = [cell for cell in cells if has_numbers(cell) and cell.roles.isdisjoint(NOT_AMOUNTS)]
        cells = [cell for cell in cells if not is_a_ratio(cell)]
        # A statement has too many lines for any to be worked from unless the text names it.
        leaders = [
            c
            for c in cells[:_MOST_CELLS]
            if is_record(c) or len(cells) <= _MOST_CELLS or selection.is_named(c)
        ]
        is_identified = bool(leaders) and (not is_record(cells[0]) or selection.is_identified(cells[0]))
        cells = cells[:_MOST_CELLS] if leaders else []
        for row in self._rows(cells, is_identified):
            levels = (
                level for reading in filter(_has_a_level, row) for level in self._workings.levels(reading)
            )
            for one, two in permutations(map(Operand.of, levels), 2):
                if one.reading.series in leaders and _are_of_one_row(one, two):
                    yield from arithmetic(one, two, "in its row", "guessed")
            readings += self._row_by_row(row)
        for cell in filter(is_additive, leaders) if self._claim.kind == "percent" else ():
            alone, words = Reading(Stored(cell), cell, "guessed", is_rival=False), vague_whole(self._claim)
            for whole in self._wholes(cell, cells) if is_identified else ():
                readings.append(alone.then(Quotient(alone.formula, whole), "share", words=words))
            readings += self._funnel(alone, is_identified)
        for reading in readings:
            yield from self._workings.levels(reading)

    def _rows(self, cells: list[Series], is_identified: bool) -> Iterator[list[Reading]]:
        """The row itself, and the totals of its columns over the rows that the claim may mean."""
        if is_identified:
            yield [Reading(Stored(cell), cell, is_rival=False) for cell in cells]
        for keys, _ in self._selection.scopes(cells[0]) if cells and is_record(cells[0]) else ():
            if len(self._kin.across(cells[0], keys)) > 1 or len(cells[0].entries) > 1:
                yield [self._selection.over(cell, keys, "sum", is_rival=False) for cell in cells]

    def _row_by_row(self, row: list[Reading]) -> Iterator[Reading]:
        """A rate or a price, with its count: their weighted mean, and the sum of their products."""
        for values, counts in permutations(row, 2):
            one, two, weights = values.formula, counts.formula, counts.series
            if not (isinstance(one, Across) and isinstance(two, Across)) or is_additive(values.series):
                continue
            if (
                kind_of(weights) == "count"
                and is_additive(weights)
                and not figures.has_decimals(latest_value(weights))
            ):
                yield values.then(RowByRow(one, two, is_mean=True), "weighted mean", "guessed", weights)
                if self._claim.kind == "money":
                    yield values.then(RowByRow(one, two, is_mean=False), "product", "guessed", weights)

    def _between_dates(self, cells: list[Series]) -> Iterator[Reading]:
        dates = [cell for cell in cells if isinstance(cell.entries[0].value, date)][:_MOST_CELLS]
        for later, earlier in permutations(dates, 2) if self._claim.kind == "time" else ():
            waived = frozenset(filter(None, [later.measure]))
            yield Reading(Between(later, earlier), later, "guessed", (earlier,), waived, steps=("duration",))

    def _wholes(self, series: Series, cells: list[Series]) -> Iterator[Formula]:
        """The sum of the like cells of its row, and that of its column."""
        shape = kind_of(series), len(series.facets)
        like = [cell for cell in cells if is_additive(cell) and (kind_of(cell), len(cell.facets)) == shape]
        if 1 < len(like) <= _MOST_OUTCOMES:
            yield Combined(tuple(like), "sum")
        if is_record(series):
            yield Across(self._kin, series, frozenset(self._kin.subject_keys(series)), "sum")

    def _funnel(self, cell: Reading, is_identified: bool) -> Iterator[Reading]:
        """In a short column of counts that only fall, a step against the first or the one before it."""
        series, kin = cell.series, self._kin
        column = kin.across(series, frozenset(kin.subject_keys(series))) if is_record(series) else ()
        if not 1 < len(column) <= _SHORT_COLUMN or kind_of(series) != "count":
            return
        steps = sorted(filter(has_numbers, column), key=lambda step: row_of(step) or 0)
        values = list(map(latest_value, steps))
        if values != sorted(values, reverse=True):
            return
        words, at = says(self._claim, "funnel"), steps.index(series)
        pairs = [(series, steps[0]), (series, steps[at - 1])] if is_identified and at else []
        for step, earlier in pairs + ([(steps[-1], steps[0])] if words else []):
            passed = Quotient(Stored(step), Stored(earlier))
            for formula in (passed, Mapped(passed, figures.complement)):
                yield cell.then(formula, "funnel", words=words)

    def other_times(self, series: Series) -> Iterator[Result]:
        """Its changes from and in earlier periods, or its totals up to now, if the text names no time."""
        claim = self._claim
        if len(series.periods) < 3 or claim.bases or claim.is_base:
            return
        formula, now = Stored(series, "mean" in claim.cues), series.periods[-1]
        reading = Reading(formula, series, "guessed", is_rival=False)
        for then in [each for each in series.periods[-_MOST_EARLIER:-1] if each.grain == now.grain]:
            found = []
            if claim.motion != "change":
                found.append(
                    (
                        reading.noting("total over time").noting("unnamed"),
                        Period.between(then.first, now.last),
                    )
                )
            if may_be_change(claim):
                since, step = (
                    Joined(formula, Fixed(formula, p), comparison(claim)) for p in (then, then.previous())
                )
                found.append((reading.then(since, "change over a span").noting("unnamed"), now))
                found.append((reading.then(step, "change in time"), then))
            yield from (Result(figure, each) for each, period in found if (figure := each.formula.at(period)))

    def subsets(self, series: Series) -> Iterator[Reading]:
        """Its sum with some siblings that the text has a name of its own for: "active treatment"."""
        claim, is_percentage = self._claim, kind_of(series) == "percent" == self._claim.kind
        if not (has_numbers(series) and (is_additive(series) or is_percentage)) or claim.excluded:
            return
        if (
            "total" in claim.cues
            and 1 < len(namesakes := self._selection.namesakes(series)) <= _MOST_OUTCOMES
        ):
            yield self._selection.together(
                namesakes[0], namesakes[1:], "listed subset", "guessed", is_rival=False
            )
        for key, name in series.facets.items():
            group = self._kin.group(series, [name]) if key != LABEL or not is_record(series) else ()
            for parts, step in (
                self._subsets_of(series, name, group) if 1 < len(group) <= _MOST_LISTED else ()
            ):
                if (chosen := frozenset(parts)) not in self._tried:
                    self._tried.add(chosen)
                    yield self._selection.together(parts[0], parts[1:], step, "guessed", is_rival=False)

    def _subsets_of(
        self, series: Series, name: Name, group: tuple[Series, ...]
    ) -> Iterator[tuple[tuple[Series, ...], str]]:
        selection = self._selection
        others = [s for s in group if s is not series and not any(n.is_total for n in s.names ^ series.names)]
        alike = [other for other in others if selection.is_as_said(series, other)]
        if others and alike == others and not self._kin.without(series, name):
            yield (series, *others), "total of all"
        if 1 < len(listed := selection.listed([series, *others])) <= len(others):  # "rent, food and fuel"
            yield tuple(listed), "listed subset"
        is_in_part = name is not series.measure and not is_record(series) and selection.is_said_in_part(name)
        if len(others) < _MOST_SUMMED and (self._has_a_name or is_in_part):
            if not alike and len(others) > 1:  # "33 on placebo, and 37 on active treatment"
                yield tuple(others), "guessed subset"
            for size in range(1, len(others)) if len(others) < _ANY_SUBSET else (1, len(others) - 1):
                yield from (((series, *some), "guessed subset") for some in combinations(alike, size))

    @cached_property
    def _has_a_name(self) -> bool:
        """Whether the claim's phrase has a word that the evidence lacks."""
        words = (t for t in (*self._claim.before, *self._claim.after) if t.stem and not (t.terms or t.cues))
        return any(word.is_noun or word.text.endswith("ly") for word in words)


def _has_a_level(reading: Reading) -> bool:
    return is_additive(reading.series) or not isinstance(reading.formula, Across)


def _are_of_one_row(one: Operand, two: Operand) -> bool:
    periods = one.figure.period, two.figure.period
    return one.reading.series is not two.reading.series and (periods[0] == periods[1] or None in periods)
