"""PDF files, whose paragraphs and tables are rebuilt from positions. Their places are pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, zip_longest

from numguard_spacy.document import Document, Grid, Paragraph, Place, Skipped
from numguard_spacy.readers import pages
from numguard_spacy.readers.aligned import find_tables
from numguard_spacy.readers.blocks import margins
from numguard_spacy.readers.boxes import Box, Line, is_datum
from numguard_spacy.readers.pdf_lines import Ruling, boxes_of, lines_of
from numguard_spacy.readers.pdf_pages import Area, Glyph, Page, Picture, read_pages
from numguard_spacy.readers.pdf_prose import FULL_LINE, Block, Typesetting, runs_on, without_note_numbers
from numguard_spacy.text.runs import Run

_MARGIN = 0.12  # of the page's height
# Distances are in font sizes.
_MARGIN_STEP = 2.0  # a page number stands further than this from the text
_COLUMN_HEIGHT = 6.0  # a new column of the page starts at least this far up
_WORD_GAP = 2.5  # the most that justified text is stretched
_TITLE_LINES = 2
_PROSE_WORDS = 5
_PROSE_LINES = 5  # more than a cell has
# Shares of a page.
_MOSTLY = 0.5
_LARGE = 0.2  # a picture this large is most of a page with little text
_TEXT_TO_PICTURE = 0.1
_ORNAMENT = 0.002
_OUTLINED_TEXT = 200  # segments of paths, on a page with no characters
_PAGE_NUMBER = re.compile(
    r"(?:(?:^|(?<=[|·•–—-] ))|\bpage )(\d{1,4})(?: ?(?:of|/) ?\d{1,4})?(?=$| [|·•–—-])", re.IGNORECASE
)


@dataclass(slots=True)
class _View:
    """The text that runs one way on a page, with the page turned for reading it."""

    number: int
    area: Area
    ruling: Ruling
    boxes: list[Box]  # in the order of drawing

    def in_margin(self, box: Box) -> bool:
        margin = _MARGIN * (self.area.bottom - self.area.top)
        return not self.area.top + margin < box.baseline < self.area.bottom - margin


def read(data: bytes) -> Document:
    """The pages' text in reading order, and then their running headers and footers."""
    views: list[_View] = []
    drawn: list[Page] = []
    with closing(read_pages(data)) as source:
        for page in source:
            views += [] if page.is_unmapped else _views(page)
            drawn.append(page._replace(glyphs={}, rules=[]))
    _drop_page_numbers(views, len(drawn))
    typesetting = Typesetting([box for view in views for box in view.boxes])
    layouts = [
        [part for flow in _flows(view.boxes) for part in _parts(flow, view, typesetting)] for view in views
    ]
    running = _take_running_text(views, layouts)
    _rejoin(layouts)
    by_page: dict[int, list[pages.Block]] = {page.number: [] for page in drawn}
    for view, layout in zip(views, layouts, strict=True):
        by_page[view.number] += [
            part if isinstance(part, Grid) else typesetting.paragraph(part, following)
            for part, following in zip_longest(layout, layout[1:])
        ]
    for page in drawn:
        by_page[page.number] += [Paragraph(note, places=[_place(page.number)]) for note in page.notes]
    blocks = pages.without_contents(pages.joined(by_page.values()), len(drawn))
    blocks += margins(map(typesetting.paragraph, running))
    return Document(blocks, list(_unread(drawn, views)))


def _place(number: int) -> Place:
    return Place(0, f"page {number}")


def _views(page: Page) -> list[_View]:
    """A view for each way that text runs, the commonest first."""
    views = []
    for angle, glyphs in sorted(page.glyphs.items(), key=lambda entry: -len(entry[1])):
        if any(isinstance(glyph, Glyph) for glyph in glyphs):
            ruling = Ruling([] if angle % 90 else [rule.turned(angle) for rule in page.rules])
            boxes = list(without_note_numbers(boxes_of(glyphs, ruling, _place(page.number))))
            views.append((angle, _View(page.number, page.area.turned(angle), ruling, boxes)))
    for angle, view in views[1:]:
        if (angle - views[0][0]) % 360 == 90:
            _lay_down_headings(view, views[0][1])
    return [view for _, view in views]


def _lay_down_headings(upright: _View, view: _View) -> None:
    """Move texts that rise side by side from one level to the view in which they head narrow columns."""
    levels = Counter(round(box.left / box.size) for box in upright.boxes)
    for box in [box for box in upright.boxes if levels[round(box.left / box.size)] > 2]:
        upright.boxes.remove(box)
        view.boxes.append(Box(box.runs, box.text, box.baseline - box.size, box.baseline, -box.left, box.size))


def _drop_page_numbers(views: Sequence[_View], count: int) -> None:
    """Take out what says "page", and a bare number at a page's edge that counts the pages."""
    found = [(view, box, _PAGE_NUMBER.search(box.text)) for view in views for box in _edge_boxes(view)]
    shifts = Counter(int(number[1]) - view.number for view, _, number in found if number)
    for view, box, number in found:
        if number and ((shift := int(number[1]) - view.number) == 0 or shifts[shift] > max(1, count / 2)):
            box.text = (box.text[: number.start()] + box.text[number.end() :]).strip(" |·•–—-")
            box.runs = [Run(box.text, _place(view.number))]
    for view in views:
        view.boxes = [
            box for box in view.boxes if box.text.strip() and not pages.PAGE_NUMBER.fullmatch(box.text)
        ]


def _edge_boxes(view: _View) -> Iterator[Box]:
    """The top and bottom lines, where they stand apart in the margin."""
    downward = sorted(view.boxes, key=lambda box: box.baseline)
    seen: list[Box] = []
    for inward in (downward, downward[::-1]):
        outer = [box for box in inward if abs(box.baseline - inward[0].baseline) < box.size / 2]
        inner = inward[len(outer) : len(outer) + 1]
        if outer and outer[0] not in seen and view.in_margin(outer[0]):
            is_apart = all(
                abs(box.baseline - outer[0].baseline) > _MARGIN_STEP * outer[0].size for box in inner
            )
            seen += outer
            yield from outer if is_apart else ()


def _flows(boxes: Sequence[Box]) -> Iterator[Sequence[Box]]:
    """The boxes of each column of a page. A table that is drawn column by column stays in one."""
    jumps = [
        index
        for index, (last, box) in enumerate(pairwise(boxes), 1)
        if last.baseline - box.baseline > _COLUMN_HEIGHT * last.size and box.left > last.left + last.size
    ]
    start = 0
    for (before, jump), (_, after) in pairwise(pairwise([0, *jumps, len(boxes)])):
        if _has_prose(boxes[jump:after]) and _has_prose(boxes[before:jump]):
            yield boxes[start:jump]
            start = jump
    if boxes:
        yield boxes[start:]


def _has_prose(boxes: Sequence[Box]) -> bool:
    """Whether a sentence runs from one full line to the next."""
    return any(
        len(above.text.split()) >= _PROSE_WORDS
        and above.right - above.left > FULL_LINE * above.size * 2 / 3
        and box.text[0].islower()
        and box.left < above.right
        for above, box in pairwise(boxes)
    )


def _parts(boxes: Sequence[Box], view: _View, typesetting: Typesetting) -> Iterator[Grid | Block]:
    """Tables and paragraphs from the top down. Running text beside a table is no column of it."""
    stacks = (stack for stack in _stacks(boxes) if _is_running_text(stack))
    running = [box for stack in stacks if not _is_label(stack, boxes, view.ruling) for box in stack]
    others = set(boxes).difference(running)
    lines = lines_of([box for box in boxes if box in others], view.ruling) if others else []
    tables = list(find_tables(lines))
    taken = {index for table in tables for index in table.lines}
    loose = [box for index, line in enumerate(lines) if index not in taken for box in line.boxes] + running
    parts: list[tuple[float, Grid | Block]] = []
    for table in tables:
        table.grid.page = view.number
        parts.append((lines[table.lines.start].baseline, table.grid))
    prose = _prose_lines(lines_of(loose, Ruling([]))) if loose else ()
    parts += [(block[0].baseline, block) for block in typesetting.blocks(prose)]
    return (part for _, part in sorted(parts, key=lambda part: part[0]))


def _stacks(boxes: Sequence[Box]) -> Iterator[Sequence[Box]]:
    """The boxes that are drawn one after another, each just under the last."""
    start = 0
    for index, (above, box) in enumerate(pairwise(boxes), 1):
        if not (
            0 < box.baseline - above.baseline < _MARGIN_STEP * box.size
            and abs(box.left - above.left) < _WORD_GAP * box.size
        ):
            yield boxes[start:index]
            start = index
    yield boxes[start:]


def _is_label(stack: Sequence[Box], boxes: Sequence[Box], ruling: Ruling) -> bool:
    """Whether lines of prose name a row: a figure stands beside them, under the same rule."""
    first, last = stack[0], stack[-1]
    rules = ruling.between(first.baseline - _MARGIN_STEP * first.size, first.baseline)
    edge = max((rule.right for rule in rules if rule.left <= first.left), default=0)
    beside = (box for box in boxes if first.baseline <= box.baseline <= last.baseline)
    return any(first.right < box.left < edge and is_datum(box.text) for box in beside)


def _is_running_text(stack: Sequence[Box]) -> bool:
    running = sum(len(box.text.split()) > _PROSE_WORDS and box.text[0].islower() for box in stack)
    return len(stack) >= _PROSE_LINES and running > len(stack) / 2


def _prose_lines(lines: Sequence[Line]) -> Iterator[Box]:
    """Each line whole again, unless it runs through two paragraphs that stand side by side."""
    for line in lines:
        parts = [line.boxes[:1]]
        for last, box in pairwise(line.boxes):
            gap = (box.left - last.right) / box.size
            is_full = min(len(last.text.split()), len(box.text.split())) >= _PROSE_WORDS
            if gap > _WORD_GAP or (is_full and gap > 1):
                parts.append([])
            parts[-1].append(box)
        whole = (reduce(lambda line, box: line.followed_by(box, "\t"), part) for part in parts)
        yield from (box for box in whole if not pages.PAGE_NUMBER.fullmatch(box.text))


def _take_running_text(views: Sequence[_View], layouts: Sequence[list[Grid | Block]]) -> list[Block]:
    """Move out the headers and footers that would cut into sentences. Over a table, they may be its title."""

    def wording(view: _View, part: Grid | Block) -> str:
        is_marginal = isinstance(part, list) and view.in_margin(part[0]) and view.in_margin(part[-1])
        return " ".join(box.text for box in part) if isinstance(part, list) and is_marginal else ""

    wordings = [[wording(view, part) for part in layout] for view, layout in zip(views, layouts, strict=True)]
    repeats = Counter(text for texts in wordings for text in set(texts) if text)
    running: list[Block] = []
    for layout, texts in zip(layouts, wordings, strict=True):
        own = [index for index, text in enumerate(texts) if repeats[text] < 2]
        grids = [index for index in own if isinstance(layout[index], Grid)]
        # Under the page's own title, "(In millions)" belongs to its table however many pages have it.
        own = sorted({*own, *(at for grid in grids for at in range(max(own[0], grid - _TITLE_LINES), grid))})
        titles = own[0] if own and isinstance(layout[own[0]], Grid) else 0
        running += [
            part
            for index, part in enumerate(layout)
            if index >= titles and index not in own and isinstance(part, list)
        ]
        layout[titles:] = [layout[index] for index in own]
    return running


def _rejoin(layouts: Sequence[list[Grid | Block]]) -> None:
    """Make each paragraph whole again that the end of a page or a column cut."""
    last: Grid | Block | None = None
    for layout in layouts:
        kept = []
        for part in layout:
            if isinstance(last, list) and isinstance(part, list) and runs_on(last, part):
                last += part
            else:
                kept.append(last := part)
        layout[:] = kept


def _unread(drawn: Sequence[Page], views: Sequence[_View]) -> Iterator[Skipped]:
    """The pages that may show figures outside their text, and each other picture once."""
    inked: Counter[int] = Counter()
    for view in views:
        inked[view.number] += round(sum((box.right - box.left) * box.size for box in view.boxes))
    uses = Counter(digest for page in drawn for digest in {picture.digest for picture in page.pictures})
    named: set[Picture] = set()
    for page in drawn:
        place, text = f"page {page.number}", inked[page.number] / (page.area.size or 1)
        own = [picture for picture in page.pictures if uses[picture.digest] == 1 or not text]  # no letterhead
        share = sum(picture.share for picture in own)
        content = b"".join([b"%d" % page.shapes, *(picture.digest for picture in page.pictures)])
        if page.is_unmapped:
            yield Skipped.embedded(
                place, "", content, "a page whose fonts do not say which characters they draw"
            )
        elif share > _MOSTLY or (share > (_LARGE if text else _ORNAMENT) and text < _TEXT_TO_PICTURE * share):
            yield Skipped.embedded(place, "", content, "a page that is mostly a picture")
        elif not text and page.shapes > _OUTLINED_TEXT:
            yield Skipped.embedded(place, "", content, "a page that is a drawing with no text")
        elif new := {picture for picture in page.pictures if picture.share > _ORNAMENT} - named:
            named |= new
            yield Skipped.picture(place)
