"""The formulas that only rows of records have."""

from dataclasses import dataclass
from functools import partial

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Across, entries_in, entries_of
from numguard_spacy.grounding.figures import Figure, Move
from numguard_spacy.quantities.period import Period


@dataclass(slots=True)
class Distinct:
    """How many values one facet has in some rows."""

    rows: Across
    key: str

    def at(self, period: Period | None) -> Figure | None:
        parts = self.rows.kin.pooled(self.rows.parts)
        return self.rows.kin.once((parts, self.key, period), partial(self._count, parts[0], period))

    def moved(self, move: Move) -> None:
        return None

    def _count(self, rows: Series, period: Period | None) -> Figure | None:
        by_name = {entry.series.facets.get(self.key): entry for entry in entries_of(rows, period)}
        entries = [entry for name, entry in by_name.items() if name]
        return (
            figures.counted(len(entries), f"values of {self.key}", entries, entries[0].period and period)
            if entries
            else None
        )


@dataclass(slots=True)
class Between:
    """The days from one date to a later one."""

    later: Series
    earlier: Series

    def at(self, period: Period | None) -> Figure | None:
        return figures.days_between(self.later.entries[0], self.earlier.entries[0])

    def moved(self, move: Move) -> None:
        return None


@dataclass(slots=True)
class RowByRow:
    """The sum of price times quantity over some rows, or the mean of one column weighted by another."""

    values: Across
    weights: Across
    is_mean: bool

    def at(self, period: Period | None) -> Figure | None:
        kin = self.values.kin
        key = kin.pooled(self.values.parts), kin.pooled(self.weights.parts), self.is_mean, period
        return kin.once(key, partial(self._work_out, period))

    def _work_out(self, period: Period | None) -> Figure | None:
        values, weights = _by_row(self.values, period), _by_row(self.weights, period)
        pairs = [(figure, weights[row]) for row, figure in values.items() if row in weights]
        if len(pairs) < 2:
            return None
        period = period if pairs[0][0].period else None
        if self.is_mean:
            return figures.weighted_mean(pairs, period)
        return figures.total([figures.product(*pair) for pair in pairs], period)

    def moved(self, move: Move) -> None:
        return None


def _by_row(column: Across, period: Period | None) -> dict[int | None, Figure]:
    entries = (entry for part in column.kin.pooled(column.parts) for entry in entries_in(part, period))
    return {e.fact.origin.row: figure for e in entries if e.fact.origin and (figure := Figure.of(e))}
