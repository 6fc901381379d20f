"""Saving a component's data with its pipeline."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Self

from numguard_spacy.errors import InputError
from numguard_spacy.files import dump_json, parse_json, write_atomically

FORMAT = 1
_FILE = "data.json"


class Stored(ABC):
    """spaCy's four serialization methods, over exact JSON: a config doubles each "$", and srsly rounds."""

    @abstractmethod
    def _data(self) -> dict[str, Any]: ...

    @abstractmethod
    def _restore(self, data: dict[str, Any]) -> None: ...

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return dump_json({"format": FORMAT, **self._data()}).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        stored = parse_json(data.decode())
        if stored.pop("format") > FORMAT:
            raise InputError("this pipeline was saved by a newer release: upgrade numguard-spacy")
        self._restore(stored)
        return self

    def to_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        with write_atomically(Path(path, _FILE)) as stream:
            stream.write(self.to_bytes().decode())

    def from_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, _FILE).read_bytes())
