"""An output file in the making."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from numguard_spacy.batch import Tally
from numguard_spacy.errors import InputError, naming
from numguard_spacy.files import write_atomically

Assemble = Callable[[Iterable[str], Tally], Iterable[str]]


class Spool:
    """Keeps a file's lines on disk, under no name, until the totals that go above them are known."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with naming(path):
            if path.is_dir():
                raise InputError("this is a folder. Name a file to write.")
            # In the file's own folder, so that one that cannot be written is found before the work is done.
            folder = None if path.exists() and not path.is_file() else path.resolve().parent
            self._lines = TemporaryFile("w+", encoding="utf-8", newline="\n", dir=folder)  # noqa: SIM115

    def add(self, lines: str) -> None:
        with naming(self.path):
            self._lines.write(lines)

    def finish(self, assemble: Assemble, tally: Tally) -> None:
        with naming(self.path):
            self._lines.seek(0)
        with write_atomically(self.path) as stream:
            stream.writelines(assemble(self._lines, tally))

    def close(self) -> None:
        with suppress(OSError):  # a full disk, which has been reported
            self._lines.close()
