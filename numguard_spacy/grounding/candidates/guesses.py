"""Arithmetic on the cells of a row, or of a column, that the words allow and do not spell out."""

from collections.abc import Iterator
from datetime import date
from itertools import permutations

from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.arithmetic import Arithmetic, Operand
from numguard_spacy.grounding.candidates.formulas import Across, Combined, Quotient, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.candidates.quotients import vague_whole
from numguard_spacy.grounding.candidates.reading import Reading, Result
from numguard_spacy.grounding.candidates.records import has_numbers
from numguard_spacy.grounding.candidates.row_formulas import Between
from numguard_spacy.grounding.candidates.selection import Selection
from numguard_spacy.grounding.candidates.workings import Workings
from numguard_spacy.grounding.figures import Formula
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_ratio, is_additive, kind_of
from numguard_spacy.grounding.syntax.claim import Claim

_MOST_CELLS = 8  # of one row, those whose names the text says most of
_MOST_OUTCOMES = 4  # columns that may be the parts of one whole: on time, late and missing
_MOST_LISTED = 40  # siblings, of which a text may list some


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
            if c.is_record or len(cells) <= _MOST_CELLS or selection.is_named(c)
        ]
        is_identified = bool(leaders) and (not cells[0].is_record or selection.is_identified(cells[0]))
        cells = cells[:_MOST_CELLS] if leaders else []
        for row in self._rows(cells, is_identified):
            levels = (
                level for reading in filter(_has_a_level, row) for level in self._workings.levels(reading)
            )
            for one, two in permutations(map(Operand.of, levels), 2):
                if one.reading.series in leaders and _are_of_one_row(one, two):
                    yield from arithmetic(one, two, "in its row", "guessed")
        for cell in filter(is_additive, leaders) if self._claim.kind == "percent" else ():
            alone, words = Reading(Stored(cell), cell, "guessed", is_rival=False), vague_whole(self._claim)
            for whole in self._wholes(cell, cells) if is_identified else ():
                readings.append(alone.then(Quotient(alone.formula, whole), "share", words=words))
        for reading in readings:
            yield from self._workings.levels(reading)

    def _rows(self, cells: list[Series], is_identified: bool) -> Iterator[list[Reading]]:
        """The row itself, and the totals of its columns over the rows that the claim may mean."""
        if is_identified:
            yield [Reading(Stored(cell), cell, is_rival=False) for cell in cells]
        for keys, _ in self._selection.scopes(cells[0]) if cells and cells[0].is_record else ():
            if len(self._kin.across(cells[0], keys)) > 1 or len(cells[0].entries) > 1:
                yield [self._selection.over(cell, keys, "sum", is_rival=False) for cell in cells]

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
        if series.is_record:
            yield Across(self._kin, series, frozenset(self._kin.subject_keys(series)), "sum")

    def subsets(self, series: Series) -> Iterator[Reading]:
        """Its sum with all its siblings, or with those that the text lists: "rent, food and fuel"."""
        selection, is_percentage = self._selection, kind_of(series) == "percent" == self._claim.kind
        if not (has_numbers(series) and (is_additive(series) or is_percentage)) or self._claim.excluded:
            return
        for key, name in series.facets.items():
            group = self._kin.group(series, [name]) if key != LABEL or not series.is_record else ()
            parts = [s for s in group[:_MOST_LISTED] if not any(n.is_total for n in s.names ^ series.names)]
            if len(parts) < 2 or len(group) > _MOST_LISTED:
                continue
            others = [part for part in parts if part is not series]
            is_open = all(selection.is_as_said(series, other) for other in others)
            if is_open and not self._kin.without(series, name):
                yield from self._untried([series, *others], "total of all")
            if 1 < len(listed := selection.listed([series, *others])) < len(parts):
                yield from self._untried(listed, "listed subset")

    def _untried(self, parts: list[Series], step: str) -> Iterator[Reading]:
        if (chosen := frozenset(parts)) not in self._tried:
            self._tried.add(chosen)
            yield self._selection.together(parts[0], parts[1:], step, "guessed", is_rival=False)


def _has_a_level(reading: Reading) -> bool:
    return is_additive(reading.series) or not isinstance(reading.formula, Across)


def _are_of_one_row(one: Operand, two: Operand) -> bool:
    periods = one.figure.period, two.figure.period
    return one.reading.series is not two.reading.series and (periods[0] == periods[1] or None in periods)
