"""A table of records, laid out to be filtered."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.index import FactIndex
from numguard_spacy.facts.names import Name
from numguard_spacy.facts.series import Entry, Series
from numguard_spacy.grounding.candidates.records import Records
from numguard_spacy.grounding.tokens import Token
from numguard_spacy.text.words import stems

Rows = frozenset[int]

WORDS = {name: frozenset(lexicon.entries(words)) for name, words in lexicon.load("prose")["rows"].items()}


@dataclass(eq=False)
class Column:
    series: Series  # any one of its own
    terms: frozenset[str]  # of its heading
    cells: dict[int, Entry]

    def __post_init__(self) -> None:
        values = {row: entry.value for row, entry in self.cells.items()}
        self.numbers = {row: value for row, value in values.items() if isinstance(value, Decimal)}
        self.days = {row: value.toordinal() for row, value in values.items() if isinstance(value, date)}

    @cached_property
    def nonzero(self) -> Rows:
        return Rows(row for row, value in self.numbers.items() if value)

    def where(self, holds: Callable[[Decimal], bool]) -> Rows:
        """The rows whose number passes a test of being above, or below, some limit."""
        rows, numbers = self._ascending, self.numbers
        is_below = holds(numbers[rows[0]])
        cut = bisect_left(rows, True, key=lambda row: holds(numbers[row]) != is_below)
        return Rows(rows[:cut] if is_below else rows[cut:])

    @cached_property
    def _ascending(self) -> list[int]:
        return sorted(self.numbers, key=self.numbers.__getitem__)


class _Facet(NamedTuple):
    terms: set[str]  # of its key
    rows: list[set[int]]  # of each of its values
    is_unique: bool  # each row has a value of its own


class Sheet:
    def __init__(self, index: FactIndex, table: tuple[str, ...]) -> None:
        records = Records(index, table)
        self.table = table
        self.columns: list[Column] = []
        self.named: dict[Name, set[int]] = {}
        self.keys: dict[Name, str] = {}  # the facet that each name is a value of
        self.entries: dict[int, Entry] = {}  # one of each row
        self.terms = set(stems(" ".join(table[1:])))  # that may say what the rows are
        for members in records.columns.values():
            first, cells = members[0], dict[int, Entry]()
            for series in members:
                own = {
                    row: e for e in series.entries if (row := e.fact.origin and e.fact.origin.row) is not None
                }
                cells |= own
                for key in records.row_keys(series):
                    self.named.setdefault(name := series.facets[key], set()).update(own)
                    self.keys[name] = key
            heading = (name.terms for key, name in first.facets.items() if key in records.column_keys)
            self.columns.append(Column(first, frozenset().union(*heading), cells))
            self.entries |= {row: e for row, e in cells.items() if e.period or row not in self.entries}
        self.rows = Rows(self.entries)
        self.terms.update(stems(" ".join(set(self.keys.values()))))
        self.terms.update(*(name.terms for name, rows in self.named.items() if len(rows) == len(self.rows)))

    def is_one_subject(self, rows: Collection[int]) -> bool:
        """Whether they are one row, or one for each period."""
        return len(rows) <= self._periods and len({self.entries[row].period for row in rows}) == len(rows)

    @cached_property
    def _periods(self) -> int:
        return len({entry.period for entry in self.entries.values()})

    @cached_property
    def nameless(self) -> Rows:
        return self.rows.difference(*self.named.values())

    def distinct(self, nouns: Iterable[Token], rows: Rows) -> Rows:
        """One row for each value of a facet that some nouns name, such as "branches". Else all of them."""
        said = {term for token in nouns for term in (token.stem, *token.terms)}
        facets = [facet for facet in self._facets if said >= facet.terms]
        if not facets or any(facet.is_unique for facet in facets):
            return rows
        return Rows(min(found) for facet in facets for own in facet.rows if (found := own & rows))

    @cached_property
    def _facets(self) -> list[_Facet]:
        found: dict[str, list[set[int]]] = {}
        for name, rows in self.named.items():
            found.setdefault(self.keys[name], []).append(rows)
        return [
            _Facet(set(stems(key)), each, len(each) == len(self.rows) == sum(map(len, each)))
            for key, each in found.items()
        ]

    @cached_property
    def flags(self) -> dict[str, Rows]:
        """By heading, the rows that a column of yes and no marks."""
        answers: dict[str, dict[str, set[int]]] = {}
        for name, rows in self.named.items():
            answers.setdefault(self.keys[name], {})[name.text.lower()] = rows
        return {
            key: Rows().union(*(rows for answer, rows in own.items() if answer in WORDS["affirming"]))
            for key, own in answers.items()
            if own.keys() <= WORDS["affirming"] | WORDS["denying"]
        }

    def said(self, tokens: Iterable[Token], fits: Callable[[Column], object] = bool) -> list[Column]:
        """Of the columns that fit, those of whose heading the words say most. None, if they say nothing."""
        terms = {term for token in tokens for term in token.terms}
        shares = {
            each: len(each.terms & terms) / len(each.terms)
            for each in self.columns
            if each.terms and fits(each)
        }
        return [each for each, share in shares.items() if share == max(shares.values()) > 0]
