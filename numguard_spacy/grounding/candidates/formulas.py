"""A formula gives a figure for any period, and can be moved to another subject or scenario."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from math import inf
from typing import Literal

from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.figures import Figure, Formula, Join, Move
from numguard_spacy.grounding.measures import is_additive
from numguard_spacy.grounding.periods import is_same
from numguard_spacy.quantities.period import Period

How = Literal["sum", "mean", "median", "max", "min", "count"]

# By the number of its parts. A smaller figure may be their sum by chance.
_SMALLEST_TOTAL = {0: inf, 1: inf, 2: 1000, 3: 50}
_ROUNDING = Decimal("0.0005")
_FEW = 3  # parts, whose sum may well be another round figure
_SLACK = 370  # days around a period, in which one that means the same may end
_NEARLY_ALL = 0.95  # of a period's days, which its parts must cover to be its total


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
    """A series' own figure. For a period that it lacks, that of its parts, or the rest of a longer one."""

    series: Series
    is_mean: bool = False

    def at(self, period: Period | None) -> Figure | None:
        entries = entries_at(self.series, period)
        found = [figure for entry in entries if (figure := Figure.of(entry))]
        if len(found) > 1 and self.series.is_record and (self.is_mean or is_additive(self.series)):
            return figures.total(found, period, self.is_mean)
        return found[0] if found else self._from_parts(period) or self._remainder(period) if period else None

    def moved(self, move: Move) -> "Stored | None":
        series = move(self.series)
        return Stored(series, self.is_mean) if series else None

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
                if one and two and (rest := figures.rest(one, two)):
                    return replace(rest, period=period)
        return None


@dataclass(slots=True)
class Combined:
    """The total, mean, highest or lowest of several series, or how many rows they are in."""

    parts: tuple[Series, ...]
    how: How

    def at(self, period: Period | None) -> Figure | None:
        if self.parts[0].is_record or self.how in ("max", "min"):
            entries = [entry for part in self.parts for entry in entries_of(part, period)]
            if self.how == "count":
                return _count_of_rows(entries, period)
            found = [figure for entry in entries if (figure := Figure.of(entry))]
        else:
            found = [figure for part in self.parts if (figure := Stored(part, self.how == "mean").at(period))]
        return _summary(_without_total(found), self.how, period)

    def moved(self, move: Move) -> "Combined | None":
        parts = tuple(filter(None, map(move, self.parts)))
        return Combined(parts, self.how) if len(parts) == len(self.parts) else None


def _summary(found: list[Figure], how: How, period: Period | None) -> Figure | None:
    if len(found) < 2:
        return None
    if how in ("max", "min"):
        return replace((max if how == "max" else min)(found, key=lambda figure: figure.value), period=period)
    period = period if found[0].period else None
    return figures.median(found, period) if how == "median" else figures.total(found, period, how == "mean")


def entries_of(series: Series, period: Period | None) -> list[Entry]:
    """An order of 1 April is none of March's, as a balance of that day may be."""
    is_event = series.is_record and series.periods and series.periods[-1].days == 1
    return entries_in(series, period) or ([] if is_event else entries_at(series, period))


def _count_of_rows(entries: list[Entry], period: Period | None) -> Figure | None:
    rows = list({entry.fact.origin.row: entry for entry in entries if entry.fact.origin}.values())
    return figures.counted(len(rows), "rows", rows, rows[0].period and period) if rows else None


def _without_total(members: list[Figure]) -> list[Figure]:
    """A member that is the sum of the others is their total, under a name such as "Network"."""
    top = max(members, key=lambda figure: figure.value, default=None)
    if not top or top.value < _SMALLEST_TOTAL.get(len(members) - 1, _SMALLEST_TOTAL[3]):
        return members
    others = [figure for figure in members if figure is not top]
    is_total = abs(sum(figure.value for figure in others) - top.value) <= top.value * _ROUNDING
    return others if is_total and (others[_FEW:] or not figures.is_round(top.value)) else members


@dataclass(slots=True)
class Across:
    """The same, of all the series that differ from one in some facets. Each result is worked out once."""

    kin: Kin
    series: Series
    keys: frozenset[str]
    how: How

    @property
    def parts(self) -> tuple[Series, ...]:
        return (self.kin.rows if self.how == "count" else self.kin.across)(self.series, self.keys)

    def at(self, period: Period | None) -> Figure | None:
        if not self.parts:
            return None
        parts = self.kin.pooled(self.parts)
        # Hashing a group would cost each claim its length. It is kept, so that its id stays its own.
        return self.kin.once(
            (id(parts), self.how, period), lambda: (parts, Combined(parts, self.how).at(period))
        )[1]

    def moved(self, move: Move) -> "Across | None":
        series = move(self.series)
        return replace(self, series=series) if series else None


@dataclass(slots=True)
class Fixed:
    """A formula at one period, whichever is asked for: the base of a change, or the year of a month."""

    formula: Formula
    period: Period | None

    def at(self, period: Period | None) -> Figure | None:
        return self.formula.at(self.period)

    def moved(self, move: Move) -> "Fixed | None":
        formula = self.formula.moved(move)
        return Fixed(formula, self.period) if formula else None


@dataclass(slots=True)
class Mapped:
    """Another formula's figure in another form, such as a fraction as a percentage."""

    formula: Formula
    form: Callable[[Figure], Figure | None]

    def at(self, period: Period | None) -> Figure | None:
        figure = self.formula.at(period)
        return figure and self.form(figure)

    def moved(self, move: Move) -> "Mapped | None":
        formula = self.formula.moved(move)
        return Mapped(formula, self.form) if formula else None


@dataclass(slots=True)
class Joined:
    """Arithmetic on two formulas."""

    one: Formula
    two: Formula
    join: Join

    def at(self, period: Period | None) -> Figure | None:
        one = self.one.at(period)
        two = one and self.two.at(period)
        return self.join(one, two) if one and two else None

    def moved(self, move: Move) -> "Joined | None":
        one, two = self.one.moved(move), self.two.moved(move)
        return Joined(one, two, self.join) if one and two else None


@dataclass(slots=True)
class Quotient(Joined):
    """A share or a rate. Another part may have the same whole."""

    join: Join = figures.share

    def moved(self, move: Move) -> "Quotient | None":
        part = self.one.moved(move)
        return Quotient(part, self.two.moved(move) or self.two, self.join) if part else None
