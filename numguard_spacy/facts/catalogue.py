"""Groups facts into series, and gives one name to all the spellings of a heading."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import NamedTuple

from numguard_spacy import lexicon
from numguard_spacy.facts.fact import WHOLE_KEY, Fact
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
from numguard_spacy.facts.series import LABEL, Entry, Series
from numguard_spacy.facts.timed import beside, spanned, yearless
from numguard_spacy.facts.topics import with_topic
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stems

_NO_ORIGIN = Origin()
_NO_ROLES = frozenset[str]()  # shared, since an empty set for each of a million series is 200 MB
_REDUNDANT = frozenset({"total", "actual"})
_ACTUAL = ("actual", "actuals")  # the scenario of any fact that has none
_SCENARIOS = frozenset({"budget", "forecast", "prior"})
_ANY_ROW = frozenset(lexicon.entries(lexicon.load("words")["any_row"]))
_MOST_RANKED = 12  # values of a facet; more are no arms or age groups
_MOST_ARMS = 5
_NAMING_KEY = re.compile(
    rf"(?:{'|'.join(lexicon.entries(lexicon.load('words')['named_things']))})$", re.IGNORECASE
)
_ROLE_KEYS = tuple(lexicon.entries(lexicon.load("words")["role_keys"]))
_FLAGS = {"true": "{}", "false": "not {}"}  # a flag is named by its heading
_PLACE = re.compile(r"(?:\b(?:messages|sources))?\[\d+\]|#\d+|^data\b")  # in a path of JSON, and no name
_NUMBERED_KEY = re.compile(r"[ _]?\b(?:id|no|number)$|_id$", re.IGNORECASE)


class _Facet(NamedTuple):
    """What one value of a facet gives to each series that has it."""

    name: Name | None
    total: str  # the words by which it is a total, and so has no name
    roles: frozenset[str]
    is_size: bool


class Catalogue:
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

    @cached_property
    def by_key(self) -> dict[str, list[Name]]:
        """The values of each facet but the label."""
        found: dict[str, list[Name]] = {}
        for name in self.names:
            for key in sorted(name.keys - {LABEL}):
                found.setdefault(key, []).append(name)
        return found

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
        if key == WHOLE_KEY:
            return _Facet(None, text, _NO_ROLES, False)
        is_any = text.casefold() in _ANY_ROW
        if is_any or (key != LABEL and (key == "total" or (not is_record and is_total(text)))):
            return _Facet(None, text, spelled.roles, False)
        if name := self._name(text, True, has_roles) if spelled.terms else None:
            name.keys.add(key)
            name.is_total &= key == LABEL or not is_record  # a fund may be called "Total Market"
        return _Facet(name, "", spelled.roles or _NO_ROLES, key == LABEL and is_group_size(spelled.terms))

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


def _plainness(series: Series) -> tuple[int, int, str]:
    """An order that does not depend on the order of the facts."""
    words = sum([len(name.terms) for name in series.facets.values()])
    return -len(series.facets) - len(series.roles), -words, series.entries[0].fact.name
