"""What services wrap around a plain value, a name or a row of cells."""

from collections.abc import Iterator
from typing import Any

from numguard_spacy.evidence.data.keys import listed

_TYPES, _CELLS, _SECTIONS = (listed("wrapping", name) for name in ("types", "cells", "sections"))
_SHOWN = ("display", "text", "plain_text", "name", "label", "value")
_MOST_KEYS = 4  # of an object that only wraps a value


def unwrapped(value: Any) -> Any:
    """The 7 of `{"N": "7"}`, of `{"raw": 7, "fmt": "7.00"}` and of `{"type": "number", "number": 7}`."""
    if type(value) is not dict or not 0 < len(value) <= _MOST_KEYS:
        return value
    if "raw" in value and "fmt" in value:
        return value["raw"]
    kind = next(iter(value)) if len(value) == 1 else value.get("type")
    if type(kind) is not str or kind not in value or kind not in _TYPES:
        return value
    return shown(value[kind]) or unwrapped(value[kind])


def shown(value: Any) -> str | None:
    """The words for people in a coded name: `{"coding": [{"code": "2339-0", "display": "Glucose"}]}`."""
    value = value[0] if type(value) is list and value else value
    if type(value) is not dict:
        return None
    return next((value[key] for key in _SHOWN if type(value.get(key)) is str), shown(value.get("coding")))


def cell_rows(report: Any) -> Iterator[list[Any]]:
    """The rows of a report in which each cell is an object, through all its sections."""
    for part in report if type(report) is list else [report]:
        for key, inner in part.items() if type(part) is dict else ():
            if key in _CELLS and type(inner) is list and all(map(_is_cell, inner)):
                yield [cell.get("value", cell.get("Value", cell.get("VarCharValue"))) for cell in inner]
            elif key in _SECTIONS:
                yield from cell_rows(inner)


def _is_cell(cell: Any) -> bool:
    return (
        type(cell) is dict and not cell.keys().isdisjoint(("value", "Value", "VarCharValue"))
    ) or cell == {}
