"""Joins the formatted runs that a reader finds into the text of a paragraph or a cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from numguard_spacy.document import Cell, Place

SPACE_POINTS = 3  # the width of a space in ordinary type, which puts typed and set indents on one scale

Script = Literal["", "super", "sub"]


class Run(NamedTuple):
    """Text as a reader sees it. A tab is a gap that no number spans, and a line feed is a line break."""

    text: str
    place: Place | None = None  # of its first character, unless it goes on from the run before
    script: Script = ""
    is_bold: bool = False


GAP = Run("\t")
TAB = Run("\t")  # one that was typed, which may set text in columns
BREAK = Run("\n")

_NARROW_SPACES = " \u00a0\u202f\u2009"  # one of these may group a number's digits
_WORDS = re.compile(rf"\S+(?:[{_NARROW_SPACES}]\S+)*")
_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_POWER_BASE = re.compile(r"(?:(?<![\d.,])10|(?<![A-Za-z])(?:[ckmµμ]?m|ft|in|mi|[RrIχ]))$")
_NOTE_MARK = re.compile(r"\(?(\d{1,3}(?:\s?[,–-]\s?\d{1,3}){0,20}|[a-z](?:,\s?[a-z]){0,20})\)?")
_NOTE_MARKS = re.compile(r"(?:\s?[(\[]\w{1,3}[)\]],?){1,20}")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")


def join(runs: Sequence[Run]) -> tuple[str, list[Place]]:
    """The text of some runs with its white space collapsed, and the places of its parts."""
    text, space = "", ""
    places: list[Place] = []
    place = None
    for run in _without_scripts(runs) if any(run.script for run in runs) else runs:
        place, done = run.place or place, 0
        for words in _WORDS.finditer(run.text):
            if text and (space := space + run.text[done : words.start()]):
                text += _collapsed(space, text[-1].isdigit() and words[0][0].isdigit())
            if place and (place.column or place.anchor or not places or places[-1][1:] != place[1:]):
                places.append(place.moved(len(text), words.start()))
            text += words[0]
            space, done = "", words.end()
        space += run.text[done:]
        if place and (place.column or place.anchor):
            place = Place(0, place.name) if place.name else None
    return text, places


def cell_of(
    runs: Sequence[Run], rows: int = 1, columns: int = 1, indent: float = 0, is_heading: bool = False
) -> Cell:
    """A cell from its runs. `indent` is in points, and the spaces that the text opens with add to it."""
    text, places = join(runs)
    if not text:
        return Cell(rows=rows, columns=columns, is_heading=is_heading)
    for run in runs:
        words = run.text.lstrip()
        if run.place:
            indent += SPACE_POINTS * len(run.text[: len(run.text) - len(words)].expandtabs(4))
        if words:
            break
    is_bold = all(run.is_bold or run.script or not run.text.strip() for run in runs)
    return Cell(text, None, None, rows, columns, indent, is_bold, is_heading, places)


def text_of(runs: Iterable[Run]) -> str:
    return " ".join("".join(run.text for run in runs).split())


def trimmed(runs: Sequence[Run]) -> list[Run]:
    """Runs without the white space around them."""
    filled = [index for index, run in enumerate(runs) if run.text.strip()]
    if not filled:
        return []
    last = runs[filled[-1]]
    return [*runs[filled[0] : filled[-1]], last._replace(text=last.text.rstrip())]


def scripted(mark: str, script: Script, before: str) -> str:
    """Raised or lowered text as a power or as a reference in brackets, so that it joins no number."""
    if mark in ORDINAL_ENDINGS or (script == "sub" and before[-1:].isalpha()):
        return mark
    if script == "super" and _EXPONENT.fullmatch(mark) and _POWER_BASE.search(before):
        return mark.translate(_RAISED)
    if note := _NOTE_MARK.fullmatch(mark):
        return f"[{note[1]}]"
    if _NOTE_MARKS.fullmatch(mark):
        return "".join(f"[{each}]" for each in re.findall(r"\w+", mark))
    return f"\t{mark}\t" if any(character.isalnum() for character in mark) else mark


def _collapsed(space: str, is_between_digits: bool) -> str:
    if "\n" in space:
        return "\n"
    if is_between_digits and "\t" in space:
        return "  "  # one space would group the digits of two numbers into one
    return space if len(space) == 1 and space in _NARROW_SPACES else " "


def _without_scripts(runs: Sequence[Run]) -> Iterator[Run]:
    before = ""
    for script, group in groupby(runs, key=lambda run: run.script):
        same = list(group)
        text = "".join(run.text for run in same)
        mark = text.strip()
        seen = scripted(mark, script, before) if script and mark else mark
        place = next((run.place for run in same if run.place), None)
        if seen == mark:
            yield from same
        elif seen[0] == "\t":
            yield from (GAP, *same, GAP)
        elif seen[0] == "[":
            yield Run(seen + " " * text[-1].isspace(), place and place._replace(anchor=None))
        else:
            yield from (run._replace(text=run.text.translate(_RAISED)) for run in same)
        before = text[-4:]
