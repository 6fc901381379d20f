"""One change to a text."""

from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str
