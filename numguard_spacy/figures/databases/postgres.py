"""PostgreSQL, in one read-only transaction that is never committed."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases.interface import (
    ONE_SELECT,
    Database,
    Parameters,
    Result,
    bound_value,
    one_line,
)
from numguard_spacy.figures.databases.intervals import parse_interval
from numguard_spacy.figures.databases.tokens import replace_parameters

_CONNECT_SECONDS = 10
_ESCAPED_NAME = re.compile(r'\bu&"', re.IGNORECASE)
# Left alone, these come from the server's machine or from the client's environment.
_SESSION = "SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'"
# A read-only transaction still lets a powerful role reach files and servers through built-in functions.
_WITH_SIDE_EFFECTS = """
    SELECT proname FROM pg_catalog.pg_proc JOIN pg_catalog.pg_language language ON language.oid = prolang
    WHERE provolatile = 'v' AND (lanname IN ('c', 'internal') OR pronamespace = 'pg_catalog'::regnamespace)
    AND 'internal'::regtype <> ALL(proargtypes) AND proname !~ '^(random|clock_timestamp|pg_.*_size)$'
"""


@contextmanager
def connect(target: str) -> Iterator[Database]:
    settings = _settings(target)
    secrets = [settings.get("password"), settings.get("sslpassword"), os.environ.get("PGPASSWORD")]
    try:
        with closing(psycopg.connect(**settings)) as connection:
            connection.read_only = True
            connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ  # one view for all figures
            refused = {name for (name,) in connection.execute(_WITH_SIDE_EFFECTS)}
            connection.execute(_SESSION)
            [(decimals,)] = connection.execute("SELECT scale(0::money::numeric)")
            _read_with(connection, "money", partial(_money, decimals=decimals))
            _read_with(connection, "interval", parse_interval)
            yield Database(partial(_run, connection, refused), divides_whole=True)
    except psycopg.Error as error:
        message = str(error)
        for secret in filter(None, secrets):
            message = message.replace(secret, "***")
        raise InputError(f"PostgreSQL: {one_line(message)}") from None


def _settings(target: str) -> dict[str, Any]:
    """A slip in the address can move a password into another field, so no message quotes any of it."""
    try:
        settings: dict[str, Any] = conninfo_to_dict(target)
    except (psycopg.Error, UnicodeError):
        settings = {}
    misplaced = (
        "@" in settings.get("host", "") + settings.get("dbname", "")
        or re.search(r"[?=]", settings.get("user", "") + settings.get("dbname", ""))
        or re.search(r"[^\d,]", settings.get("port", ""))
    )
    if misplaced or not (settings or target == "postgresql://"):
        raise InputError(
            "the PostgreSQL address is not valid. Write postgresql://user@host:5432/database, "
            "and put the password in PGPASSWORD or percent-encode it."
        )
    return {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", _CONNECT_SECONDS), **settings}


def _read_with(connection: psycopg.Connection[Any], type_name: str, parse: Callable[[str], object]) -> None:
    class TextLoader(Loader):
        def load(self, data: Buffer) -> object:
            return parse(bytes(data).decode(errors="replace"))

    connection.adapters.register_loader(type_name, TextLoader)


def _money(text: str, decimals: int) -> Decimal:
    """The amount in "-$1,200.50" or "(1.200,50 €)". Only its digits and sign are the same in all locales."""
    amount = Decimal(re.sub(r"[^0-9]", "", text)).scaleb(-decimals)
    return -amount if re.search(r"[-−(]", text) else amount


def _run(
    connection: psycopg.Connection[Any], refused: set[str], query: str, parameters: Parameters
) -> Result:
    if called := refused.intersection(re.findall(r"\w+", query.lower())):
        raise InputError(f"{ONE_SELECT}, and {min(called)}() can do more")
    if _ESCAPED_NAME.search(query):
        raise InputError('its query has a U&"..." name. Write the name in plain letters.')
    values: list[str | date] = []

    def numbered(name: str) -> str:
        values.append(bound_value(name, parameters))
        return f"${len(values)}"  # one for each use, so that each gets the type of its place

    statement = replace_parameters(query, numbered)
    try:
        # Only one SELECT can be declared as a cursor: not COPY, DO, or "commit; delete ...".
        # The savepoint lets other queries follow one that fails.
        with (
            connection.transaction(force_rollback=True),
            psycopg.RawServerCursor(connection, "figure") as cursor,
        ):
            cursor.execute(statement, values)
            return [column.name for column in cursor.description or ()], cursor.fetchall()
    except psycopg.Error as error:
        advice = f" ({ONE_SELECT})" if isinstance(error, psycopg.errors.SyntaxError) else ""
        raise InputError(f"PostgreSQL: {one_line(error)}{advice}") from None
