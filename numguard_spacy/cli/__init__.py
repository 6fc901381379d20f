"""The command line."""

import gc
import os
import signal
import sys

# Python looks for reference cycles after every 700 new objects, which is a fifth of the time of a short run.
_NEW_OBJECTS = 100_000


def main() -> None:
    gc.set_threshold(_NEW_OBJECTS)
    from numguard_spacy.cli.app import app

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    # As an exception, so that workers are ended and unfinished files are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    finally:
        gc.freeze()  # spares the interpreter a last search of spaCy's objects for garbage
