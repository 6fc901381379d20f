"""A pause in Python's search for reference cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection(is_wanted: bool = True) -> Iterator[None]:
    """For work that makes many objects, and little garbage until it ends."""
    is_paused = is_wanted and gc.isenabled()  # if it is off, whoever switched it off will switch it on
    if is_paused:
        gc.disable()
    try:
        yield
    finally:
        if is_paused:
            gc.enable()
