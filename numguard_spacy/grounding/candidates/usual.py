"""The changes, totals and shares that any series has, by their values. They find a paraphrased measure."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import combinations, starmap

from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding import figures
from numguard_spacy.grounding.figures import Figure
from numguard_spacy.grounding.matching import Interval, states_unit
from numguard_spacy.grounding.measures import NOT_AMOUNTS, is_a_ratio, is_additive
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit

_MOST_SERIES = 3000  # of more, some formula has almost any value
_FEW = 3  # subjects
_RECENT = 3  # periods
_SCENARIOS = frozenset({"budget", "forecast", "prior"})

_Sizes = dict[Unit | None, tuple[list[Decimal], list[Series]]]


class Usual:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._sizes: Lazy[bool, _Sizes] = Lazy(self._sorted)

    def series(self, stated: Interval, kind: str, is_change: bool) -> list[Series]:
        """Those with a change, or else a total or a share, of some size. Each is listed once for each."""
        found: list[Series] = []
        for unit, (sizes, series) in self._sizes[is_change].items():
            if states_unit(stated.unit, kind, unit):
                low, high = sorted(abs(stated.stored(end, unit)) for end in stated[:2])
                found += series[bisect_left(sizes, low) : bisect_right(sizes, high)]
        return found

    def _sorted(self, is_change: bool) -> _Sizes:
        members = self._index.series if len(self._index.series) <= _MOST_SERIES else []
        members = [each for each in members if each.roles.isdisjoint(NOT_AMOUNTS) and not each.is_prose]
        found = [each for each in (_changes if is_change else _totals)(members) if each and each.value]
        by_unit: _Sizes = {}
        for figure in sorted(found, key=lambda figure: abs(figure.value)):
            sizes, series = by_unit.setdefault(figure.unit, ([], []))
            sizes.append(abs(figure.value))
            series.append(figure.entries[0].series)
        return by_unit


def _recent(series: Series) -> dict[Period | None, Figure]:
    periods: list[Period | None] = [*series.periods[-_RECENT:]] or [None]
    return {period: figure for period in periods if (figure := Figure.of(series.by_period[period][0]))}


def _changes(members: list[Series]) -> Iterator[Figure | None]:
    """On the periods before, on the year before and on a plan, or else between a few subjects."""
    for key, parts in _groups(each for each in members if not each.periods and "size" not in each.roles):
        yield from (
            starmap(figures.difference, combinations(parts, 2)) if key != LABEL and len(parts) <= _FEW else ()
        )
    plans: dict[object, list[Series]] = {}
    for series in members:
        if series.roles & _SCENARIOS:
            plans.setdefault((series.names, series.roles - _SCENARIOS), []).append(series)
    for series in (each for each in members if each.roles.isdisjoint((*_SCENARIOS, "change"))):
        recent = _recent(series)
        yield from map(figures.excess, recent.values()) if is_a_ratio(series) else ()
        pairs = [(now, then) for then, now in combinations(recent.values(), 2)]
        for period, now in list(recent.items())[-2:]:
            entries = [plan.by_period.get(period) for plan in plans.get((series.names, series.roles), ())]
            entries.append(series.by_period.get(period.shift(-1, "year").nominal) if period else None)
            pairs += [(now, base) for each in entries if each and (base := Figure.of(each[0]))]
        for now, then in {(now.value, then.value): (now, then) for now, then in pairs}.values():
            yield from (figures.difference(now, then), figures.growth(now, then))


def _groups(members: Iterable[Series]) -> Iterator[tuple[str, list[Figure]]]:
    """The figures of one recent period that differ in one facet, with its key."""
    groups: dict[tuple[str, object], list[Figure]] = {}
    for series in members:
        for period, figure in list(_recent(series).items())[-2:]:
            for key, name in series.facets.items():
                shape = series.names - {name}, series.roles, series.unit, series.table, period
                groups.setdefault((key, shape), []).append(figure)
    return ((key, parts) for (key, _), parts in groups.items() if len(parts) > 1)


def _totals(members: list[Series]) -> Iterator[Figure | None]:
    """Over each facet, with each part's share in the latest period."""
    for _, parts in _groups(filter(is_additive, members)):
        if total := figures.total(parts, parts[0].period):
            yield total
            is_latest = total.period is None or total.period.nominal == parts[0].entries[0].series.periods[-1]
            yield from (figures.share(part, total) for part in parts if is_latest)
