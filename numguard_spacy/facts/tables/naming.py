"""Gathers the facts of a file's tables, and names those that have no name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.factset import MAX_FACTS, TOO_MANY
from numguard_spacy.facts.tables.grid import Table
from numguard_spacy.facts.tables.reading import Found, TableReader
from numguard_spacy.facts.tables.words import heading_of, period_of

_NOT_WORD = re.compile(r"\W+")
# What tells two like facts apart, in the order in which it is tried.
_QUALIFIERS: dict[str, Callable[[Found], str]] = {
    "sheet": lambda found: found.table.sheet,
    "table": lambda found: found.table.titles[-1] if found.table.titles else "",
    "section": lambda found: found.section,
}


def table_facts(tables: Iterable[Table], usual_mark: str | None, notes: list[str]) -> list[Fact]:
    """The facts of a file. `usual_mark` is its decimal mark if no cell shows one."""
    proofs: dict[str, str] = {}
    readers = [TableReader(table, proofs, usual_mark) for table in tables]
    for reader in readers:
        place = reader.table.place(reader.table.header_row)
        notes += _describe(reader) if reader.values else [f"Not read: the table in {place} has no figures"]
    if not any(reader.values for reader in readers):
        raise InputError(
            "found no table of figures. It needs a header row, with a 'name' and a 'value' column, "
            "or with a column of names and columns of numbers."
        )
    if "," in proofs:
        notes.append(f"Decimal commas, as in {proofs[',']}")
    found = list(islice((each for reader in readers if reader.values for each in reader), MAX_FACTS + 1))
    if len(found) > MAX_FACTS:
        raise InputError(TOO_MANY)
    unnamed = [each for each in found if not each.is_named]
    for each in unnamed:
        if each.table.sheet and not each.fact.period and (period := period_of(each.table.sheet)):
            each.fact.period = str(period)
    _tell_apart(unnamed)
    return _named(found)


def _identity(fact: Fact) -> tuple[object, ...]:
    return fact.label, fact.period, fact.unit, *fact.about.items()


def _tell_apart(found: Sequence[Found]) -> None:
    """Make a facet of the sheet, the table or the section, wherever that is all that differs."""
    for key, qualifier in _QUALIFIERS.items():
        if len(set(map(qualifier, found))) < 2:
            continue
        twins, sizes = defaultdict(set), defaultdict(set)
        for each in found:
            if each.is_size:  # tables on different things repeat their arms' N, which makes them no twins
                sizes[_identity(each.fact)].add(each.fact.value)
            else:
                twins[_identity(each.fact)].add(qualifier(each))
        needed = {name for names in twins.values() if len(names) > 1 for name in names if name}
        for each in found:
            name = qualifier(each)
            if name in needed or (name and each.is_size and len(sizes[_identity(each.fact)]) > 1):
                _qualify(each.fact, key, name)


def _qualify(fact: Fact, key: str, text: str) -> None:
    heading = heading_of(text, is_column=fact.period is None)
    fact.period = fact.period or heading.period
    if heading.name:
        fact.about = {**fact.about, key: heading.name}


def _named(found: Sequence[Found]) -> list[Fact]:
    """Name facts `label[period,facet,…]`, as built figures are, and refuse a name that is given twice."""
    by_name: dict[str, Found] = {}
    for each in found:
        fact = each.fact
        if not each.is_named:
            facets = ",".join(filter(None, (fact.period, *fact.about.values())))
            stem, ending = _slug(fact.label or "value"), f"[{facets}]" if facets else ""
            other = by_name.get(stem + ending)
            if fact.name == "fact_pct" or (other and other.fact.unit != fact.unit):
                stem += "_" + ("pct" if fact.unit == "%" else _slug(fact.unit or "n"))
            fact.name = stem + ending
        first = by_name.setdefault(fact.name, each)
        if first is not each and (each.is_named or first.fact != fact):
            advice = "Give each its own name." if each.is_named else "Add a column that tells them apart."
            raise InputError(
                f"{each.table.place(each.row)}: fact {brief(fact.name)}: duplicate name, "
                f"as in {first.table.place(first.row)}. {advice}"
            )
    return [each.fact for each in by_name.values()]


@lru_cache(maxsize=4096)
def _slug(text: str) -> str:
    return _NOT_WORD.sub("_", text.lower()).strip("_") or text


def _describe(reader: TableReader) -> Sequence[str]:
    """How a table was understood, for people."""
    table = reader.table
    shape = "long table, a row for each fact" if reader.is_long else "wide table, a fact for each cell"
    roles = {"note": "not read", "figures": "values", "part of year": "period"}
    listed = [
        f"{c.title or '(no heading)'} = {roles.get(c.role, c.role)}"
        for c in reader.columns
        if c.title or c.sample
    ]
    return [f"Header in {table.place(table.header_row)}: {shape}", f"  {'; '.join(listed)}"]
