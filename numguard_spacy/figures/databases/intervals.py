"""Intervals, from their text. The drivers' own readers make a year 360 or 365 days, and not twelve months."""

import re
from datetime import timedelta

from numguard_spacy.errors import InputError, brief

_YEAR = timedelta(days=365.25)  # as the check converts units
_LENGTHS = {"year": _YEAR, "mon": _YEAR / 12, "day": timedelta(days=1)}
_PART = re.compile(r"([-+]?\d+) (year|mon|day)")
_CLOCK = re.compile(r"(-?)(\d+):(\d+):([\d.]+)")


def parse_interval(text: str) -> timedelta:
    """The length of "1 year 2 months -3 days 04:05:06.5", as DuckDB and PostgreSQL write it."""
    try:
        parts = [int(count) * _LENGTHS[unit] for count, unit in _PART.findall(text)]
        for minus, hours, minutes, seconds in _CLOCK.findall(text):
            clock = timedelta(hours=int(hours), minutes=int(minutes), seconds=float(seconds))
            parts.append(-clock if minus else clock)
        if parts:
            return sum(parts, timedelta())
    except OverflowError:
        pass
    raise InputError(f"the interval {brief(text)} is too long")
