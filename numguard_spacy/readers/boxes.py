"""Text at known positions, and the columns that it stands in. Lengths are in points, from the top left."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from numguard_spacy.tables.cells import LETTER_CURRENCY
from numguard_spacy.text.runs import Run

_FIGURE = re.compile(
    rf"(?:(?![Nn] ?=)[^\w]|[A-Z]{{1,2}}(?=[$€£])|{LETTER_CURRENCY})*+\d(?!.*[^\W\d]{{3}})"
    r"|[^\w]+$|(?i:n[./]?[aecdrs]\.?|nan)$"
)
_HEADING_FIGURE = re.compile(  # "2026", "2025/26", "30/09/2026", "18-34", "55+", "10 mg", "(1)", "£000"
    r"\W?(?:19|20)\d\d(?![\d,]|\.\d).*|\d+[/.-]\d+[/.-]\d+|\d+ ?[-–] ?\d+|\d+\+|[<>≤≥]=? ?\d+"
    r"|.*\d%?\)? ?[^\W\d]{2}\)?|[(\[]\d[)\]]|\W*000s?\W*|[0-3]?\d,(?: \d{4})?"
)
_FIGURES = re.compile(
    r"^[-−–$€£(]?[\d.](?:[^A-Za-z]|(?<=\d)e(?=[-+]\d))*+$"
    r"|(?<= )(?:[-−$€£]?[\d.][\d.,%]*+[ \t]){2,}+[-−$€£]?[\d.][\d.,%]*+$"
)
_BETWEEN_FIGURES = re.compile(
    r"(?<=[\d%)])\t(?=[-−$€£]?\.?\d)|(?<=[\d%)]) (?=[-−$€£]?\.?\d)(?!\d{3}\b|\d\d?[:/]\d)"
    r"|(?<=\d[.,]\d{3}) (?=\d)"
)
_MAX_TIGHT = 400  # characters: wider than any page
_FLUSH = 0.5  # font sizes between two edges that are meant to be one


class Extent(NamedTuple):
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


@dataclass(slots=True, eq=False)
class Box:
    """Text on one baseline with no wide gap in it: a line of a paragraph, or of a cell."""

    runs: list[Run]
    text: str
    left: float
    right: float
    baseline: float
    size: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_bold(self) -> bool:
        return self.runs[0].is_bold

    def followed_by(self, other: "Box", gap: str = " ") -> "Box":
        runs = [*self.runs, Run(gap), *other.runs]
        return Box(
            runs,
            self.text + gap + other.text,
            self.left,
            max(self.right, other.right),
            other.baseline,
            other.size,
        )

    def position(self, offset: int) -> float:
        """About where a character of the text starts."""
        return self.left + (self.right - self.left) * offset / len(self.text)

    def split(self, spaces: Sequence[int]) -> list["Box"]:
        """The parts between the spaces at some offsets."""
        parts = []
        for before, end in pairwise([-1, *spaces, len(self.text)]):
            runs, offset, start = [], 0, before + 1
            for run in self.runs:
                passed = max(0, start - offset)
                if text := run.text[passed : max(0, end - offset)]:
                    runs.append(run._replace(text=text, place=run.place and run.place.moved(0, passed)))
                offset += len(run.text)
            if (text := self.text[start:end]).strip():
                parts.append(
                    Box(runs, text, self.position(start), self.position(end), self.baseline, self.size)
                )
        return parts

    def without_tight_columns(self) -> list["Box"]:
        """The box, or its figures where they are only a space apart. "1 234" may be one number."""
        if (" " in self.text or "\t" in self.text) and (figures := _FIGURES.search(self.text[-_MAX_TIGHT:])):
            spaces = [
                gap.start() for gap in _BETWEEN_FIGURES.finditer(self.text, len(self.text) - len(figures[0]))
            ]
            return self.split(spaces) if spaces else [self]
        return [self]

    def would_overflow(self, below: "Box", edge: float) -> bool:
        """Whether the first word of the line below would have run past an edge, had it stood on this one."""
        letters = len(below.text.split()[0]) + 1
        return self.right + letters * (below.right - below.left) / len(below.text) > edge


@dataclass(slots=True, eq=False)
class Line:
    """The boxes that stand side by side, from left to right."""

    boxes: list[Box]
    rules: list[Extent] = field(default_factory=list)  # drawn between the line above and this one
    walls: list[float] = field(default_factory=list)  # upright rules that cross it

    @property
    def baseline(self) -> float:
        return self.boxes[0].baseline

    @property
    def size(self) -> float:
        return self.boxes[0].size

    def drop(self, above: "Line") -> float:
        """How far it stands below another line, in font sizes."""
        return (self.baseline - above.baseline) / max(self.size, above.size)

    def is_ruled(self, position: float) -> bool:
        return any(rule.left <= position <= rule.right for rule in self.rules)


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    """Whether a cell holds figures and no words, or the mark for a missing figure."""
    return bool(_FIGURE.match(text))


def is_datum(text: str) -> bool:
    """Whether a cell holds a figure of a kind that seldom heads a column."""
    return is_figure(text) and any(map(str.isdigit, text)) and not _HEADING_FIGURE.fullmatch(text)


class Columns:
    """Extents from left to right that do not overlap."""

    def __init__(self, extents: Iterable[Extent]) -> None:
        self.extents = list(extents)
        self._lefts = [extent.left for extent in self.extents]
        self._rights = [extent.right for extent in self.extents]

    @classmethod
    def fewest(cls, cells: Iterable[Extent | Box]) -> "Columns":
        """The fewest columns such that each cell covers one. Each is as narrow as what its cells share."""
        shared: list[Extent] = []
        for right, left in sorted({(cell.right, cell.left) for cell in cells}):
            if shared and left < shared[-1].right:
                shared[-1] = Extent(max(left, shared[-1].left), shared[-1].right)
            else:
                shared.append(Extent(left, right))
        return cls(shared)

    @classmethod
    def of_text(cls, body: Sequence[Sequence[Box]], headings: Sequence[Sequence[Box]]) -> "Columns":
        """The columns of rows of text, each as wide as the text that keeps to it.

        Short texts of one column need not overlap, so neighbours are one unless some row fills both.
        """
        cores = cls.fewest(box for boxes in body for box in boxes)
        apart: list[int] = [-1] * len(cores)  # for each, the nearest to its left that a row fills beside it
        extents = list(cores.extents)
        for boxes in (*body, *headings):
            covered = [span for box in boxes if (span := cores.covered(box))]
            for before, span in pairwise(covered):
                apart[span[0]] = max(apart[span[0]], before[-1])
        for boxes in body:
            for box in boxes:
                if len(span := cores.covered(box)) == 1:
                    left, right = extents[span[0]]
                    extents[span[0]] = Extent(min(left, box.left), max(right, box.right))
        groups = [[index] for index in range(len(cores))]
        gaps = sorted(range(1, len(cores)), key=lambda index: extents[index].left - extents[index - 1].right)
        for index in gaps:
            before_group, group = groups[index - 1], groups[index]
            if max(apart[member] for member in group) < before_group[0]:
                before_group += group
                for member in group:
                    groups[member] = before_group
        merged: list[Extent] = []
        for group in (group for index, group in enumerate(groups) if group[0] == index):
            left, right = extents[group[0]].left, extents[group[-1]].right
            if merged and left < merged[-1].right:  # ragged text reaches under its neighbour
                border = min(merged[-1].right, cores.extents[group[0]].left)
                merged[-1], left = Extent(merged[-1].left, border), border
            merged.append(Extent(left, right))
        return cls(merged)

    def __len__(self) -> int:
        return len(self.extents)

    def covered(self, cell: Extent | Box) -> range:
        return range(bisect_right(self._rights, cell.left), bisect_left(self._lefts, cell.right))

    def nearest(self, cell: Extent | Box) -> int:
        """The column that a cell overlaps most, or else stands nearest to."""
        if len(span := self.covered(cell)) == 1:
            return span[0]
        near = range(max(0, span.start - 1), min(len(self), span.stop + 1))
        return max(near, key=lambda at: min(cell.right, self._rights[at]) - max(cell.left, self._lefts[at]))

    def split(self, box: Box, may_span: bool) -> list[Box]:
        """A box cut at the gutters, if it says the same in each column, or keeps to their right edges."""
        covered, reach = [self.extents[at] for at in self.covered(box)], _FLUSH * box.size
        if len(covered) < 2 or len(box.text) > _MAX_TIGHT:
            return [box]
        spaces = [(box.position(space.start()), space.start()) for space in re.finditer(r"\s", box.text)]
        cuts = []
        for column, following in pairwise(covered):
            before = spaces[: bisect_left(spaces, (following.left,))]
            after = before[bisect_left(before, (column.right - reach,)) :]
            cuts += [offset for _, offset in after[:1] or before[-1:]]
        parts = box.split(sorted(set(cuts)))
        if len(parts) < len(covered):
            return [box]
        pairs = [pair for pair in zip(parts, covered, strict=True) if pair[1] is not self.extents[0]]
        ragged = sum(abs(part.right - column.right) > reach for part, column in pairs)
        is_flush = (not may_span or len(covered) == len(self)) and ragged <= len(pairs) // 4
        return parts if is_flush or len({part.text for part in parts}) == 1 else [box]

    def within(self, extent: Extent) -> range:
        """The columns whose middles lie in an extent."""
        inside = [at for at in self.covered(extent) if extent.left <= self.extents[at].middle <= extent.right]
        return range(inside[0], inside[-1] + 1) if inside else range(0)
