"""The structure of tables: where they stand in a grid, and which headings each cell has."""

from numguard_spacy.tables.frame import Step
from numguard_spacy.tables.regions import find_tables
from numguard_spacy.tables.table import Table

__all__ = ["Step", "Table", "find_tables"]
