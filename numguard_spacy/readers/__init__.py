"""Files in, documents and drafts out: one module for each format."""

from numguard_spacy.readers.formats import DOCUMENT_SUFFIXES, SUFFIXES, read_document, read_draft

__all__ = ["DOCUMENT_SUFFIXES", "SUFFIXES", "read_document", "read_draft"]
