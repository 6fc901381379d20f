"""A file's bytes, its text, or the parts of its archive, within limits."""

import math
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from numguard_spacy.errors import InputError, naming

MB = 1_000_000
MAX_BYTES = 1000 * MB  # a million facts, each with its query
MAX_UNZIPPED_BYTES = 500 * MB  # a sheet of a million facts

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that can decode a file is right
_BINARY_SHARE = 0.1  # of null characters; a stray one is only a control character
# What zipfile, the XML parsers and openpyxl raise on a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(LookupError, ValueError, TypeError, AttributeError, ArithmeticError),
)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """The contents of a file or a pipe of at most `limit` bytes."""
    with naming(path), path.open("rb") as stream:
        size = os.fstat(stream.fileno()).st_size
        if size > limit or len(data := stream.read(size + 1 if size else limit + 1)) > limit:
            raise InputError(f"the file is over the limit of {limit // MB:,} MB. Split it.")
        return data


def decode(data: bytes) -> str:
    """The text of bytes in UTF-8, UTF-16 or Windows-1252, without a byte-order mark."""
    from charset_normalizer import from_bytes

    # No threshold: a table of figures looks like noise to the library's test for natural language.
    matches = from_bytes(data, steps=1, chunk_size=16, threshold=math.inf, cp_isolation=_ENCODINGS)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or (text := str(match)).count("\0") > _BINARY_SHARE * len(text) + 1:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a file, with its line ends as they are."""
    data = read_bytes(path, limit)
    with naming(path):
        return decode(data)


@contextmanager
def open_archive(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    """An Office file's parts. Their declared sizes can be trusted: zipfile reads no further."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise InputError(
                    f"unzipped, it is over the limit of {MAX_UNZIPPED_BYTES // MB} MB. Split it."
                )
            yield archive
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"this is not a readable {kind} file. It is damaged, has a password or is in another format."
        ) from error
