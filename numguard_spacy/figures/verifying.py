"""Run the stored queries again, and compare."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.evidence import load_evidence, sector_files
from numguard_spacy.facts import Fact
from numguard_spacy.figures.databases import connect
from numguard_spacy.figures.names import fact_name, figure_of, single_period, unit_of
from numguard_spacy.figures.rows import Row, Rows, run_query
from numguard_spacy.quantities.period import parse_canonical

# Floats that are added in another order give another last few digits. That is no change.
_NOISE = Decimal("1e-9")  # of the value: what a sum of many millions of rows can drift by
_HALF_CENT = Decimal("0.005")  # a larger difference is real, however large the value...
_LAST_DIGITS = Decimal("1e-13")  # ...unless it is in a float's last three digits
_CANCELLED = Decimal("1e-9")  # what is left of a sum whose terms cancel
_ADDS_UP = re.compile(r"\b(?:sum|avg|total)\s*\(", re.IGNORECASE)


class Change(NamedTuple):
    """A stored fact that the data no longer gives, or a row that it did not give before."""

    path: Path
    name: str
    message: str


class Verification(NamedTuple):
    checked: int
    unchecked: int  # facts with no query
    changes: list[Change]


def verify_figures(
    facts: str | PathLike[str], db: str | PathLike[str], period: object = None
) -> Verification:
    """Compare a fact file, or a folder of them, with what their queries give now. Nothing is written."""
    source, only = Path(facts), str(single_period(period)) if period else None
    groups: dict[tuple[Path, str, str | None, str | None], list[Fact]] = {}
    unchecked = 0
    for path in fact_files(source):
        for fact in load_evidence([path]):
            if only and fact.period != only:
                continue
            if fact.query:
                groups.setdefault((path, fact.query, fact.period, figure_of(fact)), []).append(fact)
            else:
                unchecked += 1
    if not groups:
        raise InputError(f"{source}: no fact {f'of {only} ' if only else ''}has a query to run again")
    changes: list[Change] = []
    with connect(fspath(db), {query for _, query, _, _ in groups}) as database:
        for (path, query, when, figure), stored in groups.items():
            with naming(f"{path}: figure {brief(figure or stored[0].name)}{f' for {when}' if when else ''}"):
                rows = run_query(database, query, parse_canonical(when or ""), unit_of(stored[0].unit))
            changes += (Change(path, name, message) for name, message in _compare(stored, rows, figure))
    return Verification(sum(map(len, groups.values())), unchecked, changes)


def fact_files(source: Path) -> list[Path]:
    """The files that `FILE|DIR` stands for."""
    if files := list(sector_files(source).values()) if source.is_dir() else [source]:
        return files
    raise InputError(f"{source}: it has no fact file")


def _compare(stored: list[Fact], rows: Rows, figure: str | None) -> Iterator[tuple[str, str]]:
    unseen = dict(rows.by_facets)
    keys = [column.lower() for column in rows.columns]
    for fact in stored:
        about = {key.lower(): facet for key, facet in fact.about.items()}
        facets = tuple(map(about.get, keys))
        unseen.pop(facets, None)
        if (row := rows.by_facets.get(facets)) is None:
            yield fact.name, f"was {fact.value}, and the query no longer gives this row"
        elif not _is_same(fact, row):
            yield fact.name, f"was {fact.value}, is now {'null' if row.value is None else row.value}"
        elif row.sample_size is not None and fact.sample_size not in (None, row.sample_size):
            yield fact.name, f"had a sample of {fact.sample_size}, which is now {row.sample_size}"
    if figure:
        for facets, row in unseen.items():
            yield fact_name(figure, stored[0].period or "", facets), f"is a new row, with {row.value}"


def _is_same(fact: Fact, row: Row) -> bool:
    try:
        old, new = fact.value, Fact(fact.name, row.value).value
    except InputError:  # no longer a finite number
        return False
    if old == new or isinstance(old, date | None) or isinstance(new, date | None):
        return old == new
    size = max(abs(old), abs(new))
    allowed = min(size * _NOISE, _HALF_CENT)
    if isinstance(row.value, float):
        allowed = max(allowed, size * _LAST_DIGITS)
        if size <= _CANCELLED and _ADDS_UP.search(fact.query or ""):
            return True
    return abs(old - new) <= allowed
