"""Facts arranged for look-up by value, by facet and by neighbour, so that no claim scans them all."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from operator import attrgetter

from numguard_spacy import lexicon
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.names import Names
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stem_set, stems

_WORDS = lexicon.load("words")
_TOTALS = frozenset(lexicon.entries(_WORDS["totals"]))
_SPREADS, _CENTRES = stem_set(_WORDS["spreads"]), stem_set(_WORDS["centres"])
_VALUE = attrgetter("value")


class Facet:
    """One value of a facet: a label, a subject, a counted noun, or the words of a sentence."""

    def __init__(self, text: str, words: frozenset[str] | None = None) -> None:
        self.text = text
        self.words = frozenset(stems(text)) if words is None else words
        self.keys: set[str] = set()  # the `about` keys that it is a value of
        self.members: list[Entry] = []
        self.is_noun = self.is_total = self.is_sole = False

    @cached_property
    def entries(self) -> frozenset["Entry"]:
        return frozenset(self.members)

    @cached_property
    def by_place(self) -> dict["Place", list["Entry"]]:
        """The members at each place: for a label, its series over time."""
        series: dict[Place, list[Entry]] = {}
        for entry in self.members:
            series.setdefault(entry.place, []).append(entry)
        return series

    @cached_property
    def split_by(self) -> frozenset[str]:
        """The keys that the members are broken down by."""
        return frozenset(key for place in self.by_place for key in place.facets)


class Place:
    """One combination of subjects. A total and a statistic ("mean", "SD") are no subjects."""

    __slots__ = ("facets", "is_spread", "members", "subjects")

    def __init__(self, facets: dict[str, Facet]) -> None:
        self.facets = {key: facet for key, facet in facets.items() if not facet.is_total}
        self.members: list[Entry] = []
        self.is_spread = any(facet.words and facet.words - {"standard"} <= _SPREADS for facet in facets.values())
        self.subjects = frozenset(facet for facet in self.facets.values() if not is_statistic(facet.words))


class Entry:
    """A number that can support a claim: a fact's value, or a number in a sentence."""

    __slots__ = ("fact", "label", "period", "place", "unit", "value")

    def __init__(
        self, fact: Fact, value: Decimal, unit: Unit | None, label: Facet, place: Place, period: Period | None
    ) -> None:
        self.fact, self.value, self.unit = fact, value, unit
        self.label, self.place, self.period = label, place, period


class FactIndex:
    """Entries by value, by facet and by period. Call `finish` after the last `add`."""

    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        self.labels, self.subjects = Names(), Names()
        self.by_word: dict[str, list[Facet]] = {}  # the sentences that stand in for labels
        self.by_period: dict[Period | None, list[Entry]] = {}
        self.by_unit: dict[Unit | None, list[Entry]] = {}  # sorted by value
        self.by_key: dict[str, list[Facet]] = {}
        self.dates: dict[Entry, date] = {}
        self.unlabelled = Facet("")
        self._aliases = {name.casefold(): others for name, others in aliases.items()}
        self._labels: dict[str | frozenset[str], Facet] = {}
        self._subjects: dict[str, Facet] = {}
        self._places: dict[tuple[tuple[str, str], ...], Place] = {}
        self._distinct_places: dict[frozenset[tuple[str, Facet]], Place] = {}

    def add(
        self, fact: Fact, unit: Unit | None, period: Period | None, words: frozenset[str] | None = None
    ) -> None:
        """Index a fact under its label, or else under `words`."""
        label = self._label(fact.label) if fact.label else self._sentence(words) if words else self.unlabelled
        about = tuple(fact.about.items())
        place = self._places.get(about) or self._place(about)
        if isinstance(fact.value, Decimal):
            entry = Entry(fact, fact.value, unit, label, place, period)
            self.by_unit.setdefault(unit, []).append(entry)
        elif fact.value:
            entry = Entry(fact, Decimal(0), None, label, place, period)
            self.dates[entry] = fact.value
        else:
            return
        label.members.append(entry)
        place.members.append(entry)
        self.by_period.setdefault(period, []).append(entry)
        for _, subject in about:
            self._subjects[subject].members.append(entry)

    def finish(self) -> None:
        for label in self.sole_label():
            label.is_sole = True
        for unit, entries in self.by_unit.items():
            entries.sort(key=_VALUE)
            if unit and unit.kind == "count":
                noun = Facet(unit.name)
                noun.is_noun, noun.members = True, entries
                self.labels.add(noun, [unit.name])

    def between(self, unit: Unit | None, low: Decimal, high: Decimal) -> list[Entry]:
        entries = self.by_unit[unit]
        return entries[bisect_left(entries, low, key=_VALUE) : bisect_right(entries, high, key=_VALUE)]

    def around(self, unit: Unit | None, value: Decimal) -> list[Entry]:
        """The entries on either side of a value."""
        above = bisect_left(self.by_unit[unit], value, key=_VALUE)
        return self.by_unit[unit][max(0, above - 1) : above + 1]

    def place_of(self, facets: Mapping[str, Facet]) -> Place | None:
        return self._distinct_places.get(frozenset(facets.items()))

    def sole_label(self) -> list[Facet]:
        """The label, if all the facts have the same one, so that a text need not name it."""
        return list(self._labels.values()) if len(self._labels) == 1 else []

    def _spellings(self, text: str) -> list[str]:
        return [text, *self._aliases.get(text.casefold(), ())]

    def _label(self, text: str) -> Facet:
        if not (label := self._labels.get(text)):
            label = self._labels[text] = Facet(text)
            self.labels.add(label, self._spellings(text))
        return label

    def _sentence(self, words: frozenset[str]) -> Facet:
        if not (label := self._labels.get(words)):
            label = self._labels[words] = Facet("", words)
            for word in words:
                self.by_word.setdefault(word, []).append(label)
        return label

    def _place(self, about: tuple[tuple[str, str], ...]) -> Place:
        place = Place({key: self._subject(key, text) for key, text in about})
        place = self._places[about] = self._distinct_places.setdefault(frozenset(place.facets.items()), place)
        return place

    def _subject(self, key: str, text: str) -> Facet:
        if not (subject := self._subjects.get(text)):
            subject = self._subjects[text] = Facet(text)
            spellings = self._spellings(text)
            subject.is_total = any(spelling.casefold() in _TOTALS for spelling in spellings) or text.casefold().startswith(("all ", "total ", "total,", "total-"))
            # A bare "12" names nothing; "store 12" does.
            self.subjects.add(subject, (f"{key} {name}" if name.isdigit() else name for name in spellings))
        if key not in subject.keys:
            subject.keys.add(key)
            self.by_key.setdefault(key, []).append(subject)
        return subject


def is_statistic(words: frozenset[str]) -> bool:
    return bool(words) and words - {"standard"} <= _SPREADS | _CENTRES


def by_name(entries: Iterable[Entry]) -> list[Entry]:
    """Entries in an order that does not depend on the order of the facts."""
    return sorted(entries, key=attrgetter("fact.name", "value"))
