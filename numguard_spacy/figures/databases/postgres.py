"""PostgreSQL, in one read-only transaction that is never committed."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases.interface import (
    ONE_SELECT,
    Database,
    Parameters,
    Result,
    bound_values,
    one_line,
)

_CONNECT_SECONDS = 10
_COMMENT = r"--[^\n]*|/\*.*?\*/"
_STRING = r"\b[Ee]'(?:[^'\\]|\\.|'')*+'|'[^']*+'|(?P<tag>\$\w*\$).*?(?P=tag)"
_NAME = r'"[^"]*+"|\w[\w$]*+'
_TOKEN = re.compile(rf"{_COMMENT}|{_STRING}|{_NAME}|\$(?P<parameter>\w+)", re.DOTALL)
_ESCAPED_NAME = re.compile(r'\bu&"', re.IGNORECASE)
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
            yield partial(_run, connection, refused)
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


def _run(
    connection: psycopg.Connection[Any], refused: set[str], query: str, parameters: Parameters
) -> Result:
    if called := refused.intersection(re.findall(r"\w+", query.lower())):
        raise InputError(f"{ONE_SELECT}, and {min(called)}() can do more")
    if _ESCAPED_NAME.search(query):
        raise InputError('its query has a U&"..." name. Write the name in plain letters.')
    names: list[str] = []

    def numbered(token: re.Match[str]) -> str:
        if not token["parameter"]:
            return token[0]
        names.append(token["parameter"])
        return f"${len(names)}"  # one for each use, so that each gets the type of its place

    statement = _TOKEN.sub(numbered, query)
    try:
        # Only one SELECT can be declared as a cursor: not COPY, DO, or "commit; delete ...".
        with psycopg.RawServerCursor(connection, "figure") as cursor:
            cursor.execute(statement, bound_values(names, parameters))
            return [column.name for column in cursor.description or ()], cursor.fetchall()
    except psycopg.Error as error:
        advice = f" ({ONE_SELECT})" if isinstance(error, psycopg.errors.SyntaxError) else ""
        raise InputError(f"PostgreSQL: {one_line(error)}{advice}") from None
