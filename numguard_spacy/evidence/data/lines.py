"""Data that a tool prints as lines of keys and values: YAML, log lines, or one record after another."""

import json
import re
from typing import Any

_KEY = r"[^\W\d][\w./%()-]*(?: [\w./%()-]+){0,3}"
_FIELD = re.compile(rf"( *)(- +)?({_KEY}):(?: +(.*))?")
_PAIR = re.compile(rf"""[-*\s,;|]*({_KEY})(?:=|: )("[^"]*"|'[^']*'|.*?)(?=, | \| |; | \w+=|$)""")
_CALL = re.compile(r"\s*[A-Z]\w*\((.*)\),?")  # "Row(year=2026, loans=80)"
_IS_KEY = re.compile(r"[a-z][A-Za-z\d_.]*")
_LITERALS = ("true", "false", "null")
_LEAST_FIGURES = 2
_LONGEST_LINE = 1000  # characters


def from_lines(text: str) -> Any:
    """The data of a text that is nothing but such lines, or None."""
    lines = [line.rstrip() for line in text.splitlines() if line.strip(" -")]
    if len(lines) < 2 or any(len(line) > _LONGEST_LINE for line in lines):
        return None
    return _a_row_on_each(lines) or _nested(lines)


def _a_row_on_each(lines: list[str]) -> list[dict[str, Any]] | None:
    rows: list[dict[str, Any]] = []
    for line in lines:
        line, row, at = call[1] if (call := _CALL.fullmatch(line)) else line, dict[str, Any](), 0
        while at < len(line) and (pair := _PAIR.match(line, at)):
            row[pair[1]], at = _value(pair[2]), pair.end()
        if at < len(line) or len(row) < 2 or (rows and row.keys() != rows[0].keys()):
            return None
        rows.append(row)
    return rows if any(map(_is_figure, rows[0].values())) else None


def _nested(lines: list[str]) -> Any:
    """A dash, or a key that comes again, starts the next of a list of objects."""
    top: list[dict[str, Any]] = []
    lists = [(0, top)]  # those that are open, each with the indent of its keys
    keys, figures, opened = set(), 0, None
    for line in lines:
        if not (found := _FIELD.fullmatch(line)):
            return None
        key, indent = found[3], found.start(3)
        if opened and indent > lists[-1][0]:
            lists.append((indent, lists[-1][1][-1].setdefault(opened, [])))
        while len(lists) > 1 and indent < lists[-1][0]:
            lists.pop()
        objects = lists[-1][1]
        if not objects or found[2] or key in objects[-1]:
            objects.append({})
        if not (opened := None if found[4] else key):
            objects[-1][key] = value = _value(found[4])
            figures += _is_figure(value)
        keys.add(key)
    is_data = len(top) > 1 or all(map(_IS_KEY.fullmatch, keys))  # "Note: ..." over "Price: ..." is prose
    return _unwrapped(top) if is_data and figures >= _LEAST_FIGURES else None


def _unwrapped(objects: list[dict[str, Any]]) -> Any:
    made = [{k: _unwrapped(v) if type(v) is list else v for k, v in each.items()} for each in objects]
    return made[0] if len(made) == 1 else made


def _value(text: str) -> Any:
    return json.loads(text.lower()) if text.lower() in _LITERALS else text.strip("\"'")


def _is_figure(value: Any) -> bool:
    return type(value) is str and value.lstrip("-+$€£")[:1].isdigit() and value.count(" ") < 2
