"""The parts of an RTF file, as its parser gives them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from numguard_spacy.text.runs import Run


@dataclass(slots=True)
class Text:
    """A paragraph, or the paragraphs of a cell."""

    runs: list[Run] = field(default_factory=list)
    indent: int = 0  # in twips, as every length is
    level: int = 0  # of a heading
    is_item: bool = False
    is_monospaced: bool = True


class Border(NamedTuple):
    """A cell's right edge, and the neighbour that the cell is merged into."""

    right: int
    merged: Literal["", "left", "up"] = ""


@dataclass(slots=True)
class Row:
    cells: list[Text] = field(default_factory=list)
    borders: list[Border] = field(default_factory=list)
    left: int = 0
    is_heading: bool = False


@dataclass(slots=True, eq=False)
class Story:
    """The text of a page, a header, a footer or a note."""

    parts: list[Text | Row] = field(default_factory=list)
    text: Text = field(default_factory=Text)  # the one being read
    row: Row = field(default_factory=Row)
    nested: Row = field(default_factory=Row)  # of a table within a cell


class Page(NamedTuple):
    """What stands between two breaks that the file asks for. A later section keeps the earlier's margins."""

    parts: list[Text | Row]
    header: Story
    footer: Story
