"""A figure that a statement may be about, and the same figure for another subject or time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.grounding.candidates.candidate import Candidate
from numguard_spacy.grounding.candidates.formulas import Joined, Stored
from numguard_spacy.grounding.candidates.kin import Kin
from numguard_spacy.grounding.figures import Figure, Formula, Join, Move
from numguard_spacy.grounding.measures import is_change
from numguard_spacy.quantities.period import Period


@dataclass(slots=True)
class History:
    """A series, with the periods that other tables have of it."""

    kin: Kin
    series: Series

    @property
    def twins(self) -> list[Series]:
        own = self.series
        return [
            own,
            *(other for other in self.kin.twins[own] if other.roles == own.roles and _is_twin(own, other)),
        ]

    def at(self, period: Period | None) -> Figure | None:
        twins = () if period in self.series.by_period else self.twins
        holder = next((each for each in twins if period in each.by_period), self.series)
        return Stored(holder).at(period)

    def moved(self, move: Move) -> "History | None":
        series = move(self.series)
        return History(self.kin, series) if series else None


def _is_twin(own: Series, other: Series) -> bool:
    """Two tables may use one name for two things, so they must agree where they meet."""
    shared = [period for period in own.periods[-2:] if period in other.by_period]
    agrees = any(own.by_period[p][0].value == other.by_period[p][0].value for p in shared)
    return other is not own and (agrees or (other.table == own.table and not shared))


@dataclass(slots=True)
class Before:
    """A formula for the period before the one asked for, or else for a year before."""

    formula: Formula
    is_yearly: bool

    def at(self, period: Period | None) -> Figure | None:
        return period and self.formula.at(earlier(period, self.is_yearly))

    def moved(self, move: Move) -> "Before | None":
        formula = self.formula.moved(move)
        return Before(formula, self.is_yearly) if formula else None


def earlier(period: Period, is_yearly: bool) -> Period:
    return (period.shift(-1, "year") if is_yearly else period.previous()).nominal


@dataclass(frozen=True)
class Topic:
    kin: Kin
    formula: Formula
    series: Series
    period: Period | None

    @classmethod
    def stored(cls, kin: Kin, series: Series, period: Period | None) -> "Topic":
        return cls(kin, History(kin, series), series, period)

    @classmethod
    def of(cls, kin: Kin, found: Candidate) -> "Topic":
        """What supports a number."""
        figure, series = found.figure, found.figure.entries[0].series
        period = figure.period and figure.period.nominal
        is_worked = figure.working and figure.source and not isinstance(figure.source, Stored)
        topic = cls(
            kin, figure.source if figure.source and is_worked else History(kin, series), series, period
        )
        topic.__dict__["figure"] = figure  # a series of records may have several for one period
        return topic

    @classmethod
    def entry(cls, kin: Kin, entry: Entry) -> "Topic":
        topic = cls.stored(kin, entry.series, entry.period)
        topic.__dict__["figure"] = Figure.of(entry)
        return topic

    @cached_property
    def figure(self) -> Figure | None:
        return self.formula.at(self.period)

    @property
    def is_change(self) -> bool:
        return is_change(self.series) or bool(self.figure and self.figure.is_change)

    @property
    def level(self) -> "Topic":
        """Where a change that was worked out led to."""
        return Topic.entry(self.kin, self.figure.entries[0]) if self.figure and self.figure.working else self

    @property
    def periods(self) -> list[Period]:
        found = {period for series in History(self.kin, self.series).twins for period in series.periods}
        return sorted(found, key=lambda period: period.last)

    def distance(self, other: "Topic") -> float:
        """How many names and roles only one of two has, if they can be compared."""
        one, two = self.series, other.series
        is_like = self.figure and other.figure and self.figure.in_unit(other.figure.unit) is not None
        return (
            len(one.names ^ two.names) + len(one.roles ^ two.roles)
            if is_like and self.is_change == other.is_change
            else inf
        )

    def at(self, period: Period | None) -> "Topic":
        return replace(self, period=period)

    def moved(self, other: Series | None) -> Iterator["Topic"]:
        """For another subject, measure or scenario, if there is one."""
        own, kin = self.series, self.kin

        def move(series: Series) -> Series | None:
            if series is own or not other:
                return other
            if other.roles != own.roles:
                return next(iter(kin.like(series, series.roles ^ own.roles ^ other.roles)), None)
            if not (gone := series.names & own.names - other.names):
                return series  # the whole that each is a share of
            rows = kin.once(("by names", series, gone), lambda: {s.names: s for s in kin.group(series, gone)})
            return rows.get(series.names - gone | other.names - own.names)

        if other and (formula := self.formula.moved(move)):
            yield replace(self, formula=formula, series=other)

    def against(self, base: Formula, join: Join) -> "Topic":
        return replace(self, formula=Joined(self.formula, base, join))

    @property
    def subject_keys(self) -> list[str]:
        """The facets along which it has rivals, where the text does not say."""
        return [key for key in self.series.facets if key != LABEL] or [*self.series.facets]
