"""A text to check, with what it brings of its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from numguard_spacy.document import Anchor, Skipped
from numguard_spacy.document import Place as Place
from numguard_spacy.facts import FactSet
from numguard_spacy.text.outline import Outline

MAX_CHARACTERS = 2_000_000  # a 300-page report has about a million


@dataclass(frozen=True, slots=True)
class Draft:
    """A text to check, with the evidence and the settings that it brings.

    - `text`: Markdown, unless `outline` gives its structure, as a file's reader does.
    - `id`: its name in results.
    - `facts`: a `FactSet` in place of the guard's.
    - `sources`, `tables`, `data`, `messages`: evidence that adds to the facts, as for `Guard.check`.
    - `banned_phrases`, `jargon`, `required_names`: these add to the guard's.
    - `period`, `first_edition`: these replace the guard's.
    - `sector`, `expected`, `case`: the command line sets these from a record or a case.
    - `path`, `places`, `outline`, `skipped`: `read_draft` sets these from the file.
    """

    text: str
    id: str = ""
    facts: FactSet | None = None  # in place of the shared facts
    sources: Sequence[Any] = ()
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
    tables: Sequence[Any] = ()  # these three are evidence as it comes, which adds to the facts
    data: Any = None
    messages: Sequence[Any] = ()
    outline: Outline | None = None
    skipped: Sequence[Skipped] = ()

    def place_at(self, offset: int) -> Place | None:
        """The place in the file of an offset in the text, or None if the text is the file's own."""
        passed = bisect_right(self.places, offset, key=lambda place: place.offset)
        if not passed:
            return None
        place = self.places[passed - 1]
        return place.moved(offset, offset - place.offset)

    def anchors(self, start: int, end: int) -> list[Anchor]:
        """The characters in a Word file that a stretch of the text was made from, in order."""
        first = max(0, bisect_right(self.places, start, key=lambda place: place.offset) - 1)
        places = self.places[first : bisect_left(self.places, end, key=lambda place: place.offset)]
        anchors = []
        for place, stop in zip(places, [*(place.offset for place in places[1:]), end], strict=False):
            if anchor := place.anchor:
                left = anchor.start + max(0, start - place.offset)
                right = min(anchor.end, anchor.start + stop - place.offset)
                anchors += [anchor._replace(start=left, end=right)] if left < right else []
        return anchors
