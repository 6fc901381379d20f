"""Fact files of every format."""

from pathlib import Path

from numguard_spacy.errors import InputError, naming
from numguard_spacy.facts.factset import FactSet
from numguard_spacy.files import read_data

SUFFIXES = (".json", ".yaml", ".yml")


def load_facts(path: Path) -> FactSet:
    """The facts of a file, whose suffix tells its format."""
    data = read_data(path)
    with naming(path):
        return FactSet.from_dict(data)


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
