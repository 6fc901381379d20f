"""Reading and writing files, with errors that name them."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

from numguard_spacy.errors import InputError


def parse_json(text: str) -> Any:
    """Parse with the standard library and exact decimals: srsly's reader changes numbers."""
    return json.loads(text, parse_float=Decimal)


def read_text(path: Path, limit: int = 0) -> str:
    """The text of a file, with its line ends as they are."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {error}") from error


def read_data(path: Path) -> Any:
    """The contents of a JSON or YAML file."""
    import srsly

    text = read_text(path)
    try:
        return parse_json(text) if path.suffix.lower() == ".json" else srsly.yaml_loads(text)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error


@contextmanager
def write_atomically(path: Path) -> Iterator[TextIO]:
    """A stream whose text replaces `path` only if the block ends without an error."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def dump_json(data: Any, indent: int | None = None) -> str:
    """JSON in which every `Decimal` has exactly its own digits."""
    mark = os.urandom(12).hex()
    text = json.dumps(data, indent=indent, ensure_ascii=False, default=lambda value: f"{mark}{value}{mark}")
    return text.replace(f'"{mark}', "").replace(f'{mark}"', "")
