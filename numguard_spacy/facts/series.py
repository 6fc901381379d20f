"""What the index holds: series of entries over time."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import Literal

from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.names import Name
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Quantity, Unit

LABEL = " label"  # the key of a fact's label; the space keeps it apart from users' keys
LONG_NAME = 5  # terms; a longer name is a description, which a text need not repeat
_BARE = re.compile(r"(?:(?:Opening|Closing|Beginning|Ending) b|B)alance|Net|Gross")

Use = Literal["measure", "subject", "implied", "description", "prose", "total", "title", "title as measure"]


@dataclass(slots=True, eq=False)
class Entry:
    """A value that can support a claim: a fact's, or a number in a sentence."""

    fact: Fact
    value: Decimal | date | None
    series: "Series"
    period: Period | None
    written: Quantity | None = None  # where it comes from a sentence, whose hedge and precision it has


_last = attrgetter("last")


@dataclass(eq=False)
class Series:
    """The entries of one table that differ only in their period."""

    facets: dict[str, Name]  # by key. A total has none of that key.
    roles: frozenset[str]  # such as "budget" or "spread"
    unit: Unit | None
    table: tuple[str, ...]
    context: tuple[Name, ...]  # names that a text may use, and need not: its title, and the thing counted
    is_prose: bool = False
    is_yearless: bool = False  # its table names months or quarters, and no year
    entries: list[Entry] = field(default_factory=list)
    id: int = 0
    is_faceless: bool = False  # its facts have no facet, so that only their value and unit can be matched
    is_record: bool = False  # it starts in a numbered row of a table of records
    outdated_by: Period | None = None  # the period of the same figure in a later edition of its table
    measure: Name | None = field(init=False)  # its label, unless that leaves the measure to its title

    def __post_init__(self) -> None:
        label = self.facets.get(LABEL)
        is_any = label and self.table and label.text.casefold().startswith(("any ", "all "))
        is_bare = label and any(self.table[2:]) and _BARE.fullmatch(label.text)
        self.measure = None if is_any or is_bare else label

    def finish(self, number: int) -> None:
        """Give it its id, once it has all its entries and roles."""
        origin = self.entries[0].fact.origin
        self.id, self.is_record = number, not self.is_prose and origin is not None and origin.row is not None
        self.is_faceless = not (self.facets or self.roles or any(self.table[2:]) or self.is_prose)
        for name in (*self.facets.values(), *self.context):
            name.members.append(number)

    def uses(self, implied: frozenset[Name]) -> list[tuple[Name, Use]]:
        """Its facets and then its context, each with what it is to the series."""
        found: list[tuple[Name, Use]] = []
        use: Use
        for key, name in self.facets.items():
            if self.is_prose or name.length > LONG_NAME:
                use = "prose" if self.is_prose else "description"
            elif name is self.measure:
                use = "measure"
            else:
                use = "implied" if key == LABEL or name in implied else "subject"
            found.append((name, use))
        use = "title" if self.measure or "size" in self.roles else "title as measure"
        return found + [(name, "total" if name.is_total else use) for name in self.context]

    @cached_property
    def names(self) -> frozenset[Name]:
        return frozenset(self.facets.values())

    @cached_property
    def terms(self) -> frozenset[str]:
        """Those of its facets."""
        return frozenset().union(*(name.terms for name in self.names))

    @cached_property
    def by_period(self) -> dict[Period | None, list[Entry]]:
        found: dict[Period | None, list[Entry]] = {}
        for entry in self.entries:
            found.setdefault(entry.period and entry.period.nominal, []).append(entry)
        return found

    @cached_property
    def periods(self) -> list[Period]:
        """By their last day, and then the longest first."""
        return sorted(filter(None, self.by_period), key=lambda period: (period.last, period.first))

    def ending_in(self, first: int, last: int) -> list[Period]:
        """The periods whose last day is from `first` to `last`."""
        periods = self.periods
        return periods[bisect_left(periods, first, key=_last) : bisect_right(periods, last, key=_last)]

    def latest(self, count: int, last: int) -> list[Period]:
        """Up to `count` periods, the latest of those that have ended by the day `last`."""
        end = bisect_right(self.periods, last, key=_last)
        return self.periods[max(0, end - count) : end]

    def __repr__(self) -> str:
        return f"Series({[*(name.text for name in self.facets.values()), *sorted(self.roles)]})"
