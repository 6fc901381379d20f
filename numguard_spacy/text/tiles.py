"""Tiles, as slides and dashboards have them: a large figure with its name on a line of its own."""

import re
from collections.abc import Sequence

from numguard_spacy.document import Grid
from numguard_spacy.text.boxes import Content, Text
from numguard_spacy.text.runs import Run, text_of, trimmed

MAX_LINES = 3  # a name, a figure and a comparison

_LONGEST_LINE = 50  # characters
_TILE_HEADING = 3  # a heading of a higher rank heads more than a tile
_AMOUNT = re.compile(
    r"(?!(?:19|20)\d\d$)(?:[A-Z]{0,2}[^\w\s]{1,3})?\d+(?:[.,]\d+)*(?: ?(?:[a-z]{1,8}|[^\d\s.)]{1,3}))?"
)


def is_figure(line: Text | Grid) -> bool:
    return _AMOUNT.fullmatch(_short(line)) is not None


def is_name(line: Text | Grid) -> bool:
    text = _short(line)
    return text[:1].isalpha() and not text.endswith(".") and not is_figure(line)


def as_one_line(lines: Sequence[Text | Grid]) -> Content:
    """The lines of a box as "name: figure, the rest" if they are a tile, and otherwise as they are."""
    if not 1 < len(lines) <= MAX_LINES or not all(map(_short, lines)):
        return list(lines)
    texts = [line for line in lines if isinstance(line, Text)]
    figure, name = next(filter(is_figure, texts), None), next(filter(is_name, texts), None)
    if not (figure and name) or (name.kind == "heading" and name.level < _TILE_HEADING):
        return list(lines)
    colon = Run(" " if _short(name).endswith(":") else ": ")
    rest = [
        run for line in texts if line is not figure and line is not name for run in (Run(", "), *line.runs)
    ]
    return [Text([*trimmed(name.runs), colon, *trimmed(figure.runs), *rest], "item")]


def _short(line: Text | Grid) -> str:
    """A line's text, if it is short enough for a tile."""
    if not isinstance(line, Text) or line.kind == "item" or len(line.runs) > _LONGEST_LINE:
        return ""
    text = text_of(line.runs)
    return text if len(text) <= _LONGEST_LINE else ""
