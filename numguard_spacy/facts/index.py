"""Facts arranged for look-up by value, by facet and by period, so that no claim scans them all."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from operator import attrgetter

from numguard_spacy import lexicon
from numguard_spacy.facts.entries import Entry, Facet, Place
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.names import Names
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import ZERO, Unit
from numguard_spacy.text.words import stems

_TOTALS = frozenset(lexicon.entries(lexicon.load("words")["totals"]))
_OPENS_A_TOTAL = ("all ", "total ", "total,", "total-")
PROPER_NAME = " name"  # the key for the proper names in a sentence; the space keeps it apart from users' keys
_VALUE = attrgetter("value")


class FactIndex:
    """Call `add` for each fact, and then `finish`."""

    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        self.labels, self.subjects = Names(), Names()
        self.by_word: dict[str, list[Facet]] = {}  # the sentences that stand in for labels
        self.proper_names: set[str] = set()  # among their words; set it before adding them
        self.by_period: dict[Period | None, list[Entry]] = {}
        self.by_unit: dict[Unit | None, list[Entry]] = {}  # sorted by value
        self.by_key: dict[str, list[Facet]] = {}
        self.key_words: set[str] = set()
        self.dates: dict[Entry, date] = {}
        self.sole_label: Facet | None = None
        self._unlabelled = Facet("")
        self._aliases: dict[str, list[str]] = {}
        for name, others in aliases.items():
            self._aliases.setdefault(name.casefold(), []).extend(others)
        self._labels: dict[str | frozenset[str], Facet] = {}
        self._subjects: dict[str, Facet] = {}
        self._names: dict[str, Facet] = {}
        self._places: dict[frozenset[tuple[str, Facet]], Place] = {}
        self._as_written: dict[tuple[tuple[str, str], ...], tuple[Place, list[Facet]]] = {}

    def add(
        self, fact: Fact, unit: Unit | None, period: Period | None, words: frozenset[str] | None = None
    ) -> None:
        """Index a fact under its label, or else under `words`."""
        if fact.value is None:
            return
        names = words & self.proper_names if words and not fact.label else None
        name = fact.label or (words - names or words if words and names else words)
        label = (self._labels.get(name) or self._label(name)) if name else self._unlabelled
        about = tuple(fact.about.items())
        if names:
            about += ((PROPER_NAME, " ".join(sorted(names))),)
        place, subjects = self._as_written.get(about) or self._place(about)
        if isinstance(fact.value, Decimal):
            entry = Entry(fact, fact.value, unit, label, place, period)
            self.by_unit.setdefault(unit, []).append(entry)
        else:
            entry = Entry(fact, ZERO, None, label, place, period)
            self.dates[entry] = fact.value
        label.members.append(entry)
        place.members.append(entry)
        self.by_period.setdefault(period, []).append(entry)
        for subject in subjects:
            subject.members.append(entry)

    def finish(self) -> None:
        if len(self._labels) == 1:
            (self.sole_label,) = self._labels.values()
            self.sole_label.is_sole = True
        self.by_unit = dict(
            sorted(self.by_unit.items(), key=lambda item: (item[0].name, item[0].factor) if item[0] else ())
        )
        for names in (self.labels, self.subjects):
            names.add_initials_in_use()
        for unit, entries in self.by_unit.items():
            entries.sort(key=_VALUE)
            if unit and unit.kind == "count":
                noun = Facet(unit.name)
                noun.is_noun, noun.members = True, entries
                self.labels.add(noun, [unit.name])

    def knows(self, word: str) -> bool:
        return word in self.labels.by_word or word in self.subjects.by_word or word in self.by_word

    def between(self, unit: Unit | None, low: Decimal, high: Decimal) -> list[Entry]:
        entries = self.by_unit[unit]
        return entries[bisect_left(entries, low, key=_VALUE) : bisect_right(entries, high, key=_VALUE)]

    def around(self, unit: Unit | None, value: Decimal) -> list[Entry]:
        """The entries with the next value on either side."""
        entries = self.by_unit[unit]
        above = bisect_left(entries, value, key=_VALUE)
        return self.between(
            unit, entries[max(0, above - 1)].value, entries[min(above, len(entries) - 1)].value
        )

    def place_of(self, facets: Mapping[str, Facet]) -> Place | None:
        return self._places.get(frozenset(facets.items()))

    def _spellings(self, text: str) -> list[str]:
        return [text, *self._aliases.get(text.casefold(), ())]

    def _label(self, name: str | frozenset[str]) -> Facet:
        if isinstance(name, str):
            label = Facet(name)
            self.labels.add(label, self._spellings(name))
        else:
            label = Facet("", name)
            for word in name:
                self.by_word.setdefault(word, []).append(label)
        self._labels[name] = label
        return label

    def _place(self, about: tuple[tuple[str, str], ...]) -> tuple[Place, list[Facet]]:
        subjects = {key: self._subject(key, text) for key, text in sorted(about)}
        facets = {key: facet for key, facet in subjects.items() if not facet.is_total}
        place = self._places.setdefault(frozenset(facets.items()), Place(facets))
        found = self._as_written[about] = place, list(subjects.values())
        return found

    def _proper_name(self, text: str) -> Facet:
        if not (name := self._names.get(text)):
            name = self._names[text] = Facet("", frozenset(text.split()))
            for word in name.words:
                self.by_word.setdefault(word, []).append(name)
        return name

    def _subject(self, key: str, text: str) -> Facet:
        if key == PROPER_NAME:
            return self._proper_name(text)
        if not (subject := self._subjects.get(text)):
            subject = self._subjects[text] = Facet(text)
            spellings = self._spellings(text)
            is_named_so = any(name.casefold() in _TOTALS for name in spellings)
            subject.is_total = is_named_so or text.casefold().startswith(_OPENS_A_TOTAL)
            self.subjects.add(subject, (name for name in spellings if not name.isdigit()))
        if key not in subject.keys:
            subject.keys.add(key)
            self.key_words.update(stems(key))
            self.by_key.setdefault(key, []).append(subject)
            if text.isdigit():  # a bare "12" names nothing; "store 12" does
                self.subjects.add(subject, [f"{key.removesuffix('_id')} {text}"])
        return subject
