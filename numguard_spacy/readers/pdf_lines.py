"""Groups a PDF's characters into boxes of text, and the boxes into lines with their rules."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple

from numguard_spacy.document import Place
from numguard_spacy.readers.boxes import Box, Extent, Line, is_datum
from numguard_spacy.readers.pdf_pages import DRAWN, INFERRED, Area, Glyph
from numguard_spacy.text.runs import Run

BULLET = re.compile(r"[•◦▪‣●○■·\ue000-\uf8ff]\s*")

# Distances are in font sizes.
_COLUMN_GAP = 0.9  # wider than a space, even in justified text
_WIDE_SPACE = 0.65  # wider than the space that groups a number's digits
_CELL_GAP = 0.35  # wider than a space that is not stretched
_NO_GAP = 0.1
_SAME_LINE = 0.6  # a superscript is raised less than this
_NEXT_LINE = 1.6
_LEVEL = 0.4  # cells of one row are nearer to one baseline
_RAISED = 0.2
_SMALL = 0.8  # a mark this small need be raised only half as far
_LONGEST_MARK = 5  # characters
_NEAR_BOXES = 40  # two lines of a wide table
_JUSTIFIED_WORDS = 10
_TOUCHING = 2  # points between the pieces of one rule

_LEADER = re.compile(r"(?:[ \t]?[.…·_]){4,}+[ \t]?|(?: \.){2,3}$")
_TYPED_RULE = re.compile(r"[-_=—─ƒ¯‾]{5,}")
_MARKER = re.compile(
    rf"{BULLET.pattern}|[-–o*]|\(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)]|\d\d?(?:\.\d\d?){{1,4}}\.?"
)
_OPENS = re.compile(r"^[-−(]?[A-Z]{0,2}[$€£¥]\(?$|[(\[]$|\d ?[-–]$")
_CLOSES = re.compile(r"[%)]{1,2}(?:\s+[$£€])?$")
_STRAY_SIGN = re.compile(r"\s[-−]?[$£]$|(?<=[%)])\s€$")  # "12 €" is whole


class Rule(NamedTuple):
    """A straight line: how far down or across it lies, and where it starts and ends."""

    position: float
    start: float
    end: float


class Ruling:
    """A page's level and upright rules, each whole though it is drawn cell by cell."""

    def __init__(self, shapes: Sequence[Area]) -> None:
        level = [shape for shape in shapes if shape.right - shape.left > shape.bottom - shape.top]
        upright = [shape for shape in shapes if shape.right - shape.left <= shape.bottom - shape.top]
        self.level = _whole(Rule((top + bottom) / 2, left, right) for left, top, right, bottom in level)
        self.upright = _whole(Rule((left + right) / 2, top, bottom) for left, top, right, bottom in upright)

    def walls(self, left: float, right: float, height: float) -> list[float]:
        near = self.upright[bisect_left(self.upright, (left,)) : bisect_left(self.upright, (right,))]
        return [rule.position for rule in near if rule.start < height < rule.end]

    def between(self, top: float, bottom: float) -> list[Extent]:
        near = self.level[bisect_right(self.level, (top,)) : bisect_left(self.level, (bottom,))]
        return [Extent(rule.start, rule.end) for rule in near]


def _whole(pieces: Iterable[Rule]) -> list[Rule]:
    rules: list[Rule] = []
    for piece in sorted(piece._replace(position=round(piece.position)) for piece in pieces):
        if rules and rules[-1].position == piece.position and piece.start <= rules[-1].end + _TOUCHING:
            rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
        else:
            rules.append(piece)
    return rules


def boxes_of(glyphs: Sequence[Glyph | str], ruling: Ruling, place: Place) -> list[Box]:
    """Boxes in the order of drawing. A rule that is typed in dashes is added to `ruling`."""
    boxes = []
    for stretch in _stretches(glyphs, ruling):
        letters = "".join(glyph.text[0] for glyph in stretch)
        if _TYPED_RULE.fullmatch(letters):
            first, last = stretch[0], stretch[-1]
            ruling.level.append(Rule(first.baseline - first.size / 4, first.left, last.right))
            continue
        cuts = [leader.span() for leader in _LEADER.finditer(letters)]
        start = 0
        for end, after in (*cuts, (len(letters), 0)):
            if letters[start:end].strip():
                boxes += _box(stretch[start:end], place).without_tight_columns()
            start = after
    ruling.level.sort()
    return _with_marks(boxes)


def _with_marks(boxes: list[Box]) -> list[Box]:
    """Boxes with each superscript that is drawn apart joined to the text that it follows."""
    downward = sorted(boxes, key=lambda box: box.baseline)
    joined = set()
    for index, mark in enumerate(downward):
        for box in downward[index + 1 : index + _NEAR_BOXES] if len(mark.text) <= _LONGEST_MARK else ():
            rise, gap = (box.baseline - mark.baseline) / box.size, (mark.left - box.right) / box.size
            if mark.size < _SMALL * box.size and _RAISED / 2 < rise < _SAME_LINE and abs(gap) < _CELL_GAP:
                box.runs += [run._replace(script="super") for run in mark.runs]
                box.text, box.right = box.text + mark.text, max(box.right, mark.right)
                joined.add(mark)
                break
    return [box for box in boxes if box not in joined]


def _stretches(glyphs: Sequence[Glyph | str], ruling: Ruling) -> Iterator[list[Glyph]]:
    """Characters on one baseline, with no wide gap or wall between them."""
    # Where a file draws its spaces, a narrow gap with none in it is already a cell's edge.
    draws_spaces = glyphs.count(DRAWN) > glyphs.count(INFERRED) / 4
    stretch: list[Glyph] = []
    space = ""
    for glyph in glyphs:
        if isinstance(glyph, str):
            space = space if space == DRAWN else glyph
            continue
        if stretch:
            last = stretch[-1]
            size = max(glyph.size, last.size)
            gap, is_bare = (glyph.left - last.right) / size, draws_spaces and space != DRAWN
            is_level = abs(glyph.baseline - last.baseline) < _SAME_LINE * size
            is_apart = not is_level or not -2 < gap < (_CELL_GAP if is_bare else _COLUMN_GAP)
            if is_apart or (gap > _NO_GAP and ruling.walls(last.right - 1, glyph.left + 1, last.baseline)):
                yield stretch
                stretch = []
            elif glyph.text == ")" and last.text.isdigit():
                pass  # a statement hangs its closing brackets outside the column
            elif space and (gap > _NO_GAP or (space == DRAWN and (last.text + glyph.text).isalpha())):
                stretch.append(last._replace(text="\t" if is_bare or gap > _WIDE_SPACE else " "))
        stretch.append(glyph)
        space = ""
    if stretch:
        yield stretch


def _box(glyphs: list[Glyph], place: Place) -> Box:
    styles = {(glyph.size, glyph.baseline): glyph for glyph in glyphs}
    body = max(styles.values(), key=lambda glyph: (round(glyph.size, 1), glyph.baseline))

    def is_raised(glyph: Glyph) -> bool:
        least = _RAISED / 2 if glyph.size < _SMALL * body.size else _RAISED
        return glyph.baseline < body.baseline - least * body.size

    is_bold = 2 * sum(glyph.is_bold for glyph in glyphs) > len(glyphs) and glyphs[0].is_bold
    runs = [
        Run("".join(glyph.text for glyph in group), place, "super" if raised else "", is_bold)
        for raised, group in (groupby(glyphs, key=is_raised) if len(styles) > 1 else [(False, glyphs)])
    ]
    text = "".join(run.text for run in runs)
    left = glyphs[0].left
    return Box(runs, text, left, max(glyphs[-1].right, left + 0.01), body.baseline, body.size)


def lines_of(boxes: Sequence[Box], ruling: Ruling) -> list[Line]:
    """Boxes from the top down, side by side where they are level."""
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.baseline):
        if rows and box.baseline - rows[-1][0].baseline < _LEVEL * min(box.size, rows[-1][0].size):
            rows[-1].append(box)
        else:
            rows.append([box])
        if rows[2:] and rows[-1] == [box] and _is_between_lines(*rows[-3:]):
            rows[-3:-1] = [rows[-3] + rows[-2]]
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    lines: list[Line] = []
    for row in rows:
        line = Line(_glued(sorted(row, key=lambda box: box.left)))
        middle = line.baseline - line.size / 3
        top = lines[-1].baseline - lines[-1].size / 3 if lines else middle - 2 * line.size
        line.rules = [rule for rule in ruling.between(top, middle) if rule.left < right and left < rule.right]
        line.walls = ruling.walls(left - 3 * line.size, right + 3 * line.size, middle)
        lines.append(line)
    return lines


def _is_between_lines(above: list[Box], row: list[Box], below: list[Box]) -> bool:
    """Whether figures are centred on a wrapped label, and so are level with none of its lines."""
    is_one_label = len(above) == 1 and below[0].baseline - above[0].baseline < _NEXT_LINE * above[0].size
    edge = max(above[0].right, below[0].right)
    return is_one_label and all(box.left > edge and is_datum(box.text) for box in row)


def _glued(row: list[Box]) -> list[Box]:
    """A line's boxes, with a sign or a bracket joined to its figure and a list's marker to its text."""
    if _is_justified(row):
        return [reduce(Box.followed_by, row)]
    boxes = row[:1]
    for box in row[1:]:
        last = boxes.pop()
        if box is row[1] and _is_marker(last, box, len(row)):
            is_bullet = last.text == "o" or not any(map(str.isalnum, last.text))
            marker = replace(last, runs=[last.runs[0]._replace(text="•")], text="•") if is_bullet else last
            boxes.append(marker.followed_by(box))
        elif _CLOSES.match(box.text) and last.text[-1].isdigit():
            boxes.append(last.followed_by(box, ""))
        elif not box.text[0].isalpha() and (sign := _STRAY_SIGN.search(last.text)):
            *figure, currency = last.split([sign.start()])  # it stands nearer to the figure before its own
            boxes += [*figure, currency.followed_by(box)]
        elif box.left < last.right + _NO_GAP * box.size or (
            _OPENS.search(last.text) and not box.text[0].isalpha() and box.text != "%"
        ):
            boxes.append(last.followed_by(box))
        else:
            boxes += [last, box]
    return boxes


def _is_justified(row: list[Box]) -> bool:
    """Whether boxes are the words of a line of prose, whose spaces are all stretched alike."""
    if len(row) < _JUSTIFIED_WORDS or any(" " in box.text for box in row):
        return False
    gaps = [(box.left - last.right) / box.size for last, box in pairwise(row)]
    is_even = max(gaps) - min(gaps) < _RAISED and max(gaps) < _NEXT_LINE
    return is_even and 2 * sum(box.text.islower() for box in row) > len(row) and row[0].text.istitle()


def _is_marker(first: Box, second: Box, count: int) -> bool:
    is_alone = count == 2 or BULLET.match(first.text)  # a table's rows may be numbered
    return bool(is_alone and _MARKER.fullmatch(first.text)) and any(map(str.isalpha, second.text))
