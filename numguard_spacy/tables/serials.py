"""Dates that have lost their format, and show as the numbers that a spreadsheet stores: 46023."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import pairwise

SERIAL = re.compile(r"[3-5]\d{4}")  # 1982 to 2064
_STEPS = ({7}, {14}, {28}, {28, 35})  # days, between weeks or the periods of a retailer's year


def day_of_serial(text: str) -> date:
    return date(1899, 12, 30) + timedelta(int(text))


def are_serials(texts: Iterable[str]) -> bool:
    """Whether numbers are the starts or the ends of months, or whole weeks apart, as no figures would be."""
    numbers = list(dict.fromkeys(texts))
    if len(numbers) < 2 or not all(map(SERIAL.fullmatch, numbers)):
        return False
    days = list(map(day_of_serial, numbers))
    if any(all((day + timedelta(ahead)).day == 1 for day in days) for ahead in (0, 1)):
        return True
    return len(days) > 2 and {(second - first).days for first, second in pairwise(days)} in _STEPS
