"""Files in, drafts out: one module per format."""

from numguard_spacy.readers.folders import find_files, sources_of
from numguard_spacy.readers.sources import SUFFIXES, read_draft

__all__ = ["SUFFIXES", "find_files", "read_draft", "sources_of"]
