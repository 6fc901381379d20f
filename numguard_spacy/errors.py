"""Errors whose message is written for the user."""

import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother, _BRIEF.maxlevel = 120, 60, 2


class InputError(ValueError):
    """Bad input. The message is one line that names the file, the place and the cause.

    Bad evidence, an unknown required name, a period that cannot be read, a broken decision and a bad config
    raise it. A draft's text never does: an empty or overlong draft gets a finding.
    """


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


def brief(value: object) -> str:
    """A user's value as a message quotes it: short, on one line, and with control characters escaped."""
    return str(value)[:60] if isinstance(value, Decimal) else _BRIEF.repr(value)


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(str(word)[:100].lower(), list(known), 1, 0.75)), None)


def did_you_mean(word: object, known: Iterable[str], otherwise: str) -> str:
    """The advice on an unknown word: the known one that it is close to, if there is one."""
    meant = nearest(word, known)
    return f"Did you mean {meant!r}?" if meant else otherwise
