"""Web pages. A place is a line and a column of the source."""

from numguard_spacy.document import Document, Paragraph
from numguard_spacy.files import decode
from numguard_spacy.readers.blocks import join_continued, margins, split_footers
from numguard_spacy.text.boxes import finished
from numguard_spacy.text.html import Page


def read(data: bytes) -> Document:
    return parse(decode(data))


def parse(source: str) -> Document:
    """What a browser shows, with no script run and nothing fetched."""
    page = Page(source)
    blocks, footers = split_footers(finished(page.content))
    blocks = join_continued(blocks)
    shown = {block.text for block in blocks if isinstance(block, Paragraph)}
    titles = [
        title for title in finished(page.titles) if isinstance(title, Paragraph) and title.text not in shown
    ]
    return Document(blocks + margins([*titles, *footers]), page.skipped)
