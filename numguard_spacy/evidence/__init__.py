"""Evidence of every kind, as one FactSet."""

from numguard_spacy.evidence.documents import document_facts
from numguard_spacy.evidence.loading import (
    SUFFIXES,
    included_files,
    load_evidence,
    load_sources,
    sector_files,
)
from numguard_spacy.evidence.records import record_facts, table_facts
from numguard_spacy.evidence.sources import Excerpt, excerpt, left_out_line

__all__ = [
    "SUFFIXES",
    "Excerpt",
    "document_facts",
    "excerpt",
    "included_files",
    "left_out_line",
    "load_evidence",
    "load_sources",
    "record_facts",
    "sector_files",
    "table_facts",
]
