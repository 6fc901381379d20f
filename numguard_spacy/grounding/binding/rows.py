"""A sentence as a row of number groups, with the words between them and the brackets beside them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from numguard_spacy.grounding.mentions.cues import DIRECTIONS, UNKNOWN
from numguard_spacy.grounding.mentions.mention import Items, Mention
from numguard_spacy.quantities.quantity import Link, Unit

_BRACKET = re.compile(r"([()\[\]])")
_DEEPEST = 3  # brackets nested further are read as plain words
_PARTS_FROM_HOST = frozenset({"comma", "and", "clause", "versus", "cause", "aside"}) | DIRECTIONS
_COUNTED = UNKNOWN | {"label", "light"}
_LONGEST_REACH = 5  # items between a number and its bracket: "30 patients in the first arm (25%)"
_LONGEST_GROUP = 8  # numbers tied together: "5.4 ± 4.1 to 6.2 ± 3.9"


class Shape(NamedTuple):
    """All that binding knows of a number. Without the value, its work serves the next edition too."""

    unit: Unit | None = None  # percent for a fraction
    form: str = "digits"
    link: Link | None = None
    noun: str | None = None
    has_decimals: bool = False
    is_hedged: bool = False
    is_signed: bool = False
    is_p_value: bool = False
    is_size: bool = False  # "n = 24"
    is_implied: bool = False

    @property
    def is_percent(self) -> bool:
        return self.unit is not None and self.unit.kind == "percent"


class Group(NamedTuple):
    """Numbers that bind as one. A bracket that follows no number is a group with none of its own."""

    shapes: tuple[Shape, ...]
    aside: "Row | None" = None
    is_close: bool = False  # only its counted noun stands between it and its aside


class Row(NamedTuple):
    """Groups in reading order. There is one more gap than groups."""

    gaps: tuple[Items, ...]
    groups: tuple[Group, ...]

    def items(self) -> Items:
        """Every item, those in brackets too."""
        found = list(self.gaps[0])
        for group, gap in zip(self.groups, self.gaps[1:], strict=True):
            found += (*(group.aside.items() if group.aside else ()), *gap)
        return tuple(found)


Part = str | Shape | Mention


@dataclass
class _OpenRow:
    gaps: list[Items] = field(default_factory=lambda: [()])
    groups: list[Group] = field(default_factory=list)

    def add_number(self, shape: Shape) -> None:
        last = self.groups[-1] if self.groups else None
        if last and shape.link == "range":  # "rose from 5 to 7" is no range
            before = [item.kind for item in self.gaps[-2]]
            is_move = "from" in before[-2:] or any(item.kind == "arrow" for item in self.gaps[-1])
            shape = shape._replace(link=None) if is_move and "range" not in before else shape
        if shape.link and last and 0 < len(last.shapes) < _LONGEST_GROUP and not last.aside:
            self.groups[-1] = Group((*last.shapes, shape))
            self.gaps[-1] = tuple(item for item in self.gaps[-1] if isinstance(item, Mention))
        else:
            self.groups.append(Group((shape._replace(link=None) if shape.link else shape,)))
            self.gaps.append(())

    def add_aside(self, aside: Row) -> None:
        kinds, last = {item.kind for item in self.gaps[-1]}, self.groups[-1] if self.groups else None
        if (
            last
            and not last.aside
            and len(self.gaps[-1]) <= _LONGEST_REACH
            and kinds.isdisjoint(_PARTS_FROM_HOST)
        ):
            self.groups[-1] = Group(last.shapes, aside, len(self.gaps[-1]) <= 2 and kinds <= _COUNTED)
        else:
            self.groups.append(Group((), aside))
            self.gaps.append(())

    def closed(self) -> Row:
        return Row(tuple(self.gaps), tuple(self.groups))


def read_row(parts: Sequence[Part], scan: Callable[[str], Items]) -> Row:
    """The row of a sentence, given as its stretches of text, its numbers and its periods."""
    rows = [_OpenRow()]
    text = ""  # neighbouring stretches are scanned as one, so that a name can run across them
    for part in _with_brackets(parts):
        if isinstance(part, str):
            text += part
            continue
        rows[-1].gaps[-1] += scan(text)
        text = ""
        if part is True:
            rows.append(_OpenRow())
        elif part is False:
            aside = rows.pop().closed()
            rows[-1].add_aside(aside)
        elif isinstance(part, Shape):
            rows[-1].add_number(part)
        else:
            rows[-1].gaps[-1] += (part,)
    rows[0].gaps[-1] += scan(text)
    return rows[0].closed()


def _with_brackets(parts: Sequence[Part]) -> Sequence[Part | bool]:
    """The parts, with True and False for the two ends of each pair of brackets that holds a number."""
    if not any(isinstance(part, str) and _BRACKET.search(part) for part in parts):
        return parts
    pieces: list[Part | bool] = []
    opened: list[tuple[int, int]] = []  # each bracket's place, and the count of numbers before it
    numbers = 0
    for part in parts:
        numbers += isinstance(part, Shape)
        for piece in _BRACKET.split(part) if isinstance(part, str) else (part,):
            if piece in ("(", "["):
                opened.append((len(pieces), numbers))
            elif piece in (")", "]") and opened:
                place, before = opened.pop()
                if numbers > before and len(opened) < _DEEPEST:
                    pieces[place] = True
                    pieces.append(False)
                    continue
            pieces.append(piece)
    return pieces
