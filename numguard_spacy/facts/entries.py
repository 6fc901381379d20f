"""What the index holds: entries, and the facets and places that they share."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from numguard_spacy import lexicon
from numguard_spacy.facts.fact import Fact
from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.quantity import Unit
from numguard_spacy.text.words import stem_set, stems

_LEXICON = lexicon.load("words")
_SPREADS = stem_set(_LEXICON["spreads"])
_STATISTICS = _SPREADS | stem_set(_LEXICON["centres"])
_STANDARD = frozenset({"standard"})


class Facet:
    """One value of a facet: a label, a subject, a counted noun, or the words of a sentence."""

    is_noun = is_total = False
    is_sole = False  # every fact has this label, so a text need not name it

    def __init__(self, text: str, words: frozenset[str] | None = None) -> None:
        self.text = text  # empty for the words of a sentence
        self.words = frozenset(stems(text)) if words is None else words
        self.keys: set[str] = set()  # the `about` keys that it is a value of
        self.members: list[Entry] = []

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
    def split_by(self) -> dict[str, set["Facet"]]:
        """The keys that the members are broken down by, with their values."""
        values: dict[str, set[Facet]] = {}
        for place in self.by_place:
            for key, facet in place.facets.items():
                values.setdefault(key, set()).add(facet)
        return values


class Place:
    """One combination of `about` values. A total is none, and a statistic ("mean", "SD") is no subject."""

    __slots__ = ("facets", "is_spread", "members", "subjects")

    def __init__(self, facets: dict[str, Facet]) -> None:
        self.facets = facets
        self.subjects = frozenset([facet for facet in facets.values() if not is_statistic(facet.words)])
        self.is_spread = any(
            not facet.words.isdisjoint(_SPREADS) for facet in facets.values() if facet not in self.subjects
        )
        self.members: list[Entry] = []


@dataclass(slots=True, eq=False)
class Entry:
    """A number that can support a claim: a fact's value, or a number in a sentence."""

    fact: Fact
    value: Decimal
    unit: Unit | None
    label: Facet
    place: Place
    period: Period | None

    @property
    def words(self) -> frozenset[str]:
        return self.label.words.union(*(facet.words for facet in self.place.subjects))

    def at(self, place: Place | None) -> list["Entry"]:
        """The entries of the same measure, unit and period at a place."""
        series = self.label.by_place.get(place, ()) if place else ()
        return [other for other in series if other.period == self.period and other.unit == self.unit]


def is_statistic(words: frozenset[str]) -> bool:
    return not words.isdisjoint(_STATISTICS) and words - _STANDARD <= _STATISTICS


def by_name(entries: Iterable[Entry]) -> list[Entry]:
    """Entries in an order that depends neither on the order of the facts nor on that of a set."""
    return sorted(entries, key=_name)


def _name(entry: Entry) -> tuple[str, Decimal, str]:
    return entry.fact.name, entry.value, entry.fact.sentence or ""
