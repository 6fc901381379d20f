"""Evidence of every kind, as one FactSet."""

from numguard_spacy.evidence.loading import (
    SUFFIXES,
    document_facts,
    included_files,
    left_out_line,
    load_evidence,
    load_sources,
    sector_files,
    table_facts,
)

__all__ = [
    "SUFFIXES",
    "document_facts",
    "included_files",
    "left_out_line",
    "load_evidence",
    "load_sources",
    "sector_files",
    "table_facts",
]
