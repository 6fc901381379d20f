"""Joins the pages of a file, so that a table that runs over several is one."""

import re
from collections.abc import Iterable, Sequence

from numguard_spacy.document import Cell, Grid, Paragraph
from numguard_spacy.readers.boxes import is_datum

Block = Paragraph | Grid

PAGE_NUMBER = re.compile(r"\(?\bpage\b[:| \t]*+\d*+[ \t]*+(?:(?:of|/)[ \t]*+\d*+ *+)?\)?$", re.IGNORECASE)

_CONTINUED = re.compile(
    r"\b(?:continued|cont'?d|cont(?=\.)|concluded)\b|page\s+\d+(?:\s+of\s+\d+)?", re.IGNORECASE
)
_NOT_WORDS = re.compile(r"[^\w%$€£<>]+")


def joined(pages: Iterable[Sequence[Block]]) -> list[Block]:
    """The pages' blocks, with the titles, headings and notes that a table repeats on each page given once."""
    blocks: list[Block] = []
    table: Grid | None = None  # the last on the page before
    titles: set[str] = set()
    notes: set[str] = set()
    for whole in pages:
        if not (page := _bridged(block for block in whole if isinstance(block, Paragraph) or block.rows)):
            continue
        grids = [index for index, block in enumerate(page) if isinstance(block, Grid)]
        if not grids:
            blocks += page
            table = None
            continue
        first, last = page[grids[0]], page[grids[-1]]
        assert isinstance(first, Grid) and isinstance(last, Grid)
        above, below = _wordings(page[: grids[0]]), _wordings(page[grids[0] + 1 :])
        # What follows a table may be the next one's title, unless the new page repeats it or the old title.
        is_same = table and above <= titles and (above or notes <= below or first.caption)
        if table and is_same and _extend(table, first, is_adjacent=not (above or notes)):
            blocks += [block for block in page[grids[0] + 1 :] if not _wordings([block]) & notes]
            if last is first:
                notes |= below
                continue
        else:
            blocks += page
        table, notes = last, _wordings(page[grids[-1] + 1 :])
        titles = _wordings(page[: grids[-1]])
    for number, grid in enumerate((block for block in blocks if isinstance(block, Grid)), 1):
        grid.name = grid.name or f"table {number}"
    return blocks


def _bridged(blocks: Iterable[Block]) -> list[Block]:
    """A page's blocks, with the rows that only a gap parts from a table, and that have no headings, in it."""
    page: list[Block] = []
    for block in blocks:
        last = page[-1] if page else None
        is_bare = isinstance(block, Grid) and _has_data(
            next((row for row in block.rows if _filled(row)[1:]), ())
        )
        if not (
            is_bare and isinstance(last, Grid) and isinstance(block, Grid) and _extend(last, block, True)
        ):
            page.append(block)
    return page


def without_contents(blocks: list[Block], count: int) -> list[Block]:
    """Blocks without a table of contents: rising page numbers, beside texts that stand again further on."""
    wordings = _wordings(blocks)

    def is_contents(grid: Grid) -> bool:
        entries = [texts for row in grid.rows if len(texts := [*filter(None, _texts(row))]) > 1]
        numbers = [int(texts[-1]) for texts in entries if texts[-1].isdecimal() and len(texts[-1]) < 5]
        found = sum(_wording("".join(texts[:-1])) in wordings for texts in entries)
        is_rising = (
            len(numbers) >= len(entries) - 1 > 0 and numbers == sorted(numbers) and numbers[-1] <= count
        )
        return is_rising and found > len(entries) / 2

    return [block for block in blocks if not (isinstance(block, Grid) and is_contents(block))]


def _wording(text: str) -> str:
    return _NOT_WORDS.sub("", _CONTINUED.sub("", text)).lower()


def _wordings(blocks: Iterable[Block]) -> set[str]:
    return {_wording(block.text) for block in blocks if isinstance(block, Paragraph)} - {""}


def _texts(row: Sequence[Cell | str]) -> list[str]:
    return [cell if isinstance(cell, str) else cell.text for cell in row]


def _filled(row: Sequence[Cell | str]) -> list[tuple[int, str]]:
    return [(column, _wording(text)) for column, text in enumerate(_texts(row)) if text]


def _has_data(row: Sequence[Cell | str]) -> bool:
    return any(map(is_datum, _texts(row)[1:]))


def _extend(table: Grid, more: Grid, is_adjacent: bool) -> bool:
    """Add a grid's rows to a table if they go on from it: under the same headings, or under none."""
    if _wording(table.caption) != _wording(more.caption):
        return False
    repeated = 0
    for index, (old, new) in enumerate(zip(table.rows, more.rows, strict=False)):
        if _filled(old) != _filled(new):
            if not _has_data(new) and not _has_data(old) and len(_filled(new)) > 1 and not repeated:
                return False
            break
        if _has_data(new):
            break
        repeated = index + 1 if any(column for column, _ in _filled(new)) else repeated
    rows = more.rows[repeated:]
    opening = next((row for row in rows if len(_filled(row)) > 1), ())
    if not repeated and not (is_adjacent and max(map(len, rows)) == max(map(len, table.rows[:100]))):
        return False
    if not _has_data(opening) and (not repeated or any(map(_has_data, table.rows[repeated : repeated + 3]))):
        return False  # other headings, as on the pages of a table too wide for one
    notes = [_filled(row) for row in rows[-10:] if len(_filled(row)) == 1]
    while len(table.rows) > repeated and _filled(table.rows[-1]) in notes and len(_filled(rows[-1])) == 1:
        table.rows.pop()
    table.rows += rows
    return True
