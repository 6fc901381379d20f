"""Copies of Word drafts, with each finding as a comment and each suggestion as a tracked change."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from numguard_spacy.batch import Result
from numguard_spacy.errors import InputError, naming, needs_extra
from numguard_spacy.files import read_bytes, write_bytes

with needs_extra("word", "--annotate"):
    from numguard_spacy.outputs.word.annotating import annotate
    from numguard_spacy.outputs.word.package import STAMP


def annotate_all(folder: Path, results: Iterable[Result], skip: Callable[[str, str], None]) -> None:
    """Write a copy of each Word draft into a folder. `skip` is told of each other file, and why."""
    drafts: dict[Path, Result] = {}
    others: dict[str, None] = {}
    for result in results:
        path = Path(result.draft.path or result.draft.id)
        if path.suffix.lower() != ".docx":
            others[str(path)] = None
        elif result.error is None:
            drafts[path] = result
    for other in others:
        skip(other, "only Word drafts are annotated")
    copies = dict(zip(drafts, (folder / name for name in _names(list(drafts))), strict=True))
    for copy in copies.values():
        if copy.exists() and (not _is_untouched_copy(copy) or any(map(copy.samefile, drafts))):
            raise InputError(f"--annotate would overwrite {copy}. Move it, or name another folder.")
    for path, copy in copies.items():
        data = read_bytes(path)
        with naming(path):
            annotated = annotate(data, drafts[path].draft, drafts[path].report.findings)
        with naming(copy.parent):
            copy.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(copy, annotated)


def _names(paths: list[Path]) -> list[Path]:
    """Each file's own name, with as much of its folders as it takes if two share one."""
    if len({path.name.casefold() for path in paths}) == len(paths):
        return [Path(path.name) for path in paths]
    whole = [path.resolve() for path in paths]
    common = os.path.commonpath([path.parent for path in whole])
    return [path.relative_to(common) for path in whole]


def _is_untouched_copy(path: Path) -> bool:
    """Whether an earlier run wrote it, and nobody has saved their own work in it since."""
    try:
        with ZipFile(path) as archive:
            return archive.comment == STAMP
    except (BadZipFile, OSError):
        return False
