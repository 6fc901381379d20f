"""Writing a file whole or not at all, and never over an input."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, TextIO

from numguard_spacy.errors import InputError, naming

_DESCRIPTOR_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
_PARTIAL = re.compile(r"\..+\.[0-9a-f]{8}\.partial")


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


def write_bytes(path: Path, data: bytes) -> None:
    """Write a binary file as `write_atomically` writes text."""
    with write_atomically(path) as stream:
        stream.buffer.write(data)


def refuse_replacing(outputs: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    """Raise if a file to be written is one that the run reads, under any name or link."""
    for output, source in product(outputs, filter(None, inputs)):
        with suppress(OSError):  # one of them does not exist
            if output.samefile(source):
                raise InputError(f"writing {output} would overwrite the input {source}. Move the input.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make a folder, and keep other runs waiting while this one reads and rewrites its files."""
    with ExitStack() as held:
        with naming(folder):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(_lock(folder))
        yield


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    _clear_stale_partials(target.parent)
    with _new_partial(target) as partial:
        with _open(partial, "w") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)


@contextmanager
def _new_partial(target: Path) -> Iterator[Path]:
    """An empty file beside the target. Its lock tells other runs that its writer is alive."""
    while True:
        partial = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.partial")
        with ExitStack() as held:
            partial.touch(exist_ok=False)
            held.callback(partial.unlink, missing_ok=True)
            with suppress(OSError):  # a file system without locks, where no run clears it either
                held.enter_context(_lock(partial))
            if partial.exists():  # another run may have cleared it just before the lock
                yield partial
                return


@lru_cache(maxsize=256)  # once for a folder, however many files a run writes there
def _clear_stale_partials(folder: Path) -> None:
    """Delete what killed runs left."""
    for partial in folder.glob(".*.partial"):
        if _PARTIAL.fullmatch(partial.name) and partial.is_file():
            with suppress(OSError), _lock(partial, wait=False):
                partial.unlink()


@contextmanager
def _lock(path: Path, wait: bool = True) -> Iterator[None]:
    """A lock that ends with its process. Windows has none, but it keeps an open file from being deleted."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            held.callback(os.close, descriptor := os.open(path, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


def _open(path: Path, mode: Any) -> TextIO:
    stream: TextIO = path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")
    return stream
