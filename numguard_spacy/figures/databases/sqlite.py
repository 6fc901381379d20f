"""SQLite. A read-only connection still runs VACUUM INTO and ATTACH, so an authorizer allows reading alone."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases.interface import ONE_SELECT, Database, Parameters, Result, one_line

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_STEPS_BETWEEN_SIGNALS = 100_000  # Ctrl-C is seen only when Python code runs


@contextmanager
def connect(path: Path) -> Iterator[Database]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("BEGIN")  # every figure sees the same data
            connection.set_authorizer(_authorize)
            connection.set_progress_handler(lambda: None, _STEPS_BETWEEN_SIGNALS)
            yield partial(_run, connection)
    except sqlite3.Error as error:
        raise InputError(f"{path}: {one_line(error)}") from error


def _authorize(action: int, table: str | None, *_: str | None) -> int:
    # Table functions such as json_each() ask to declare their columns; the file itself is read-only.
    declares = action == sqlite3.SQLITE_UPDATE and table == "sqlite_master"
    return sqlite3.SQLITE_OK if action in _READING or declares else sqlite3.SQLITE_DENY


def _run(connection: sqlite3.Connection, query: str, parameters: Parameters) -> Result:
    try:
        cursor = connection.execute(query, {name: str(item) for name, item in parameters.items()})
        return [column[0] for column in cursor.description or ()], cursor.fetchall()
    except sqlite3.Error as error:
        if (code := getattr(error, "sqlite_errorname", "")) == "SQLITE_INTERRUPT":
            raise KeyboardInterrupt from None
        is_refused = code == "SQLITE_AUTH" or "one statement" in str(error)
        raise InputError(ONE_SELECT if is_refused else f"SQLite: {one_line(error)}") from error
