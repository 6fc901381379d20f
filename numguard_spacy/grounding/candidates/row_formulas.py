"""The formulas that only rows of records have."""

from dataclasses import dataclass
from functools import partial

from numguard_spacy.facts.series import Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.formulas import Across, entries_of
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
