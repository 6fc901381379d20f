"""What the components work out about one text, and share."""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from numguard_spacy.quantities.quantity import Reading
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.outline import Outline, from_data, to_data
from numguard_spacy.text.plain import Plain

READER_KEY = "numguard.reader"  # in `Doc.user_data`: the settings that its numbers were read with
OUTLINE_KEY = "numguard.outline"  # the structure of a text that was drawn out of a file
DEFAULT_READER = "{}"

_SURROGATE = re.compile("[\ud800-\udfff]")

# A span's first and last character in the Doc, and its label.
Mark = tuple[int, int, str]


class Analysis:
    """A text with its layout and numbers. Offsets in these count characters of the plain text."""

    __slots__ = ("_reading", "layout", "plain", "reader_settings")

    def __init__(
        self, text: str, reader_settings: str = DEFAULT_READER, outline: Outline | None = None
    ) -> None:
        self.plain = Plain(text, outline)
        self.layout = Layout(self.plain)
        self.reader_settings = reader_settings
        self._reading: Reading | None = None

    @property
    def reader(self) -> Reader:
        return reader_for(self.reader_settings)

    @property
    def reading(self) -> Reading:
        if self._reading is None:
            self._reading = self.reader.read(self.layout)
        return self._reading

    def read_with(self, reader_settings: str) -> Reading:
        if reader_settings != self.reader_settings:
            self.reader_settings, self._reading = reader_settings, None
        return self.reading


@dataclass(slots=True)
class Notes:
    """What is kept beside a Doc while it lives. All of it can be worked out again from the Doc."""

    text: str | None = None
    analysis: Analysis | None = None
    token_count: int | None = None  # when the spans were made
    tagged: dict[frozenset[str], set[Mark]] = field(default_factory=dict)  # by the labels of each tagger


_NOTES: WeakKeyDictionary[Doc, Notes] = WeakKeyDictionary()


def notes_on(doc: Doc) -> Notes:
    if (notes := _NOTES.get(doc)) is None:
        notes = _NOTES[doc] = Notes()
    return notes


def text_of(doc: Doc) -> str:
    """`doc.text`, which spaCy joins anew from the tokens each time."""
    notes = notes_on(doc)
    if notes.text is None:
        notes.text = doc.text
    return notes.text


def analysis_of(doc: Doc) -> Analysis:
    notes = notes_on(doc)
    if notes.analysis is None:
        settings = doc.user_data.get(READER_KEY, DEFAULT_READER)
        notes.analysis = Analysis(text_of(doc), settings, outline_of(doc))
    return notes.analysis


def outline_of(doc: Doc) -> Outline | None:
    stored = doc.user_data.get(OUTLINE_KEY)
    return None if stored is None else from_data(stored)


def keep_outline(doc: Doc, outline: Outline | None) -> None:
    """Give a Doc the structure of its draft, in place of what a Markdown parser would find."""
    if outline is None:
        doc.user_data.pop(OUTLINE_KEY, None)
    else:
        doc.user_data[OUTLINE_KEY] = to_data(outline)
    notes_on(doc).analysis = None


@lru_cache(maxsize=16)
def reader_for(settings: str) -> Reader:
    """The reader for some settings in JSON, a form that a Doc can carry."""
    return Reader(**json.loads(settings))


def encodable(text: str) -> str:
    """A text with U+FFFD for each lone surrogate, which spaCy cannot store."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
