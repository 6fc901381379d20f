"""What every reader gives: a file's headings, paragraphs and tables, each with its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from hashlib import sha256
from typing import Literal, NamedTuple


class Anchor(NamedTuple):
    """Characters of one XML element in a Word file."""

    part: str  # "word/document.xml"
    element: int  # its index among all the elements of the part, in document order, with the root as 0
    start: int
    end: int


class Place(NamedTuple):
    """Where the text from `offset` on stands in a file that is not plain text."""

    offset: int
    name: str | None = None  # "page 3", "paragraph 12"
    line: int | None = None  # with `column`, where the format has lines
    column: int | None = None
    anchor: Anchor | None = None

    def moved(self, offset: int, passed: int = 0) -> "Place":
        """The place `passed` characters further on in the file, for text that stands at `offset`."""
        _, name, line, column, anchor = self
        if anchor and passed:
            anchor = Anchor(anchor.part, anchor.element, anchor.start + passed, anchor.end)
        return Place(offset, name, line, column and column + passed, anchor)


class Cell(NamedTuple):
    """A table's cell. A superscript in its text is a power ("m²") or a reference ("[1]")."""

    text: str = ""
    value: Decimal | date | None = None  # what a workbook stores, before its number format applies
    number_format: str | None = None
    rows: int = 1  # how many it spans; the cells that it covers are empty
    columns: int = 1
    indent: float = 0  # comparable within one table only
    is_bold: bool = False
    is_heading: bool = False  # the format itself says so, as with <th>
    places: Sequence[Place] = ()  # offsets count characters of `text`


@dataclass(slots=True)
class Paragraph:
    """A heading, a paragraph or a list item."""

    text: str
    kind: Literal["heading", "prose", "item"] = "prose"
    level: int = 0  # of a heading, from 1; or of an item, from 0
    places: Sequence[Place] = ()


@dataclass(slots=True)
class Grid:
    """Rows of cells as the file has them: a table, or a whole sheet that may hold several, or none.

    A plain string stands for a cell with only text, which keeps a million rows small.
    Rows may differ in length.
    """

    rows: list[Sequence[Cell | str]]
    name: str = ""  # a sheet's, or such as "table 3"
    caption: str = ""  # the title that the format itself attaches, or a page header's
    page: int | None = None
    is_sheet: bool = False
    caption_places: Sequence[Place] = ()
    decimal_mark: str | None = None  # where the format settles it


class Skipped(NamedTuple):
    """A part of a file that could not be read."""

    place: str
    reason: str
    may_hold_figures: bool = True  # false for a mere picture beside the text
    digest: str = ""  # of its content, so that accepting it does not accept what later takes its place

    @classmethod
    def picture(cls, place: str, name: str = "") -> "Skipped":
        return cls(place, f"a picture{_named(name)}", may_hold_figures=False)

    @classmethod
    def embedded(cls, place: str, name: str, content: bytes, kind: str = "an embedded file") -> "Skipped":
        return cls(place, f"{kind}{_named(name)}", digest=sha256(content).hexdigest())


def _named(name: str) -> str:
    name = " ".join(name.split())[:60]
    return f" ({name})" if name else ""


@dataclass(slots=True)
class Document:
    """A file's blocks, in reading order."""

    blocks: list[Paragraph | Grid] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
