"""Project defaults, from `[tool.numguard-spacy]` in pyproject.toml."""

import os
import tomllib
from datetime import date
from pathlib import Path
from typing import Any

from numguard_spacy.cli.check import Format
from numguard_spacy.cli.options import Level
from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.files import read_text

_Paths = list[Path]
_KEYS: dict[str, Any] = {
    **dict.fromkeys(("facts", "source", "decisions"), _Paths),
    **dict.fromkeys(
        ("vocabulary", "config", "output", "json", "junit", "sarif", "html", "xlsx", "annotate"), Path
    ),
    **dict.fromkeys(("sector", "profile", "period"), str),
    "format": Format,
    "unverified": Level,
    **dict.fromkeys(("first-edition", "quiet", "explain", "feedback"), bool),
    "require": list,
    **dict.fromkeys(("workers", "fiscal-year-end"), int),
}
_WANTED: dict[Any, str] = {
    _Paths: "a path or a list of paths",
    Path: "a path",
    str: "text",
    bool: "true or false",
    list: "a list of names",
    int: "a whole number above 0",
    **{choices: f"one of {', '.join(choices)}" for choices in (Format, Level)},
}
_TOOL = "numguard-spacy"


def project_defaults() -> dict[str, Any]:
    """Values by their flags, from the nearest pyproject.toml that has the table."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        path = folder / "pyproject.toml"
        if not path.is_file() or _TOOL not in (text := read_text(path)):
            continue
        with naming(path):
            try:
                table = tomllib.loads(text).get("tool", {}).get(_TOOL)
            except tomllib.TOMLDecodeError as error:
                raise InputError(str(error)) from error
            if isinstance(table, dict):
                if table.keys() >= {"profile", "config"}:
                    raise InputError(f"give a profile or a config in [tool.{_TOOL}], not both")
                flags = {key.replace("_", "-"): value for key, value in table.items()}
                return {f"--{key}": _checked(key, value, folder) for key, value in flags.items()}
    return {}


def _checked(key: str, value: Any, folder: Path) -> Any:
    if (kind := _KEYS.get(key)) is None:
        raise InputError(f"[tool.{_TOOL}] has no key {key!r}. Its keys are: {', '.join(sorted(_KEYS))}.")
    match value:
        case str() if kind is Path:
            return os.path.relpath(folder / value)
        case str() if kind in (list, _Paths):
            return _checked(key, [value], folder)
        case list() if kind is _Paths and all(isinstance(name, str) for name in value):
            return [os.path.relpath(folder / name) for name in value]
        case int() | date() if key == "period":  # as TOML reads 2026 and 2026-09-30
            return str(value)
        case str() if kind is str or (kind in (Format, Level) and value in tuple(kind)):
            return value
        case bool() if kind is bool:
            return value
        case int() if kind is int and value > 0:
            return value
        case list() if kind is list and all(isinstance(name, str) for name in value):
            return value
    raise InputError(f"{key} in [tool.{_TOOL}] must be {_WANTED[kind]}, not {brief(value)}")
