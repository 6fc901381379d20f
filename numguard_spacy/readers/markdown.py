"""Markdown, as a file or as a string such as a passage or a tool's result."""

from numguard_spacy.document import Document, Skipped
from numguard_spacy.files import decode
from numguard_spacy.readers.text import blocks_of, with_aligned_tables
from numguard_spacy.text.markdown import Markdown
from numguard_spacy.text.plain import Plain


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(text: str) -> Document:
    """A text's blocks, without its markup."""
    plain = Plain(text)
    return Document(blocks_of(plain.text, with_aligned_tables(plain.text, plain.outline())), skipped_in(text))


def skipped_in(text: str) -> list[Skipped]:
    return Markdown(text).skipped if "![" in text or "<" in text else []
