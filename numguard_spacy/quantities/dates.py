"""Dates and periods in their usual spellings."""

from numguard_spacy.quantities.period import Period, parse_canonical


def parse_period(text: str) -> Period | None:
    """The period that a user typed."""
    return parse_canonical(text.strip())
