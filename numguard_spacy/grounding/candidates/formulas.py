"""A formula gives a figure for any period, and can be moved to another subject or scenario."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, Protocol

from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.timing import is_same
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ONE, Unit

Move = Callable[[Series], Series | None]

_SLACK = 370  # days around a period, in which one that means the same may end
_NEARLY_ALL = 0.95  # of a period's days, which its parts must cover to be its total


class Formula(Protocol):
    def at(self, period: Period | None) -> Figure | None: ...

    def moved(self, move: Move) -> "Formula | None": ...


def entries_at(series: Series, period: Period | None) -> list[Entry]:
    """The entries of a period, or else those with none."""
    by_period = series.by_period
    if period is None or period in by_period:
        return by_period.get(period, [])
    near = series.ending_in(
        period.last - (_SLACK if period.days > 31 else period.days + 3),
        period.last + _SLACK * (period.days > 350) + 3,
    )
    same = [entry for other in near if is_same(period, other, series) for entry in by_period[other]]
    return same or by_period.get(None, [])


def entries_in(series: Series, period: Period | None) -> list[Entry]:
    """The entries of the shortest periods inside one; with no period, all."""
    inside = series.periods if period is None else series.ending_in(period.first, period.last)
    inside = [other for other in inside if period is None or other.first >= period.first]
    longest = 1.2 * min((other.days for other in inside), default=0)
    return [
        entry for other in inside if other.days <= longest for entry in series.by_period[other]
    ] or series.by_period.get(None, [])


@dataclass(slots=True)
class Stored:
    """A series' own figure; for a period that it lacks, the total or mean of its parts, or what is left of a longer one."""

    series: Series
    is_mean: bool = False

    def at(self, period: Period | None) -> Figure | None:
        entries = entries_at(self.series, period)
        found = [figure for entry in entries if (figure := Figure.of(entry))]
        if len(found) > 1 and is_record(self.series) and (self.is_mean or is_additive(self.series)):
            return figures.total(found, period, self.is_mean)
        return found[0] if found else self._from_parts(period) or self._remainder(period) if period else None

    def moved(self, move: Move) -> "Stored | None":
        series = move(self.series)
        return series and Stored(series, self.is_mean)

    def _from_parts(self, period: Period) -> Figure | None:
        parts = [figure for entry in entries_in(self.series, period) if (figure := Figure.of(entry))]
        if len(parts) < 2 or not (self.is_mean or is_additive(self.series)):
            return None
        days = [part.period.days for part in parts if part.period]
        is_whole = self.is_mean or max(days, default=1) == 1 or sum(days) >= _NEARLY_ALL * period.days
        return figures.total(parts, period, self.is_mean) if is_whole else None

    def _remainder(self, period: Period) -> Figure | None:
        for whole in self.series.ending_in(period.last, period.last):
            if whole.first < period.first and is_additive(self.series):
                one, two = (
                    self.at(whole),
                    Stored(self.series).at(Period.between(whole.first, period.first - 1)),
                )
                if one and two and (rest := figures.difference(one, two, is_change=False)):
                    return replace(rest, period=period)
        return None


@dataclass(slots=True)
class Combined:
    """The total, mean, highest or lowest of several series."""

    parts: tuple[Series, ...]
    how: Literal["sum", "mean", "max", "min"]

    def at(self, period: Period | None) -> Figure | None:
        if is_record(self.parts[0]) or self.how in ("max", "min"):
            entries = (
                entry for part in self.parts for entry in entries_in(part, period) or entries_at(part, period)
            )
            found = [figure for entry in entries if (figure := Figure.of(entry))]
        else:
            found = [figure for part in self.parts if (figure := Stored(part, self.how == "mean").at(period))]
        if len(found) < 2:
            return None
        if self.how in ("max", "min"):
            extreme = (max if self.how == "max" else min)(found, key=lambda figure: figure.value)
            return replace(extreme, period=period)
        return figures.total(found, period if found[0].period else None, self.how == "mean")

    def moved(self, move: Move) -> "Combined | None":
        parts = tuple(filter(None, map(move, self.parts[:_MOST_MOVED])))
        return Combined(parts, self.how) if len(parts) == len(self.parts) else None


_MOST_MOVED = 200


@dataclass(slots=True)
class Rows:
    """How many rows of records some series are in."""

    parts: list[Series]

    def at(self, period: Period | None) -> Figure | None:
        entries = (entry for part in self.parts for entry in entries_in(part, period))
        rows = {entry.fact.origin.row: entry for entry in entries if entry.fact.origin}
        period = period if self.parts[0].periods else None
        return figures.counted(len(rows), "rows", list(rows.values()) or self.parts[0].entries[:1], period)

    def moved(self, move: Move) -> None:
        return None


@dataclass(slots=True)
class Quotient:
    """A share, a multiple, or a rate by `per` of something."""

    part: Formula
    whole: Formula
    unit: Unit | None
    per: Decimal = ONE

    def at(self, period: Period | None) -> Figure | None:
        part, whole = self.part.at(period), self.whole.at(period)
        return figures.quotient(part, whole, self.unit, self.per) if part and whole else None

    def moved(self, move: Move) -> "Quotient | None":
        part, whole = self.part.moved(move), self.whole.moved(move) or self.whole
        return part and Quotient(part, whole, self.unit, self.per)


@dataclass(slots=True)
class Rest:
    """A whole, less a part."""

    whole: Formula
    part: Formula

    def at(self, period: Period | None) -> Figure | None:
        whole, part = self.whole.at(period), self.part.at(period)
        return figures.difference(whole, part, is_change=False) if whole and part else None

    def moved(self, move: Move) -> "Rest | None":
        whole, part = self.whole.moved(move), self.part.moved(move)
        return Rest(whole, part) if whole and part else None


def is_record(series: Series) -> bool:
    origin = series.entries[0].fact.origin
    return bool(origin and origin.row is not None)
