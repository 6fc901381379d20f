"""Tables from a program: a record's `tables`, dicts, a query's results or a data frame."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest
from numbers import Real
from typing import Any

from numguard_spacy.document import Cell, Document, Grid
from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.context import FileContext
from numguard_spacy.evidence.documents import read_tables, refuse_if_empty
from numguard_spacy.facts.fact import FIELDS, exact_number
from numguard_spacy.facts.factset import FactSet
from numguard_spacy.tables.cells import text_of

_TitledRows = tuple[str, tuple[tuple[Cell | str, ...], ...]]

_MOST_REMEMBERED = 20_000  # cells
_ABSENT = ("nan", "NaN", "NaT", "<NA>")  # as Python, NumPy and pandas print a missing value


def record_facts(records: Any, columns: Sequence[str] | None = None) -> FactSet:
    """The facts of a long or a wide table."""
    headings, values = _header_and_rows(records, columns)
    if {"name", "value"} <= set(headings) <= set(FIELDS) and {"about", "origin"} & set(headings):
        return FactSet.from_dict([dict(zip(headings, row, strict=True)) for row in values])
    rows = [[_cell(value, number) for value in cells] for number, cells in enumerate(values, 1)]
    if not rows:
        return FactSet()
    levels = [heading if isinstance(heading, tuple) else (heading,) for heading in headings]
    header = [
        [Cell(text_of(_cell(level, 0)), is_heading=True) for level in row] for row in zip_longest(*levels)
    ]
    grid = Grid([*header, *rows], is_sheet=True, decimal_mark=".")
    return refuse_if_empty(read_tables(Document([grid]), FileContext(are_rows_complete=True)))


def table_facts(tables: Any, fiscal_year_end: int | None = None) -> FactSet:
    """The facts of a record's `tables`: `[{"title": "...", "rows": [["", "2026"], ["Sales", "1,204"]]}]`."""
    if not isinstance(tables, list | tuple):
        raise InputError(f"tables must be a list, not {brief(tables)}")
    titled = tuple(_titled_rows(table, number) for number, table in enumerate(tables, 1))
    is_small = sum(len(row) for _, rows in titled for row in rows) <= _MOST_REMEMBERED
    return (_remembered if is_small else _read)(titled, fiscal_year_end)


def _read(tables: tuple[_TitledRows, ...], fiscal_year_end: int | None) -> FactSet:
    grids = [Grid(list(rows), f"table {number}", title) for number, (title, rows) in enumerate(tables, 1)]
    return read_tables(Document([*grids]), FileContext(fiscal_year_end=fiscal_year_end))


_remembered = lru_cache(maxsize=8)(_read)  # a retry, or a report's next section, brings the same tables


def _titled_rows(table: Any, number: int) -> _TitledRows:
    rows = table.get("rows") if isinstance(table, Mapping) else None
    if not isinstance(rows, list | tuple) or not all(isinstance(row, list | tuple) for row in rows):
        raise InputError(
            f'table {number} must be like {{"rows": [["", "2026"], ["Sales", 5]]}}, not {brief(table)}'
        )
    if not isinstance(title := table.get("title") or "", str):
        raise InputError(f"the title of table {number} must be text, not {brief(title)}")
    header = table.get("columns") or table.get("header")
    rows = [header, *rows] if isinstance(header, list | tuple) else rows
    return title, tuple(tuple(_cell(value, at) for value in row) for at, row in enumerate(rows, 1))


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


def _cell(value: Any, row: int) -> Cell | str:
    if value is None or isinstance(value, str):
        return str(value or "")
    if isinstance(value, list | tuple):
        return "; ".join(map(str, value))
    if (text := str(value)) in _ABSENT:
        return ""
    if isinstance(value, date) or type(value).__name__ == "datetime64":
        return text[: len("2026-09-30")]
    if isinstance(value, Decimal | Real) and not isinstance(value, bool):
        number = exact_number(f"row {row}: the value", text)
        return Cell(text.removesuffix(".0"), number)
    return text
