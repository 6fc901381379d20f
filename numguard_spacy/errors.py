"""Errors whose message is written for the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message is one line that names the file, the place and the cause."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional library into the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f'{purpose} needs the {extra} extra. In the numguard-spacy clone, run: pip install ".[{extra}]"'
        ) from error


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put a file or a place in front of the message of any bad input met in the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    except BrokenPipeError:  # the reader has left, which is no fault of the input
        raise
    except OSError as error:
        raise InputError(f"{place}: {error.strerror or error}") from error
