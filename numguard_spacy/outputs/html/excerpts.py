"""The part of a source table around the cells that a figure rests on."""

from collections.abc import Iterable
from typing import NamedTuple

from numguard_spacy.facts import Fact, FactSet

_MOST_TABLES = 3  # for one figure; the operands of a long sum are only listed
_MOST_CELLS = 12
_BESIDE = 2  # columns on each side of a marked cell

Row = tuple[tuple[str, bool], ...]  # each cell's text, and whether it is marked


class SourceTable(NamedTuple):
    title: str
    head: tuple[Row, ...]
    body: tuple[Row, ...]


def source_tables(cited: Iterable[Fact], facts: FactSet) -> list[SourceTable]:
    """A table for each cell, or one for several that lie close together."""
    return []
