"""The command line."""

import gc
import os
import signal
import sys


def main() -> None:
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
