"""What every database offers, and the refusals that they share."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from numguard_spacy.errors import InputError

Parameters = Mapping[str, str | date]
Result = tuple[list[str], Sequence[Sequence[Any]]]  # the names of the columns, and the rows

ONE_SELECT = "a query must be one SELECT statement that only reads"
_MAX_MESSAGE = 400


class Database(NamedTuple):
    run: Callable[[str, Parameters], Result]  # runs one SELECT, or raises InputError
    divides_whole: bool  # whether 7 / 2 is 3


def bound_value(name: str, parameters: Parameters) -> str | date:
    """The value of a parameter that a query names."""
    try:
        return parameters[name.lower()]
    except KeyError:
        known = ", ".join(f"${name}" for name in parameters) or "none, as the fact has no period"
        raise InputError(f"its query has the unknown parameter ${name}. There are: {known}.") from None


def quoted(name: str) -> str:
    """A table's or a column's name as SQL."""
    return '"{}"'.format(name.replace('"', '""'))


def one_line(error: object) -> str:
    """A database's message, without the copy of the query that follows it."""
    return " ".join(str(error).partition("\nLINE ")[0].split())[:_MAX_MESSAGE]
