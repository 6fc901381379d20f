"""The sentences of a text, with the headings, lists and tables that they stand in."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from numguard_spacy import lexicon
from numguard_spacy.text.headings import Address, Headings
from numguard_spacy.text.markdown import Markdown
from numguard_spacy.text.outline import Block, Outline, grid_of
from numguard_spacy.text.plain import Plain
from numguard_spacy.text.typed import with_typed_structure

Kind = Literal["prose", "heading", "item", "cell"]

_WORDS = {name: frozenset(lexicon.entries(words)) for name, words in lexicon.load("sentences").items()}
_SHORTENED = {word.lower() for name in ("prefixes", "abbreviations", "name_endings") for word in _WORDS[name]}
_STOP = re.compile(r"[.!?。][\"'”)\]]{0,3}\s+")
_RUN_IN = re.compile(r"[A-Z][^\s\d]*(?: [^\s\d]+){0,2}\.")  # a heading such as "Freight and rail."
_CUTS = (re.compile(r"[;,]\s+"), re.compile(r"\s+"), re.compile(r"[^\w.]"))  # the best first
LONGEST_SENTENCE = 1000  # characters, after which one ends at its next comma; few real ones are half as long
_TITLE_WORDS = 12  # a lone line longer than this, with no full stop, is a sentence rather than a heading
_LONGEST_ABBREVIATION = 4  # letters
_UNMARKED_LEVEL = 20  # below every marked heading
_LEAD_IN = -1  # the indent of a line that ends in a colon, which is less than any item's


class Table:
    """Rows of cells, with a cell for each column."""

    def __init__(self, caption: "Sentence | None", text: str, block: Block) -> None:
        self.caption = caption
        self.rows: list[list[Sentence]] = []
        self._text, self._block = text, block
        self._of_cell: dict[Sentence, tuple[list[Sentence], list[Sentence]]] = {}

    @property
    def header_rows(self) -> int:
        """How many rows at the top are titles and headings."""
        return self._headings.header_rows

    def headings(self, cell: "Sentence") -> tuple[list["Sentence"], list["Sentence"]]:
        """The cells that name a cell's row, outermost first, and those that name its column, top down."""
        if (found := self._of_cell.get(cell)) is None:
            across, down = self._headings.of(cell.row, cell.column)
            found = self._of_cell[cell] = self._cells(across), self._cells(down)
        return found

    @cached_property
    def _headings(self) -> Headings:
        return Headings(grid_of(self._text, self._block.rows))

    def _cells(self, addresses: Sequence[Address]) -> list["Sentence"]:
        return [self.rows[row][column] for row, column in addresses if column < len(self.rows[row])]


@dataclass(slots=True, eq=False)
class Sentence:
    """A sentence, a heading or a table cell. A list item's marker and a heading's hashes lie outside it."""

    start: int
    end: int
    kind: Kind
    block: int  # shared by the sentences of one paragraph, list item or table row
    parent: "Sentence | None"  # the heading, lead-in line or outer list item that it stands under
    table: Table | None = None
    row: int = 0
    column: int = 0
    rows: int = 1  # how many a cell spans
    columns: int = 1
    indent: float = 0  # points
    is_covered: bool = False  # by another cell's span, and so empty

    @property
    def section(self) -> "Sentence | None":
        """What its whole paragraph stands under, which a run-in heading does not change."""
        return self.parent.parent if self.parent and self.parent.block == self.block else self.parent


class Layout:
    """A text cut into sentences, in reading order. A string is Markdown, unless its `outline` is given."""

    def __init__(self, text: str | Plain, outline: Outline | None = None) -> None:
        self._plain = text if isinstance(text, Plain) else None
        if isinstance(text, Plain):
            outline, text = text.outline(), text.text
        else:
            outline = with_typed_structure(text, Markdown(text).blocks if outline is None else outline)
        self.text = text
        self.sentences: list[Sentence] = []
        self.tables: list[Table] = []
        self._blocks = 0
        self._headings: list[tuple[int, Sentence]] = []
        self._items: list[tuple[int, Sentence]] = []
        for block in outline:
            if block.kind == "table":
                self._add_table(block)
            elif block.kind == "heading":
                self._add_heading(block, block.level)
            else:
                self._add_paragraph(block)
        self._all, self._starts = self.sentences, [sentence.start for sentence in self.sentences]

    def excerpt(self, sentences: Iterable[Sentence]) -> "Layout":
        """The same text, whose `sentences` are only some, each after the one before it in its paragraph."""
        places = {bisect_right(self._starts, sentence.start) - 1 for sentence in sentences}
        places |= {at - 1 for at in places if at > 0 and self._all[at - 1].block == self._all[at].block}
        excerpt = copy(self)
        excerpt.sentences = [self._all[at] for at in sorted(places)]
        return excerpt

    @property
    def title(self) -> Sentence | None:
        """The heading that the text opens with."""
        first = self._all[0] if self._all else None
        return first if first and first.kind == "heading" else None

    def sentence_at(self, offset: int) -> Sentence:
        """The last sentence that starts at or before an offset."""
        if not self._all:
            return Sentence(0, len(self.text), "prose", 0, None)
        return self._all[max(0, bisect_right(self._starts, offset) - 1)]

    def _parent(self, indent: int) -> Sentence | None:
        """What a block stands under, once the items that are indented as far are closed."""
        while self._items and self._items[-1][0] >= indent:
            self._items.pop()
        outer = self._items or self._headings
        return outer[-1][1] if outer else None

    def _add_heading(self, block: Block, level: int) -> None:
        while self._headings and self._headings[-1][0] >= level:
            self._headings.pop()
        self._blocks += 1
        heading = Sentence(block.start, block.end, "heading", self._blocks, self._parent(_LEAD_IN))
        self.sentences.append(heading)
        self._headings.append((level, heading))

    def _add_paragraph(self, block: Block) -> None:
        text, (start, end, kind, level, _) = self.text, block
        spans = [(start, end)] if kind == "caption" else list(split_sentences(text, start, end, self._plain))
        if end - start > LONGEST_SENTENCE:
            spans = [piece for span in spans for piece in _pieces(text, *span)]
        if kind == "prose" and not level and len(spans) == 1 and _is_title(text[start:end]):
            self._add_heading(block, _UNMARKED_LEVEL if self.sentences else 1)
            return
        last = self.sentences[-1] if self.sentences else None
        is_led_in = self._items and self._items[-1] == (_LEAD_IN, last)  # by the line just before it
        parent = self._parent(level if level or kind == "item" or is_led_in else _LEAD_IN)
        self._blocks += 1
        own: Kind = "item" if kind == "item" else "prose"
        sentences = [Sentence(left, right, own, self._blocks, parent) for left, right in spans]
        self.sentences += sentences
        if _RUN_IN.fullmatch(text, *spans[0]):
            for sentence in sentences[1:]:
                sentence.parent = sentences[0]
        if kind == "item":
            self._items.append((level, sentences[0]))
        elif not level and text.endswith(":", 0, end):
            self._items.append((_LEAD_IN, sentences[-1]))

    def _add_table(self, block: Block) -> None:
        before = self.sentences[-1] if self.sentences else None
        table = Table(before if before and before.kind in ("prose", "heading") else None, self.text, block)
        self.tables.append(table)
        parent = self._parent(block.level)
        spanning = []
        for index, slots in enumerate(block.rows):
            self._blocks += 1
            row = [
                Sentence(
                    start, end, "cell", self._blocks, parent, table, index, column, rows, columns, indent
                )
                for column, (start, end, rows, columns, indent, _, _) in enumerate(slots)
            ]
            spanning += [cell for cell in row if cell.rows > 1 or cell.columns > 1]
            table.rows.append(row)
            self.sentences += row
        for cell in spanning:
            for row in table.rows[cell.row : cell.row + cell.rows]:
                for other in row[cell.column : cell.column + cell.columns]:
                    other.is_covered = other is not cell and other.start == other.end


def _is_title(line: str) -> bool:
    return line[-1:] not in '.!?:;。"”' and "\n" not in line and line.count(" ") < _TITLE_WORDS


def split_sentences(text: str, start: int, end: int, plain: Plain | None) -> Iterator[tuple[int, int]]:
    """The offsets of the sentences in one paragraph."""
    for stop in _STOP.finditer(text, start, end):
        is_before_code = plain and plain.opens_code(stop.end())  # which keeps its lower case
        if _ends_sentence(text, stop, start, bool(is_before_code)):
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    yield start, end


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """An endless sentence as several, since reading one takes time that grows with its square."""
    while (earliest := start + LONGEST_SENTENCE) < end:
        latest = min(end - 1, earliest + LONGEST_SENTENCE // 2)
        cuts = _CUTS if end - earliest > LONGEST_SENTENCE // 2 else _CUTS[:1]
        if (cut := next(filter(None, (each.search(text, earliest, latest) for each in cuts)), None)) is None:
            if len(cuts) == 1:
                break
            yield start, latest
            start = latest
        else:
            yield start, cut.start() + len(cut[0].rstrip())
            start = cut.end()
    yield start, end


def _ends_sentence(text: str, stop: re.Match[str], start: int, is_before_code: bool) -> bool:
    at = stop.start()
    written = text[max(start, at - 9) : at].rpartition(" ")[2].lstrip("(")
    word = written.lower()
    following = text[stop.end() : stop.end() + 9].partition(" ")[0].rstrip(",")
    if text[at] != ".":
        return True
    # Any short word is an abbreviation before lower case, for a writer who opens sentences with capitals.
    is_short = len(word) <= _LONGEST_ABBREVIATION and word.isalpha() and text[start].isupper()
    if is_short and not is_before_code and following.islower() and following[:3].isalpha() and following[1:]:
        return False
    if len(word) > 1 and word[-2] != "." and word not in _SHORTENED:
        return True
    if written in _WORDS["prefixes"]:
        return written == "Mt" and text[max(start, at - 4)].isdecimal()  # "1.2 Mt."
    if word in _WORDS["abbreviations"]:
        return following.istitle() and following.isalpha()
    is_unit = len(word) == 1 and text[max(start, at - 3)].isdecimal()  # "360 g."
    is_initial = word[-1:].isalpha() and (len(word) == 1 or word[-2] == ".") and not is_unit
    if is_initial or word in _WORDS["name_endings"]:
        return following.istitle() and following.lower() in _WORDS["openers"]
    return True
