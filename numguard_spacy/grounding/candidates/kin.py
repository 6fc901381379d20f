"""The series that are related to one: its siblings, its total, its budget, its group's size."""

from collections.abc import Iterable
from itertools import islice

from numguard_spacy.facts.index import FactIndex, Lazy
from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import LABEL, Series
from numguard_spacy.grounding.mentions import Mention
from numguard_spacy.quantities.quantity import Unit

_MOST_COMPARED = 60


class Kin:
    def __init__(self, index: FactIndex) -> None:
        self._index = index
        self._groups: Lazy[tuple[Series, frozenset[Name]], tuple[Series, ...]] = Lazy(self._group)
        self._sizes: Lazy[Series, list[Series]] = Lazy(self._sizes_of)
        self._exactly: Lazy[tuple[frozenset[Name], frozenset[str]], list[Series]] = Lazy(self._with_exactly)

    def group(self, series: Series, varying: Iterable[Name]) -> tuple[Series, ...]:
        """The series of its table that differ from it only in the facets of some names, itself included."""
        return self._groups[series, frozenset(varying)]

    def rows(self, series: Series, names: Iterable[Name]) -> list[Series]:
        """The series of its table that have some names, whatever they measure."""
        return list(self._index.among(self._having(names) & self._index.by_table[series.table]))

    def without(self, series: Series, name: Name) -> Series | None:
        """Its total over one facet."""
        return self._like(series, self._exactly[series.names - {name}, series.roles])

    def as_role(self, series: Series, roles: frozenset[str]) -> Series | None:
        return self._like(series, self._exactly[series.names, roles])

    def named(self, series: Series, mention: Mention, any_unit: bool = False) -> Series | None:
        """The series that has a mention's name, and is otherwise most like this one."""
        keys = mention.meaning.keys
        mask = mention.meaning.series & ~(1 << series.id)
        for name in series.facets.values():
            mask = mask & self._index.series_named[name] or mask
        fitting = [
            other
            for other in islice(self._index.among(mask), _MOST_COMPARED)
            if (any_unit or _is_like(other.unit, series.unit))
            and other.roles & _SCENARIOS == series.roles & _SCENARIOS
            and other.roles - _SCENARIOS - _CENTRES == series.roles - _SCENARIOS - _CENTRES
            and (
                LABEL in keys
                or other.facets.get(LABEL) is series.facets.get(LABEL)
                or other.table != series.table
            )
        ]
        said = {term: 1.0 for word in mention.words for term in word.terms}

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
        mask = self._having(names)
        for role in self._index.roles:
            mask &= self._index.series_as[role] if role in roles else ~self._index.series_as[role]
        plainest = islice(self._index.among(mask), _MOST_COMPARED)
        return [series for series in plainest if series.names == names and series.roles == roles]

    def _group(self, key: tuple[Series, frozenset[Name]]) -> tuple[Series, ...]:
        series, varying = key
        mask = (
            self._having(series.names - varying)
            & self._index.by_table[series.table]
            & self._index.by_unit[series.unit]
        )
        keys = series.facets.keys()
        return tuple(
            s for s in self._index.among(mask) if s.roles == series.roles and s.facets.keys() == keys
        )

    @staticmethod
    def _like(series: Series, others: list[Series]) -> Series | None:
        fitting = [other for other in others if _is_like(other.unit, series.unit)]
        return min(fitting, key=lambda other: other.table != series.table, default=None)


_SCENARIOS = frozenset({"budget", "forecast", "prior", "ytd"})
_CENTRES = frozenset({"mean", "size"})


def _is_like(one: Unit | None, two: Unit | None) -> bool:
    kinds = {one.kind if one else "count", two.kind if two else "count"}
    return len(kinds) == 1 or (None in (one, two) and "percent" not in kinds)
