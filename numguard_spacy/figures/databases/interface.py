"""What every database offers, and the refusals that they share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from numguard_spacy.errors import InputError

Parameters = Mapping[str, str | date]
Result = tuple[list[str], Sequence[Sequence[Any]]]  # the names of the columns, and the rows
Database = Callable[[str, Parameters], Result]  # runs one SELECT, or raises InputError

ONE_SELECT = "a query must be one SELECT statement that only reads"
_MAX_MESSAGE = 400


def bound_values(names: Iterable[str], parameters: Parameters) -> list[str | date]:
    """The value of each parameter that a query names."""
    try:
        return [parameters[name.lower()] for name in names]
    except KeyError as error:
        known = ", ".join(f"${name}" for name in parameters) or "none, as the fact has no period"
        raise InputError(
            f"its query has the unknown parameter ${error.args[0]}. There are: {known}."
        ) from None


def one_line(error: object) -> str:
    """A database's message, without the copy of the query that follows it."""
    return " ".join(str(error).partition("\nLINE ")[0].split())[:_MAX_MESSAGE]
