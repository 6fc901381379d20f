"""A short cut for long flat tables: rows that differ only in plain names and numerals are read alike."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain, islice, repeat, zip_longest
from typing import Any, NamedTuple

from numguard_spacy.evidence.axes import Axes
from numguard_spacy.evidence.context import column_letters
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.origin import Origin
from numguard_spacy.quantities.scaling import Look
from numguard_spacy.tables import Table
from numguard_spacy.tables.cells import BATCH, EMPTY, MISSING, NUMBER, YEAR

LEAST_ROWS = 1000  # below this, finding the plain columns costs more than it saves

_REMEMBERED = 131_072  # numerals
_PLAIN = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?")
_SAME_KIND = str.maketrans(YEAR, NUMBER)

# A row's index, all that its reading depends on, its plain names and its values.
_Row = tuple[int, tuple[object, ...], tuple[str, ...], tuple[Decimal | None, ...]]


class _Mould(NamedTuple):
    """A fact that was read in full, from which others are cast."""

    column: int | None  # the place of its value among the row's, if it has one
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


def _look(value: Decimal | None) -> tuple[Look, bool] | None:
    """All that the reading of a numeral may depend on: its size, its decimals and its sign."""
    return None if value is None else (Look.of(value), value < 0)


def bulk_facts(
    table: Table, axes: Axes, read_row: Callable[[int], list[Fact]], origin: Origin, depend_on_size: bool
) -> Iterator[Fact]:
    """The facts of a flat table. `read_row` reads a row in full, and is asked once for each kind of row.

    `origin` is that of any cell.
    """
    plain = axes.plain_columns()
    keys = [axes.keys[at] for at in plain]
    keyed = list(enumerate(keys))
    moulds: dict[tuple[object, ...], list[_Mould] | None] = {}
    (file, sheet, _, title, is_record), new, cast = origin, tuple.__new__, Fact.unchecked
    for index, kind, names, values in _rows(table, plain, depend_on_size):
        if (found := moulds.get(kind)) is None:
            facts = read_row(index)
            if kind not in moulds:
                moulds[kind] = _moulds(table, index, facts, keys, names)
            yield from facts
            continue
        number, facts = index + 1, []
        for column, letters, unit, label, period, facets, name in found:
            if (value := None if column is None else values[column]) is None and column is not None:
                facts = read_row(index)
                break
            if facets is not None:
                about = facets.copy()
                for at, key in keyed:
                    about[key] = names[at]
            place = new(Origin, (file, sheet, f"{letters}{number}", title, is_record and number))
            facts.append(fact := cast(value, unit, label, period, about, place))
            fact.name = name % names
        yield from facts


def _rows(table: Table, plain: list[int], depend_on_size: bool) -> Iterator[_Row]:
    width = max((*table.stub_columns, *table.value_columns), default=0) + 1
    shapes, numerals = {each: each.translate(_SAME_KIND) for each in table.shapes}, _Numerals()
    others = [at for at in table.stub_columns if at not in plain]

    def batch(start: int) -> Iterator[_Row]:
        indexes = table.body_rows[start : start + BATCH]
        rows = map(table.grid.rows.__getitem__, indexes)
        columns: list[Any] = list(islice(zip_longest(*rows, fillvalue=""), width))
        columns += [("",) * len(indexes)] * (width - len(columns))
        values = [list(map(numerals.__getitem__, columns[at])) for at in table.value_columns]
        kinds: list[Any] = [
            map(shapes.__getitem__, map(table.kinds.__getitem__, indexes)),
            *(columns[at] for at in others),
        ]
        kinds += [map(_look, each) for each in values if depend_on_size]
        parts: list[list[Any]] = [kinds, [columns[at] for at in plain], values]
        lines = (zip(*each, strict=True) if each else repeat(()) for each in parts)
        return zip(indexes, *lines, strict=False)

    return chain.from_iterable(map(batch, range(0, len(table.body_rows), BATCH)))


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
        column = None if fact.value is None else bisect_left(table.value_columns, at)
        moulds.append(_Mould(column, letters, fact.unit, fact.label, fact.period, about, name))
    return moulds
