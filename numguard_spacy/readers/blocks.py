"""What pages do to a document: headers and footers, and tables that run over several."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from numguard_spacy.document import Cell, Grid, Paragraph, Place
from numguard_spacy.readers import pages
from numguard_spacy.readers.pages import Block
from numguard_spacy.text.boxes import FIGURE

_LEAST_PAGES = 5  # whose numbers follow one another
_HEADER_ROWS = 10  # the most that a table takes from a page header


def margins(blocks: Iterable[Block], body: Iterable[Block] = ()) -> list[Block]:
    """Page headers and footers, each once, and apart from the last section. None repeats a caption."""
    grids = [block for block in body if isinstance(block, Grid)]
    seen = {line for grid in grids for line in grid.caption.split("\n")}
    seen.update(
        _text(cell) for grid in grids for row in grid.rows[:_HEADER_ROWS] for cell in row if _is_lent(cell)
    )
    items: list[Paragraph] = []
    for paragraph in _paragraphs(blocks):
        if not seen.issuperset(lines := paragraph.text.split("\n")) and not pages.PAGE_NUMBER.fullmatch(
            paragraph.text
        ):
            seen.update(lines)
            items.append(replace(paragraph, kind="item", level=0))
    return [Paragraph("Page margins", "heading", 1, items[0].places[:1]), *items] if items else []


def under_page_header(blocks: list[Block], header: Sequence[Block]) -> list[Block]:
    """A section's blocks. Tables that open it take their title, and any headings, from the page header."""
    count = next((index for index, block in enumerate(blocks) if isinstance(block, Paragraph)), len(blocks))
    return [*(_titled(block, header) for block in blocks[:count]), *blocks[count:]]


def _titled(table: Block, header: Sequence[Block]) -> Block:
    if not (header and isinstance(table, Grid) and table.rows) or table.caption:
        return table
    last, rows = header[-1], table.rows
    if isinstance(last, Grid) and last.rows and _lacks_header(table) and _width(last) == _width(table):
        header, rows = header[:-1], [*last.rows, *rows]
    caption = ""
    places: list[Place] = []
    for line in _paragraphs(header):
        if not pages.PAGE_NUMBER.fullmatch(line.text):
            places += [place.moved(place.offset + len(caption)) for place in line.places]
            caption += f"{line.text}\n"
    return replace(table, rows=rows, caption=caption.rstrip(), caption_places=places)


def join_continued(blocks: Iterable[Block]) -> list[Block]:
    """Blocks in which a table that runs over pages is one. Any table may be the last of its page."""
    parts: list[list[Block]] = [[]]
    for block in blocks:
        parts[-1].append(block)
        parts += [[]] if isinstance(block, Grid) else []
    return pages.joined(parts)


def split_footers(blocks: Sequence[Block]) -> tuple[list[Block], list[Paragraph]]:
    """Blocks without the tables of one row that count a web page's printed pages, and the words of those."""
    alike: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for index, block in enumerate(blocks):
        rows = [row for row in block.rows if any(map(_text, row))] if isinstance(block, Grid) else []
        texts = [_text(cell) for cell in rows[0]] if len(rows) == 1 else []
        numbers = [text for text in texts if text.isdecimal() and len(text) < 4]
        if len(numbers) == 1:
            alike[tuple(sorted(set(texts) - {"", *numbers}))].append((index, int(numbers[0])))
    footers: set[int] = set()
    for found in alike.values():
        steps = [second - first for (_, first), (_, second) in pairwise(found)]
        if steps.count(1) >= max(_LEAST_PAGES, len(steps) / 2):
            footers |= {index for index, _ in found}
    words = [each for each in _paragraphs(blocks[at] for at in sorted(footers)) if not each.text.isdecimal()]
    return [block for index, block in enumerate(blocks) if index not in footers], words


def _lacks_header(grid: Grid) -> bool:
    first = grid.rows[0]
    return bool(first and _text(first[0])) and any(FIGURE.fullmatch(_text(cell)) for cell in first[1:])


def _paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
            continue
        yield from [Paragraph(block.caption, places=block.caption_places)] if block.caption else ()
        for cell in (cell for row in block.rows for cell in row if _text(cell)):
            yield Paragraph(_text(cell), places=() if isinstance(cell, str) else cell.places)


def _is_lent(cell: Cell | str) -> bool:
    """Whether a table has a cell from the page header."""
    return isinstance(cell, Cell) and any(place.name == "page header" for place in cell.places[:1])


def _width(grid: Grid) -> int:
    return len(grid.rows[0])


def _text(cell: Cell | str) -> str:
    return cell if isinstance(cell, str) else cell.text
