"""Writes a document's blocks as the Markdown that the checks read, and keeps each one's place in the file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from numguard_spacy.draft import MAX_CHARACTERS, Draft, Place
from numguard_spacy.errors import InputError
from numguard_spacy.files import MB

MAX_DOCUMENT_BYTES = 200 * MB  # mostly pictures
MAX_NESTING = 100
TOO_DEEP = f"it is nested over {MAX_NESTING} levels deep, which is the limit"
TOO_LONG = f"its text is over the limit of {MAX_CHARACTERS:,} characters. Split it."

Script = Literal["", "super", "sub"]


class Run(NamedTuple):
    """Text as a reader sees it. A tab is a gap that no number spans, and a line feed is a line break."""

    text: str
    place: Place | None = None  # of its first character, unless it goes on from the run before
    script: Script = ""


GAP = Run("\t")
BREAK = Run("\n")


@dataclass(slots=True)
class Cell:
    """A table cell, with the number of columns and rows that it covers."""

    runs: list[Run] = field(default_factory=list)
    columns: int = 1
    rows: int = 1


def text_of(runs: Sequence[Run]) -> str:
    return " ".join("".join(run.text for run in runs).split())


# What the checks would read as markup, though the document shows it as it is.
_LITERAL = re.compile(
    "|".join(
        [
            r"(?P<space>\s{2,}|[^\S \u00a0\u202f\u2009])",
            r"(?P<glue>(?<=[\d.,])[*_`~]++(?=[\d.,]))",
            r"(?P<entity>&(?=#?\w{1,8};)|\\(?=[^\w\s]|_))",
            r"(?P<opener><(?=[A-Za-z/!?])|\](?=[(\[:]))",  # a tag, a comment or a link's target
            r"(?P<pipe>\|)",
        ]
    )
)
_TYPED_MARKER = re.compile(r"\(?(\d{1,3})[.)]\s")
_QUOTE_MARK = re.compile(r">\s")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_POWER_BASE = re.compile(r"(?:(?<![\d.,])10|(?<![A-Za-z])(?:[ckmµ]?m|ft|in|mi|[RrIχ]))$")
_NOTE_MARK = re.compile(r"\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,20}|[a-z](?:,\s?[a-z]){0,20}")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)\W{0,3}\d[^A-Za-z]*[A-Za-z]{0,2}")  # a year is a heading
_BRACKETED_FIGURE = re.compile(r"\([^()\d]{0,20}\d[^()]{0,20}\)|\b[Nn] ?= ?[\d,]+")
_MAX_HEADER_ROWS = 3
_MAX_COLUMNS = 1000  # as in HTML


class Writer:
    """Collects paragraphs, headings, list items and tables into a draft."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._places: list[Place] = []
        self._length = 0
        self._list_numbers = {0}  # typed so far
        self._in_list = False

    def paragraph(self, runs: Sequence[Run]) -> None:
        self._block(runs, "")

    def heading(self, runs: Sequence[Run], level: int) -> None:
        self._block(runs, "#" * max(1, min(level, 6)) + " ")

    def item(self, runs: Sequence[Run], depth: int) -> None:
        self._block(runs, "  " * max(0, min(depth, 9)) + "- ")

    def margins(self, blocks: Sequence[Sequence[Run]]) -> None:
        """Page headers and footers, each once, and apart from the last section."""
        distinct = {text: runs for runs in reversed(blocks) if (text := text_of(runs))}
        if distinct:
            self.heading([Run("Page margins")], 1)
        for runs in reversed(distinct.values()):
            self.item(runs, 0)

    def table(self, rows: Sequence[Sequence[Cell]]) -> None:
        """A pipe table with one header row. The text of a merged heading stands over each of its columns."""
        rows = [row for row in rows if row]
        width = max((sum(cell.columns for cell in row) for row in rows), default=0)
        titles = 0
        while titles < len(rows) and len(rows[titles]) == 1 and rows[titles][0].columns == width:
            self.paragraph(rows[titles][0].runs)
            titles += 1
        if not (rows := rows[titles:]):
            return
        grid = _grid(rows)
        levels = [next(grid) for _ in range(_header_rows(rows))]
        header = [
            [run for level in levels if column < len(level) for run in (*level[column], GAP)]
            for column in range(max(map(len, levels)))
        ]
        self._start_block(is_item=False)
        self._row(header)
        self._add("\n|" + " --- |" * len(header))
        for row in grid:
            self._add("\n")
            self._row(row)

    def draft(self, path: Path) -> Draft:
        text = "".join(self._parts)
        return Draft(text and text + "\n", id=str(path), path=str(path), places=tuple(self._places))

    def _block(self, runs: Sequence[Run], marker: str) -> None:
        if not text_of(runs):
            return
        is_heading = marker.startswith("#")
        self._start_block(is_item=marker.endswith("- "))
        for index, line in enumerate([runs] if is_heading else _lines(runs)):
            opening = text_of(line)
            lead = "\n" if index else marker
            if not is_heading and self._looks_like_markup(opening) and lead in ("", "\n"):
                lead += "- "  # only a line's first marker is markup
            if lead == "\n" and opening[0].isdigit() and self._parts[-1][-1:].isdigit():
                lead = " \n"  # a bare line break may group the digits of one number
            self._add(lead)
            self._inline(line)

    def _looks_like_markup(self, line: str) -> bool:
        """Whether a line opens with a figure or a bound that would be taken for a list number or a quote."""
        if not (typed := _TYPED_MARKER.match(line)):
            return bool(_QUOTE_MARK.match(line))
        if int(typed[1]) - 1 not in self._list_numbers:
            return True
        self._list_numbers.add(int(typed[1]))
        return False

    def _start_block(self, is_item: bool) -> None:
        if self._length:
            self._add("\n" if is_item and self._in_list else "\n\n")
        self._in_list = is_item

    def _row(self, cells: Sequence[Sequence[Run]]) -> None:
        for runs in cells:
            self._add("| ")
            if runs:
                self._inline(runs)
            self._add(" ")
        self._add("|")

    def _inline(self, runs: Sequence[Run]) -> None:
        runs = list(_without_scripts(runs))
        text = "".join(run.text for run in runs)
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        edits = {match.start(): match for match in _LITERAL.finditer(text, start, end)}
        cuts = iter([*edits, len(text)])
        cut, offset = next(cuts), 0
        for run in runs:
            stop = min(offset + len(run.text), end)
            if run.place and not run.place.column:
                self._mark(run.place, 0)
            while start < stop:
                if start == cut:
                    self._add(_as_literal(edits[cut]))
                    start, cut = edits[cut].end(), next(cuts)
                    continue
                if run.place and run.place.column:
                    self._mark(run.place, start - offset)
                self._add(text[start : min(cut, stop)])
                start = min(cut, stop)
            offset += len(run.text)

    def _mark(self, place: Place, passed: int) -> None:
        if place.column or not self._places or self._places[-1].name != place.name:
            self._places.append(
                Place(self._length, place.name, place.line, place.column and place.column + passed)
            )

    def _add(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)
        if self._length >= MAX_CHARACTERS:
            raise InputError(TOO_LONG)


def _as_literal(match: re.Match[str]) -> str:
    written, text = match[0], match.string
    if match.lastgroup == "space":
        is_gap = "\t" in written or "\n" in written
        # One space would group the digits of two numbers into one.
        return "  " if is_gap and text[match.start() - 1].isdigit() and text[match.end()].isdigit() else " "
    if match.lastgroup == "opener":
        return written + " "
    if match.lastgroup == "pipe":
        return "\\|"
    return "".join(f"&#{ord(character)};" for character in written)


def _lines(runs: Sequence[Run]) -> Iterator[list[Run]]:
    lines = (list(line) for _, line in groupby(runs, key=lambda run: run is BREAK))
    return (line for line in lines if text_of(line))


def _without_scripts(runs: Sequence[Run]) -> Iterator[Run]:
    """Superscripts as powers or as references in brackets, so that they join no number."""
    before = ""
    for script, group in groupby(runs, key=lambda run: run.script):
        same = list(group)
        text = "".join(run.text for run in same)
        mark = text.strip()
        after = " " * text[-1:].isspace()
        if not script or not mark or mark in _ORDINAL_ENDINGS or (script == "sub" and before[-1:].isalpha()):
            yield from same
        elif script == "super" and _EXPONENT.fullmatch(mark) and _POWER_BASE.search(before):
            yield Run(mark.translate(_RAISED) + after, same[0].place)
        elif _NOTE_MARK.fullmatch(mark):
            yield Run(f"[{mark}]{after}", same[0].place)
        elif any(character.isalnum() for character in mark):
            yield from (GAP, *same, GAP)
        else:
            yield from same
        before = text[-4:]


def _header_rows(rows: Sequence[Sequence[Cell]]) -> int:
    """One, and another for each row of headings that a merged heading stands over."""
    count = 1
    while (
        count < min(_MAX_HEADER_ROWS, len(rows) - 1)
        and any(cell.columns > 1 for cell in rows[count - 1])
        and len(rows[count]) > 1
        and not any(_FIGURE.fullmatch(text_of(cell.runs)) for cell in rows[count][1:])
    ):
        count += 1
    return count


def _grid(rows: Sequence[Sequence[Cell]]) -> Iterator[list[Sequence[Run]]]:
    """Each row with a cell for each column. A merged cell repeats its name, but none of its figures."""
    header_rows = _header_rows(rows)
    hanging: dict[int, tuple[int, Sequence[Run]]] = {}  # by column: the last row covered, and the name
    for index, row in enumerate(rows):
        line: list[Sequence[Run]] = []
        for cell in row:
            while (above := hanging.get(len(line))) and above[0] >= index:
                line.append(above[1])
            columns = min(cell.columns, max(1, _MAX_COLUMNS - len(line)))
            name = _name(cell) if columns > 1 or cell.rows > 1 else ()
            if cell.rows > 1:
                for column in range(len(line), len(line) + columns):
                    hanging[column] = (index + cell.rows - 1, name if index >= header_rows else ())
            line += [cell.runs, *[name if index < header_rows else ()] * (columns - 1)]
        yield line


def _name(cell: Cell) -> Sequence[Run]:
    text = text_of([run for run in cell.runs if not run.script])
    if not text or _FIGURE.fullmatch(text):
        return ()
    return [Run(_BRACKETED_FIGURE.sub("", text), cell.runs[0].place)]
