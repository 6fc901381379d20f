"""RTF files. A table's title and its column headings may stand in the page header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from numguard_spacy.document import Cell, Document, Grid, Paragraph, Place
from numguard_spacy.errors import InputError
from numguard_spacy.readers import fixed_width, pages
from numguard_spacy.readers.blocks import margins
from numguard_spacy.readers.boxes import Columns, Extent, is_datum, is_figure
from numguard_spacy.readers.rtf_parts import Border, Page, Row, Story, Text
from numguard_spacy.readers.rtf_text import Parser
from numguard_spacy.text.runs import Run, cell_of, join, text_of

_TWIPS_IN_POINT = 20
_RAGGED = 120  # twips by which the edges of one column differ from row to row
_LONGEST_TITLE = 250  # characters
_MAX_TITLES = 6
_MAX_MARGINS = 60  # paragraphs and rows; more do not fit on a page
_MAX_COLUMNS = 1000
_HERE = Place(0)  # stands in until a table has its number, and makes typed indents count
_SIGNATURE = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")


class _Cell(NamedTuple):
    extent: Extent
    cell: Cell


_Cells = list[_Cell]  # of a row


def read(data: bytes) -> Document:
    if not (opening := _SIGNATURE.match(data)):
        raise InputError("this is not a readable RTF file. It is damaged or in another format.")
    parser = Parser(data[opening.end() - len(r"{\rtf") :].decode("latin-1"))
    parser.run()
    unused: list[Story] = []
    blocks = pages.joined([_page(page, unused) for page in parser.pages])
    paragraphs = 0
    for block in blocks:
        if isinstance(block, Grid):
            _name_rows(block)
        else:
            block.places = [Place(0, f"paragraph {(paragraphs := paragraphs + 1)}")]
    stories = {id(story): story for story in (*unused, *parser.asides)}.values()
    lines = [line for story in stories for line in _lines([*story.parts, story.text])]
    asides = margins([Paragraph(line, places=[Place(0, "page margin")]) for line in lines], blocks)
    return Document([*blocks, *asides], parser.skipped)


def _name_rows(grid: Grid) -> None:
    grid.caption_places = [Place(0, grid.name)] if grid.caption else ()
    for index, row in enumerate(grid.rows):
        places = (Place(0, f"{grid.name}, row {index + 1}"),)
        grid.rows[index] = [cell if isinstance(cell, str) else Cell(*cell[:-1], places) for cell in row]


def _page(page: Page, unused: list[Story]) -> list[pages.Block]:
    """A page's blocks. Its margins are the title and notes of a table that opens it, or else `unused`."""
    parts = page.parts
    first = next((index for index, part in enumerate(parts) if isinstance(part, Row)), len(parts))
    titles = _lines(parts[:first])
    is_titled = len(titles) <= _MAX_TITLES and all(len(line) <= _LONGEST_TITLE for line in titles)
    if first == len(parts) or not is_titled or len(page.header.parts) + len(page.footer.parts) > _MAX_MARGINS:
        unused += [page.header, page.footer]
        return list(_blocks(parts, "", []))
    header = [part for part in (*page.header.parts, page.header.text) if isinstance(part, Row) or part.runs]
    split = _first_heading_row(header, parts[first:])
    blocks = _blocks(
        [*parts[:first], *header[split:], *parts[first:]], "\n".join(_lines(header[:split])), titles
    )
    return [*blocks, *map(Paragraph, _lines([*page.footer.parts, page.footer.text]))]


def _blocks(parts: Sequence[Text | Row], caption: str, titles: list[str]) -> Iterator[pages.Block]:
    for is_table, group in groupby(parts, key=lambda part: isinstance(part, Row)):
        if is_table:
            yield from _grids([part for part in group if isinstance(part, Row)], caption, titles)
        else:
            yield from _paragraphs([part for part in group if isinstance(part, Text)])


def _first_heading_row(header: Sequence[Text | Row], body: Sequence[Text | Row]) -> int:
    """Where the rows start that close a page header and have the columns of the table under it."""
    rows = [part for part in body[:20] if isinstance(part, Row)]
    edges = [border.right for row in rows for border in row.borders]
    start = len(header)
    while (
        start and isinstance(row := header[start - 1], Row) and len(row.cells) > 1 and not rows[0].is_heading
    ):
        fits = all(any(abs(border.right - edge) <= _RAGGED for edge in edges) for border in row.borders[:-1])
        has_page_number = any(pages.PAGE_NUMBER.search(text_of(cell.runs)) for cell in row.cells)
        if has_page_number or not (fits or len(row.cells) == len(rows[0].cells)):
            break
        start -= 1
    return start


def _lines(parts: Iterable[Text | Row]) -> list[str]:
    """The lines of paragraphs and rows, without page numbers."""
    texts = (text for part in parts for text in (part.cells if isinstance(part, Row) else [part]))
    lines = (line for text in texts for line in join(text.runs)[0].splitlines())
    return [kept for line in lines if (kept := pages.PAGE_NUMBER.sub("", line).strip())]


def _paragraphs(texts: list[Text]) -> Iterator[pages.Block]:
    """Paragraphs, and the tables that are typed among them with tabs, or with spaces in a monospaced font."""
    for is_typed, group in groupby(texts, key=_may_be_typed_table):
        same = list(group)
        typed = "\n".join("".join(run.text for run in text.runs) for text in same) if is_typed else ""
        blocks = fixed_width.parse(typed).blocks
        if any(isinstance(block, Grid) for block in blocks):
            yield from blocks
            continue
        for text in same:
            if (written := join(text.runs)[0]) and not pages.PAGE_NUMBER.fullmatch(written):
                yield Paragraph(
                    written, "heading" if text.level else "item" if text.is_item else "prose", text.level
                )


def _may_be_typed_table(text: Text) -> bool:
    if text.is_item or any(run.script for run in text.runs):
        return False
    return text.is_monospaced or any("\t" in run.text for run in text.runs)


def _grids(rows: list[Row], caption: str, titles: list[str]) -> Iterator[Grid]:
    """A grid for each table in some rows. New headings over other columns start another."""
    table: list[_Cells] = []
    data: Row | None = None  # the table's last row of figures
    _align(rows)
    for row, cells in zip(rows, _merged(rows), strict=True):
        texts = [cell.text for _, cell in cells if cell.text]
        if data and len(texts) > 1 and not any(map(is_figure, texts)) and _edges(row) != _edges(data):
            yield _grid(table, caption)
            table, data, caption = [], None, caption or "\n".join(titles)
        table.append(cells)
        data = row if any(map(is_datum, texts[1:])) else data
    if any(cell.text for cells in table for _, cell in cells):
        yield _grid(table, caption)


def _align(rows: list[Row]) -> None:
    """Give the fullest rows the same edges. Headings in a page header are often set to other widths."""
    edges = [tuple(border.right for border in row.borders) for row in rows]
    width = max(map(len, edges))
    full = Counter(rights for rights in edges if len(rights) == width)
    [(usual, _)] = full.most_common(1)
    moves = {old: new for rights in full if rights != usual for old, new in zip(rights, usual, strict=True)}
    for row, rights in zip(rows, edges, strict=True):
        if moves and not set(usual).issuperset(rights) and all(right in moves for right in rights):
            row.borders = [Border(moves[right], merged) for right, merged in row.borders]


def _edges(row: Row) -> list[int]:
    return [round(border.right / _RAGGED) for border in row.borders if border.merged != "left"]


def _merged(rows: list[Row]) -> list[_Cells]:
    """Each row's cells with their extents. One merged into its neighbour makes that wider or higher."""
    merged: list[_Cells] = []
    owners: dict[
        float, tuple[_Cells, int]
    ] = {}  # by left edge: the cell that the next row may be merged into
    for row in rows:
        if len(row.cells) > _MAX_COLUMNS:
            raise InputError(f"a table has over {_MAX_COLUMNS:,} columns, which is the limit")
        cells: _Cells = []
        above, owners, left = owners, {}, row.left
        # SAS sets the figures of a group's first row beside both that row and the group's name over it.
        is_shared = all(border.merged == "up" for border in row.borders[1:])
        for index, text in enumerate(row.cells):
            right, into = row.borders[index] if index < len(row.borders) else (0, "")
            right = right if right > left else left + 10 * _RAGGED
            if into == "left" and cells:
                cells[-1] = cells[-1]._replace(extent=Extent(cells[-1].extent.left, right))
            elif into == "up" and left in above:
                holder, at = owners[left] = above[left]
                extent, cell = holder[at]
                if is_shared and cells and cell.rows == 1 and is_figure(cell.text):
                    holder[at] = _Cell(extent, Cell())
                    cells.append(_Cell(extent, cell))
                else:
                    holder[at] = _Cell(extent, cell._replace(rows=cell.rows + 1))
            else:
                owners[left] = cells, len(cells)
                cells.append(_Cell(Extent(left, right), _cell(tuple(text.runs), text.indent, row.is_heading)))
            left = right
        merged.append(cells)
    return merged


@lru_cache(maxsize=1024)  # most cells of a long table are like an earlier one
def _cell(runs: tuple[Run, ...], indent: int, is_heading: bool) -> Cell:
    placed = [Run(run.text, _HERE, run.script, run.is_bold) for run in runs]
    return cell_of(placed, indent=max(0, indent) / _TWIPS_IN_POINT, is_heading=is_heading)


def _grid(table: list[_Cells], caption: str) -> Grid:
    """Cells in their columns. A column that is empty throughout is only a spacer, and is left out."""
    filled = [[(_inner(extent), cell) for extent, cell in cells if cell.text] for cells in table]
    columns = Columns.fewest(extent for cells in filled for extent, _ in cells)
    if len(columns) > _MAX_COLUMNS:
        raise InputError(f"a table has over {_MAX_COLUMNS:,} columns, which is the limit")
    rows: list[Sequence[Cell | str]] = []
    for cells in filled:
        row: list[Cell | str] = []
        for extent, cell in cells:
            span = columns.covered(extent)
            row += [""] * (span.start - len(row))
            row += [cell._replace(columns=len(span)) if len(span) > 1 else cell, *[""] * (len(span) - 1)]
        if row or rows:
            rows.append(row)
    return Grid(rows, caption=caption)


@lru_cache(maxsize=1024)
def _inner(extent: Extent) -> Extent:
    margin = min(_RAGGED, (extent.right - extent.left) / 4)
    return Extent(extent.left + margin, extent.right - margin)
