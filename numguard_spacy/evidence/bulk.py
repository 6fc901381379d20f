"""A short cut for long flat tables: rows that differ only in plain names and numerals are read alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from operator import itemgetter
from typing import Any, NamedTuple

from numguard_spacy.evidence.axes import Axes
from numguard_spacy.evidence.context import column_letters
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.origin import Origin
from numguard_spacy.quantities.scaling import Look
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import EMPTY, MISSING, NUMBER, YEAR

LEAST_ROWS = 1000  # below this, finding the plain columns costs more than it saves

_REMEMBERED = 131_072  # numerals
_PLAIN = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?")
_SAME_KIND = str.maketrans(YEAR, NUMBER)


class _Mould(NamedTuple):
    """A fact that was read in full, from which others are cast."""

    column: int | None  # that of its value, if it has one
    letters: str
    unit: str | None
    label: str | None
    period: str | None
    about: dict[str, str] | None  # or None where it is that of the mould before
    name: str  # with a "%s" for each plain name


def _numeral(text: object) -> Decimal | None:
    return Decimal(text) if type(text) is str and _PLAIN.fullmatch(text) else None


class _Numerals(dict[object, Decimal | None]):
    """The values of a table's first numerals, so that equal values share one object."""

    def __missing__(self, text: object) -> Decimal | None:
        value = _numeral(text)
        if len(self) < _REMEMBERED:
            self[text] = value
        return value


def _getter(columns: Sequence[int]) -> Callable[[Any], tuple[Any, ...]]:
    """What takes some cells from a row, as a tuple."""
    start = columns[0] if columns else 0
    return itemgetter(*columns) if len(columns) > 1 else itemgetter(slice(start, start + len(columns)))


def _look(text: object) -> tuple[Look, bool] | None:
    """All that the reading of a numeral may depend on: its size, its decimals and its sign."""
    return None if (value := _numeral(text)) is None else (Look.of(value), value < 0)


def bulk_facts(
    table: Table, axes: Axes, read_row: Callable[[int], list[Fact]], origin: Origin, depend_on_size: bool
) -> Iterator[Fact]:
    """The facts of a flat table. `read_row` reads a row in full, and is asked once for each kind of row.

    `origin` is that of any cell.
    """
    plain = axes.plain_columns()
    keys = [axes.keys[at] for at in plain]
    keyed = list(zip(keys, plain, strict=True))
    names_of, kind_of = _getter(plain), _getter([at for at in table.stub_columns if at not in plain])
    width = max((*table.stub_columns, *table.value_columns), default=0) + 1
    moulds: dict[tuple[object, ...], list[_Mould] | None] = {}
    rows, kinds, new, cast = table.grid.rows, table.kinds, tuple.__new__, Fact.unchecked
    shapes = {each: each.translate(_SAME_KIND) for each in set(kinds)}
    (file, sheet, _, title, is_record), numerals = origin, _Numerals()
    for index in table.body_rows:
        cells: tuple[Any, ...] = tuple(rows[index])  # of text only
        if len(cells) < width:
            cells += ("",) * (width - len(cells))
        key: tuple[object, ...] = shapes[kinds[index]], kind_of(cells)
        if depend_on_size:
            key += tuple([_look(cells[at]) for at in table.value_columns])
        if (found := moulds.get(key)) is None:
            facts = read_row(index)
            if key not in moulds:
                moulds[key] = _moulds(table, index, facts, keys, names_of(cells))
            yield from facts
            continue
        names, number, facts = names_of(cells), index + 1, []
        for column, letters, unit, label, period, facets, name in found:
            if (value := None if column is None else numerals[cells[column]]) is None and column is not None:
                facts = read_row(index)
                break
            if facets is not None:
                about = facets.copy()
                for facet, at in keyed:
                    about[facet] = cells[at]
            place = new(Origin, (file, sheet, f"{letters}{number}", title, is_record and number))
            facts.append(fact := cast(value, unit, label, period, about, place))
            fact.name = name % names
        yield from facts


def _moulds(
    table: Table, index: int, facts: list[Fact], keys: list[str], names: tuple[str, ...]
) -> list[_Mould] | None:
    """A row's moulds, if each of its facts has just the numeral of its cell, whatever that may be."""
    columns = [at for at in table.value_columns if table.kind(index, at) not in EMPTY + MISSING]
    if not columns and len(facts) == 1 and facts[0].value is None and facts[0].origin:
        letters = facts[0].origin.cell.rstrip("0123456789")
        pairs = [(0, letters, facts[0])]
    elif len(columns) == len(facts) and all(
        fact.value is not None and fact.value == _numeral(table.grid.rows[index][at]) != 0
        for at, fact in zip(columns, facts, strict=True)
    ):
        pairs = [(at, column_letters(at), fact) for at, fact in zip(columns, facts, strict=True)]
    else:
        return None
    moulds: list[_Mould] = []
    for at, letters, fact in pairs:
        if tuple(fact.about.get(key) for key in keys) != names:
            return None
        facets = ["%s" if key in keys else facet.replace("%", "%%") for key, facet in fact.about.items()]
        inside = ",".join(filter(None, (fact.period, *facets)))
        name = fact.name.partition("[")[0].replace("%", "%%") + (f"[{inside}]" if inside else "")
        if name % names != fact.name:
            return None
        about = None if moulds and fact.about is facts[len(moulds) - 1].about else dict(fact.about)
        column = None if fact.value is None else at
        moulds.append(_Mould(column, letters, fact.unit, fact.label, fact.period, about, name))
    return moulds
