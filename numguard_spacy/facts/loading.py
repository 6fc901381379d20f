"""Fact files of every format."""

import gc
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.facts.fact import Fact
from numguard_spacy.facts.factset import FactSet
from numguard_spacy.files import read_bytes, read_data, read_text

_DATA = (".json", ".yaml", ".yml")
_WORKBOOKS = (".xlsx", ".xlsm")
TABLES = (".csv", ".tsv", *_WORKBOOKS)
SUFFIXES = (*_DATA, *TABLES)


def load_facts(path: Path, notes: list[str] | None = None) -> FactSet:
    """The facts of a file, whose suffix tells its format. `notes` is told how a table was understood."""
    was_collecting = gc.isenabled()
    gc.disable()  # a large file makes many objects and no garbage, and searching them would double the time
    try:
        return _read(path, [] if notes is None else notes)
    finally:
        if was_collecting:
            gc.enable()


def _read(path: Path, notes: list[str]) -> FactSet:
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        from numguard_spacy.facts.tables.workbook import workbook_facts

        data = read_bytes(path)
        with naming(path):
            return FactSet(workbook_facts(data, notes))
    if suffix in (".csv", ".tsv", ".txt"):  # Excel saves tab-separated text as .txt
        from numguard_spacy.facts.tables.delimited import delimited_facts

        text = read_text(path)
        with naming(path):
            return FactSet(delimited_facts(text, notes))
    if suffix and suffix not in _DATA:
        raise InputError(
            f"{path}: not a kind of fact file that can be read. Save it as {', '.join(SUFFIXES)}."
        )
    contents = read_data(path)
    with naming(path):
        if isinstance(contents, dict) and "include" in contents:
            return _with_included(contents, path.parent, notes)
        return FactSet.from_dict(contents)


def _with_included(contents: dict[str, Any], folder: Path, notes: list[str]) -> FactSet:
    """A fact file's own facts and settings, after the facts of the tables that it includes."""
    names = _table_names(contents.pop("include"))
    own = FactSet.from_dict({"facts": []} | contents)
    facts: list[Fact] = []
    for name in names:
        notes.append(f"Includes {name}")
        facts += _read(folder / name, notes)
    return FactSet([*facts, *own], own.context_values, own.abs_tol, own.rel_tol, own.aliases)


def included_files(path: Path) -> list[Path]:
    """The tables that a fact file includes. This reads the file."""
    contents = read_data(path) if path.suffix.lower() in _DATA else None
    with naming(path):
        names = _table_names(contents.get("include", [])) if isinstance(contents, dict) else []
    return [path.parent / name for name in names]


def _table_names(include: object) -> list[str]:
    names = [include] if isinstance(include, str) else include
    if not isinstance(names, list) or not all(str(name).lower().endswith(TABLES) for name in names):
        raise InputError(f"include must list {', '.join(TABLES)} files, not {brief(include)}")
    return names


def sector_files(folder: Path) -> dict[str, Path]:
    """The fact files in a folder, by the sector that each is named after."""
    found: dict[str, Path] = {}
    with naming(folder):
        for path in sorted(folder.iterdir()):
            # Editors leave hidden files, and Excel a lock file, beside the real ones.
            if path.suffix.lower() not in SUFFIXES or path.name.startswith((".", "~$")):
                continue
            if (first := found.setdefault(path.stem, path)) is not path:
                raise InputError(f"{first.name} and {path.name} are facts of the same sector. Keep one.")
    return found
