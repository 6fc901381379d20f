"""Checking many drafts, in one process or in several."""

from numguard_spacy.batch.result import Result, Source, Tally

__all__ = ["Result", "Source", "Tally"]
