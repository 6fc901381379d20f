"""Project defaults, from `[tool.numguard-spacy]` in pyproject.toml."""

import os
import tomllib
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import read_text

_KEYS: dict[str, type] = {
    **dict.fromkeys(("facts", "vocabulary", "config", "output", "json", "junit", "sarif", "html"), Path),
    **dict.fromkeys(("sector", "profile", "period", "format"), str),
    **dict.fromkeys(("first-edition", "quiet"), bool),
    "require": list,
    "workers": int,
}
_WANTED = {Path: "a path", str: "text", bool: "true or false", list: "a list of names", int: "a whole number"}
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
                flags = {key.replace("_", "-"): value for key, value in table.items()}
                return {f"--{key}": _checked(key, value, folder) for key, value in flags.items()}
    return {}


def _checked(key: str, value: Any, folder: Path) -> Any:
    if (kind := _KEYS.get(key)) is None:
        raise InputError(f"[tool.{_TOOL}] has no key {key!r}. Its keys are: {', '.join(sorted(_KEYS))}.")
    if kind is Path and isinstance(value, str):
        return os.path.relpath(folder / value)
    if kind is list and isinstance(value, str):
        return [value]
    if key == "period":  # TOML reads 2026 as a number and 2026-09-30 as a date
        return str(value)
    if type(value) is not kind:
        raise InputError(f"{key} in [tool.{_TOOL}] must be {_WANTED[kind]}")
    return value
