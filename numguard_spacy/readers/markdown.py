"""Markdown, as a file or as a string such as a passage or a tool's result."""

from dataclasses import replace

from numguard_spacy.document import Document, Grid, Paragraph, Skipped
from numguard_spacy.files import decode
from numguard_spacy.text.markdown import Markdown
from numguard_spacy.text.outline import grid_of
from numguard_spacy.text.plain import Plain


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(text: str) -> Document:
    """A text's blocks, without its markup."""
    return Document(blocks_of(Plain(text)), skipped_in(text))


def skipped_in(text: str) -> list[Skipped]:
    return Markdown(text).skipped if "![" in text or "<" in text else []


def blocks_of(plain: Plain) -> list[Paragraph | Grid]:
    blocks: list[Paragraph | Grid] = []
    caption, tables = "", 0
    for start, end, kind, level, rows in plain.outline():
        if kind == "caption":
            caption = plain.text[start:end]
        elif kind == "table":
            tables += 1
            blocks.append(replace(grid_of(plain.text, rows), name=f"table {tables}", caption=caption))
            caption = ""
        else:
            depth = {"heading": level, "item": (level + 1) // 2, "prose": 0}[kind]
            blocks.append(Paragraph(plain.text[start:end], kind, depth))
    return blocks
