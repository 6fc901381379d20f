"""Rows from a program: dicts, a query's results or a data frame."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from numguard_spacy.errors import InputError, brief
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.tables.cells import Cell, text_of, typed
from numguard_spacy.facts.tables.grid import Table, row_of
from numguard_spacy.facts.tables.naming import table_facts

_ABSENT = ("nan", "NaN", "NaT", "<NA>")  # as Python, NumPy and pandas print a missing value


def record_facts(records: Any, columns: Sequence[str] | None) -> list[Fact]:
    headings, values = _header_and_rows(records, columns)
    rows = [row for number, cells in enumerate(values, 1) if (row := row_of(number, list(map(_cell, cells))))]
    if not rows:
        return []
    levels = [heading if isinstance(heading, tuple) else (heading,) for heading in headings]
    table = Table([[text_of(_cell(level)) for level in each] for each in levels], rows, is_typed=False)
    return table_facts([table], ".", [])


def _header_and_rows(records: Any, columns: Sequence[str] | None) -> tuple[Sequence[Any], Iterable[Any]]:
    if hasattr(records, "iloc") and hasattr(records, "reset_index"):  # pandas
        is_row_number = records.index.names == [None] and records.index.dtype.kind == "i"
        has_names = records.index.names != [None] or is_row_number
        frame = records if has_names else records.rename_axis("")
        frame = frame.to_frame() if frame.ndim == 1 else frame
        frame = frame.reset_index(drop=is_row_number)
        # By column, so that a float32 keeps its type and prints as 79.2.
        arrays = (frame.iloc[:, index].array for index in range(frame.shape[1]))
        return columns or list(frame.columns), zip(*arrays, strict=True)
    if hasattr(records, "fetchall") and getattr(records, "description", None):
        columns, records = columns or [column[0] for column in records.description], records.fetchall()
    for method in ("to_dicts", "to_pylist"):  # Polars and Arrow
        records = getattr(records, method)() if hasattr(records, method) else records
    if isinstance(records, str | bytes | Mapping) or not isinstance(records, Iterable):
        raise InputError(f"records must be rows, such as a list of dicts, not {brief(records)}")
    rows = [_named(record, columns, number) for number, record in enumerate(records, 1)]
    keys = list(dict.fromkeys(key for row in rows for key in row))
    return keys, (map(row.get, keys) for row in rows)


def _named(record: Any, columns: Sequence[str] | None, number: int) -> Mapping[Any, Any]:
    if isinstance(record, Mapping):
        return record
    if hasattr(record, "_asdict"):
        return dict(record._asdict())
    if hasattr(record, "keys"):
        return dict(record)
    if (
        columns is None
        or not isinstance(record, Sequence)
        or not len(record) == len(set(columns)) == len(columns)
    ):
        raise InputError(
            f"row {number}: {brief(record)} needs a name for each of its values. Pass `columns`."
        )
    return dict(zip(columns, record, strict=True))


def _cell(value: Any) -> Cell:
    if value is None or isinstance(value, str):
        return typed(str(value or ""))
    if isinstance(value, Mapping | list | tuple):
        return value
    if (text := str(value)) in _ABSENT:
        return None
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if type(value).__name__ == "datetime64":
        return text.partition("T")[0]
    if isinstance(value, float | Decimal | Integral) and not isinstance(value, bool):
        return Decimal(text)
    return Decimal(text) if isinstance(value, Real) and hasattr(value, "dtype") else text
