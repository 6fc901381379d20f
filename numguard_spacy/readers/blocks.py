"""What pages do to a document: headers and footers, and tables that run over several."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from numguard_spacy.document import Cell, Grid, Paragraph, Place
from numguard_spacy.text.boxes import FIGURE

Block = Paragraph | Grid

_CONTINUED = re.compile(r"\W*\b(?:cont(?:inued|'d|’d|d)?)\b\W*", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\W*(?:page\W*)?\d{0,4}(?:\s*(?:of|/)\s*\d{0,4})?\W*", re.IGNORECASE)
_UNNUMBERED_PAGE = re.compile(r"page(?:\s+of)?", re.IGNORECASE)
_TITLE_LINES = 6  # how far before a table the lines reach that its next page may repeat


def margins(blocks: Iterable[Block], body: Iterable[Block] = ()) -> list[Block]:
    """Page headers and footers, each once, and apart from the last section. None repeats a caption."""
    grids = [block for block in body if isinstance(block, Grid)]
    seen = {line for grid in grids for line in grid.caption.split("\n")}
    seen.update(
        _text(cell) for grid in grids for row in grid.rows[:_TITLE_LINES] for cell in row if _is_lent(cell)
    )
    items: list[Block] = []
    for paragraph in _paragraphs(blocks):
        if paragraph.text not in seen and not seen.issuperset(paragraph.text.split("\n")):
            seen.add(paragraph.text)
            items.append(replace(paragraph, kind="item", level=0))
    return [Paragraph("Page margins", "heading", 1, items[0].places[:1]), *items] if items else []  # type: ignore[union-attr]


def under_page_header(blocks: list[Block], header: Sequence[Block]) -> list[Block]:
    """A section's blocks. A table that opens it takes its title, and any headings, from the page header."""
    if not (blocks and header and isinstance(first := blocks[0], Grid)) or first.caption or not first.rows:
        return blocks
    last, rows = header[-1], first.rows
    if isinstance(last, Grid) and last.rows and _lacks_header(first) and _width(last) == _width(first):
        header, rows = header[:-1], [*last.rows, *rows]
    caption = ""
    places: list[Place] = []
    for line in _paragraphs(header):
        if not _UNNUMBERED_PAGE.fullmatch(line.text):
            places += [place.moved(place.offset + len(caption)) for place in line.places]
            caption += f"{line.text}\n"
    return [replace(first, rows=rows, caption=caption.rstrip(), caption_places=places), *blocks[1:]]


def join_continued(blocks: Iterable[Block]) -> list[Block]:
    """Blocks in which a table that runs over pages is one table. Its repeated headings stay in it."""
    joined: list[Block] = []
    table: Grid | None = None
    titles: set[str] = set()  # the lines that stand over `table`
    between: list[Paragraph] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            between.append(block)
            continue
        lines = [
            line for text in (*(each.text for each in between), block.caption) for line in text.split("\n")
        ]
        new = [line for line in lines if _title(line) not in titles]
        if table and _continues(table, block) and all(map(_PAGE_NUMBER.fullmatch, map(_title, new))):
            table.rows += block.rows
            joined += [each for each in between if each.text in new]
        else:
            table = replace(block, rows=list(block.rows))
            titles = set(map(_title, lines[-_TITLE_LINES - block.caption.count("\n") :]))
            joined += [*between, table]
        between = []
    return joined + list(between)


def _continues(table: Grid, following: Grid) -> bool:
    if not (table.rows and following.rows) or _width(table) != _width(following):
        return False
    is_repeated = [_title(_text(cell)) for cell in table.rows[0]] == [
        _title(_text(cell)) for cell in following.rows[0]
    ]
    return is_repeated or (_lacks_header(following) and not _lacks_header(table))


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


def _title(line: str) -> str:
    return " ".join(_CONTINUED.sub(" ", line[:500]).lower().split())


def _width(grid: Grid) -> int:
    return len(grid.rows[0])


def _text(cell: Cell | str) -> str:
    return cell if isinstance(cell, str) else cell.text
