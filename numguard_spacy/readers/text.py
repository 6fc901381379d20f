"""Plain text. It may be laid out as Markdown is, or have tables set with spaces, but all of it is seen."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from numguard_spacy.document import Cell, Document, Grid, Paragraph
from numguard_spacy.files import decode
from numguard_spacy.readers import fixed_width
from numguard_spacy.text.markdown import Markdown
from numguard_spacy.text.markdown_html import line_starts
from numguard_spacy.text.outline import Block, Outline, Slot, grid_of, table_of
from numguard_spacy.text.plain import Plain

_GUTTER = re.compile(r"^[^\n|\t]*\S  +[^\w\s]{0,3}\d[^\n|\t]*$", re.MULTILINE)  # two spaces before a figure
_PAGE = re.compile(r"[^\f]+")


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(text: str) -> Document:
    if _has_gutters(text):
        document = fixed_width.parse(text)
        if any(isinstance(block, Grid) for block in document.blocks):
            return document
    plain = Plain(text, Markdown(text, is_literal=True).blocks)
    return Document(blocks_of(plain.text, plain.outline()))


def outline_of(text: str) -> Outline:
    return with_aligned_tables(text, Markdown(text, is_literal=True).blocks)


def blocks_of(text: str, outline: Outline) -> list[Paragraph | Grid]:
    """A text's blocks as those of a document."""
    blocks: list[Paragraph | Grid] = []
    caption, tables = "", 0
    for start, end, kind, level, rows in outline:
        if kind == "caption":
            caption = text[start:end]
        elif kind == "table":
            tables += 1
            blocks.append(replace(grid_of(text, rows), name=f"table {tables}", caption=caption))
            caption = ""
        else:
            depth = {"heading": level, "item": (level + 1) // 2, "prose": 0}[kind]
            blocks.append(Paragraph(text[start:end], kind, depth))
    return blocks


def with_aligned_tables(text: str, outline: Outline) -> Outline:
    """An outline in which the tables that are set with spaces replace the lines that they take up."""
    if not _has_gutters(text):
        return outline
    tables = [
        table for table in _aligned_tables(text) if not {"|", "\t"} & set(text[table.start : table.end])
    ]
    blocks: list[Block] = []
    done = index = 0
    for block in outline:
        while index < len(tables) and (table := tables[index]).start < block.end:
            blocks += [*_clipped(text, block, done, table.start), table]
            done, index = table.end, index + 1
        blocks += _clipped(text, block, done, block.end)
    return blocks


def _has_gutters(text: str) -> bool:
    return "  " in text and len(list(islice(_GUTTER.finditer(text), 2))) > 1


def _clipped(text: str, block: Block, start: int, end: int) -> list[Block]:
    """The part of a block between two offsets, if it has a word."""
    if start <= block.start and block.end <= end:
        return [block]
    start = max(start, block.start)
    has_word = block.kind != "table" and any(map(str.isalnum, text[start:end]))
    return [Block(start, end)] if has_word else []


def _aligned_tables(text: str) -> Iterator[Block]:
    for page in _PAGE.finditer(text):  # one at a time, as joining them would drop their repeated headings
        starts = line_starts(text, *page.span())
        for block in fixed_width.parse(page[0]).blocks:
            if isinstance(block, Grid) and (rows := _rows(block.rows, starts)):
                yield table_of(rows)


def _rows(rows: Sequence[Sequence[Cell | str]], starts: Sequence[int]) -> list[list[Slot | None]]:
    """A row for each line, since a cell that wraps is not one stretch of the text."""
    lines: dict[int, dict[int, Slot]] = defaultdict(dict)
    for row in rows:
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                continue
            ends = pairwise([*(place.offset for place in cell.places), len(cell.text)])
            for (_, _, line, at, _), (left, right) in zip(cell.places, ends, strict=True):
                if line and at:
                    start = starts[line - 1] + at - 1
                    slot = lines[line].get(column) or Slot.of(cell, start, start)
                    lines[line][column] = slot._replace(
                        end=start + len(cell.text[left:right].rstrip()), rows=1
                    )
    width = max(map(len, rows), default=0)
    return [[lines[line].get(column) for column in range(width)] for line in sorted(lines)]
