"""Reading and writing files, with errors that name them."""

import json
import math
import os
import re
import secrets
import shutil
import sys
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Any, TextIO

from numguard_spacy.errors import InputError, brief, naming

MB = 1_000_000
MAX_BYTES = 1000 * MB  # a million facts, each with its query
MAX_YAML_BYTES = 20 * MB  # YAML is for files that people type, and parses a hundred times slower than JSON
MAX_UNZIPPED_BYTES = 500 * MB  # a sheet of a million facts
MAX_ALIAS_GROWTH = 20  # YAML values per character; a file with no aliases has under one

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that can decode a file is right
_BINARY_SHARE = 0.1  # of null characters; a stray one is only a control character
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_DECIMAL_MARK = secrets.token_hex(16)  # stands around a Decimal's digits, where no text can imitate it
_TOO_DEEP = "it is nested too deeply"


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


def read_data(path: Path) -> Any:
    """The contents of a JSON or YAML file, with exact decimals."""
    is_json = path.suffix.lower() == ".json"
    text = read_text(path, MAX_BYTES if is_json else MAX_YAML_BYTES)
    with naming(path):
        try:
            return parse_json(text) if is_json else parse_yaml(text)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"{place}: not valid JSON: {error.msg}") from error


def parse_json(text: str) -> Any:
    """Parse with exact decimals, which srsly's reader lacks. Raises `JSONDecodeError` or `InputError`."""
    try:
        return _JSON.decode(text)
    except (json.JSONDecodeError, InputError):
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except (ValueError, ArithmeticError) as error:
        raise InputError("a number has too many digits") from error


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        owner = f" in {brief(data['name'])}" if "name" in data else ""
        raise InputError(f"the key {brief(key)} is given twice{owner}. Keep one.")
    return data


_JSON = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_unique_keys)


def parse_yaml(text: str) -> Any:
    """Parse plain YAML data, with exact decimals."""
    from srsly.ruamel_yaml import YAML

    yaml = YAML(typ="safe", pure=True)
    try:
        constructor, _ = yaml.get_constructor_parser(text)
        constructor.yaml_constructors = {**constructor.yaml_constructors, "tag:yaml.org,2002:float": _decimal}
        with warnings.catch_warnings(action="ignore"):  # of valid YAML, such as an anchor that is set again
            if (root := yaml.composer.get_single_node()) is None:
                return None
            if _expanded_size(root, {}) > MAX_ALIAS_GROWTH * len(text):
                raise InputError("its aliases repeat too much. Write the values out.")
            return constructor.construct_document(root)
    except InputError:
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except Exception as error:  # its errors share no narrower class
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        cause = " ".join(str(getattr(error, "problem", None) or error).split())
        raise InputError(f"{place}not valid YAML: {cause[:200]}") from error


def _decimal(constructor: Any, node: Any) -> Decimal:
    return Decimal(constructor.construct_scalar(node).lower().replace(".inf", "inf").replace(".nan", "nan"))


def _expanded_size(node: Any, sizes: dict[int, int]) -> int:
    """How many values a YAML node holds once its aliases are written out."""
    if isinstance(node.value, str):
        return 1
    if id(node) not in sizes:
        children = (child for item in node.value for child in (item if isinstance(item, tuple) else (item,)))
        sizes[id(node)] = 1 + sum(_expanded_size(child, sizes) for child in children)
    return sizes[id(node)]


def dump_json(data: Any, indent: int | None = None) -> str:
    """JSON in which each `Decimal` has exactly its own digits, and nothing can act on a terminal."""
    text = json.dumps(data, indent=indent, ensure_ascii=False, default=_marked)
    text = text.replace(f'"{_DECIMAL_MARK}', "").replace(f'{_DECIMAL_MARK}"', "")
    if text.isascii() and "\x7f" not in text:
        return text
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _marked(value: object) -> str:
    if isinstance(value, Decimal) and value.is_finite():
        return f"{_DECIMAL_MARK}{value}{_DECIMAL_MARK}"
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"{value!r} has no JSON form")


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


# What zipfile, the XML parsers and openpyxl raise on a damaged file.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(LookupError, ValueError, TypeError, AttributeError, ArithmeticError),
)


@contextmanager
def write_atomically(path: Path) -> Iterator[TextIO]:
    """A stream whose text replaces `path` only if the block ends without an error.

    A device, a pipe or an open descriptor such as /dev/stdout cannot be replaced, and is written directly.
    """
    try:
        if path.absolute().parent in _DESCRIPTOR_FOLDERS or (path.exists() and not path.is_file()):
            with _open(path, "a") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path))) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from error


_DESCRIPTOR_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    partial = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.partial")
    try:
        with _open(partial, "x") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make a folder, and keep other runs waiting while this one reads and rewrites its files."""
    with ExitStack() as held:
        with naming(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform != "win32":
                import fcntl

                held.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _open(path: Path, mode: Any) -> TextIO:
    stream: TextIO = path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")
    return stream
