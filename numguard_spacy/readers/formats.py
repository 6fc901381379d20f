"""The reader for each kind of file, and its limit."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from numguard_spacy.document import Document
from numguard_spacy.draft import MAX_CHARACTERS, Draft
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import MAX_BYTES, MB, read_bytes, read_text
from numguard_spacy.readers import markdown, text
from numguard_spacy.readers.drafts import draft_of


class Format(NamedTuple):
    """A module whose `read` turns bytes into a document."""

    reader: str
    max_bytes: int


_TEXT_BYTES = 100 * MB  # web pages and mail carry their pictures with them
_OFFICE_BYTES = 200 * MB  # mostly pictures
_BYTES_PER_CHARACTER = 4  # the most that any encoding takes
_WORKBOOK_SIGNATURES = (b"PK", b"\xd0\xcf\x11\xe0")
_SAMPLE = 100_000  # bytes
_OPENS_TAG = re.compile(rb"[\s\0\xef\xbb\xbf\xff\xfe]*<")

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
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), Format("delimited", MAX_BYTES)),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), Format("workbook", _OFFICE_BYTES)),
    **dict.fromkeys((".lst", ".out", ".prn"), Format("fixed_width", _TEXT_BYTES)),
}
_FORMATS = _DRAFTS | _TABLES
_SAVE_AS = {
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
        advice = _SAVE_AS.get(path.suffix.lower(), "")
        raise InputError(f"{path}: not a kind of file that can be read ({', '.join(_FORMATS)}){advice}")
    data = read_bytes(path, kind.max_bytes)
    with naming(path):
        document: Document = import_module(f"{__package__}.{_true_reader(kind.reader, data)}").read(data)
    return document


def read_draft(path: Path) -> Draft:
    """The draft of a file that holds one. That of a text or Markdown file has the file's own text."""
    if (kind := _DRAFTS.get(suffix := path.suffix.lower())) is None:
        holds_facts = suffix in (*_TABLES, ".yaml", ".yml")
        advice = ". If it holds facts, give it to --facts." if holds_facts else _SAVE_AS.get(suffix, "")
        raise InputError(f"{path}: not a kind of file that can be checked ({', '.join(_DRAFTS)}){advice}")
    if kind.reader not in ("markdown", "text"):
        document = read_document(path)
        with naming(path):
            return draft_of(document, str(path))
    source = read_text(path, _BYTES_PER_CHARACTER * MAX_CHARACTERS)
    draft = Draft(source, id=str(path), path=str(path))
    if len(source) > MAX_CHARACTERS:  # the check refuses it
        return draft
    with naming(path):
        if kind.reader == "text":
            return replace(draft, outline=text.outline_of(source))
        return replace(draft, skipped=markdown.skipped_in(source))


def _true_reader(reader: str, data: bytes) -> str:
    """Many programs export a web page or delimited text under the name of a workbook or a text."""
    if reader == "text":
        lines = [line for line in data[:_SAMPLE].splitlines()[:-1] if line.strip(b"\0")]
        is_markdown = not all(line.strip(b"|-+: \t") for line in lines)  # it has a rule
        counts = ({line.count(mark) for line in lines} for mark in (b"\t" if is_markdown else b"\t|"))
        is_even = any(len(each) == 1 and 0 not in each for each in counts)
        return "delimited" if lines[1:] and is_even else reader
    if reader != "workbook" or data.startswith(_WORKBOOK_SIGNATURES) or not data:
        return reader
    return "html" if _OPENS_TAG.match(data) else "delimited"
