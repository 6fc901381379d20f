"""The reader for each kind of file, and its limit."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from numguard_spacy.document import Document
from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import MAX_BYTES, MB, read_bytes


class Format(NamedTuple):
    """A module whose `read` turns bytes into a document. It is imported only when it is needed."""

    reader: str
    max_bytes: int


_TEXT_BYTES = 100 * MB  # web pages and mail carry their pictures with them
_OFFICE_BYTES = 200 * MB  # mostly pictures

_DRAFTS = {
    **dict.fromkeys((".md", ".markdown"), Format("markdown", _TEXT_BYTES)),
    ".txt": Format("text", _TEXT_BYTES),
    **dict.fromkeys((".html", ".htm"), Format("html", _TEXT_BYTES)),
    ".docx": Format("docx", _OFFICE_BYTES),
    ".pptx": Format("pptx", _OFFICE_BYTES),
    ".pdf": Format("pdf", _OFFICE_BYTES),
    ".rtf": Format("rtf", _OFFICE_BYTES),
    ".eml": Format("eml", _TEXT_BYTES),
}
_TABLES = {
    **dict.fromkeys((".csv", ".tsv"), Format("delimited", MAX_BYTES)),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), Format("workbook", _OFFICE_BYTES)),
    **dict.fromkeys((".lst", ".out", ".prn"), Format("fixed_width", _TEXT_BYTES)),
}
_FORMATS = _DRAFTS | _TABLES
_ADVICE = {
    **dict.fromkeys((*_TABLES, ".yaml", ".yml"), ". If it holds facts, give it to --facts."),
    **dict.fromkeys((".doc", ".odt", ".pages"), ". Save it as .docx."),
    **dict.fromkeys((".ppt", ".odp", ".key"), ". Save it as .pptx."),
    **dict.fromkeys((".xlsb", ".numbers"), ". Save it as .xlsx."),
    ".msg": ". Save it as .eml.",
}

SUFFIXES = tuple(_DRAFTS)
DOCUMENT_SUFFIXES = tuple(_FORMATS)


def read_document(path: Path) -> Document:
    """A file's headings, paragraphs and tables, by the reader for its suffix."""
    if (kind := _FORMATS.get(path.suffix.lower())) is None:
        advice = "" if path.suffix.lower() in (".yaml", ".yml") else _ADVICE.get(path.suffix.lower(), "")
        raise InputError(f"{path}: not a kind of file that can be read ({', '.join(_FORMATS)}){advice}")
    data = read_bytes(path, kind.max_bytes)
    with naming(path):
        document: Document = import_module(f"{__package__}.{kind.reader}").read(data)
    return document


def read_draft(path: Path) -> Draft:
    """The draft of a file that holds one."""
    if (kind := _DRAFTS.get(path.suffix.lower())) is None:
        advice = _ADVICE.get(path.suffix.lower(), "")
        raise InputError(f"{path}: not a kind of file that can be checked ({', '.join(_DRAFTS)}){advice}")
    reader = "text" if kind.reader == "markdown" else kind.reader
    draft: Draft = import_module(f"{__package__}.{reader}").read(path)
    return draft
