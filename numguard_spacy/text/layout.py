"""The sentences of a text, with the headings, lists and tables that they stand in."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from numguard_spacy import lexicon

Kind = Literal["prose", "heading", "item", "cell"]

_WORDS = {name: frozenset(lexicon.entries(words)) for name, words in lexicon.load("sentences").items()}
_LINE = re.compile(r"[^\r\n\f]*(?:\r\n?|[\n\f]|\Z)")
_OPENING = re.compile(
    r"(?P<indent>[ \t]*+(?:>[ \t]++)*+)"
    r"(?:(?P<hashes>#{1,6})[ \t]+|(?P<marker>[-*+•◦▪‣–]|\(?\d{1,3}[.)])[ \t]+)?"
)
_RULE = re.compile(r"[\s|:+=-]*+")
_CELL = re.compile(r"(?:[^|\\]|\\.?)*+")
_TABBED_CELL = re.compile(r"[^\t]*+")
_STOP = re.compile(r"[.!?。][\"'”)\]]{0,3}\s+")
_TITLE_WORDS = 12  # a lone line longer than this, with no full stop, is a sentence rather than a heading
_UNMARKED_LEVEL = 7  # below every Markdown heading


@dataclass(slots=True, eq=False)
class Table:
    """Rows of cells. The first row is the header."""

    caption: "Sentence | None"
    rows: list[list["Sentence"]] = field(default_factory=list)
    section: "Sentence | None" = None  # the latest row that only names the rows under it

    def headings(self, cell: "Sentence") -> tuple[list["Sentence"], list["Sentence"]]:
        """The cells that name a cell's row, outermost first, and those that name its column, top down."""
        section = [cell.parent] if cell.parent and cell.parent.table is self else []
        row = self.rows[cell.row][:1] if cell.column else []
        return section + row, self.rows[0][cell.column :][:1] if cell.row else []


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


class Layout:
    """A text cut into sentences, in reading order."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.sentences: list[Sentence] = []
        self.tables: list[Table] = []
        self._blocks = 0
        self._headings: list[tuple[int, Sentence]] = []
        self._items: list[tuple[int, Sentence]] = []
        self._read_lines()
        self._starts = [sentence.start for sentence in self.sentences]

    @property
    def title(self) -> Sentence | None:
        """The heading that the text opens with."""
        first = self.sentences[0] if self.sentences else None
        return first if first and first.kind == "heading" else None

    def sentence_at(self, offset: int) -> Sentence:
        """The last sentence that starts at or before an offset."""
        return self.sentences[max(0, bisect_right(self._starts, offset) - 1)]

    def _read_lines(self) -> None:
        text = self.text
        start = end = indent = -1  # of the open block; the indent is -1 outside a list
        table: Table | None = None
        for match in _LINE.finditer(text):
            line, line_start = match[0].rstrip(), match.start()
            line_end = line_start + len(line)
            opening = _OPENING.match(text, line_start, line_end)
            assert opening
            is_rule = _RULE.fullmatch(line) is not None
            cell = None if is_rule or opening["hashes"] else self._cell_pattern(line, match.end(), table)
            if start >= 0 and (
                is_rule or cell or opening.lastgroup != "indent" or self._breaks(start, end, line)
            ):
                if line[:3] in ("===", "---") and indent < 0 and text[end - 1] != "." and "|" not in line:
                    self._add_heading(start, end, 1 if line[0] == "=" else 2)
                else:
                    self._add_block(start, end, indent)
                start = -1
            if cell:
                table = self._add_row(table, line_start, line_end, cell)
            elif is_rule:
                table = table if line else None
            elif opening["hashes"]:
                table = None
                self._add_heading(opening.end(), line_end, len(opening["hashes"]))
            else:
                if start < 0:
                    start, indent = opening.end(), len(opening["indent"]) if opening["marker"] else -1
                table, end = None, line_end
        if start >= 0:
            self._add_block(start, end, indent)

    def _cell_pattern(self, line: str, line_end: int, table: Table | None) -> re.Pattern[str] | None:
        """How the cells of a line are written, if it is a table's row."""
        if "|" in line:
            if table or line.lstrip().startswith("|"):
                return _CELL
            following = _LINE.match(self.text, line_end)
            return _CELL if following and "|" in following[0] and _RULE.fullmatch(following[0]) else None
        if "\t" in line.lstrip() and not line.split("\t", 1)[0].endswith((".", ")", "•", "-")):
            return _TABBED_CELL
        return None

    def _breaks(self, start: int, end: int, line: str) -> bool:
        """Whether a line starts a block of its own, rather than continuing a wrapped one."""
        last = self.text[max(start, self.text.rfind("\n", start, end) + 1) : end]
        if not line[0].isupper() or last[-1:] in (",", ""):
            return False
        if ": " in last[:40] and ": " in line[:40]:
            return True
        is_short = len(last) == end - start and len(last) < min(50, 0.7 * len(line))
        return is_short and last[-1] not in ".!?" and last.rsplit(" ", 1)[-1] not in _WORDS["openers"]

    def _parent(self) -> Sentence | None:
        return self._headings[-1][1] if self._headings else None

    def _add_heading(self, start: int, end: int, level: int) -> None:
        while self._headings and self._headings[-1][0] >= level:
            self._headings.pop()
        self._blocks += 1
        heading = Sentence(start, end, "heading", self._blocks, self._parent())
        self.sentences.append(heading)
        self._headings.append((level, heading))
        self._items.clear()

    def _add_block(self, start: int, end: int, indent: int) -> None:
        spans = list(split_sentences(self.text, start, end))
        if indent < 0 and len(spans) == 1 and self._is_title(self.text[start:end]):
            self._add_heading(start, end, _UNMARKED_LEVEL if self.sentences else 1)
            return
        while self._items and self._items[-1][0] >= indent:
            self._items.pop()
        parent = self._items[-1][1] if self._items else self._parent()
        self._blocks += 1
        kind: Kind = "prose" if indent < 0 else "item"
        block = [Sentence(left, right, kind, self._blocks, parent) for left, right in spans]
        self.sentences += block
        if indent >= 0:
            self._items.append((indent, block[0]))
        elif self.text[end - 1] == ":":
            self._items.append((-1, block[-1]))

    @staticmethod
    def _is_title(line: str) -> bool:
        return line[-1:] not in '.!?:;。"”' and "\n" not in line and line.count(" ") < _TITLE_WORDS

    def _add_row(self, table: Table | None, start: int, end: int, pattern: re.Pattern[str]) -> Table:
        text = self.text
        if table is None:
            before = self.sentences[-1] if self.sentences else None
            table = Table(before if before and before.kind in ("prose", "heading") else None)
            self.tables.append(table)
        if pattern is _CELL and text[start:end].lstrip().startswith("|"):
            start = text.index("|", start) + 1
        self._blocks += 1
        parent = self._items[0][1] if self._items and self._items[0][0] < 0 else self._parent()
        row: list[Sentence] = []
        while start < end:
            cell = pattern.match(text, start, end)
            assert cell
            left = cell.end() - len(cell[0].lstrip())
            right = left + len(cell[0].strip())
            row.append(Sentence(left, right, "cell", self._blocks, parent, table, len(table.rows), len(row)))
            start = cell.end() + 1
        if table.rows and len(table.rows[0]) > 1 and row and self._is_section(row):
            table.section = row[0]
        elif table.section:
            for each in row:
                each.parent = table.section
        table.rows.append(row)
        self.sentences += row
        return table

    def _is_section(self, row: list[Sentence]) -> bool:
        """Whether a row is one name across the table, in its first cell or in each."""
        name, *others = (self.text[cell.start : cell.end] for cell in row)
        return any(map(str.isalpha, name)) and all(other in ("", name) for other in others)


def split_sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The offsets of the sentences in one paragraph."""
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, stop, start):
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    yield start, end


def _ends_sentence(text: str, stop: re.Match[str], start: int) -> bool:
    if stop[0][0] != ".":
        return True
    written = text[max(start, stop.start() - 9) : stop.start()].rpartition(" ")[2].lstrip("(")
    word, following = written.lower(), text[stop.end() : stop.end() + 9].partition(" ")[0].rstrip(",")
    if written in _WORDS["prefixes"]:
        return False
    if word in _WORDS["abbreviations"]:
        return following.istitle() and following.isalpha()
    is_unit = len(word) == 1 and text[max(start, stop.start() - 3)].isdecimal()  # "360 g."
    is_initial = word[-1:].isalpha() and (len(word) == 1 or word[-2] == ".") and not is_unit
    if is_initial or word in _WORDS["name_endings"]:
        return following.istitle() and following.lower() in _WORDS["openers"]
    return True
