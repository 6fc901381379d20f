"""SQLite. A read-only connection still runs VACUUM INTO and ATTACH, so an authorizer allows reading alone."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases.interface import (
    ONE_SELECT,
    Database,
    Parameters,
    Result,
    one_line,
    quoted,
)
from numguard_spacy.figures.databases.sqlite_dates import (
    FUNCTION,
    as_date,
    as_written,
    with_dates_read,
)

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
# The first value tells the spelling. Any number sorts before the empty text, so an index finds one at once.
_IS_ISO = """
    SELECT (SELECT {column} GLOB '[0-9][0-9][0-9][0-9]-*' FROM {table} WHERE {column} <> '' LIMIT 1)
    AND NOT EXISTS (SELECT 1 FROM {table} WHERE {column} < '')
"""
_STEPS_BETWEEN_SIGNALS = 100_000  # Ctrl-C is seen only when Python code runs


@contextmanager
def connect(path: Path) -> Iterator[Database]:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    try:
        # No cache: the authorizer hears of a statement only when it is compiled.
        with closing(sqlite3.connect(uri, uri=True, cached_statements=0)) as connection:
            connection.execute("BEGIN")  # every figure sees the same data
            yield Database(_Session(connection).run, divides_whole=True)
    except sqlite3.Error as error:
        raise InputError(f"{path}: {one_line(error)}") from error


class _Session:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._columns_read: set[tuple[str, str]] = set()
        self._is_iso: dict[tuple[str, str], bool] = {}
        self._date_error: BaseException | None = None  # which SQLite would replace with one of its own
        connection.set_authorizer(self._authorize)
        connection.set_progress_handler(lambda: None, _STEPS_BETWEEN_SIGNALS)
        connection.create_function(FUNCTION, 1, self._as_date, deterministic=True)

    def run(self, query: str, parameters: Parameters) -> Result:
        values = {name: str(item) for name, item in parameters.items()}
        self._date_error = None
        try:
            self._columns_read.clear()
            self._connection.execute(f"EXPLAIN {query}", values).close()
            holds_iso_dates = partial(self._holds_iso_dates, frozenset(self._columns_read))
            cursor = self._connection.execute(with_dates_read(query, holds_iso_dates), values)
            return [as_written(column[0]) for column in cursor.description or ()], cursor.fetchall()
        except sqlite3.Error as error:
            if self._date_error:
                raise self._date_error from None
            if (code := getattr(error, "sqlite_errorname", "")) == "SQLITE_INTERRUPT":
                raise KeyboardInterrupt from None
            is_refused = code == "SQLITE_AUTH" or "one statement" in str(error)
            raise InputError(ONE_SELECT if is_refused else f"SQLite: {one_line(error)}") from error

    def _holds_iso_dates(self, columns: Collection[tuple[str, str]], name: str) -> bool:
        """Whether a name is that of a column of ISO dates, in each of the query's tables that has it."""
        named = {(table, column) for table, column in columns if column.lower() == name}
        for table, column in named - self._is_iso.keys():
            probe = _IS_ISO.format(table=quoted(table), column=quoted(column))
            self._is_iso[table, column] = bool(self._connection.execute(probe).fetchone()[0])
        return bool(named) and all(self._is_iso[each] for each in named)

    def _authorize(self, action: int, table: str | None, column: str | None, *_: str | None) -> int:
        if action == sqlite3.SQLITE_READ and table and column:
            self._columns_read.add((table, column))
        # Table functions such as json_each() ask to declare their columns; the file itself is read-only.
        declares = action == sqlite3.SQLITE_UPDATE and table == "sqlite_master"
        return sqlite3.SQLITE_OK if action in _READING or declares else sqlite3.SQLITE_DENY

    def _as_date(self, stored: Any) -> Any:
        try:
            return as_date(stored)
        except (InputError, KeyboardInterrupt) as error:
            self._date_error = error
            raise
