"""The files to check, among those that the user named and those in their folders."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from numguard_spacy.batch import Source
from numguard_spacy.errors import InputError
from numguard_spacy.inputs.sources import STDIN, SUFFIXES, File, sources_in

OnSkip = Callable[[Path, str], None]


class Found(NamedTuple):
    path: Path
    named: bool  # by the user, rather than found in a folder
    error: str | None = None


def find_files(paths: Iterable[Path], on_skip: OnSkip) -> Iterator[Found]:
    """Named files as they come, and each folder's files in the order of their names."""
    for path in paths:
        if str(path) != "-" and path.is_dir():
            yield from _walk(path, on_skip, {path.resolve()})
        else:
            yield Found(path, named=True)


def _walk(folder: Path, on_skip: OnSkip, above: Collection[Path]) -> Iterator[Found]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield Found(folder, named=False, error=f"{folder}: {error.strerror}")
        return
    for path in paths:
        if path.name.startswith((".", "~$")):  # the second is Word's lock file
            on_skip(path, "hidden")
        elif path.is_dir() and path.resolve() in above:
            on_skip(path, "a link to a folder that holds it")
        elif path.is_dir():
            yield from _walk(path, on_skip, {*above, path.resolve()})
        elif path.suffix.lower() in SUFFIXES and not path.is_fifo():
            yield Found(path, named=False)
        else:
            on_skip(path, "not a kind of file that can be checked")


def sources_of(files: Iterable[Found], on_skip: OnSkip) -> Iterator[Source]:
    """Every draft, in order. A named file with none is a fault, and so is a run with none."""
    has_any = False
    for path, named, error in files:
        is_empty = True
        for source in [File(str(path), content=error)] if error else sources_in(path):
            has_any, is_empty = True, False
            yield source
        if is_empty and named:
            has_any = True
            name = STDIN if str(path) == "-" else str(path)
            yield File(name, content=f"{name}: nothing to check: {_why_empty(path)}")
        elif is_empty:
            on_skip(path, _why_empty(path))
    if not has_any:
        raise InputError(f"nothing to check: found no drafts ({', '.join(SUFFIXES)})")


def _why_empty(path: Path) -> str:
    if path.suffix.lower() == ".json":
        return 'it has no "text", "messages" or "candidates"'
    return "it is empty"
