"""Rebuilds a PDF's paragraphs from their lines, by the sizes and the spacing that the whole file uses."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from numguard_spacy import lexicon
from numguard_spacy.document import Grid, Paragraph
from numguard_spacy.readers.boxes import Box
from numguard_spacy.readers.pdf_lines import BULLET
from numguard_spacy.text.runs import BREAK, GAP, Run, join

Block = list[Box]  # the lines of a paragraph

# Distances are in font sizes.
FULL_LINE = 15  # a narrower line did not wrap
_LINE_STEP = 1.65  # from one baseline to the next, at most, unless the whole file is set wider
_WIDEST_STEP = 2.6
_HEADING_SIZE = 1.12  # of the body text's
_HEADING_LINES = 3
_SAME_SIZE = 0.5  # points
_OPEN_BLOCKS = 4  # that a line may go on from, where paragraphs stand side by side
_NOTE_NUMBER = re.compile(r"(\d{1,3})(?:\.?\s*(?=[A-Z])|$)")
_SECTION = re.compile(r"\d\d?(?:\.\d\d?)+\.?\s+[A-Z]")
_WORD = re.compile(r"[^\W\d_]+")
_COMPOUNDS = {name: set(lexicon.entries(words)) for name, words in lexicon.load("hyphens").items()}


class Typesetting:
    def __init__(self, lines: Sequence[Box]) -> None:
        sizes: Counter[int] = Counter()
        for line in lines:
            sizes[round(line.size)] += len(line.text)
        body = max(sizes, key=sizes.__getitem__, default=0)
        self._heading_sizes = sorted((size for size in sizes if size > _HEADING_SIZE * body), reverse=True)
        self._words = {word for line in lines for word in _WORD.findall(line.text.lower())}
        wraps = Counter(
            round((line.baseline - above.baseline) / line.size, 1)
            for above, line in pairwise(lines)
            if line.text[0].islower() and line.baseline - above.baseline > line.size
        )
        self._step = max(_LINE_STEP, min(_WIDEST_STEP, max(wraps, key=wraps.__getitem__, default=0) + 0.1))

    def blocks(self, lines: Iterable[Box]) -> list[Block]:
        """Lines, given from the top down, with each under the one that it goes on from."""
        blocks: list[Block] = []
        for line in lines:
            above = (block for block in reversed(blocks[-_OPEN_BLOCKS:]) if _overlaps(block[-1], line))
            block = next(above, None)
            if block and self._wraps(block[-1], line):
                block.append(line)
            else:
                blocks.append([line])
        return blocks

    def _wraps(self, above: Box, line: Box) -> bool:
        is_next = 0 < line.baseline - above.baseline < self._step * line.size
        is_heading = above.is_bold > line.is_bold and not above.would_overflow(line, line.right)
        return (
            is_next
            and not is_heading
            and abs(above.size - line.size) < _SAME_SIZE
            and not BULLET.match(line.text)
        )

    def paragraph(self, block: Block, following: Block | Grid | None = None) -> Paragraph:
        runs, size = self._joined(block), round(block[0].size)
        if bullet := BULLET.match(runs[0].text):
            text, places = join([runs[0]._replace(text=runs[0].text[bullet.end() :]), *runs[1:]])
            return Paragraph(text, "item", 0, places)
        text, places = join(runs)
        if size in self._heading_sizes and len(block) <= _HEADING_LINES:
            return Paragraph(text, "heading", self._heading_sizes.index(size) + 1, places)
        is_bold = len(block) < _HEADING_LINES and all(line.is_bold for line in block) and text[-1:] != "."
        if is_bold and (_SECTION.match(text) or (isinstance(following, list) and not following[0].is_bold)):
            return Paragraph(text, "heading", len(self._heading_sizes) + 1, places)
        return Paragraph(text, places=places)

    def _joined(self, block: Block) -> list[Run]:
        runs = list(block[0].runs)
        right = max(line.right for line in block)
        for above, line in pairwise(block):
            if above.text.endswith(("-", "–")) and above.text[-2:-1].strip():
                if self._splits_word(above.text, line.text):
                    runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            else:
                is_full = above.would_overflow(line, right - line.size / 2)
                has_wrapped = is_full and right - above.left > FULL_LINE * above.size
                runs.append(GAP if has_wrapped or line.text[0].islower() else BREAK)
            runs += line.runs
        return runs

    def _splits_word(self, above: str, below: str) -> bool:
        """Whether a line's last hyphen is only the typesetter's."""
        if not (above[-1] == "-" and above[-2].isalpha() and below[0].islower() and below[0].isalpha()):
            return False
        head, tail = _WORD.findall(above)[-1].lower(), _WORD.findall(below)[0].lower()
        return head + tail in self._words or not (head in _COMPOUNDS["heads"] or tail in _COMPOUNDS["tails"])


def _overlaps(above: Box, line: Box) -> bool:
    return line.left < above.right and above.left < line.right


def runs_on(block: Block, following: Block) -> bool:
    """Whether two blocks are one paragraph, which the end of a page or a column cut."""
    last, first = block[-1], following[0]
    return (
        (first.baseline < last.baseline - last.size or first.text[0].islower())
        and abs(first.size - last.size) < _SAME_SIZE
        and first.is_bold <= last.is_bold
        and last.right - last.left > FULL_LINE * last.size
        and last.text[-1] not in ".!?:"
        and not BULLET.match(first.text)
    )


def without_note_numbers(boxes: Sequence[Box]) -> Iterator[Box]:
    """Boxes without each footnote's own number, which opens smaller text and repeats a mark met above."""
    marks: dict[str, float] = {}  # with the size of the text that each stands in
    for box in boxes:
        first, opening = box.runs[0], _NOTE_NUMBER.match(box.runs[0].text)
        if opening and opening[1] in marks and (first.script or box.size < marks[opening[1]] - _SAME_SIZE):
            del marks[opening[1]]
            box.runs[0] = Run(first.text[opening.end() :], first.place)
            box.text = box.text[opening.end() :].lstrip()
        marks |= {run.text.strip(): box.size for run in box.runs[1:] if run.script}
        if box.text:
            yield box
