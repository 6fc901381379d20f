"""A document as a draft: a text that looks like Markdown, with its structure and its places beside it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from numguard_spacy.document import Cell, Document, Grid, Paragraph, Place
from numguard_spacy.draft import MAX_CHARACTERS, Draft
from numguard_spacy.errors import InputError
from numguard_spacy.text.outline import Block, Slot

TOO_LONG = f"its text is over the limit of {MAX_CHARACTERS:,} characters. Split it."
LONG_DOCUMENT = 6000  # characters, or about two pages; past that, a paragraph's number is little help

_SELF_EVIDENT = ("slide ", "page header", "page footer")
_HEADING_LENGTH = 60  # as a place quotes it
# What would be read as markup, though the document shows it as it is.
_LITERAL = re.compile(
    "|".join(
        [
            r"(?P<space>[\t\n\r\f\v])",
            r"(?P<glue>(?<=[\d.,])[*_`~]++(?=[\d.,]))",
            r"(?P<entity>&(?=#?\w{1,8};)|\\(?=[^\w\s]|_))",
            r"(?P<opener><(?=[A-Za-z/!?])|\](?=[(\[:]))",  # a tag, a comment or a link's target
            r"(?P<bound>(?:^|(?<=\n))> )",  # not a quotation
            r"(?P<pipe>\|)",
        ]
    )
)
_TYPED_NUMBER = re.compile(r"\(?\d{1,3}[.)]\s")
_offset = attrgetter("offset")


def draft_of(document: Document, path: str | None = None) -> Draft:
    writer = _Writer()
    for block in document.blocks:
        if isinstance(block, Grid):
            writer.table(block)
        elif block.text.strip():
            writer.paragraph(block)
    text = "".join(writer.parts)
    places = (
        _under_headings(writer.places, writer.outline, text) if len(text) > LONG_DOCUMENT else writer.places
    )
    return Draft(
        text and text + "\n",
        id=path or "",
        path=path,
        places=tuple(places),
        outline=tuple(writer.outline),
        skipped=tuple(document.skipped),
    )


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.places: list[Place] = []
        self.outline: list[Block] = []
        self._length = self._paragraphs = self._tables = 0

    def paragraph(self, paragraph: Paragraph) -> None:
        is_numbered = paragraph.kind == "item" and _TYPED_NUMBER.match(paragraph.text)  # it needs no bullet
        kind, level = "prose" if is_numbered else paragraph.kind, 0
        self._separate(is_tight=kind == "item" and bool(self.outline) and self.outline[-1].kind == "item")
        if kind == "heading":
            level = max(1, paragraph.level)
            self._add("#" * min(level, 6) + " ")
        elif kind == "item":
            level = 2 * max(0, min(paragraph.level, 9))
            self._add(" " * level + "- ")
        self._paragraphs += not paragraph.places
        places = paragraph.places or [Place(0, f"paragraph {self._paragraphs}")]
        self.outline.append(Block(*self._write(paragraph.text, places, kind != "heading"), kind, level))

    def table(self, grid: Grid) -> None:
        self._tables += 1
        name = f"page {grid.page}" if grid.page else grid.name or f"table {self._tables}"
        if grid.caption.strip():
            self._separate()
            span = self._write(grid.caption, grid.caption_places or [Place(0, name)], keeps_lines=True)
            self.outline.append(Block(*span, "caption"))
        if not grid.rows:
            return
        self._separate()
        start, rows = self._length, []
        for index, row in enumerate(grid.rows):
            self._add("\n" if index else "")
            rows.append(self._row(row, [Place(0, f"{name}, row {index + 1}")]))
            self._add("" if index else f"\n|{' --- |' * len(row)}")
        self.outline.append(Block(start, self._length, "table", 0, rows))

    def _row(self, cells: Sequence[Cell | str], places: Sequence[Place]) -> list[Slot]:
        slots = []
        for cell in cells:
            self._add("| ")
            text, own = (cell, places) if isinstance(cell, str) else (cell.text, cell.places or places)
            slots.append(Slot.of(cell, *self._write(text, own, keeps_lines=False)))
            self._add(" ")
        self._add("|")
        return slots

    def _separate(self, is_tight: bool = False) -> None:
        self._add("" if not self._length else "\n" if is_tight else "\n\n")

    def _write(self, text: str, places: Sequence[Place], keeps_lines: bool) -> tuple[int, int]:
        """Add a block's own text, and give its offsets."""
        start, done, end = self._length, len(text) - len(text.lstrip()), len(text.rstrip())
        for match in _LITERAL.finditer(text, done, end):
            self._copy(text, places, done, match.start())
            if self.places and self.places[-1].anchor:
                self.places.append(Place(self._length, self.places[-1].name))
            self._add(_as_literal(match, keeps_lines))
            done = match.end()
        self._copy(text, places, done, end)
        return start, self._length

    def _copy(self, text: str, places: Sequence[Place], start: int, end: int) -> None:
        if start >= end:
            return
        first = max(0, bisect_right(places, start, key=_offset) - 1)
        for place in places[first : bisect_left(places, end, key=_offset)]:
            passed = max(0, start - place.offset)
            self.places.append(place.moved(self._length + place.offset + passed - start, passed))
        self._add(text[start:end])

    def _add(self, text: str) -> None:
        self.parts.append(text)
        self._length += len(text)
        if self._length >= MAX_CHARACTERS:
            raise InputError(TOO_LONG)


def _as_literal(match: re.Match[str], keeps_lines: bool) -> str:
    written, text = match[0], match.string
    if match.lastgroup == "space":
        # One space, or a bare line break, would group the digits of two numbers into one.
        is_gap = text[match.start() - 1].isdigit() and text[match.end()].isdigit()
        return " " * is_gap + ("\n" if keeps_lines and written == "\n" else " ")
    if match.lastgroup == "opener":
        return written + " "
    if match.lastgroup == "bound":
        return ">"
    if match.lastgroup == "pipe":
        return "\\|"
    return "".join(f"&#{ord(character)};" for character in written)


def _under_headings(places: list[Place], outline: Sequence[Block], text: str) -> list[Place]:
    """Places whose names say which heading they are under."""
    headings = [block for block in outline if block.kind == "heading"]
    ends = [heading.end for heading in headings]
    starts = [heading.start for heading in headings]
    names: dict[tuple[str, int], str] = {}
    named = []
    for place in places:
        index = bisect_right(starts, place.offset) - 1
        if (
            place.name
            and index >= 0
            and place.offset >= ends[index]
            and not place.name.startswith(_SELF_EVIDENT)
        ):
            if (key := (place.name, index)) not in names:
                heading = text[starts[index] : ends[index]][: _HEADING_LENGTH + 1]
                heading = heading if len(heading) <= _HEADING_LENGTH else heading.rpartition(" ")[0] + "…"
                names[key] = f'{place.name}, under "{heading}"'
            place = place._replace(name=names[key])
        named.append(place)
    return named
