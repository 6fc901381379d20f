"""Plain text and Markdown, which need no conversion."""

from pathlib import Path

from numguard_spacy.draft import MAX_CHARACTERS, Draft
from numguard_spacy.files import read_text

_BYTES_PER_CHARACTER = 4  # the most that any encoding takes


def read(path: Path) -> Draft:
    """A draft whose offsets, lines and columns are the file's own."""
    return Draft(read_text(path, _BYTES_PER_CHARACTER * MAX_CHARACTERS), id=str(path), path=str(path))
