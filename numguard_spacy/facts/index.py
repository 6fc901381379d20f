"""Facts arranged for look-up by word and by value, so that no claim scans them all.

A set of series, or of names, is an integer with a bit for each.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property, reduce
from itertools import chain
from operator import and_, attrgetter, itemgetter
from pathlib import PurePath
from typing import Generic, TypeVar

from numguard_spacy.facts.catalogue import Catalogue
from numguard_spacy.facts.names import (
    Name,
)
from numguard_spacy.facts.series import LABEL, Entry, Series, Use
from numguard_spacy.facts.topics import STEP, USUAL_STEPS
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stems

K = TypeVar("K")
V = TypeVar("V")

_FEW_BITS = 64  # below this, shifting is quicker than filling a buffer
_MOST_REMEMBERED = 4096
TABLE_NUMBER = re.compile(r"\b[A-Z]?\d+(?:[.\-]\d+)*[a-z]?\b")
_NUMBERED_TITLE = re.compile(rf"(?:Table|TABLE|Exhibit|Listing)[ _]({TABLE_NUMBER.pattern})")


class Lazy(dict[K, V], Generic[K, V]):
    """A mapping that works out each value when it is first asked for, and forgets all when it is full."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def mask_of(ids: Sequence[int]) -> int:
    if len(ids) < _FEW_BITS:
        mask = 0
        for number in ids:
            mask |= 1 << number
        return mask
    flags = bytearray(max(ids) // 8 + 1)
    for number in ids:
        flags[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(flags, "little")


def ids_in(mask: int, most: int) -> list[int]:
    """The highest ids of a set, the highest first."""
    found: list[int] = []
    while mask and most:
        found.append(top := mask.bit_length() - 1)
        mask, most = mask ^ 1 << top, most - 1
    return found


class FactIndex(Catalogue):
    """A catalogue's series by word, role, unit, table and size. Ask only after `finish`."""

    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        super().__init__(aliases)
        self.names_with: Lazy[str, int] = Lazy(lambda term: mask_of([n.id for n in self.by_term[term]]))
        self.series_with: Lazy[str, int] = Lazy(self._series_with)
        self.series_named: Lazy[Name, int] = Lazy(lambda name: mask_of(name.members))
        self.series_as: Lazy[str, int] = Lazy(self._series_as)
        self.series_in: Lazy[str, int] = Lazy(self._series_in)
        self.implied: Lazy[Series, frozenset[Name]] = Lazy(self._implied)
        self.uses: Lazy[Series, list[tuple[Name, Use]]] = Lazy(lambda each: each.uses(self.implied[each]))

    def where(self, test: Callable[[Series], object]) -> int:
        """The series that pass a test. This scans them all, so keep the result."""
        return mask_of([series.id for series in self.series if test(series)])

    def among(self, mask: int) -> Iterator[Series]:
        """The series of a mask, the plainest first."""
        while mask:
            yield self.series[top := mask.bit_length() - 1]
            mask ^= 1 << top

    def by(self, key: Callable[[Series], K]) -> dict[K, int]:
        """The series, grouped by something that each has."""
        ids: defaultdict[K, list[int]] = defaultdict(list)
        for number, each in enumerate(map(key, self.series)):
            ids[each].append(number)
        return {each: mask_of(members) for each, members in ids.items()}

    @cached_property
    def by_unit(self) -> dict[Unit | None, int]:
        return self.by(attrgetter("unit"))

    @cached_property
    def by_table(self) -> dict[tuple[str, ...], int]:
        return self.by(attrgetter("table"))

    @cached_property
    def _by_roles(self) -> dict[frozenset[str], int]:
        return self.by(attrgetter("roles"))

    def _series_as(self, role: str) -> int:
        return sum(mask for roles, mask in self._by_roles.items() if role in roles)

    @cached_property
    def dates(self) -> list[Entry]:
        return [entry for series in self.series for entry in series.entries if isinstance(entry.value, date)]

    @cached_property
    def _sizes(self) -> dict[Unit | None, tuple[list[Decimal], list[Entry]]]:
        sized: dict[Unit | None, list[tuple[Decimal, Entry]]] = {}
        for series in self.series:
            pairs = sized.setdefault(series.unit, [])
            pairs += [
                (abs(entry.value), entry) for entry in series.entries if isinstance(entry.value, Decimal)
            ]
        for pairs in sized.values():
            pairs.sort(key=itemgetter(0))
        return {unit: ([p[0] for p in pairs], [p[1] for p in pairs]) for unit, pairs in sized.items()}

    def values_of(self, term: str) -> dict[str, list[Name]]:
        """The values of each facet whose key has a term."""
        return {key: names for key, names in self.by_key.items() if term in stems(key)}

    def between(self, unit: Unit | None, low: Decimal, high: Decimal, most: int) -> list[Entry]:
        """Up to `most` entries of a unit whose size, of either sign, is from `low` to `high`."""
        sizes, entries = self._sizes[unit]
        first = bisect_left(sizes, low)
        return entries[first : min(first + most, bisect_right(sizes, high))]

    def _series_in(self, citation: str) -> int:
        """The series of the tables that "Table 4.2" cites, by their title or their file's name."""
        numbers = set(TABLE_NUMBER.findall(citation))
        return sum(
            mask
            for table, mask in self.by_table.items()
            if table and not numbers.isdisjoint(table_numbers(*table))
        )

    def _implied(self, series: Series) -> frozenset[Name]:
        """The names that tell a series from no other, such as the section that its row stands in."""
        # Of a row's id and its name, either implies the other, so only the first to be tried may go.
        needed = {name: self.series_named[name] for name in sorted(series.names, key=_seldom_said)}
        peers = reduce(and_, map(self.series_as.__getitem__, series.roles), self.by_table[series.table])
        for name, own in list(needed.items()):
            del needed[name]
            is_usual = name is series.facets.get(STEP) and name.terms <= USUAL_STEPS
            if not is_usual and reduce(and_, needed.values(), peers) & ~own:
                needed[name] = own
        return series.names.difference(needed)

    def _series_with(self, term: str) -> int:
        return mask_of(list(chain.from_iterable(name.members for name in self.by_term[term])))


def table_numbers(file: str, table: str, title: str) -> list[str]:
    numbered = (match[1] for text in (title, table) if (match := _NUMBERED_TITLE.match(text)))
    return [*numbered, PurePath(file).stem.lstrip("tT_")]


def _seldom_said(name: Name) -> tuple[bool, bool, int, str]:
    """Codes come first, then what many series share."""
    return LABEL in name.keys, not any(map(str.isdigit, name.text)), -len(name.members), name.text
