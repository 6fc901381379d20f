"""A pause in Python's search for reference cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_LASTING = 500_000  # new objects: so many are the facts of a long table, and no garbage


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
            if gc.get_count()[0] > _LASTING and not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()  # into the oldest generation, without a search in each of the younger
            gc.enable()
