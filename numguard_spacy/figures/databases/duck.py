"""DuckDB, over its own file or over CSV and Parquet files."""

import glob
import re
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases.duck_csv import column_notes
from numguard_spacy.figures.databases.duck_tables import SUFFIXES, add_tables
from numguard_spacy.figures.databases.duck_zones import UTC, OffsetColumn, zone_of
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

Connection = duckdb.DuckDBPyConnection

# Fetched as they are, an interval's year is 360 days, and a moment needs a library of time zones.
_FETCHED_AS = {"INTERVAL": "VARCHAR", "TIMESTAMP WITH TIME ZONE": "TIMESTAMP"}
_OFF = ("autoinstall_known_extensions", "autoload_known_extensions", "python_enable_replacements")


@contextmanager
def connect(path: Path, queries: Collection[str]) -> Iterator[Database]:
    is_database = path.is_file() and path.suffix.lower() not in SUFFIXES
    try:
        with (
            TemporaryDirectory() as scratch,
            duckdb.connect(
                str(path.resolve()) if is_database else ":memory:",
                read_only=is_database,
                config={**dict.fromkeys(_OFF, False), "temp_directory": scratch},
            ) as connection,
        ):
            _set_up(connection, UTC)
            in_use, with_offsets = (
                ([], []) if is_database else add_tables(connection, path, queries, Path(scratch))
            )
            sessions = _sessions(connection, queries, with_offsets)
            connection.execute("SET allowed_paths = ?", [[*in_use, *map(glob.escape, in_use)]])
            connection.execute("SET enable_external_access = false; SET lock_configuration = true")
            yield Database(partial(_run_interruptibly, sessions), divides_whole=False)
    except duckdb.Error as error:
        raise InputError(f"{path}: DuckDB: {one_line(error)}") from error


def _set_up(connection: Connection, zone: str) -> Connection:
    connection.execute("SET enable_progress_bar = false; SET Calendar = 'gregorian'")
    return connection.execute("SET TimeZone = ?", [zone])


def _sessions(
    connection: Connection, queries: Collection[str], with_offsets: list[OffsetColumn]
) -> dict[str, Connection]:
    """A session for each query, in the time zone of the columns that it names."""

    def names(query: str, name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", query, re.IGNORECASE))

    @cache
    def session(columns: tuple[OffsetColumn, ...]) -> Connection:
        return _set_up(connection.cursor(), zone_of(connection, columns))

    return {
        query: session(
            tuple(each for each in with_offsets if names(query, each.table) and names(query, each.name))
        )
        for query in queries
    }


def _run_interruptibly(sessions: Mapping[str, Connection], query: str, parameters: Parameters) -> Result:
    """DuckDB can miss Ctrl-C on the thread that runs a query, so another thread runs it."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(_run, sessions[query], query, parameters).result()
        except KeyboardInterrupt:
            sessions[query].interrupt()
            raise


def _run(connection: Connection, query: str, parameters: Parameters) -> Result:
    # A PIVOT takes no bound parameter. These values are safe as text: we spell them, in digits and letters.
    statement = replace_parameters(query, lambda name: _literal(bound_value(name, parameters)))
    try:
        if not _is_one_select(connection, statement):  # even a read-only connection runs COPY TO
            raise InputError(ONE_SELECT)
        return _fetch(connection, statement)
    except duckdb.PermissionException as error:
        raise InputError(f"{ONE_SELECT} the database's tables, and no other file or address") from error
    except (duckdb.BinderException, duckdb.ConversionException) as error:
        message = one_line(str(error).partition("You might need")[0])
        raise InputError(" ".join([f"DuckDB: {message}", *column_notes(connection, query)])) from error
    except duckdb.Error as error:
        raise InputError(f"DuckDB: {one_line(error)}") from error


def _literal(value: str | date) -> str:
    return f"(DATE '{value}')" if isinstance(value, date) else f"'{value}'"


def _is_one_select(connection: Connection, statement: str) -> bool:
    if [each.type for each in connection.extract_statements(statement)] == [duckdb.StatementType.SELECT]:
        return True
    # A PIVOT expands into several statements. As written it has no inner semicolon, and can be a subquery.
    text = statement.encode()
    starts = [at for at, kind in duckdb.tokenize(statement) if kind.name != "comment"]
    ends = [at for at in starts if text[at : at + 1] == b";"]
    if ends and ends != starts[-len(ends) :]:
        return False
    with suppress(duckdb.ParserException):
        return bool(connection.extract_statements(f"FROM ({text[: min(ends, default=None)].decode()}\n)"))
    return False


def _fetch(connection: Connection, statement: str) -> Result:
    connection.execute("BEGIN READ ONLY")  # a SELECT may hold a DELETE, and tables from CSV are writable
    try:
        relation = connection.sql(statement)
        types = [str(kind) for kind in relation.types]
        casts = (
            f"#{at}::{_FETCHED_AS[kind]}" if kind in _FETCHED_AS else f"#{at}"
            for at, kind in enumerate(types, 1)
        )
        rows = relation.project(", ".join(casts)).fetchall()
    finally:
        connection.execute("ROLLBACK")
    if "INTERVAL" in types:
        rows = [
            tuple(
                parse_interval(item) if item and kind == "INTERVAL" else item
                for item, kind in zip(row, types, strict=True)
            )
            for row in rows
        ]
    return relation.columns, rows
