"""Evidence files of every format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numguard_spacy.document import Document, Grid, Paragraph
from numguard_spacy.facts import FactSet
from numguard_spacy.facts.loading import SUFFIXES, included_files, load_facts, sector_files
from numguard_spacy.facts.origin import Passage
from numguard_spacy.facts.tables.records import record_facts

__all__ = ["SUFFIXES", "included_files", "sector_files"]


def load_evidence(paths: Sequence[Path], fiscal_year_end: int | None = None) -> FactSet:
    """The facts of fact files, of any other JSON, and of the tables in documents."""
    return FactSet(fiscal_year_end=fiscal_year_end).merged(*map(load_facts, paths))


def load_sources(paths: Sequence[Path], fiscal_year_end: int | None = None) -> FactSet:
    """The tables of documents as facts, and their prose as passages."""
    from numguard_spacy.readers import read_document

    found = (document_facts(read_document(path), path.name, fiscal_year_end, prose=True) for path in paths)
    return FactSet(fiscal_year_end=fiscal_year_end).merged(*found)


def table_facts(tables: Any, fiscal_year_end: int | None = None) -> FactSet:
    """The facts of a record's `tables`."""
    grids: list[Paragraph | Grid] = [Grid(table["rows"], caption=table.get("title", "")) for table in tables]
    return document_facts(Document(grids), "", fiscal_year_end)


def document_facts(
    document: Document, file: str, fiscal_year_end: int | None = None, *, prose: bool = False
) -> FactSet:
    """The facts of a document's tables. With `prose`, its paragraphs are a passage."""
    grids = (block for block in document.blocks if isinstance(block, Grid))
    texts = [block.text for block in document.blocks if isinstance(block, Paragraph)] if prose else []
    passages = [Passage("\n\n".join(texts), file)] if texts else []
    found = (FactSet(record_facts(grid.rows[1:], list(map(str, grid.rows[0])))) for grid in grids)
    return FactSet(passages=passages, fiscal_year_end=fiscal_year_end).merged(*found)


def left_out_line(facts: FactSet) -> str | None:
    """One line on the parts of the evidence that gave no fact, or None if there are none."""
    parts = [(table, part) for table in facts.tables for part in table.left_out]
    if not parts:
        return None
    table, part = parts[0]
    first = ", ".join(filter(None, (table.file, table.table, str(part))))
    more = f", and {len(parts) - 1:,} more" if len(parts) > 1 else ""
    return f"Left out of the evidence: {first}{more}. See: numguard-spacy facts show FILE"
