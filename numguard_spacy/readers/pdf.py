"""PDF files, whose paragraphs and tables are rebuilt from positions. Findings point to a page."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from numguard_spacy import lexicon
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import read_bytes
from numguard_spacy.readers.markdown import BREAK, GAP, MAX_DOCUMENT_BYTES, Cell, Run, Writer
from numguard_spacy.readers.pdf_lines import Line, Page, read_pages

Block = list[Line]  # a paragraph or a cell
Row = list[Block]  # blocks that stand side by side

_MARGIN = 0.12  # of the page's height
# Distances are in font sizes.
_LINE_STEP = 1.65  # from one baseline to the next, at most, unless the whole file is set wider
_MARGIN_STEP = 2.0  # a page number stands further than this from the text
_ROW_STEP = 2.4  # a caption between two tables stands further than this from the first
_LEVEL = 0.2
_FULL_LINE = 15  # a narrower line did not wrap
_HEADING_SIZE = 1.12  # of the body text's
_BULLET = re.compile(r"[•◦▪‣●○■·\ue000-\uf8ff]\s*")
_MARKER = re.compile(rf"{_BULLET.pattern}|[-–o*]|\(?(?:\d{{1,3}}|[a-z])[.)]")
_PAGE_NUMBER = re.compile(
    r"(?:(?:^|(?<=[|·•–—-] ))|\bpage )(\d{1,4})(?: ?(?:of|/) ?\d{1,4})?(?=$| [|·•–—-])", re.IGNORECASE
)
_NOTE_NUMBER = re.compile(r"(\d{1,3})(?:\.?\s*(?=[A-Z])|$)")
_WORD = re.compile(r"[^\W\d_]+")
_COMPOUNDS = {name: set(lexicon.entries(words)) for name, words in lexicon.load("hyphens").items()}


def read(path: Path) -> Draft:
    """The pages' text in reading order, and then their running headers and footers."""
    data = read_bytes(path, MAX_DOCUMENT_BYTES)
    with naming(path):
        pages = list(read_pages(data))
        had_text = [bool(page.lines) for page in pages]
        margins = _take_margins(pages)
        for page, has_text in zip(pages, had_text, strict=True):
            if not has_text or (page.has_pictures and not page.lines):
                raise InputError(
                    f"page {page.number} has no text, so it cannot be checked. "
                    "Run OCR on a scan, or check the source document."
                )
        writer = _Typesetting(pages).write()
        writer.margins(margins)
        return writer.draft(path)


def _take_margins(pages: Sequence[Page]) -> list[list[Run]]:
    """Remove page numbers, and move out the headers and footers that would cut into sentences."""
    edges = [(page, line, _PAGE_NUMBER.search(line.text)) for page in pages for line in _edge_lines(page)]
    shifts = Counter(int(number[1]) - page.number for page, _, number in edges if number)
    repeats = Counter(line.text for _, line, _ in edges)
    margins, taken = [], set()
    for page, line, number in edges:
        if number and (
            (shift := int(number[1]) - page.number) == 0 or shifts[shift] > max(1, len(pages) / 2)
        ):
            rest = line.text[: number.start()] + line.text[number.end() :]
            margins.append([Run(rest.strip(" |·•–—-"), line.runs[0].place)])
        elif repeats[line.text] > 1 and len(pages) > 1:
            margins.append(line.runs)
        else:
            continue
        taken.add(line)
    for page in pages:
        page.lines[:] = [line for line in page.lines if line not in taken]
    return margins


def _edge_lines(page: Page) -> Iterator[Line]:
    """The top and bottom lines, where they stand apart in the margin."""
    margin = _MARGIN * (page.head - page.foot)
    for sign, edge in ((1, page.foot), (-1, page.head)):
        inward = sorted(page.lines, key=lambda line: sign * line.baseline)
        outer = [line for line in inward if abs(line.baseline - inward[0].baseline) < line.size / 2]
        if outer and abs(outer[0].baseline - edge) < margin:
            step = (
                abs(inward[len(outer)].baseline - outer[0].baseline) if len(inward) > len(outer) else margin
            )
            yield from outer if step > _MARGIN_STEP * outer[0].size else ()


class _Typesetting:
    """Turns lines into blocks, by the sizes and spacing that the whole file uses."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        lines = [line for page in pages for line in page.lines]
        sizes: Counter[int] = Counter()
        for line in lines:
            sizes[round(line.size)] += len(line.text)
        body = max(sizes, key=sizes.__getitem__, default=0)
        self._heading_sizes = sorted((size for size in sizes if size > _HEADING_SIZE * body), reverse=True)
        self._words = {word for line in lines for word in _WORD.findall(line.text.lower())}
        wraps = Counter(
            round((above.baseline - line.baseline) / line.size, 1)
            for above, line in pairwise(lines)
            if line.text[0].islower() and above.baseline - line.baseline > line.size
        )
        self._step = max(_LINE_STEP, min(2.6, max(wraps, key=wraps.__getitem__, default=0) + 0.1))

    def write(self) -> Writer:
        writer = Writer()
        rows = [
            row
            for page in self._pages
            for row in self._rows(_with_markers(_without_note_numbers(page.lines)))
        ]
        for is_table, group in groupby(rows, key=lambda row: len(row) > 1):
            same = list(group)
            if is_table and len(same) > 1:
                writer.table(self._cells(same))
                continue
            for block in _rejoined([block for row in same for block in row if block]):
                runs, size = self._joined(block), round(block[0].size)
                if bullet := _BULLET.match(runs[0].text):
                    writer.item([runs[0]._replace(text=runs[0].text[bullet.end() :]), *runs[1:]], 0)
                elif size in self._heading_sizes:
                    writer.heading(runs, self._heading_sizes.index(size) + 1)
                else:
                    writer.paragraph(runs)
        return writer

    def _rows(self, lines: Sequence[Line]) -> list[Row]:
        rows: list[Row] = []
        for index, line in enumerate(lines):
            row = rows[-1] if rows else None
            if row and _is_beside(row[-1], line):
                row.append([line])
            elif row and self._wraps(row, line) and not _opens_table(rows[-2:], lines[index : index + 2]):
                row[-1].append(line)
            else:
                rows.append([[line]])
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
            if len(row) == 1 and _heads_section(above, row[0], below):
                row.append([])  # an empty cell keeps it in the table
        return rows

    def _wraps(self, row: Row, line: Line) -> bool:
        """Whether a line goes on from the last block of a row."""
        above = row[-1][-1]
        return (
            0 < above.baseline - line.baseline < self._step * line.size
            and abs(above.size - line.size) < 0.5
            and line.left < above.right
            and above.left < line.right
            and (len(row) == 1 or line.left > row[-2][-1].right)
            and not _BULLET.match(line.text)
        )

    def _cells(self, rows: Sequence[Row]) -> list[list[Cell]]:
        """Cells in the columns of the fullest rows."""
        rows = [[block for block in row if block] for row in rows]
        count = max(map(len, rows))
        full = [row for row in rows if len(row) == count]
        middles = sorted(sum(_middle(row[column]) for row in full) / len(full) for column in range(count))
        borders = [(left + right) / 2 for left, right in pairwise(middles)]
        table: list[list[Cell]] = []
        for row in rows:
            table.append([])
            column = 0
            for index, block in enumerate(row):
                own = min(bisect_right(borders, _middle(block)), count - len(row) + index)
                table[-1] += [Cell() for _ in range(own - column)]
                table[-1].append(Cell(self._joined(block)))
                column = max(own, column) + 1
        groups = [cell for cell in table[0][1:] if cell.runs]
        is_shared = len(rows[1]) > len(rows[0]) and 0 < len(groups) < count - 1
        if is_shared and (count - 1) % len(groups) == 0:  # headings over equal groups of columns
            table[0][1:] = [Cell(cell.runs, (count - 1) // len(groups)) for cell in groups]
        return table

    def _joined(self, block: Block) -> list[Run]:
        runs = list(block[0].runs)
        right = max(line.right for line in block)
        for above, line in pairwise(block):
            if above.text.endswith(("-", "–")) and above.text[-2:-1].strip():
                if self._splits_word(above.text, line.text):
                    runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            else:
                first_word = (len(line.text.split()[0]) + 2) * (line.right - line.left) / len(line.text)
                is_full = above.right + first_word > right and right - above.left > _FULL_LINE * above.size
                runs.append(GAP if is_full or line.text[0].islower() else BREAK)
            runs += line.runs
        return runs

    def _splits_word(self, above: str, below: str) -> bool:
        """Whether a line's last hyphen is only the typesetter's."""
        if not (above[-1] == "-" and above[-2].isalpha() and below[0].islower() and below[0].isalpha()):
            return False
        head, tail = _WORD.findall(above.lower())[-1], _WORD.findall(below.lower())[0]
        return head + tail in self._words or not (head in _COMPOUNDS["heads"] or tail in _COMPOUNDS["tails"])


def _is_beside(block: Sequence[Line], line: Line) -> bool:
    reach = line.size * 0.7
    return (
        line.left > max(block[0].right, block[-1].right)
        and block[-1].baseline - reach < line.baseline < block[0].baseline + 2 * reach
    )


def _opens_table(before: Sequence[Row], lines: Sequence[Line]) -> bool:
    """Whether a line is the first cell of a row, under a caption or a paragraph that it is no part of."""
    if len(before[-1]) > 1 or len(lines) < 2 or not _is_beside(lines[:1], lines[1]):
        return False
    is_level = abs(lines[0].baseline - lines[1].baseline) < _LEVEL * lines[0].size
    return before[-1][0][-1].right > lines[1].left or (is_level and len(before[0]) == 1)


def _heads_section(above: Row, block: Block, below: Row) -> bool:
    """Whether a lone block is a row within one table."""
    reach = _ROW_STEP * block[0].size
    return (
        len(above) >= len(below) > 1
        and block[0].right < below[1][0].left
        and 0 < above[0][-1].baseline - block[0].baseline < reach
        and 0 < block[-1].baseline - below[0][0].baseline < reach
    )


def _middle(block: Block) -> float:
    return (block[0].left + block[0].right) / 2


def _without_note_numbers(lines: Sequence[Line]) -> Iterator[Line]:
    """Lines without each footnote's own number, which opens smaller text and repeats a mark met above."""
    marks: dict[str, float] = {}  # with the size of the text that each stands in
    for line in lines:
        first, opening = line.runs[0], _NOTE_NUMBER.match(line.runs[0].text)
        if opening and opening[1] in marks and (first.script or line.size < marks[opening[1]] - 0.5):
            del marks[opening[1]]
            line.runs[0] = Run(first.text[opening.end() :], first.place)
            line.text = line.text[opening.end() :].lstrip()
        marks |= {run.text.strip(): line.size for run in line.runs[1:] if run.script}
        if line.text:
            yield line


def _with_markers(lines: Iterable[Line]) -> list[Line]:
    """Lines with each bullet or list number joined to its text, so that a list is not taken for a table."""
    joined: list[Line] = []
    for line in lines:
        if joined and _MARKER.fullmatch((marker := joined[-1]).text) and _is_beside([marker], line):
            opens_line = len(joined) < 2 or not _is_beside([joined[-2]], marker)
            if opens_line:
                text = marker.text if marker.text[-1] in ".)" else "•"
                runs = [Run(f"{text} ", marker.runs[0].place), *line.runs]
                joined[-1] = Line(
                    runs, f"{text} {line.text}", marker.left, line.right, line.baseline, line.size
                )
                continue
        joined.append(line)
    return joined


def _rejoined(blocks: Sequence[Block]) -> list[Block]:
    """Blocks with each paragraph whole again that the end of a page or a column cut."""
    joined: list[Block] = []
    for block in blocks:
        last, first = joined[-1][-1] if joined else None, block[0]
        if (
            last
            and (first.baseline > last.baseline + last.size or first.text[0].islower())
            and abs(first.size - last.size) < 0.5
            and last.right - last.left > _FULL_LINE * last.size
            and last.text[-1] not in ".!?:"
            and not _BULLET.match(first.text)
        ):
            joined[-1] += block
        else:
            joined.append(block)
    return joined
