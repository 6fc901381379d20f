"""JSON in one plain form: Python's objects as data, and each way to write a table as a list of rows."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date, time
from decimal import Decimal
from enum import Enum
from itertools import pairwise
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any
from uuid import UUID

from numguard_spacy.errors import InputError, brief
from numguard_spacy.evidence.data.cubes import cube_cells
from numguard_spacy.evidence.data.keys import listed, read_key
from numguard_spacy.evidence.data.wrappers import cell_rows

MAX_DEPTH = 64  # a real tool's result is seldom a quarter as deep
MAX_VALUES = 1_000_000  # about 20 MB of JSON, which is many times what a model can read
TOO_DEEP = f"the data is nested over {MAX_DEPTH} levels deep, which is the limit"

EPOCHS = range(10**9, 4 * 10**9)  # Unix times from 2001 to 2096

_MAX_UNNAMED = 100  # columns with no heading: more are a matrix, whose figures no sentence can name
_SCALARS = frozenset([str, int, Decimal, bool, type(None)])
_COLUMNS, _AXES, _FOOTERS = listed("columns"), listed("axes"), listed("footers")


class Row(dict[str, Any]):
    """An object that was not written as one. `paths` has each value's path, from the rows' parent."""

    __slots__ = ("paths",)
    paths: dict[str, str]


class Budget:
    """Turns data into dicts, lists, texts and exact numbers, up to the limits."""

    def __init__(self) -> None:
        self._left = MAX_VALUES

    def plain(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if kind is float:
            return Decimal(repr(value))
        if depth >= MAX_DEPTH:
            raise InputError(TOO_DEEP)
        if kind is not dict and kind is not list:
            return self.plain(_as_data(value), depth + 1 if kind is not tuple else depth)
        self._left -= len(value)
        if self._left < 0:
            raise InputError(f"the data has over {MAX_VALUES:,} values, which is the limit")
        if kind is list:
            return [item if type(item) in _SCALARS else self.plain(item, depth + 1) for item in value]
        return {
            str(key): item if type(item) in _SCALARS else self.plain(item, depth + 1)
            for key, item in value.items()
        }


def _as_data(value: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case str() | UUID() | PurePath():
            return "".join(str(value))
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case date() | time():
            return value.isoformat()
        case Mapping():
            return dict(value)
        case tuple() if hasattr(value, "_asdict"):
            return dict(value._asdict())
        case list() | tuple():
            return list(value)
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if hasattr(value, "model_dump"):  # Pydantic
        return value.model_dump()
    if hasattr(value, "columns") and hasattr(value, "to_dict"):  # a DataFrame
        return (value.reset_index() if any(value.index.names) else value).to_dict("records")
    if hasattr(value, "tolist"):  # NumPy
        return value.tolist()
    raise InputError(f"{brief(value)} is not JSON data. Give objects, lists, texts and numbers.")


def with_rows(data: dict[str, Any]) -> dict[str, Any]:
    """An object in which columns with rows, or lists that run side by side, are a list of objects."""
    if _SCALARS.issuperset(map(type, data.values())):
        return data
    if cells := cube_cells(data):
        return {"name": data.get("label"), "": [_row(row, path) for path, row in cells]}
    if (
        "Rows" in data
        and (rows := list(cell_rows(data["Rows"])))
        and not _is_figure(rows[0][:1] and rows[0][0])
    ):
        return _as_report(data, rows)
    lists = {key: value for key, value in data.items() if type(value) is list and value}
    if not lists:
        return _transposed(data)
    if found := _under_headings(data, lists):
        return found
    return data if len(lists) < 2 else _along_labels(data, lists) or _side_by_side(data, lists)


def _row(cells: dict[str, Any], path: str) -> Row:
    row = Row(cells)
    row.paths = dict.fromkeys(cells, path)
    return row


def _as_report(data: dict[str, Any], rows: list[list[Any]]) -> dict[str, Any]:
    """A report whose headings stand apart, or are its first row."""
    headings = _headings("columns", data.get("Columns"))
    first = int(not headings)
    headings = headings or [str(cell or "") for cell in rows[0]]
    rest = {key: value for key, value in data.items() if key != "Columns"}
    return rest | {"Rows": named_rows(headings, rows[first:], "Rows", first)}


def _under_headings(data: dict[str, Any], lists: dict[str, list[Any]]) -> dict[str, Any] | None:
    """The headings may be in several lists, or a level down, and each cell in an object of its own."""
    groups = {key: names for key, value in data.items() if (names := _headings(key, value))}
    headings = [name for names in groups.values() for name in names]
    for key, rows in lists.items() if groups else ():
        if key not in groups and all(len(_cells(row)) == len(headings) for row in rows) and _is_row(rows[0]):
            rest = {name: item for name, item in data.items() if name not in groups}
            made = named_rows(headings, list(map(_cells, rows)), key)
            for name in (each for each in lists if each.lower() in _FOOTERS and each in rest and each != key):
                if len(cells := _cells(lists[name])) == len(headings):
                    made += named_rows(headings, [cells], name)
                    del rest[name]
            if len(lists.get("index", ())) == len(rows) and "index" in rest:  # a DataFrame's
                for at, (row, name) in enumerate(zip(made, rest.pop("index"), strict=True)):
                    row["index "], row.paths["index "] = None if name == at else name, "index"
            return rest | {key: made}
    return None


def _is_row(row: Any) -> bool:
    return type(row) is list or (type(row) is dict and all(type(part) is list for part in row.values()))


def _cells(row: Any) -> list[Any]:
    if type(row) is dict and _is_row(row):
        row = [cell for part in row.values() for cell in part]
    if type(row) is not list:
        return []
    return [next(iter(cell.values())) if type(cell) is dict and len(cell) == 1 else cell for cell in row]


def _along_labels(data: dict[str, Any], lists: dict[str, list[Any]]) -> dict[str, Any] | None:
    """A chart's data: some labels, and series that each have a name and a figure for every label."""
    axis = next((key for key in lists if read_key(key).text in _AXES), None)
    for key, series in lists.items() if axis and len(lists) == 2 else ():
        if key != axis and all(type(each) is dict for each in series):
            columns = {str(each.get("label") or each.get("name")): each.get("data") for each in series}
            if len(columns) == len(series) and all(
                type(column) is list and column for column in columns.values()
            ):
                rows = _side_by_side({}, {str(axis): lists[str(axis)], **columns})
                return rows and {name: item for name, item in data.items() if name not in lists} | rows
    return None


def named_rows(headings: list[str], rows: list[list[Any]], path: str = "", first: int = 0) -> list[Row]:
    """Rows of cells as objects. Spaces, which add no word, keep repeated headings apart."""
    seen: dict[str, int] = {}
    keys = []
    for heading in headings:
        seen[heading] = seen.get(heading, -1) + 1
        keys.append(heading + " " * seen[heading])
    made = [Row(zip(keys, cells, strict=False)) for cells in rows]
    for number, row in enumerate(made, first):
        row.paths = {key: f"{path}[{number}][{column}]" for column, key in enumerate(row)}
    return made


def as_rows(lists: list[list[Any]]) -> list[Row] | None:
    """A list of lists as objects, under its first if that is of headings. None if it is no table."""
    if any(type(cell) in (list, dict) for cells in lists for cell in cells):
        return None
    first, *rest = lists
    if rest and all(type(cell) is str and not cell[:1].isdigit() for cell in first):
        is_like_the_rest = not any(_is_figure(cell) for cells in rest for cell in cells)
        if not is_like_the_rest:
            return named_rows(first, rest, first=1)
    headings = [""] * min(max(map(len, lists)), _MAX_UNNAMED)
    if all(cells and is_epoch(cells[0]) for cells in lists):
        is_series = len({later[0] - cells[0] for cells, later in pairwise(lists)}) == 1
        headings[0] = "time" if is_series else ""
    return named_rows(headings, lists)


def is_epoch(value: Any) -> bool:
    """Whether a number could be a Unix time, in seconds or in milliseconds."""
    is_number = type(value) is int or (type(value) is Decimal and value.is_finite())
    return is_number and any(EPOCHS.start * scale <= value < EPOCHS.stop * scale for scale in (1, 1000))


def _is_figure(cell: Any) -> bool:
    return type(cell) in (int, Decimal) or (type(cell) is str and cell.lstrip("-$€£")[:1].isdigit())


def _headings(key: str, columns: Any) -> list[str] | None:
    if type(columns) not in (list, dict) or (read_key(key).text not in _COLUMNS and key != "Column"):
        return None
    if type(columns) is dict:
        return next(
            filter(None, (_headings(*inner) for inner in columns.items() if type(inner[1]) is list)), None
        )
    names: list[Any] = [
        (each.get("name") or each.get("label") or each.get("ColTitle")) if type(each) is dict else each
        for each in columns
    ]
    return names if all(type(name) is str for name in names) else None


def _side_by_side(data: dict[str, Any], lists: dict[str, list[Any]]) -> dict[str, Any]:
    """Lists of one length, of which one names the rows and one has figures."""
    flat = {key: items for key, items in lists.items() if all(type(item) in _SCALARS for item in items)}
    has_names = any(type(items[0]) is str or read_key(key).grain for key, items in flat.items())
    has_figures = any(type(items[0]) in (int, Decimal) for items in flat.values())
    if len(flat) < 2 or len(set(map(len, flat.values()))) > 1 or not (has_names and has_figures):
        return data
    rows = [Row(zip(flat, cells, strict=True)) for cells in zip(*flat.values(), strict=True)]
    for number, row in enumerate(rows):
        row.paths = {key: f"{key}[{number}]" for key in row}
    return {key: item for key, item in data.items() if key not in flat} | {"": rows}


def _transposed(data: dict[str, Any]) -> dict[str, Any]:
    """A DataFrame's own JSON, with each column as an object by row number, or each row under its own."""
    first = next(iter(data.values()), None)
    if type(first) is not dict:
        return data
    if "0" in data and all(
        key == str(at) and type(row) is dict for at, (key, row) in enumerate(data.items())
    ):
        return {"": list(data.values())}
    if "0" not in first:
        return data
    if not all(type(column) is dict and column.keys() == first.keys() for column in data.values()):
        return data
    found = _side_by_side({}, {key: list(column.values()) for key, column in data.items()})
    return found or data
