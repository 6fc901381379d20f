"""Plain text. It may be laid out as Markdown is, but all of it is seen."""

from numguard_spacy.document import Document
from numguard_spacy.files import decode
from numguard_spacy.readers.markdown import blocks_of
from numguard_spacy.text.markdown import Markdown
from numguard_spacy.text.outline import Outline
from numguard_spacy.text.plain import Plain


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(text: str) -> Document:
    return Document(blocks_of(Plain(text, outline_of(text))))


def outline_of(text: str) -> Outline:
    return Markdown(text, is_literal=True).blocks
