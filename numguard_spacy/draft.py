"""A text to check, with what it brings of its own."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from numguard_spacy.document import Place as Place
from numguard_spacy.facts import FactSet

MAX_CHARACTERS = 2_000_000  # a 300-page report has about a million


@dataclass(frozen=True, slots=True)
class Draft:
    """Readers write headings, lists and tables into `text` as Markdown, whatever the file's format."""

    text: str
    id: str = ""
    facts: FactSet | None = None  # in place of the shared facts
    sources: Sequence[str] = ()
    sector: str | None = None
    banned_phrases: Sequence[str] = ()  # these three add to the shared ones
    jargon: Mapping[str, str] = field(default_factory=dict)
    required_names: Sequence[str] = ()
    period: str | None = None
    first_edition: bool | None = None
    expected: Literal["pass", "fail"] | None = None
    case: str | None = None  # the name of the numguard case that it is a candidate of
    path: str | None = None
    places: Sequence[Place] = ()

    def place_at(self, offset: int) -> Place | None:
        """The place in the file of an offset in the text, or None if the text is the file's own."""
        passed = bisect_right(self.places, offset, key=lambda place: place.offset)
        if not passed:
            return None
        place = self.places[passed - 1]
        column = place.column and place.column + offset - place.offset
        return place._replace(offset=offset, column=column)
