"""Reading and writing files, with errors that name them."""

from numguard_spacy.files.data import dump_json, parse_json, parse_yaml, read_data
from numguard_spacy.files.patterns import expanded, glob_advice
from numguard_spacy.files.reading import (
    MAX_BYTES,
    MAX_UNZIPPED_BYTES,
    MB,
    decode,
    open_archive,
    read_bytes,
    read_text,
)
from numguard_spacy.files.writing import locked, refuse_replacing, write_atomically, write_bytes

__all__ = [
    "MAX_BYTES",
    "MAX_UNZIPPED_BYTES",
    "MB",
    "decode",
    "dump_json",
    "expanded",
    "glob_advice",
    "locked",
    "open_archive",
    "parse_json",
    "parse_yaml",
    "read_bytes",
    "read_data",
    "read_text",
    "refuse_replacing",
    "write_atomically",
    "write_bytes",
]
