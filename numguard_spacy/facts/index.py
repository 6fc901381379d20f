"""Facts arranged for look-up by word and by value, so that no claim scans them all.

A set of series, or of names, is an integer with a bit for each.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache, reduce
from itertools import chain
from operator import and_, attrgetter, itemgetter
from pathlib import PurePath
from typing import Generic, NamedTuple, TypeVar

from numguard_spacy import lexicon
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.names import (
    Joined,
    Name,
    Wording,
    by_part_in_a_trial,
    by_rank,
    by_what_differs,
    compares,
    is_group_size,
    is_total,
    wording,
)
from numguard_spacy.facts.origin import Origin
from numguard_spacy.facts.series import LABEL, Entry, Series, Use
from numguard_spacy.facts.timed import beside, spanned, yearless
from numguard_spacy.facts.topics import STEP, USUAL_STEPS, with_topic
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stems

K = TypeVar("K")
V = TypeVar("V")

_NO_ORIGIN = Origin()
_NO_ROLES = frozenset[str]()  # shared, since an empty set for each of a million series is 200 MB
_REDUNDANT = frozenset({"total", "actual"})
_ACTUAL = ("actual", "actuals")  # the scenario of any fact that has none
_SCENARIOS = frozenset({"budget", "forecast", "prior"})
_ANY_ROW = frozenset(lexicon.entries(lexicon.load("words")["any_row"]))
_FEW_BITS = 64  # below this, shifting is quicker than filling a buffer
_MOST_REMEMBERED = 4096
_MOST_RANKED = 12  # values of a facet; more are no arms or age groups
_MOST_ARMS = 5
TABLE_NUMBER = re.compile(r"\b[A-Z]?\d+(?:[.\-]\d+)*[a-z]?\b")
_NUMBERED_TITLE = re.compile(rf"(?:Table|TABLE|Exhibit|Listing)[ _]({TABLE_NUMBER.pattern})")
_NAMING_KEY = re.compile(
    rf"(?:{'|'.join(lexicon.entries(lexicon.load('words')['named_things']))})$", re.IGNORECASE
)
_ROLE_KEYS = tuple(lexicon.entries(lexicon.load("words")["role_keys"]))
_FLAGS = {"true": "{}", "false": "not {}"}  # a flag is named by its heading
_PLACE = re.compile(r"(?:\b(?:messages|sources))?\[\d+\]|#\d+|^data\b")  # in a path of JSON, and no name
_NUMBERED_KEY = re.compile(r"[ _]?\b(?:id|no|number)$|_id$", re.IGNORECASE)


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


class _Facet(NamedTuple):
    """What one value of a facet gives to each series that has it."""

    name: Name | None
    total: str  # the words by which it is a total, and so has no name
    roles: frozenset[str]
    is_size: bool


class FactIndex:
    """Call `add` for each fact, and then `finish`. The series with the fewest facets get the highest ids."""

    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        self.series: list[Series] = []
        self.names: list[Name] = []
        self.by_term: dict[str, list[Name]] = {}
        self.key_terms: set[str] = set()
        self.joined: set[Joined] = set()
        self.numerals: set[tuple[str, str]] = set()
        self.initials: dict[str, set[str]] = {}
        self.roles: set[str] = set()
        self.table_subjects: dict[tuple[str, ...], str] = {}  # that only a title or a file's name says
        self.names_with: Lazy[str, int] = Lazy(lambda term: mask_of([n.id for n in self.by_term[term]]))
        self.series_with: Lazy[str, int] = Lazy(self._series_with)
        self.series_named: Lazy[Name, int] = Lazy(lambda name: mask_of(name.members))
        self.series_as: Lazy[str, int] = Lazy(self._series_as)
        self.series_in: Lazy[str, int] = Lazy(self._series_in)
        self.implied: Lazy[Series, frozenset[Name]] = Lazy(self._implied)
        self.uses: Lazy[Series, list[tuple[Name, Use]]] = Lazy(lambda each: each.uses(self.implied[each]))
        self._aliases: dict[str, list[str]] = {}
        for name, others in aliases.items():
            self._aliases.setdefault(name.casefold(), []).extend(others)
        self._names: dict[tuple[object, bool], Name] = {}
        self._series: dict[object, Series] = {}
        self._keys: set[str] = set()
        self._siblings: dict[object, set[Name]] = {}  # the values that a facet has in one table
        self._facets: dict[tuple[str, str, bool, bool], _Facet] = {}
        # Many series share one of each of these.
        self._tables: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._contexts: dict[tuple[str, ...], tuple[Name, ...]] = {}

    def add(self, fact: Fact, unit: Unit | None, period: Period | None) -> None:
        origin = fact.origin or _NO_ORIGIN
        title = "" if origin.is_path else origin.title  # a tool's name is no measure
        about = with_topic({LABEL: fact.label, **fact.about}, title) if fact.label else fact.about
        part = None if period else yearless(about)
        if timed := spanned(about, period) if period else part:
            about, period = {key: text for key, text in about.items() if key != timed[0]}, timed[1]
        key = tuple(about.items()), unit, bool(part), origin.file, origin.table, origin.title
        series = self._series.get(key)
        if series is None:
            table = self._tables.setdefault(key[3:], key[3:]) if fact.origin else ()
            about = {**about, "table": subject} if (subject := self.table_subjects.get(table)) else about
            series = self._series[key] = self._new_series(about, unit, table, origin.row is not None)
            series.is_yearless = bool(part)
        elif part and (last := series.entries[-1].period):
            period = beside(part[1], last)
        series.entries.append(Entry(fact, fact.value, series, period))

    def prose_series(
        self, words: str, around: str, unit: Unit | None, roles: frozenset[str], subject: str
    ) -> Series:
        """The series of the numbers in prose that have some words. Only subjects are rivals."""
        facets = {LABEL: self._name(words, False)} if stems(words) else {}
        if wording(subject).terms:
            facets[" subject"] = self._name(subject, True)
            facets[" subject"].keys.add(" subject")
        context = tuple(
            self._name(text, False)
            for text in (around, unit.name if unit and unit.kind == "count" else "")
            if text
        )
        key = *facets.values(), context, unit, roles
        series = self._series.get(key)
        if series is None:
            series = self._series[key] = Series(facets, roles, unit, (), context, is_prose=True)
            self.series.append(series)
            self.roles |= roles
        return series

    def _new_series(
        self, about: Mapping[str, str], unit: Unit | None, table: tuple[str, ...], is_record: bool
    ) -> Series:
        facets, roles, context = {}, _NO_ROLES, _places(table)
        if unit and unit.kind == "count":
            context += (unit.name,)
        for key, text in about.items():
            kind = key, text, is_record, key == LABEL and "scenario" in about
            if (facet := self._facets.get(kind)) is None:
                facet = self._facets[kind] = self._facet(*kind)
            name, total, own_roles, is_size = facet
            if own_roles:
                roles |= own_roles
            if name:
                facets[key] = name
                if key != LABEL and not is_record:
                    self._siblings.setdefault((table, key), set()).add(name)
                if is_size and not (unit and unit.kind != "count"):
                    roles |= {"size"}
            elif total:
                context += (total,)
        if "size" in roles and LABEL not in facets:
            context += ("participants",)
        self.roles |= roles
        if (names := self._contexts.get(context)) is None:
            names = self._contexts[context] = tuple([self._name(text, False) for text in context if text])
        series = Series(facets, roles, unit, table, names)
        self.series.append(series)
        return series

    def _facet(self, key: str, text: str, is_record: bool, has_scenario: bool) -> _Facet:
        if key not in self._keys:
            self._keys.add(key)
            self.key_terms.update(stems(key) if key != LABEL else ())
        # A bare "12" names nothing, and "store 12" does.
        text = f"{_NUMBERED_KEY.sub('', key)} {text}" if text.isdigit() else text
        if key != LABEL and (flag := _FLAGS.get(text.casefold())):
            text = flag.format(key)
        # A product called "Max" is no maximum, and a category called "Events" no count of events.
        has_roles = key == LABEL or (
            key.casefold().startswith(_ROLE_KEYS) if is_record else not _NAMING_KEY.search(key)
        )
        if has_scenario and " " in text and not _SCENARIOS.isdisjoint(wording(text).roles):
            has_roles = "change" in wording(text).roles  # "Planned maintenance" has its own budget
        spelled = wording(text, has_roles)
        if key != LABEL and text.casefold() in _ACTUAL:
            return _Facet(None, "", _NO_ROLES, False)
        is_any = text.casefold() in _ANY_ROW
        if is_any or (key != LABEL and (key == "total" or (not is_record and is_total(text)))):
            return _Facet(None, text, spelled.roles, False)
        if name := self._name(text, True, has_roles) if spelled.terms else None:
            name.keys.add(key)
            name.is_total &= key == LABEL or not is_record  # a fund may be called "Total Market"
        return _Facet(name, "", spelled.roles or _NO_ROLES, key == LABEL and is_group_size(spelled.terms))

    def finish(self) -> None:
        for names in self.by_key.values():
            for name, other in by_rank(names) if len(names) <= _MOST_RANKED else ():
                self._spell(name, wording(other, False))
        for siblings in self._siblings.values():
            for name, short in by_what_differs(siblings) if len(siblings) <= _MOST_RANKED else ():
                self._spell(name, short)
            for name, other in by_part_in_a_trial(siblings) if len(siblings) <= _MOST_ARMS else ():
                self._spell(name, wording(other, False))
        self.series.sort(key=_plainness)
        for number, series in enumerate(self.series):
            series.finish(number)
        self.everything = (1 << len(self.series)) - 1
        self._series.clear()
        self._facets.clear()
        self._siblings.clear()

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

    @cached_property
    def by_key(self) -> dict[str, list[Name]]:
        """The values of each facet but the label."""
        found: dict[str, list[Name]] = {}
        for name in self.names:
            for key in sorted(name.keys - {LABEL}):
                found.setdefault(key, []).append(name)
        return found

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

    def _name(self, text: str, is_facet: bool, has_roles: bool = True) -> Name:
        name = self._names.get((text, is_facet))
        if name is None:
            own = wording(text, is_facet and has_roles)
            key = (own.terms - _REDUNDANT or own.terms, is_facet and compares(text)), is_facet
            name = self._names.get(key)
            if name is None:
                name = self._names[key] = Name(len(self.names), text)
                self.names.append(name)
            self._names[text, is_facet] = name
            name.is_total = name.is_total or is_total(text)
            self._spell(name, own)
            for alias in self._aliases.get(text.casefold(), ()):
                self._spell(name, wording(alias, False))
        return name

    def _spell(self, name: Name, spelled: Wording) -> None:
        for term in spelled.terms - name.terms:
            self.by_term.setdefault(term, []).append(name)
        name.terms = name.terms | spelled.terms if name.terms else spelled.terms
        name.spellings += tuple(each for each in spelled.spellings if each not in name.spellings)
        if len(spelled.terms) > 1:
            self.joined.update(spelled.joined)
            self.numerals.update(spelled.numerals)
            for letters, terms in spelled.initials.items():
                self.initials.setdefault(letters, set()).update(terms)


@lru_cache(maxsize=256)
def _places(table: tuple[str, ...]) -> tuple[str, ...]:
    """A table's title, and the names of its sheet and its file."""
    if not table:
        return ()
    file, sheet, title = table
    return title, *(_PLACE.sub("", text).strip(" .,") for text in (sheet, PurePath(file).stem))


def table_numbers(file: str, table: str, title: str) -> list[str]:
    numbered = (match[1] for text in (title, table) if (match := _NUMBERED_TITLE.match(text)))
    return [*numbered, PurePath(file).stem.lstrip("tT_")]


def _seldom_said(name: Name) -> tuple[bool, bool, int, str]:
    """Codes come first, then what many series share."""
    return LABEL in name.keys, not any(map(str.isdigit, name.text)), -len(name.members), name.text


def _plainness(series: Series) -> tuple[int, int, str]:
    """An order that does not depend on the order of the facts."""
    words = sum([len(name.terms) for name in series.facets.values()])
    return -len(series.facets) - len(series.roles), -words, series.entries[0].fact.name
