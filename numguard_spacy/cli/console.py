"""Standard output and standard error."""

import os
import sys
import time
from contextlib import suppress

from numguard_spacy.errors import InputError
from numguard_spacy.outputs.escaping import visible

_ERASE_LINE = "\r\x1b[K"


def write(text: str) -> None:
    """Write to standard output now, so that a failure is known before the exit code is."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):  # or Python tries the same write again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"standard output: {error.strerror}") from error


def tell(message: str) -> None:
    """One line on standard error."""
    _to_stderr(f"{_ERASE_LINE if sys.stderr.isatty() else ''}{visible(message)}\n")


def complain(error: object) -> None:
    tell(f"error: {error}")


def skip(path: object, reason: str) -> None:
    tell(f"skipped {path}: {reason}")


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _to_stderr(text: str) -> None:
    with suppress(OSError):
        sys.stderr.write(text)
        sys.stderr.flush()


class Progress:
    """A count on standard error once a run has been long: redrawn on a terminal, and seldom in a log."""

    DELAY_SECONDS = 2.0
    TERMINAL_SECONDS = 0.2
    LOG_SECONDS = 10.0

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._next = self._started + self.DELAY_SECONDS
        self._is_drawn = False

    def update(self, total: int, failed: int) -> None:
        if (now := time.monotonic()) < self._next:
            return
        line = f"checked {total:,} draft(s) in {now - self._started:.0f} s, {failed:,} failed"
        self._is_drawn = sys.stderr.isatty()
        self._next = now + (self.TERMINAL_SECONDS if self._is_drawn else self.LOG_SECONDS)
        _to_stderr(_ERASE_LINE + line if self._is_drawn else f"{line}\n")

    def erase(self) -> None:
        if self._is_drawn:
            _to_stderr(_ERASE_LINE)
            self._is_drawn = False
