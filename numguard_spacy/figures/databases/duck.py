"""DuckDB, over its own file or over CSV and Parquet files."""

import glob
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from numguard_spacy.errors import InputError
from numguard_spacy.figures.databases.duck_csv import column_notes
from numguard_spacy.figures.databases.duck_tables import SUFFIXES, add_tables
from numguard_spacy.figures.databases.interface import (
    ONE_SELECT,
    Database,
    Parameters,
    Result,
    bound_values,
    one_line,
)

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
            connection.execute("SET enable_progress_bar = false")
            in_use = [] if is_database else add_tables(connection, path, queries, Path(scratch))
            connection.execute("SET allowed_paths = ?", [[*in_use, *map(glob.escape, in_use)]])
            connection.execute("SET enable_external_access = false; SET lock_configuration = true")
            yield partial(_run_interruptibly, connection)
    except duckdb.Error as error:
        raise InputError(f"{path}: DuckDB: {one_line(error)}") from error


def _run_interruptibly(connection: duckdb.DuckDBPyConnection, query: str, parameters: Parameters) -> Result:
    """DuckDB can miss Ctrl-C on the thread that runs a query, so another thread runs it."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(_run, connection, query, parameters).result()
        except KeyboardInterrupt:
            connection.interrupt()
            raise


def _run(connection: duckdb.DuckDBPyConnection, query: str, parameters: Parameters) -> Result:
    try:
        # Even a read-only connection runs COPY TO.
        statements = connection.extract_statements(query)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise InputError(ONE_SELECT)
        names = list(statements[0].named_parameters)
        cursor = connection.execute(query, dict(zip(names, bound_values(names, parameters), strict=True)))
        return [column[0] for column in cursor.description or ()], cursor.fetchall()
    except duckdb.PermissionException as error:
        raise InputError(f"{ONE_SELECT} the database's tables, and no other file or address") from error
    except (duckdb.BinderException, duckdb.ConversionException) as error:
        message = one_line(str(error).partition("You might need")[0])
        raise InputError(" ".join([f"DuckDB: {message}", *column_notes(connection, query)])) from error
    except duckdb.Error as error:
        raise InputError(f"DuckDB: {one_line(error)}") from error
