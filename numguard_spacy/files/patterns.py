"""The files that some paths or glob patterns name."""

from collections.abc import Sequence
from glob import glob
from pathlib import Path
from statistics import mode

from numguard_spacy.errors import InputError


def expanded(patterns: Sequence[Path] | None) -> list[Path]:
    """Each file once, with those of a quoted glob in the order of their names."""
    paths: list[Path] = []
    for pattern in patterns or ():
        if pattern.exists() or set(str(pattern)).isdisjoint("*?["):
            paths.append(pattern)
            continue
        found = map(Path, sorted(glob(str(pattern), recursive=True)))  # noqa: PTH207 (it may be absolute)
        # Word and Excel keep a lock file beside each file that is open.
        if not (files := [path for path in found if path.is_file() and not path.name.startswith("~$")]):
            raise InputError(f"{pattern}: no file matches this pattern")
        paths += files
    first_names = {path.resolve(): path for path in reversed(paths)}
    return [path for path in dict.fromkeys(paths) if first_names[path.resolve()] == path]


def glob_advice(folder: Path) -> str:
    """How to give all of a folder's files as one body of evidence."""
    suffixes = [path.suffix for path in sorted(folder.glob("*.*"))] or [".csv"]
    return f"For all of its files, give a quoted glob such as '{folder / f'*{mode(suffixes)}'}'."
