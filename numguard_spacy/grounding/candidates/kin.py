"""The series that are related to one: its siblings, its total, its budget, its group's size."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar, cast

from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.candidates.records import Records, has_numbers
from numguard_spacy.grounding.candidates.wholes import wholes_of
from numguard_spacy.grounding.measures import is_a_length, is_a_ratio
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit

T = TypeVar("T")

_MOST_REMEMBERED = 1024
_MOST_COMPARED = 60
_YTD = frozenset({"ytd"})
_FEW = 12  # series of a table that has no rows, up to which they are all taken for one row


class Kin:
    def __init__(self, index: FactIndex) -> None:
        self._index, self.roles = index, index.roles
        self._records: Lazy[tuple[str, ...], Records] = Lazy(lambda table: Records(index, table))
        self._members: Lazy[int, tuple[Series, ...]] = Lazy(
            lambda mask: tuple(index.series[bit.start()] for bit in re.finditer("1", f"{mask:b}"[::-1]))
        )
        self._alike: Lazy[tuple[int, Hashable], tuple[Series, ...]] = Lazy(
            lambda key: tuple(series for series in self._members[key[0]] if _shape(series) == key[1])
        )
        self._groups: Lazy[tuple[Series, frozenset[str]], tuple[Series, ...]] = Lazy(self._across)
        self._sizes: Lazy[Series, list[Series]] = Lazy(self._sizes_of)
        self.wholes: Lazy[Series, list[Series]] = Lazy(
            lambda each: self.sizes(each) or wholes_of(index, each)
        )
        self._exactly: Lazy[tuple[frozenset[Name], frozenset[str]], list[Series]] = Lazy(self._with_exactly)
        self._spans: Lazy[Series, Period] = Lazy(
            lambda series: Period.between(min(p.first for p in series.periods), series.periods[-1].last)
        )
        self.twins: Lazy[Series, list[Series]] = Lazy(  # itself, for any span and in any table
            lambda series: [
                twin
                for roles in (series.roles - _YTD, series.roles | _YTD)
                for twin in self.like(series, roles)
            ]
        )
        self._remembered: dict[object, Any] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of some work over many rows, which the next claim may need too."""
        if key not in self._remembered:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[key] = work()
        return cast(T, self._remembered[key])

    def pooled(self, group: tuple[Series, ...]) -> tuple[Series, ...]:
        """A group of records as one series, whose entries can be looked up by period."""
        if not group[0].is_record:
            return group

        def pool() -> tuple[tuple[Series, ...], ...]:  # the group is kept, so that its id stays its own
            entries = [entry for series in group for entry in series.entries]
            return group, (replace(group[0], entries=entries),)

        return self.once(id(group), pool)[1]

    def group(self, series: Series, varying: Iterable[Name]) -> tuple[Series, ...]:
        """The series of its table that differ from it only in the facets of some names, itself included."""
        return self.across(series, self.keys_of(series, varying))

    def keys_of(self, series: Series, varying: Iterable[Name]) -> frozenset[str]:
        """The facets of some names, and those that must vary with them."""
        names = frozenset(varying)
        keys = frozenset(key for key, name in series.facets.items() if name in names)
        if series.is_record and len(self.across(series, keys)) == 1:
            return keys | self._records[series.table].bound_to(series, names)
        return keys

    def across(self, series: Series, keys: frozenset[str]) -> tuple[Series, ...]:
        """The series of its table that differ from it only in some facets, itself included."""
        return self._groups[series, keys]

    def rows(self, series: Series, keys: frozenset[str]) -> tuple[Series, ...]:
        """The same for a record, in every column, since some cells may be empty."""
        kept = (series.facets[key] for key in self.subject_keys(series) if key not in keys)
        return self._members[self._having(kept) & self._records[series.table].cells]

    def column(self, record: Series) -> int:
        return self._records[record.table].column(record)

    def first(self, mask: int) -> Series | None:
        return next(self._index.among(mask), None)

    def parts(self, series: Series) -> list[Series]:
        """One series for each facet by which a total is broken down."""
        mask = self._having(series.names) & self._index.by_unit[series.unit]
        finer = (s for s in islice(self._index.among(mask), _MOST_COMPARED) if s.roles == series.roles)
        return list({tuple(s.facets): s for s in finer if len(s.names) == len(series.names) + 1}.values())

    def subject_keys(self, series: Series) -> list[str]:
        """The facets that say whose figure it is, and not what it measures."""
        if series.is_record:
            return self._records[series.table].row_keys(series)
        return [key for key in series.facets if key != LABEL]

    def row(self, series: Series) -> list[Series]:
        """The other measures of its row, or of the small object that it stands in."""
        if series.is_record:
            return self._records[series.table].row(series)
        table = self._index.by_table[series.table]
        if not series.table or table.bit_count() > _FEW:
            subjects = [name for key, name in series.facets.items() if key != LABEL]
            table &= self._having(subjects)
            plainest = islice(self._index.among(table), _MOST_COMPARED)
            return [s for s in plainest if s.facets.keys() == series.facets.keys() and s is not series]
        cells = (
            other for other in self._index.among(table) if other is not series and not is_a_length(other)
        )
        return [
            s for s in cells if s.facets.keys() != series.facets.keys() or len(s.names - series.names) < 2
        ]

    def siblings(self, series: Series) -> list[Series]:
        """The series that differ from it in one subject or in its scenario, where those are few."""
        groups = (self.group(series, [name]) for key, name in series.facets.items() if key != LABEL)
        found = [other for group in groups if len(group) <= _FEW for other in group if other is not series]
        plans = (self.in_scenario(role, series) for role in sorted(self.roles & _PLANS))
        actual = self._like(series, self._exactly[series.names, series.roles - _PLANS])
        return [other for other in (*plans, actual, *found) if other and other is not series]

    def top_line(self, series: Series) -> Series | None:
        """The largest like figure of its table, as the revenue is of an income statement."""
        period = series.periods[-1] if series.periods else None
        mask = self._index.by_table[series.table] & self._index.by_unit[series.unit]
        like = (s for s in islice(self._index.among(mask), _MOST_COMPARED) if s.roles == series.roles)
        sizes = {
            s: value
            for s in like
            for entry in s.by_period.get(period, ())[:1]
            if isinstance(value := entry.value, Decimal)
        }
        top = max(sizes, key=sizes.__getitem__, default=series)
        return top if top is not series and series.table and not series.is_record else None

    def span(self, series: Series) -> Period | None:
        """All the time that it, or its table of records, covers."""
        if series.is_record:
            return self._records[series.table].span
        return self._spans[series] if series.periods else None

    def without(self, series: Series, name: Name) -> Series | None:
        """Its total over one facet."""
        return self._like(series, self._exactly[series.names - {name}, series.roles])

    def in_scenario(self, role: str, series: Series) -> Series | None:
        """Its budget, forecast or prior year. A row's "Target" column is that of whatever the row has."""
        roles = series.roles - {"forecast", "budget"} | {role}
        if role in series.roles:
            return None
        unlabelled = frozenset(name for key, name in series.facets.items() if key != LABEL)
        column = (
            s for s in self._exactly[unlabelled, roles] if (s.table, s.unit) == (series.table, series.unit)
        )
        same = self._like(series, self._exactly[series.names, roles])
        return same or next(column, None) or self._in_its_row(series, roles)

    def _in_its_row(self, series: Series, roles: frozenset[str]) -> Series | None:
        """The one cell with some roles, where a heading has other words too: "Revised budget"."""
        index = self._index
        in_unit = sum(each for unit, each in index.by_unit.items() if is_like(unit, series.unit))
        mask = index.by_table[series.table] & in_unit & self._as_exactly(roles)
        for name in series.facets.values():
            mask = mask & index.series_named[name] or mask
        found = index.series[mask.bit_length() - 1] if mask.bit_count() == 1 and series.table else None
        if not found:
            return None
        apart = (series.names - found.names) | (found.names - series.names)
        members = (index.series_named[name] & index.by_table[series.table] for name in apart)
        return found if all(_is_a_heading(each, index) for each in members) else None

    def _as_exactly(self, roles: frozenset[str]) -> int:
        mask = self._index.everything
        for role in self._index.roles | roles:
            mask &= self._index.series_as[role] if role in roles else ~self._index.series_as[role]
        return mask

    def like(self, series: Series, roles: frozenset[str]) -> list[Series]:
        """The series of any table that have its names, with some roles."""
        return [other for other in self._exactly[series.names, roles] if is_like(other.unit, series.unit)]

    def named(
        self, series: Series, mention: Mention, any_unit: bool = False, around: Mapping[str, float] = {}
    ) -> Series | None:
        """The series that has a mention's name, and is most like this one and the words `around`."""
        keys = mention.meaning.keys
        mask = mention.meaning.series & ~(1 << series.id)
        for name in series.facets.values():
            mask = mask & self._index.series_named[name] or mask
        mask = mask & self._index.by_table[series.table] or mask if series.is_record else mask
        fitting = [
            other
            for other in islice(self._index.among(mask), _MOST_COMPARED)
            if (any_unit or is_like(other.unit, series.unit))
            and other.roles & _SCENARIOS == series.roles & _SCENARIOS
            and other.roles - _SCENARIOS - _CENTRES == series.roles - _SCENARIOS - _CENTRES
            and (LABEL in keys or _is_same_measure(series, other))
            and has_numbers(other)
        ]
        said = {**around, **{term: 1.0 for word in mention.words for term in word.terms}}

        def unlike(other: Series) -> tuple[float, bool]:
            return sum(
                1 - name.coverage(said) for name in other.names - series.names
            ), other.table != series.table

        return min(fitting, key=unlike, default=None)

    def sizes(self, series: Series) -> list[Series]:
        """The series that say how many there are in its group."""
        return self._sizes[series] if "size" in self._index.roles and "size" not in series.roles else []

    def _sizes_of(self, series: Series) -> list[Series]:
        mask = self._index.series_as["size"]
        mask = mask & self._index.by_table[series.table] or mask
        for name in series.facets.values():
            mask = mask & self._index.series_named[name] or mask
        plainest = islice(self._index.among(mask), _MOST_COMPARED)
        return [s for s in plainest if all(k == LABEL or n in series.names for k, n in s.facets.items())][:2]

    def _having(self, names: Iterable[Name]) -> int:
        mask = self._index.everything
        for name in names:
            mask &= self._index.series_named[name]
        return mask

    def _with_exactly(self, key: tuple[frozenset[Name], frozenset[str]]) -> list[Series]:
        names, roles = key
        mask = self._having(names) & self._as_exactly(roles)
        plainest = islice(self._index.among(mask), _MOST_COMPARED)
        return [series for series in plainest if series.names == names and series.roles == roles]

    def _across(self, key: tuple[Series, frozenset[str]]) -> tuple[Series, ...]:
        series, keys = key
        index = self._index
        mask = self._having(name for key, name in series.facets.items() if key not in keys)
        if not keys.isdisjoint(_OF_TABLES):
            return self._alike[mask & index.by_unit[series.unit], _shape(series)]
        if series.is_record and keys.isdisjoint((records := self._records[series.table]).column_keys):
            return self._members[mask & records.column(series)]
        mask &= index.by_table[series.table] & index.by_unit[series.unit]
        return self._alike[mask, _shape(series)]

    @staticmethod
    def _like(series: Series, others: list[Series]) -> Series | None:
        fitting = [other for other in others if is_like(other.unit, series.unit)]
        return min(fitting, key=lambda other: other.table != series.table, default=None)


_PLANS = frozenset({"budget", "forecast", "prior"})
_OF_TABLES = frozenset({"sheet", "table"})  # facets that have one value in each table
_SCENARIOS = _PLANS | {"ytd"}
_CENTRES = frozenset({"mean", "size", "min", "max"})


def _is_a_heading(members: int, index: FactIndex) -> bool:
    """Whether the series of some name are several, with the same roles, as those of one column are."""
    return (
        members.bit_count() > 1 and len({s.roles for s in islice(index.among(members), _MOST_COMPARED)}) == 1
    )


def _shape(series: Series) -> Hashable:
    """What siblings share. The ratio of two groups is no third group."""
    return series.roles, frozenset(series.facets), is_a_ratio(series)


def is_like(one: Unit | None, two: Unit | None) -> bool:
    kinds = {one.kind if one else "count", two.kind if two else "count"}
    return len(kinds) == 1 or (None in (one, two) and "percent" not in kinds)


def _is_same_measure(one: Series, two: Series) -> bool:
    """Another table may have the measure in its title, or under a longer name."""
    if one.facets.get(LABEL) is two.facets.get(LABEL):
        return True
    if one.table == two.table or not one.measure:
        return one.table != two.table
    return any(not one.measure.terms.isdisjoint(name.terms) for name in (*two.names, *two.context))
